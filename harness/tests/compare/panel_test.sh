#!/usr/bin/env bash
# Tests the diagnosis of text on a panel. See helpers.sh for the arguments.
set -euo pipefail
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# render_panel NAME BACKGROUND PANEL TEXT_COLOR FONT SIZE LINE_HEIGHT: renders three lines on a panel.
render_panel() {
    printf '%s\n' 'size: [300, 130]' "background: '$2'" "fonts: {font: $5}" 'draw:' \
        "- rect: {at: [8, 14], size: [190, 72], color: '$3'}" \
        "- {text: Quick brown fox, at: [12, 32], size: $6, color: '$4'}" \
        "- {text: jumps over a dog, at: [12, $((32 + $7))], size: $6, color: '$4'}" \
        "- {text: Sphinx of quartz, at: [12, $((32 + 2 * $7))], size: $6, color: '$4'}" >"$1.yaml"
    run_quadproof 0 render "$1.yaml" --backend reference -o "$1.png"
}

names_layout_on_panel() {
    for height in 22 23; do render_panel $height '#acf' '#fff' '#444' DejaVuSans.ttf 14 $height; done
    run_quadproof 1 diff 22.png 23.png
    for text in 'layout:' 'moved by (0, 1) px' 'moved by (0, 2) px'; do assert_contains stdout "$text"; done

    # The descenders of the last line cross the edge of the panel.
    for height in 26 27; do render_panel $height '#888' '#222' '#fff' DejaVuSerif.ttf 18 $height; done
    run_quadproof 1 diff 26.png 27.png --json
    assert_json stdout '.cause == "layout"'
}

"$2"
