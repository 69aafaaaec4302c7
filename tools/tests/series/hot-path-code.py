#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""Usage: hot-path-code.py DIR [-]FUNCTION...

Print the x86-64 instructions of each FUNCTION, and of all that they call in the
objects of DIR, as lines "OBJECT FUNCTION INSTRUCTION". Addresses are replaced by
names, so the output changes with the code and not with where the linker puts it.
Calls of a -FUNCTION are not followed.
"""
import re
import subprocess
import sys
from pathlib import Path

SYMBOL = re.compile(r"([0-9a-f]+) .{6}[FO] (\S+)\t([0-9a-f]+) (?:\.hidden )?(\S+)")
RELOCATION = re.compile(r"\t([0-9a-f]+): (R_\w+)\t(\S+)")


def objdump(*args):
    return subprocess.check_output(["objdump", *args], text=True).splitlines()


class Object:
    def __init__(self, path):
        self.path = path
        self.symbols = [(m[2], int(m[1], 16), int(m[3], 16), m[4])
                        for m in map(SYMBOL.match, objdump("-t", path)) if m]
        self.functions = {name: (section, start, size)
                          for section, start, size, name in self.symbols if "text" in section}

    def name_of(self, section, offset):
        for where, start, size, name in self.symbols:
            if where == section and start <= offset < start + size:
                return f"{name}+{offset - start:#x}"
        return section  # a string, a jump table or a WARN's entry

    def relocation(self, kind, target, bytes_to_end):
        name, addend = re.fullmatch(r"(.+?)([+-]0x[0-9a-f]+)?", target).groups("0")
        offset = int(addend, 16) + (bytes_to_end if kind.endswith(("PC32", "PLT32")) else 0)
        is_section = name.startswith((".", "__bug_table"))
        return self.name_of(name, offset) if is_section else f"{name}+{offset:#x}"

    def instructions(self, function):
        section, start, size = self.functions[function]
        for line in objdump("-drw", "-j", section, f"--start-address={start}",
                            f"--stop-address={start + size}", self.path):
            if not re.match(r" *[0-9a-f]+:\t", line):
                continue
            address, raw, text = line.split("\t")[:3]
            end = int(address.strip(" :"), 16) + len(raw.split())
            targets = [self.relocation(kind, target, end - int(at, 16))
                       for at, kind, target in RELOCATION.findall(line)]
            # objdump's own target is right only where there is no relocation.
            text = re.sub(r"(?:# )?[0-9a-f]+ <(.*)>", "" if targets else r"\1", text)
            yield " ".join(text.split() + targets)


def unnumbered(text):
    """The compiler numbers static variables and clones through the whole file."""
    return re.sub(r"(?<=\w)\.\d+", "", text)


def main(directory, *roots):
    objects = [Object(path) for path in sorted(Path(directory).glob("*.o"))]

    def find(name, first=()):
        return next(((o, name) for o in (*first, *objects) if name in o.functions), None)

    todo = [find(name) or sys.exit(f"error: {directory} has no function {name}")
            for name in roots if name[0] != "-"]
    code = {}
    while todo:
        obj, function = item = todo.pop()
        if item not in code and "-" + function.split(".")[0] not in roots:
            code[item] = list(obj.instructions(function))
            callees = (text.split()[-1].split("+")[0] for text in code[item]
                       if text.startswith(("call", "j")))
            todo += filter(None, (find(name, [obj]) for name in set(callees)))
    for obj, function in sorted(code, key=lambda item: (item[0].path, item[1])):
        for text in code[obj, function]:
            print(obj.path.name, unnumbered(function), unnumbered(text))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
