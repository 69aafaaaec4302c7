// SPDX-License-Identifier: GPL-2.0
package saved;

import android.os.StrictMode;

import java.io.FileNotFoundException;

/** Opens the saved machine's file in place of the host's. */
public final class FileInputStream extends java.io.FileInputStream {
    public FileInputStream(String path) throws FileNotFoundException {
        super(noted(path));
    }

    private static String noted(String path) {
        if (StrictMode.policy != StrictMode.ThreadPolicy.MAY_READ) {
            System.err.println("StrictMode forbids reading " + path);
        }
        Machine.opens++;
        return Machine.root + path;
    }
}
