#!/usr/bin/env bash
# Installs the Debian packages that Genewright needs, builds it, and opens the demo.
#
#   packaging/quickstart.sh          open the demo; with no display, draw it to a picture
#   packaging/quickstart.sh --test   run every test instead
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

case "${1-}" in
"" | --test) ;;
*)
    echo "usage: packaging/quickstart.sh [--test]" >&2
    exit 2
    ;;
esac

# shellcheck source=packaging/install-packages.sh
source packaging/install-packages.sh
packages=(
    g++ cmake ninja-build pkg-config
    libcli11-dev libdeflate-dev libeigen3-dev libfmt-dev libhts-dev libhwy-dev libsqlite3-dev libtbb-dev
    liblinear-dev libsvm-dev nlohmann-json3-dev
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev
    fonts-dejavu-core fonts-inter fonts-jetbrains-mono
)
testing=OFF
if [[ ${1-} == --test ]]; then
    testing=ON
    packages+=(librapidcheck-dev emboss-test genometools gffread hmmer hmmer2 hmmer-examples python3 snakemake)
fi
install_packages "${packages[@]}"

cmake --preset release --log-level=WARNING -DGENEWRIGHT_TESTS="$testing" -DGENEWRIGHT_WERROR="${GENEWRIGHT_WERROR:-OFF}"
cmake --build --preset release --parallel "$(nproc)"

if [[ $testing == ON ]]; then
    ctest --preset release --parallel "$(nproc)"
elif [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    exec build/bin/genewright-gui --demo
else
    build/bin/genewright-gui --demo --predict --snapshot build/demo.png
    echo "There is no display, so the demo's genes were predicted and the window drawn to $PWD/build/demo.png"
fi
