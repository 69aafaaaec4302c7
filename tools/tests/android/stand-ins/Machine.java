// SPDX-License-Identifier: GPL-2.0
package saved;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that save.guest.sh left in a directory. */
public final class Machine {
    public static String root;
    /** How often the framework's Java has tried to open a file. */
    public static int opens;

    /** Adds up the number after the first word, over the lines on which that word is key. */
    public static long sum(String file, String key) {
        try {
            return Files.readAllLines(Path.of(root, file)).stream()
                    .map(line -> line.trim().split("\\s+"))
                    .filter(words -> words[0].equals(key))
                    .map(words -> Long.parseLong(words[1]))
                    .reduce(Long::sum).orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
