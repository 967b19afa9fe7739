#!/usr/bin/env python3
"""Run clang-tidy on the C++ sources of a finished build, but not again on what has passed before.

usage: tidy.py BUILD_FOLDER [PATH_PREFIX...]

A pass is remembered under a hash of the tool, its settings, the compiler's flags, and the text of the source and of
every header of the project that it includes.
"""
from __future__ import annotations

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "genewright-tidy"
TIDY = "clang-tidy-19"


@cache
def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def with_headers(source: Path) -> list[Path]:
    found = [source]
    for path in found:
        for name in re.findall(r'#include "(.+)"', text_of(path)):
            if (ROOT / name).is_file() and ROOT / name not in found:
                found.append(ROOT / name)
    return found


def flags_of(command: str) -> list[str]:
    """The compiler's arguments, less its files and what only GCC understands."""
    flags: list[str] = []
    words = iter(shlex.split(command)[1:])
    for word in words:
        if word in ("-o", "-c", "-include"):  # CMake's only -include is the precompiled header.
            next(words)
        elif not word.startswith(("-W", "-f")) or word == "-fPIC":
            flags.append(word)
    return flags


def check(source: Path, flags: list[str], settings: str) -> bool:
    inputs = [settings, " ".join(flags).replace(str(ROOT), ""), *map(text_of, with_headers(source))]
    mark = PASSES / hashlib.sha256("\0".join(inputs).encode()).hexdigest()
    if mark.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", str(source), "--", *flags], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    mark.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    prefixes = tuple(str(ROOT / prefix) for prefix in sys.argv[2:] or [""])
    commands = {Path(entry["file"]): flags_of(entry["command"])
                for entry in json.loads(text_of(build / "compile_commands.json"))
                if entry["file"].startswith(prefixes) and not Path(entry["file"]).is_relative_to(build)}
    settings = subprocess.check_output([TIDY, "--version"], text=True) + text_of(ROOT / ".clang-tidy")
    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda source: check(source, commands[source], settings), commands))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} sources are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
