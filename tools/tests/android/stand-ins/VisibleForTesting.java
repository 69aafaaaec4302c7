// SPDX-License-Identifier: GPL-2.0
package com.android.internal.annotations;

public @interface VisibleForTesting {
    enum Visibility { PROTECTED }

    Visibility visibility();
}
