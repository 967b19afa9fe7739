#!/usr/bin/env python3
"""Makes a project for bench-ui from every genome, gene and evidence file in a folder of the shared gene data."""

import argparse
import gzip
import math
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

SIGNAL_STEP = 50


def copies(paths: list[Path], count: int) -> Iterator[str]:
    """The lines of FASTA or GFF files, `count` times over, with other names and IDs each time."""
    for copy in range(count):
        tag = f"copy{copy}_" if copy else ""
        for path in paths:
            with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
                for line in lines:
                    if line.startswith(">"):
                        yield f">{tag}{line[1:]}"
                    elif "\t" in line:
                        yield tag + line.replace("ID=", f"ID={tag}").replace("Parent=", f"Parent={tag}")
                    elif not line.startswith("#"):
                        yield line


def features(genes: Path) -> Iterator[str]:
    """The coding exons again, as a BED track."""
    with genes.open() as lines:
        for number, row in enumerate(line.split("\t") for line in lines):
            if row[2] == "CDS":
                yield f"{row[0]}\t{int(row[3]) - 1}\t{row[4]}\texon{number}\t0\t{row[6]}\n"


def signal(genome: Path) -> Iterator[str]:
    """A made-up wave along every sequence, as WIG."""
    lengths: dict[str, int] = {}
    with genome.open() as lines:
        for line in lines:
            if line.startswith(">"):
                name = line[1:].split()[0]
                lengths[name] = 0
            else:
                lengths[name] += len(line) - 1
    for name, length in lengths.items():
        yield f"fixedStep chrom={name} start=1 step={SIGNAL_STEP} span={SIGNAL_STEP}\n"
        for step in range(length // SIGNAL_STEP):
            yield f"{50 + 30 * math.sin(step / 7) + 20 * math.sin(step / 3000):.0f}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("project")
    parser.add_argument("--copies", type=int, default=1, help="repeat the genome this many times")
    parser.add_argument("--program", default="build/bin/genewright")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:

        def write(name: str, lines: Iterator[str]) -> Path:
            with Path(scratch, name).open("w") as out:
                out.writelines(lines)
            return Path(scratch, name)

        def gather(name: str, pattern: str, count: int = options.copies) -> Path:
            return write(name, copies(sorted(options.folder.glob(pattern)), count))

        # Every copy of the genome would be predicted alike, so predict one and copy its genes.
        predicted = Path(scratch, "once.gff3")
        subprocess.run([options.program, "predict", gather("once.fa", "*.fa.gz", 1), "-o", predicted], check=True)

        genome = gather("genome.fa", "*.fa.gz")
        genes = gather("Reference.gff3", "*.gff3.gz")
        files = [genome, write("Predicted.gff3", copies([predicted], options.copies)), genes]
        files += [gather("Introns.gff", "*.introns.gff.gz"), *options.folder.glob("*.bam")]
        files += [write("Exons.bed", features(genes)), write("Wave.wig", signal(genome))]
        subprocess.run([options.program, "import", options.project, *files], check=True)


if __name__ == "__main__":
    main()
