#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under the address and undefined-behaviour sanitizers.
# Needs the packages clang-19, libclang-rt-19-dev and sqlite3. Findings are left in build-fuzz/.
#
# usage: tests/fuzz/run.sh [SECONDS_EACH [PARSER...]]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

seconds=${1:-600}
parsers=("${@:2}")
((${#parsers[@]})) || parsers=(fasta twobit gff bed insdc wig bigwig maf psl locus newick matrices background windows
    rules profiles alignments proteins prior lesson variants gene-model splice-model blob)

cmake --preset fuzz --log-level=WARNING
cmake --build build-fuzz --target read-fuzzer

status=0
for parser in "${parsers[@]}"; do
    corpus=build-fuzz/corpus/$parser
    tests/fuzz/start_corpus.sh "$parser" "$corpus"
    GENEWRIGHT_PARSER=$parser build-fuzz/bin/read-fuzzer "$corpus" -max_total_time="$seconds" -timeout=20 \
        -artifact_prefix="build-fuzz/$parser-" 2>"build-fuzz/$parser.log" || status=1
    echo "$parser: $(tail -n 1 "build-fuzz/$parser.log")"
done
exit "$status"
