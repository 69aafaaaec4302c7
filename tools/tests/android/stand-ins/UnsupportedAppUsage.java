// SPDX-License-Identifier: GPL-2.0
package android.compat.annotation;

public @interface UnsupportedAppUsage {
    int maxTargetSdk() default 0;

    long trackingBug() default 0;
}
