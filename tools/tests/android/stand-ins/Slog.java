// SPDX-License-Identifier: GPL-2.0
package android.util;

/** The log is standard error. */
public final class Slog {
    public static void d(String tag, String message, Throwable cause) {
        System.err.println(tag + ": " + message + ": " + cause);
    }
}
