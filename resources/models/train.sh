#!/usr/bin/env bash
# Trains the bundled models, in about 80 minutes of CPU time. Build again afterwards to embed them.
#
#   resources/models/train.sh DATA [MODEL...]
#
# DATA has a folder for each species with train.fa.gz and train.gff3.gz; docs/models.md says what they hold.
set -euo pipefail
data=${1:?usage: resources/models/train.sh DATA [MODEL...]}
shift
models=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

train() {
    "$models/../../build/bin/genewright" train --annotation complete "$@"
}

# Arabidopsis and budding yeast stay out, as tests of species that the model has never seen.
train_general() {
    for species in fly worm pombe human zymoseptoria; do
        zcat "$data/$species/train.fa.gz" | sed "s/^>/>$species./" >>"$scratch/all.fa"
        zcat "$data/$species/train.gff3.gz" | sed -E "/^#/d; s/^/$species./; s/(ID|Parent)=/&$species./g" \
            >>"$scratch/all.gff3"
    done
    train "$scratch/all.fa" "$scratch/all.gff3" --from none -o "$models/general.gwm" \
        --description "Any eukaryote; the start for training. From fly, worm, human, fission yeast and Zymoseptoria"
}

train_species() {
    train "$data/$1/train.fa.gz" "$data/$1/train.gff3.gz" -o "$models/$1.gwm" --description "${@:2}"
}

# The largest sets get their finishing steps as a second run.
train_twice() {
    train_species "$1" "$2" --from "$models/general.gwm" --steps 9000 --finishing 0
    mv "$models/$1.gwm" "$scratch/first.gwm"
    train_species "$1" "$2" --from "$scratch/first.gwm" --steps "$3" --finishing 1 --rate 0.0004
}

(($# > 0)) || set -- general fly worm pombe human arabidopsis
for model in "$@"; do
    case $model in
    general) train_general ;;
    fly) train_species fly "Drosophila melanogaster (FlyBase r6.28)" --from "$models/general.gwm" ;;
    worm) train_twice worm "Caenorhabditis elegans (WormBase WS280)" 1000 ;;
    pombe) train_species pombe "Schizosaccharomyces pombe (PomBase)" --from "$models/general.gwm" ;;
    human) train_twice human "Homo sapiens (RefSeq, parts of chromosomes 20 and X)" 1500 ;;
    arabidopsis) train_species arabidopsis "Arabidopsis thaliana (TAIR10), from few genes" --from "$models/general.gwm" ;;
    *)
        echo "no such model: $model" >&2
        exit 2
        ;;
    esac
done
