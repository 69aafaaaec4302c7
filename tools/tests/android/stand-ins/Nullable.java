// SPDX-License-Identifier: GPL-2.0
package android.annotation;

public @interface Nullable {
}
