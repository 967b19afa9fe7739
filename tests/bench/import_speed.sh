#!/usr/bin/env bash
# Times `genewright import` beside `samtools faidx` and `gffread`, on COPIES renamed copies of a genome and its genes.
# Prints the best of RUNS wall times, and the peak memory. Needs the packages samtools, gffread and time.
#
# usage: tests/bench/import_speed.sh GENOME.fa[.gz] GENES.gff3[.gz] [COPIES [RUNS]]
set -euo pipefail
genewright=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../build/bin/genewright")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for copy in $(seq "${3:-1}"); do
    zcat -f "$1" | sed "s/^>/>c${copy}x/" >>"$work/genome.fa"
    zcat -f "$2" | sed "/^#/d; s/^/c${copy}x/; s/\(ID\|Parent\)=/&c${copy}x/g" >>"$work/genes.gff3"
done
cd "$work"
sync
echo "$(($(stat -c %s genome.fa) / 1000000)) MB of FASTA, $(grep -cP '\tgene\t' genes.gff3) genes"

best() {
    for _ in $(seq "$runs"); do
        rm -f project.gwp genome.fa.fai
        /usr/bin/time -f '%e s, %M KB' -o time.txt sh -c "$2" >/dev/null 2>&1
        cat time.txt
    done | sort -n | sed -n "1s/^/$1: /p"
}
runs=${4:-5}
best "genewright import" "'$genewright' import project.gwp genome.fa genes.gff3"
best "genewright import --threads 1" "'$genewright' import --threads 1 project.gwp genome.fa genes.gff3"
best "samtools faidx + gffread" "samtools faidx genome.fa && gffread genes.gff3 -o out.gff3"
best "samtools faidx + gffread -g -y" "samtools faidx genome.fa && gffread genes.gff3 -g genome.fa -y out.faa"
