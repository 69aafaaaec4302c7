#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Usage: placed.py PATCH

In a tree that PATCH has just been applied to, check that each hunk is in the
function that its header names, or outside any if it names none.
"""
import re
import sys
from pathlib import Path
from typing import Iterator

from hunks import FileDiff, function_at, lines_of, occurrences, read, split_patch

# Functions that have had more than one name, or whose code has moved
SAME = [
    {"__ring_buffer_alloc", "alloc_buffer"},
    {"ring_buffer_read_prepare", "ring_buffer_read_start"},
    {"trace_array_create", "trace_array_create_systems"},
    {"__add_hash_entry", "add_ftrace_hash_entry"},
    {"alloc_ei", "init_ei"},
]


def misplaced(diff: FileDiff) -> Iterator[str]:
    lines = lines_of(read(Path(diff.path)))
    for name, hunk in re.findall(r"^@@ .* @@ ?(\w*).*\n((?:[-+ ].*\n)+)", diff.body, re.M):
        body = lines_of(hunk)
        lead = next(index for index, line in enumerate(body) if line[0] != " ")
        result = [line[1:] for line in body if line[0] != "-"]
        found = {function_at(diff.path, lines, start + lead) for start in occurrences(lines, result)}
        if not found & next((names for names in SAME if name in names), {name}):
            yield (f"{diff.path}: a hunk for {name or 'the top level'} lands in "
                   f"{', '.join(sorted(found)) or 'the top level'}")


def main(patch: Path) -> int:
    faults = [fault for diff in split_patch(read(patch))[1] if not diff.is_new
              for fault in misplaced(diff)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
