#!/usr/bin/env bash
# Fills a folder with valid inputs for one parser, for the fuzzer to start from.
#
# usage: tests/fuzz/start_corpus.sh PARSER FOLDER
set -euo pipefail
mkdir -p "$2"
corpus=$(realpath "$2")
cd "$(dirname "${BASH_SOURCE[0]}")/../data"

count=0
from_input() {
    ((++count))
    cat >"$corpus/start-$count"
}
texts() { for text; do from_input < <(printf '%b' "$text"); done; }
files() { for file; do from_input <"$file"; done; }
unsealed() { from_input < <(tail -n +2 | head -c -8); }
stored() { sqlite3 "file:$1?immutable=1" "$2" >/dev/null; }

case $1 in
fasta) texts '>a first\r\nACGTacgtNNRYACGTACGTACGT\r\n\r\n>b\nAC GT 12X>c\nUU\n' ;;
twobit) files dialects/twobit/genome.2bit ;;
gff) files dialects/gff3-*/genes.gff3 dialects/*/genes.gtf dialects/*/genes.gff ;;
bed)
    files dialects/bed12-plain/genes.bed
    texts 'chr1\t649\t780\ta\t5\t+\nchr1\t2377\t2525\tb\t1\t-\n' 'chr1\t650\t780\t1\t1\t0\t10\t2\t30\n'
    ;;
insdc) files dialects/genbank-*/genes.gb dialects/embl-*/genes.embl ;;
wig)
    texts 'variableStep chrom=chr1 span=5\n11 1.5\nfixedStep chrom=chr2 start=51 step=10\n7\n8\n' \
        'track type=bedGraph\nchr1 10 20 1.5\nchr1 15 25 -2\n'
    ;;
bigwig) files evidence/signal.bw ;;
maf) texts '##maf\na\ns x.chr1 0 5 + 3509 AC-AGA\ns y.c 0 5 - 9 ACTT-G\n\na\ns x.chr2 3 1 - 2264 T\n' ;;
psl)
    texts '40\t0\t0\t0\t0\t0\t1\t131\t+\te\t40\t0\t40\tchr1\t3509\t629\t800\t2\t20,20,\t0,20,\t629,780,\n' \
        'psLayout version 3\n\n585\t20\t0\t0\t0\t0\t0\t0\t0\t+-\te\t20\t0\t20\tchr1\t3509\t3480\t3500\t1\t20,\t0,\t9,\n'
    ;;
locus) texts 'chr1:1.5kb..2,000' 'chr2 100 200' '1:5–9' ;;
newick) texts "((a:0.1,'b c':2e-1)x:0.3[note],d);\n" 'ALPHABET: A C G T\nTREE: (a:1,(b:1,c:1):1);\n' ;;
matrices)
    files motifs/two.*
    texts '>a\nACGTAC\n>b\nACGNAC\n' 'ACGT\nAC-T\n' '1 2 3\n0 0 1\n4 1 0\n0 2 1\n'
    ;;
background)
    texts '# order 0\nA 0.3\nC 0.2\nG 0.2\nT 0.3\n' 'a\ta|t\t0.6\t6\nc\tc|g\t0.4\t4\n' 'aa aa 0.5\ncg cg 0.5\n' \
        'pr\\su a c g t sum p\na .1 .2 .3 .4 1 .5\nc .4 .3 .2 .1 1 .5\n'
    ;;
windows) texts '>a\nCAGGTAAGT\n>b\nAACGTGAGC\n' 'name,site\nx,"TTTCAGGC"\ny,CTCTAGAT\n' '~1 acgt acgt\r\n>b\nGT\n' ;;
rules)
    texts "donor :- @-3 'MAGGTRAGT', not(stop).\nstop ::- @-3 'TAR'. % no\nstop ::- @+1 \"TGA\".\n" \
        "acceptor :- rich, @-3 'YAGG'.\nrich :- 6 of (@-15 'YYYYYYYYYY').\n"
    ;;
profiles) from_input < <(sed -e 's/^LENG.*/LENG  2/' -e '30a//' -e '30q' ../../resources/profiles/RRM_1.hmm) ;;
alignments)
    texts '>a\nMKV-LE\n>b\nMRVqLF\n' \
        '# STOCKHOLM 1.0\n#=GF ID x\n#=GF GA 1.5 2;\na/1-5 MKV.LE\nb MRVqLF\n#=GC RF xxx.xx\n\na/1-5 W\nb Y\n#=GC RF x\n//\n'
    ;;
proteins) texts '>a one\nMKVLE*\r\n>b\n1 mrv-qlf XBZ\n' ;;
prior)
    files profiles/format-1.prior
    texts '0.8,0.1,0.1,0.3,0.7,0.3,0.2'
    ;;
lesson) files teaching/format-1.lesson ../../resources/lessons/*.lesson ;;
variants) texts 'c.1A>G' 'c.[2del;120+1G>A]' 'c.4_6dup' 'c.-1_1insAC ' 'gA.t1:c.121-2_*3delinsT' 'c.7_9inv ' ;;
gene-model) for model in models/format-1.gwm models/format-2-{conrad,neural}.gwm; do unsealed <"$model"; done ;;
splice-model)
    stored splice/format-1.gwp "SELECT writefile('$corpus/sealed-' || hex(key), value) FROM setting
                                WHERE key LIKE 'splice/model/%'"
    for model in "$corpus"/sealed-*; do unsealed <"$model" && rm "$model"; done
    ;;
blob)
    stored projects/format-1.gwp "SELECT writefile('$corpus/start-' || hex(substr(b, -4)), substr(b, 1, length(b) - 4))
                                  FROM (SELECT data AS b FROM gene_data UNION SELECT changes FROM edit)"
    ;;
*)
    echo "There is no parser called $1." >&2
    exit 2
    ;;
esac
