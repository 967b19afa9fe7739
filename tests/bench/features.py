#!/usr/bin/env python3
"""Time every feature through the command line and the window, beside its peer, as the table of docs/benchmarks.md.

usage: features.py DATA [small|large]...

DATA holds genes/SPECIES/train.*, motifs/jaspar2024 and profiles. The peers are Debian's samtools, gffread, snap,
augustus, genometools, seqkit, hmmer and python3-biopython. Use a quiet machine.
"""
import argparse
import gzip
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

BIN = Path(__file__).resolve().parents[2] / "build/bin"
SPECIES = {"small": ["arabidopsis"], "large": ["pombe", "yeast", "zymoseptoria", "fly"]}
FAMILIES = {"small": 4, "large": 100}
SLICE = 200_000
BIOPYTHON = """/usr/bin/python3 -c "
from Bio import SeqIO, motifs
bases = next(SeqIO.parse('slice.fa', 'fasta')).seq
for matrix in motifs.parse(open('matrices.jaspar'), 'jaspar'):
    weights = matrix.counts.normalize(0.25).log_odds()
    weights.calculate(bases), weights.reverse_complement().calculate(bases)"
"""

# Key, title, our command, and peers as (name, command). A peer that reads slice.fa is scaled up from that.
FEATURES = [
    ("start", "Start and exit", "genewright --version", []),
    ("import", "Import", "rm -f p.gwp; genewright import p.gwp genome.fa genes.gff3",
     [("`samtools faidx`, `gffread`", "samtools faidx genome.fa && gffread genes.gff3 -o out")]),
    ("open", "Open the project", None, []),
    ("export", "Export GFF3", "genewright export p.gwp -o out", [("`gffread`", "gffread genes.gff3 -o out")]),
    ("proteins", "Export proteins", "genewright export p.gwp --format proteins -o proteins.fa",
     [("`gffread -y`", "gffread genes.gff3 -g genome.fa -y out")]),
    ("predict", "Predict", "genewright predict genome.fa --model general -o predicted.gff3",
     [("SNAP", "snap-hmm -quiet -gff /usr/share/snap/HMM/D.melanogaster.hmm slice.fa"),
      ("AUGUSTUS", "augustus --species=fly --UTR=off --sample=0 --alternatives-from-sampling=false slice.fa")]),
    ("train", "Train, 100 steps", "genewright train genome.fa genes.gff3 --steps 100 -o model.gwm", []),
    ("compare", "Compare two gene sets", "genewright evaluate genes.gff3 predicted.gff3",
     [("`gt eval`", "gt eval sorted.gff3 sorted.gff3")]),
    ("select", "Select and score a gene", None, []),
    ("site", "Select a site, with its percentile", None, []),
    ("edit", "Accept a gene, and go to the next", None, []),
    ("search", "Search for bases", None, [("`seqkit locate`", "seqkit locate -i -d -p TATAWAWRGGCC slice.fa")]),
    ("logos", "Logos panel", None, []),
    ("threshold", "Threshold panel", None, []),
    ("methods", "Methods panel", None, []),
    ("decoding", "Its Decoding page", None, []),
    ("splice cv", "Cross-validate three splice tables",
     "genewright splice cv --method wmm,mm1,maxent --genome genome.fa --genes genes.gff3 --site donor", []),
    ("splice train", "Train a splice table",
     "genewright splice train --method wmm --genome genome.fa --genes genes.gff3 --site donor -o donor.gws", []),
    ("splice score", "Score every donor", "genewright splice score donor.gws genome.fa -o out", []),
    ("motif evaluate", "Compare backgrounds",
     "genewright motif evaluate genes p.gwp --only donor --background uniform,global,input --order 0,1,2", []),
    ("motif scan", "Scan with 100 matrices", "genewright motif scan matrices.jaspar genome.fa -o out",
     [("Biopython", BIOPYTHON)]),
    ("profile build", "Build profiles", "genewright profile build families.sto -o families.hmm",
     [("`hmmbuild`", "hmmbuild --cpu 2 out families.sto")]),
    ("profile search", "Search the proteins with four profiles",
     "genewright profile search four.hmm proteins.fa --mode local -o out",
     [("`hmmsearch`", "hmmsearch --cpu 2 --noali four.hmm proteins.fa")]),
    ("sandbox", "Open the sandbox", None, []),
    ("lessons", "Open the lessons", None, []),
    ("exercise", "Write an exercise of 20 genes", None, []),
]


