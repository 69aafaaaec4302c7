// SPDX-License-Identifier: GPL-2.0
import android.os.StrictMode;

import com.android.internal.util.MemInfoReader;

import saved.Machine;

/**
 * Usage: Dumpsys DIR...
 *
 * For each saved machine, print lines "DIR NAME VALUE" with the figures of "dumpsys meminfo", in
 * kB. Debian has no source of that service, so its formula is written out here.
 */
public final class Dumpsys {
    private static void print(String name, long value) {
        System.out.println(Machine.root + " " + name + " " + value);
    }

    private static void dump() {
        MemInfoReader info = new MemInfoReader();

        // All that an app can call
        Machine.opens = 0;
        info.readMemInfo();
        info.getTotalSize();
        info.getFreeSize();
        info.getCachedSize();
        info.getRawInfo();
        print("opens_by_app", Machine.opens);

        long used = Machine.sum("facts", "pss_kb") + info.getKernelUsedSizeKb();
        long free = info.getFreeSizeKb() + info.getCachedSizeKb();
        print("opens", Machine.opens);
        print("used", used);
        print("free", free);
        print("lost", info.getTotalSizeKb() - used - free - info.getZramTotalSizeKb());
        print("per_cpu_free",
                Machine.sum("proc/zoneinfo", "count:") * Machine.sum("facts", "page_kb"));
        if (StrictMode.policy != StrictMode.ThreadPolicy.STRICT) {
            System.err.println("StrictMode was left off");
        }
    }

    public static void main(String[] dirs) {
        for (String dir : dirs) {
            Machine.root = dir;
            dump();
        }
    }
}
