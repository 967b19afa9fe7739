#!/usr/bin/env bash
# Builds a clone of the last commit, installs it with CMake and from its Debian packages, deletes the clone, and uses
# both installations. Needs Debian's lintian, appstream, desktop-file-utils and shared-mime-info.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

git clone --quiet "file://$root" clone
cmake -S clone -B clone/build -G Ninja --log-level=WARNING -DGENEWRIGHT_WERROR="${GENEWRIGHT_WERROR:-OFF}"
cmake --build clone/build --parallel "$(nproc)" -- --quiet
cmake --install clone/build --prefix "$scratch/prefix" >/dev/null
cpack --config clone/build/CPackConfig.cmake -B packages >/dev/null
# The command line alone must ask for no Qt.
cmake -S clone -B clone/bare --log-level=WARNING -DGENEWRIGHT_GUI=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON \
    --no-warn-unused-cli >/dev/null
rm -rf clone packages/_CPack_Packages

lintian --allow-root --fail-on error packages/*.deb
[[ $(dpkg-deb --field packages/genewright_*.deb Depends) != *qt* ]]
for package in packages/*.deb; do dpkg-deb --extract "$package" unpacked; done

# Prints what bash would offer for the last of these words.
offers() {
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY
    "_${1/-/_}" "$1" "${*: -1}" "${*: -2:1}"
    echo "${COMPREPLY[*]}"
}

for prefix in "$scratch/prefix" "$scratch/unpacked/usr"; do
    share=$prefix/share
    home=$(mktemp -d -p "$scratch")
    run() { (cd "$home" && env -i HOME="$home" PATH="$prefix/bin" "$@"); }

    run genewright predict "$share/genewright/demo/chr16.fa.gz" -o genes.gff3
    (($(grep -c mRNA "$home/genes.gff3") >= 5))
    # The place is a predicted gene's name, so this fails unless the window has predicted.
    run genewright-gui --demo --predict --locus g5 --snapshot demo.svg
    grep -q 'Least confident first' "$home/demo.svg"
    run genewright import demo.gwp "$share/genewright/demo/chr16.fa.gz"

    desktop-file-validate "$share/applications/genewright.desktop"
    XDG_DATA_DIRS=$share update-mime-database "$share/mime"
    grep -q 'x-genewright-project:\*.gwp' "$share/mime/globs2"
    [[ $(head -c 72 "$home/demo.gwp" | tail -c 4) == GWRP ]]
    appstreamcli validate --no-net "$share"/metainfo/*.xml >/dev/null
    grep -q "release version=\"$(run genewright --version | cut -d' ' -f2)\"" "$share"/metainfo/*.xml
    test -s "$share/icons/hicolor/scalable/apps/genewright.svg" -a -x "$share/genewright/cluster/slurm/status.sh"

    # shellcheck source=/dev/null
    for script in "$share"/bash-completion/completions/*; do source "$script"; done
    [[ $(offers genewright mo) == "models motif" && $(offers genewright motif scan x --pv) == --pvalue ]]
    [[ $(offers genewright export x --format ge) == genbank && -z $(offers genewright predict '') ]]
    zgrep -qF 'genewright motif scan [OPTIONS] MATRICES' "$share"/man/man1/genewright.1*
    # The window's page and completions are written apart from its parser.
    help=$(run genewright-gui --help | tr -s ' \n' ' ')
    [[ $help == *"$(offers genewright-gui --workspace '' | sed 's/ /, /g') --"* ]]
    while read -r option; do
        [[ $(offers genewright-gui "$option") == "$option"* ]]
        zgrep -qF -- "${option//-/\\-}" "$share"/man/man1/genewright-gui.1*
    done < <(grep -oE -- '--[a-z-]+' <<<"$help")
done
echo "Both installations work."