def prepare(data, size, folder):
    """Writes the inputs, and returns the genome's length."""
    def text(path):
        return gzip.open(path, "rt").read()

    genome = genes = ""
    for species in SPECIES[size]:
        genome += text(data / "genes" / species / "train.fa.gz").replace(">", f">{species}_")
        rows = re.sub(r"(?m)^#.*\n", "", text(data / "genes" / species / "train.gff3.gz"))
        genes += re.sub(r"(?m)^(?=.)|(?<=ID=)|(?<=Parent=)", f"{species}_", rows)
    bases = re.sub(r">.*|\n", "", genome)
    matrices = (data / "motifs/jaspar2024/JASPAR2024_CORE_plants.jaspar").read_text().split(">")[:101]
    families = text(data / "profiles/pfam32_seed_members_realigned.sto.gz").split("//\n")[:FAMILIES[size]]
    profiles = sorted((BIN.parents[1] / "resources/profiles").glob("*.hmm"))
    for name, content in {"genome.fa": genome, "genes.gff3": "##gff-version 3\n" + genes,
                          "slice.fa": f">slice\n{bases[100_000:][:SLICE]}\n", "empty.fa": f">slice\n{bases[:100]}\n",
                          "matrices.jaspar": ">".join(matrices), "families.sto": "//\n".join(families) + "//\n",
                          "four.hmm": "".join(profile.read_text() for profile in profiles)}.items():
        (folder / name).write_text(content)
    subprocess.run("gt gff3 -sort -tidy -o sorted.gff3 genes.gff3; sync", shell=True, cwd=folder, capture_output=True)
    print(f"{size}: {len(bases) / 1e6:.1f} Mb, {genes.count(chr(9) + 'gene' + chr(9))} genes")
    return len(bases)


def seconds(command, folder):
    """The median of five runs, or of as many as begin within two seconds."""
    times = []
    while len(times) < 5 and sum(times) < 2:
        start = time.perf_counter()
        subprocess.run(command, shell=True, cwd=folder, check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peer_seconds(command, folder, bases):
    whole = seconds(command, folder)
    if "slice.fa" not in command:
        return whole
    start = seconds(command.replace("slice.fa", "empty.fa"), folder)
    return start + (whole - start) * bases / SLICE


def measure(data, size):
    """By key: the seconds of the command, the window and each peer."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        bases = prepare(data, size, folder)
        files = ["genome.fa", "genes.gff3", "matrices.jaspar", "families.sto"]
        lines = subprocess.check_output(["bench-features", *files], cwd=folder, text=True,
                                        stderr=subprocess.DEVNULL).splitlines()
        window = {key: float(value) for key, value in (line.split("\t") for line in lines)}
        window["start"] = seconds("genewright-gui --snapshot out.png", folder)
        return {key: [command and seconds(command, folder), window.get(key),
                      *(peer_seconds(peer, folder, bases) for _, peer in peers)]
                for key, _, command, peers in FEATURES}


def cell(figures):
    return " / ".join(f"{figure:,.{3 if figure < 0.1 else 2 if figure < 10 else 0}f}" for figure in figures if figure)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sizes", nargs="*", default=list(SPECIES))
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{BIN}:{os.environ['PATH']}"
    results = [measure(arguments.data.resolve(), size) for size in arguments.sizes]
    print("| Feature | Command line | Window | Peer |\n|---|---|---|---|")
    for key, title, _, peers in FEATURES:
        command, window, *others = (cell(figures) for figures in zip(*(result[key] for result in results)))
        print(f"| {title} | {command} | {window} | {'; '.join(f'{a[0]} {b}' for a, b in zip(peers, others))} |")


if __name__ == "__main__":
    main()
