#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""Usage: kleaf.py DIR <BUILD.bazel

Stand in for Kleaf: copy the files that a ddk_module declares from the current
directory into DIR, and write a Kbuild there that has only the flags that it declares.
"""
import shutil
import sys
from pathlib import Path

sandbox = Path(sys.argv[1])
groups = {}


def load(*_):
    pass


def glob(patterns, exclude=()):
    def matches(some):
        return {path for pattern in some for path in Path().glob(pattern)}

    return sorted(matches(patterns) - matches(exclude))


def filegroup(name, srcs):
    groups[":" + name] = srcs


def ddk_module(out, srcs, hdrs, copts, includes, local_defines, **_):
    files = list(srcs)
    for label in hdrs:
        group = groups.get(label, [Path(label)])
        if not any(path.suffix == ".h" for path in group):
            sys.exit(f"{label} has no header, so older versions of Kleaf refuse it in hdrs")
        files += group
    for path in files:
        (sandbox / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, sandbox / path)

    name = Path(out).stem
    objects = [str(path.with_suffix(".o")) for path in srcs if path.suffix == ".c"]
    flags = copts + [f"-I$(src)/{path}" for path in includes] + [f"-D{text}" for text in local_defines]
    (sandbox / "Kbuild").write_text(
        f"obj-m := {name}.o\n{name}-y := {' '.join(objects)}\nccflags-y := {' '.join(flags)}\n")


exec(sys.stdin.read())
