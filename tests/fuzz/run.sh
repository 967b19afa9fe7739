#!/usr/bin/env bash
# Fuzzes the readers with libFuzzer, under the address and undefined-behaviour sanitizers.
# Needs the packages clang-19 and libclang-rt-19-dev. Findings are left in build-fuzz/.
#
# usage: tests/fuzz/run.sh [SECONDS_EACH [PARSER...]]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

seconds=${1:-600}
parsers=("${@:2}")
((${#parsers[@]})) || parsers=(fasta twobit gff3 gtf bed genbank embl wig bigwig maf locus)

CC=clang-19 CXX=clang++-19 cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug \
    -DGENEWRIGHT_GUI=OFF -DGENEWRIGHT_SANITIZE=address,undefined,fuzzer-no-link
cmake --build build-fuzz --target read-fuzzer

# Copies the seeds for parser $1 into the folder $2.
seed() {
    local dialects=tests/data/dialects files=()
    case $1 in
    fasta) printf '>a first\r\nACGTacgtNNRYACGTACGTACGT\r\n\r\n>b\nAC GT 12X>c\nUU\n' >"$2/seed" ;;
    twobit) files=("$dialects"/twobit/genome.2bit) ;;
    gff3) files=("$dialects"/gff3-*/genes.gff3) ;;
    gtf) files=("$dialects"/*/genes.gtf "$dialects"/*/genes.gff) ;;
    bed)
        files=("$dialects"/bed12-plain/genes.bed)
        printf 'chr1\t649\t780\ta\t5\t+\nchr1\t2377\t2525\tb\t1\t-\n' >"$2/introns"
        printf 'chr1\t650\t780\t1\t1\t0\t10\t2\t30\n' >"$2/star"
        ;;
    genbank) files=("$dialects"/genbank-*/genes.gb) ;;
    embl) files=("$dialects"/embl-*/genes.embl) ;;
    wig)
        printf 'variableStep chrom=chr1 span=5\n11 1.5\nfixedStep chrom=chr2 start=51 step=10\n7\n8\n' >"$2/wig"
        printf 'track type=bedGraph\nchr1 10 20 1.5\nchr1 15 25 -2\n' >"$2/bedgraph"
        ;;
    bigwig) files=(tests/data/evidence/signal.bw) ;;
    maf) printf '##maf\na\ns x.chr1 0 5 + 3509 AC-AGA\ns y.c 0 5 - 9 ACTT-G\n\na\ns x.chr2 3 1 - 2264 T\n' >"$2/seed" ;;
    locus) printf '~chr1:1.5kb..2,000' >"$2/seed" ;;
    esac
    for index in "${!files[@]}"; do cp "${files[index]}" "$2/seed-$index"; done
}

status=0
for parser in "${parsers[@]}"; do
    corpus=build-fuzz/corpus/$parser
    mkdir -p "$corpus"
    seed "$parser" "$corpus"
    build-fuzz/bin/read-fuzzer "$corpus" -max_total_time="$seconds" -timeout=20 -max_len=12000 \
        -artifact_prefix="build-fuzz/$parser-" 2>"build-fuzz/$parser.log" || status=1
    echo "$parser: $(tail -n 1 "build-fuzz/$parser.log")"
done
exit "$status"
