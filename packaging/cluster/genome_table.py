"""Read the workflow's table of genomes."""
from __future__ import annotations

import csv
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

COLUMNS = ("name", "genome", "model", "evidence", "alignment", "genetic_code", "parts")
BASES_A_PART = 200_000_000
MOST_PARTS = 10_000


class TableError(Exception):
    """Names the file, the line and the cause."""


@dataclass(frozen=True)
class Genome:
    sequences: Path
    model: Path | str | None
    evidence: tuple[Path, ...]
    alignment: Path | None
    genetic_code: str
    parts: int

    def files(self) -> list[str]:
        given = (self.sequences, self.model, *self.evidence, self.alignment)
        return [str(file) for file in given if isinstance(file, Path)]

    def arguments(self) -> list[str]:
        """Of `genewright predict`."""
        options = [("--model", self.model), *(("--evidence", file) for file in self.evidence),
                   ("--alignment", self.alignment), ("--genetic-code", self.genetic_code)]
        return [str(self.sequences), *(word for name, value in options if value for word in (name, str(value)))]

    def megabytes(self) -> int:
        """A job holds the whole genome, at about 0.3 bytes a base, and its evidence."""
        return 1000 + estimated_bases(self.sequences) // 2_000_000 + (2000 if self.evidence or self.alignment else 0)


def estimated_bases(file: Path) -> int:
    return file.stat().st_size * (4 if file.suffix in (".gz", ".bgz", ".2bit", ".gwp") else 1)


def cells_of(line: str, heading: str) -> list[str]:
    """Split as the heading is: at tabs, commas, semicolons or else spaces."""
    delimiter = next((mark for mark in "\t,;" if mark in heading), None)
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) if delimiter else shlex.split(line)
    return ["" if cell.strip() == "-" else cell.strip() for cell in cells]


def columns_of(line: str) -> list[str]:
    """Empty for a title. A stray column is refused, since it may be a misspelt one."""
    if not all(re.search(rf"(?i)(^|[\s,;])\"?{word}\"?($|[\s,;])", line) for word in COLUMNS[:2]):
        return []
    columns = [re.sub("[ -]", "_", cell.lower()) for cell in cells_of(line, line)]
    for column in filter(None, columns):
        if column not in COLUMNS or columns.count(column) > 1:
            raise ValueError(f"the column {column!r} is unknown or repeated; the columns are " + ", ".join(COLUMNS))
    return columns


def genome_of(row: dict[str, str], folder: Path) -> Genome:
    def file(text: str) -> Path:
        path = folder / Path(text.strip()).expanduser()
        if not path.is_file():
            raise ValueError(f"there is no file {path}")
        return path

    if not row["genome"]:
        raise ValueError("the row names no genome; are its cells separated as the heading's are?")
    parts = row["parts"].removesuffix(".0")
    if row["parts"] and not (parts.isdecimal() and 1 <= int(parts) <= MOST_PARTS):
        raise ValueError(f"parts must be a number from 1 to {MOST_PARTS}, not {row['parts']!r}")
    sequences = file(row["genome"])
    names_file = "." in row["model"] or "/" in row["model"]
    return Genome(sequences=sequences,
                  model=file(row["model"]) if names_file else row["model"] or None,
                  evidence=tuple(file(text) for text in row["evidence"].split(",") if text.strip()),
                  alignment=file(row["alignment"]) if row["alignment"] else None,
                  genetic_code=row["genetic_code"],
                  parts=int(parts or 1 + estimated_bases(sequences) // BASES_A_PART))


def read_table(table: Path) -> dict[str, Genome]:
    """By name. Paths in it count from its own folder."""
    try:
        text = table.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise TableError(f"{table}: cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise TableError(f"{table}: this is not UTF-8 text; save it as UTF-8") from None

    genomes: dict[str, Genome] = {}
    heading = ""
    columns: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip(" \t,;") or line.lstrip().startswith("#"):
            continue
        try:
            if not columns:
                heading = line.strip()
                columns = columns_of(heading)
                continue
            cells = cells_of(line, heading)
            if any(cell and (place >= len(columns) or not columns[place]) for place, cell in enumerate(cells)):
                raise ValueError("the row has a cell with no heading; quote a cell that holds spaces or commas")
            row = dict.fromkeys(COLUMNS, "") | dict(zip(columns, cells))
            genome = genome_of(row, table.resolve().parent)
            if not re.fullmatch(r"\w[\w.+-]*", row["name"]):
                raise ValueError(f"{row['name']!r} cannot name a file; use letters, digits, _ . + and -")
            if genomes.setdefault(row["name"], genome) is not genome:
                raise ValueError(f"two genomes are named {row['name']}")
        except ValueError as error:
            raise TableError(f"{table}:{number}: {error}") from None
    if not columns:
        raise TableError(f"{table}: a row must name the columns, of which name and genome are required")
    if not genomes:
        raise TableError(f"{table}: it lists no genomes")
    return genomes
