// SPDX-License-Identifier: GPL-2.0
package android.os;

import saved.Machine;

import java.util.List;

/** What Android's native code reads, from a saved machine. That has no zram. */
public final class Debug {
    private static final List<String> FIELDS = List.of("MemTotal", "MemFree", "Buffers", "Cached",
            "Shmem", "SReclaimable", "SUnreclaim", "KReclaimable", "SwapTotal", "SwapFree",
            "Mapped", "VmallocUsed", "PageTables", "KernelStack");

    public static final int MEMINFO_TOTAL = FIELDS.indexOf("MemTotal");
    public static final int MEMINFO_FREE = FIELDS.indexOf("MemFree");
    public static final int MEMINFO_BUFFERS = FIELDS.indexOf("Buffers");
    public static final int MEMINFO_CACHED = FIELDS.indexOf("Cached");
    public static final int MEMINFO_SHMEM = FIELDS.indexOf("Shmem");
    public static final int MEMINFO_SLAB_RECLAIMABLE = FIELDS.indexOf("SReclaimable");
    public static final int MEMINFO_SLAB_UNRECLAIMABLE = FIELDS.indexOf("SUnreclaim");
    public static final int MEMINFO_KRECLAIMABLE = FIELDS.indexOf("KReclaimable");
    public static final int MEMINFO_SWAP_TOTAL = FIELDS.indexOf("SwapTotal");
    public static final int MEMINFO_SWAP_FREE = FIELDS.indexOf("SwapFree");
    public static final int MEMINFO_MAPPED = FIELDS.indexOf("Mapped");
    public static final int MEMINFO_VM_ALLOC_USED = FIELDS.indexOf("VmallocUsed");
    public static final int MEMINFO_PAGE_TABLES = FIELDS.indexOf("PageTables");
    public static final int MEMINFO_KERNEL_STACK = FIELDS.indexOf("KernelStack");
    public static final int MEMINFO_ZRAM_TOTAL = FIELDS.size();
    public static final int MEMINFO_COUNT = FIELDS.size() + 1;

    public static void getMemInfo(long[] out) {
        for (int i = 0; i < FIELDS.size(); i++) {
            out[i] = Machine.sum("proc/meminfo", FIELDS.get(i) + ":");
        }
    }

    public static boolean isVmapStack() {
        return Machine.sum("facts", "vmap_stack") != 0;
    }
}
