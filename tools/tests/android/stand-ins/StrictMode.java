// SPDX-License-Identifier: GPL-2.0
package android.os;

/** A thread that may not read files until it asks. */
public final class StrictMode {
    public enum ThreadPolicy { STRICT, MAY_READ }

    public static ThreadPolicy policy = ThreadPolicy.STRICT;

    public static ThreadPolicy allowThreadDiskReads() {
        ThreadPolicy before = policy;
        policy = ThreadPolicy.MAY_READ;
        return before;
    }

    public static void setThreadPolicy(ThreadPolicy wanted) {
        policy = wanted;
    }
}
