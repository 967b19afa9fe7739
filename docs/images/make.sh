#!/bin/bash
# Remakes the screenshots from the demo. Needs a tree built with its tests, and Debian's xvfb, xdotool and imagemagick.
set -euo pipefail

if [[ ${1:-} != --on-display ]]; then
    exec xvfb-run --auto-servernum --server-args="-screen 0 1600x900x24" "$0" --on-display
fi

images=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_RUNTIME_DIR=$scratch QT_QPA_PLATFORM=xcb
"$images/../../build/bin/genewright-gui" --demo --predict &
program=$!
trap 'kill $program; rm -r "$scratch"' EXIT

press() {
    for key in "$@"; do
        xdotool key "$key"
        sleep 0.4
    done
}

go_to() {
    press ctrl+g
    xdotool type "$1"
    press Return
}

shoot() {
    sleep 2
    import -window root "$images/$1.png"
}

window=$(xdotool search --sync --onlyvisible --name Demo)
xdotool windowmove "$window" 0 0 windowsize "$window" 1600 900 windowfocus "$window" mousemove 900 10
sleep 4

# Selects whichever predicted gene follows ARHGDIG, since names depend on the model.
go_to chr16:95,000-96,000
press f
go_to chr16:93,300-100,450
press alt+5
shoot browser

press ctrl+t
sleep 2
shoot threshold

press ctrl+t
press bracketright{,,,,,,,,,} z minus
shoot site

for workspace in motifs splice; do
    "$images/../../build/bin/genewright-gui" --demo --workspace $workspace --snapshot "$images/$workspace.png"
done

# The test that follows the tutorials takes their pictures.
QT_QPA_PLATFORM=offscreen GENEWRIGHT_PICTURES=$images "$images/../../build/tests/e2e-tutorials"
mogrify -strip -dither None -colors 256 "$images"/*.png
