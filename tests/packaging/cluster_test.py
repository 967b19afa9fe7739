#!/usr/bin/env python3
"""Run the Snakemake workflow, and hold its results against single runs.

usage: cluster_test.py GENEWRIGHT [SNAKEMAKE_OPTION...]
"""
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "resources/demo"
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "packaging/cluster"))
from genome_table import TableError, read_table  # noqa: E402

# The first try at the second of three parts is killed. Under Slurm, so is the whole job that holds it.
KILLED_ONCE = """#!/bin/bash
if [[ $* == *" 2/3 "* ]] && mkdir killed 2>/dev/null; then
    [[ -z $SLURM_JOB_ID ]] || {{ scancel --signal=KILL --full "$SLURM_JOB_ID"; sleep 60; }}
    kill -KILL $$
fi
exec "{program}" "$@"
"""


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class Workflow(InFolder):
    def write_scaffolds(self):
        """Long and short ones, some without genes and one that needs escaping."""
        bases = "".join(gzip.open(DEMO / "chr16.fa.gz", "rt").read().split("\n")[1:])
        cuts = [0, 300, 60_000, 60_500, 92_000, 101_000, 101_040, 170_000, len(bases)]
        (self.folder / "my scaffolds.fa").write_text("".join(
            f">{'#' * (start == 92_000)}ID=g{start}\n{bases[start:end]}\n" for start, end in zip(cuts, cuts[1:])))

    def snakemake(self):
        run = subprocess.run(["snakemake", "--snakefile", ROOT / "packaging/cluster/Snakefile", *OPTIONS, "--config",
                              f"genewright={self.folder / 'killed-once'}", "threads=1"],
                             cwd=self.folder, env=os.environ | {"XDG_CACHE_HOME": str(self.folder)},
                             capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stderr

    def test_equals_single_runs_though_a_job_is_killed(self):
        self.write_scaffolds()
        (self.folder / "killed-once").write_text(KILLED_ONCE.format(program=PROGRAM))
        (self.folder / "killed-once").chmod(0o755)
        genome, introns = DEMO / "chr16.fa.gz", DEMO / "RNA-seq-introns.gff.gz"
        (self.folder / "genomes.tsv").write_text("name\tgenome\tmodel\tevidence\tparts\n"
                                                 "scaffolds\tmy scaffolds.fa\t\t\t3\n"
                                                 f"informed\t{genome}\thuman\t{introns}\t2\n")
        self.snakemake()
        self.assertTrue((self.folder / "killed").exists())
        for name, arguments in (("scaffolds", ["my scaffolds.fa"]),
                                ("informed", [genome, "--model", "human", "--evidence", introns])):
            single = subprocess.run([PROGRAM, "predict", *arguments], cwd=self.folder, capture_output=True).stdout
            self.assertGreater(single.count(b"\tgene\t"), 4)
            self.assertEqual((self.folder / f"results/{name}.gff3").read_bytes(), single)
        self.assertIn("Nothing to be done", self.snakemake())


class Table(InFolder):
    def read(self, text):
        for name in ("a.fa", "b c.fa", "r.bam"):
            (self.folder / name).write_text("")
        (self.folder / "table").write_bytes(text.encode())
        return read_table(self.folder / "table")

    def test_reads_alike_however_it_is_saved(self):
        clean = self.read("name\tgenome\tmodel\tgenetic_code\na\ta.fa\tfly\t6\nb\tb c.fa\n")
        self.assertEqual(clean["a"].arguments()[1:], ["--model", "fly", "--genetic-code", "6"])
        for text in ("\ufeffName,Genome,Model,Genetic code,\r\n\r\na, a.fa ,fly,6,\r\nb,\"b c.fa\",,,\r\n,,,,\r\n",
                     "My genomes;;;\r# Mine\rgenome;name;model;genetic-code\ra.fa;a;fly;6\rb c.fa;b\r",
                     "name genome  model genetic_code\na a.fa\tfly 6\nb 'b c.fa' - -"):
            self.assertEqual(self.read(text), clean, text)

    def test_names_the_line_and_the_cause(self):
        for text, cause in (("a\ta.fa\n", "a row must name the columns"),
                            ("name\tgenome\tmodle\n", ":1: the column 'modle' is unknown"),
                            ("name\tgenome\n", "lists no genomes"),
                            ("name\tgenome\na a.fa\n", ":2: the row names no genome"),
                            ("name genome\nb b c.fa\n", ":2: the row has a cell with no heading"),
                            ("name,genome\na,a.fa\na,a.fa\n", ":3: two genomes"),
                            ("name,genome\n../a,a.fa\n", "cannot name a file"),
                            ("name,genome,parts\na,a.fa,0\n", "parts must be"),
                            ("name,genome,model\na,a.fa,mine.gwm\n", "no file .*mine.gwm")):
            with self.assertRaisesRegex(TableError, cause):
                self.read(text)


if __name__ == "__main__":
    PROGRAM, OPTIONS = Path(sys.argv[1]).resolve(), sys.argv[2:] or ["--cores", "2"]
    if not shutil.which("snakemake"):
        Workflow = unittest.skip("Snakemake is not installed")(Workflow)
    unittest.main(argv=sys.argv[:1], verbosity=2)
