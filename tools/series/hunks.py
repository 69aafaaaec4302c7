# SPDX-License-Identifier: GPL-2.0
"""What narrow.py and placed.py both need to know about patches and C files."""
import re
from pathlib import Path
from typing import Iterator, NamedTuple


class FileDiff(NamedTuple):
    """One file's part of a patch: the lines before its hunks, and the rest."""

    path: str
    header: str
    body: str

    @property
    def is_new(self) -> bool:
        return "\nnew file mode " in self.header


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="surrogateescape")


def lines_of(text: str) -> list[str]:
    """Unlike splitlines(), this leaves form feeds alone."""
    return text.split("\n")[:-1]


def split_patch(text: str) -> tuple[str, list[FileDiff]]:
    """The message of a patch, and its files."""
    message, *parts = re.split(r"^(?=diff --git )", text, flags=re.M)
    diffs = []
    for part in parts:
        header, at, body = part.partition("\n@@ ")
        path = header.split("\n")[0].split(" b/")[-1]
        diffs.append(FileDiff(path, header + at[:1], at[1:] + body))
    return message, diffs


def occurrences(lines: list[str], wanted: list[str]) -> Iterator[int]:
    for start, line in enumerate(lines):
        if line == wanted[0] and lines[start:start + len(wanted)] == wanted:
            yield start


def function_at(path: str, lines: list[str], index: int) -> str:
    """The function whose body holds the gap before a line, or "" if none does."""
    if not path.endswith((".c", ".h")):
        return ""
    inside = False
    for line in reversed(lines[:index]):
        if line.startswith("}"):
            break
        inside = inside or line == "{"
        name = re.match(r"(?:[A-Za-z_][^(]*\W)?(\w+)\(", line)
        if inside and name:
            return name[1]
    return ""
