// SPDX-License-Identifier: GPL-2.0
package android.os;

public final class Build {
    public static final class VERSION_CODES {
        public static final int R = 30;
    }
}
