#!/usr/bin/env python3
"""Join the outputs of `genewright predict --part`, given in order, into what one run would have written.

usage: gather.py OUT.gff3 PART.gff3...
"""
from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from pathlib import Path

GENE_NUMBER = re.compile(rb"(?<=[\t;]ID=g)\d+|(?<=[\t;]Parent=g)\d+")


def is_header(line: bytes) -> bool:
    return line.startswith(b"#")


def lines_of(part: Path) -> Iterator[bytes]:
    with part.open("rb") as file:
        yield from file


def gathered(parts: Sequence[Path]) -> Iterator[bytes]:
    for index, part in enumerate(parts):
        header = takewhile(is_header, lines_of(part))
        yield from (line for line in header if index == 0 or line.startswith(b"##sequence-region"))
    genes = 0
    for part in parts:
        before = genes
        for line in dropwhile(is_header, lines_of(part)):
            genes += line == b"###\n"
            yield GENE_NUMBER.sub(lambda number: b"%d" % (before + int(number[0])), line)


def gather(parts: Sequence[Path], output: Path) -> None:
    """The output appears whole or not at all."""
    unfinished = output.with_name(f".{output.name}.part")
    try:
        with unfinished.open("wb") as file:
            file.writelines(gathered(parts))
        unfinished.replace(output)
    finally:
        unfinished.unlink(missing_ok=True)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    output, *parts = map(Path, sys.argv[1:])
    if output.exists():
        sys.exit(f"error: {output} exists, and will not be overwritten; name the output first")
    try:
        gather(parts, output)
    except OSError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
