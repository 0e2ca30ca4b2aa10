#!/usr/bin/env bash
# Tests that goldens accepted on llvmpipe pass on softpipe and with other rendering options, and
# that real changes still fail there. Usage: portability_test.sh PROGRAM CASE GENERATOR
set -euo pipefail
generator=$3
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# write_items NAME SIZE ITEM...: writes golden/NAME.yaml.
write_items() {
    mkdir -p golden
    printf '%s\n' "size: [$2]" 'background: "#fff"' 'camera: {fov: 90}' \
        'fonts: {sans: DejaVuSans.ttf, hard: {file: ../hard.fnt, filter: nearest}}' 'draw:' \
        >"golden/$1.yaml"
    printf '  - {%s}\n' "${@:3}" >>"golden/$1.yaml"
    [[ -f hard.fnt ]] || run_quadproof 0 bake DejaVuSans.ttf --size 20 --chars Hard -o hard.fnt
}

# accept_on_llvmpipe [OPTION...]: `accept` rejects an image that fails any check but the golden's.
accept_on_llvmpipe() {
    GALLIUM_DRIVER=llvmpipe run_quadproof 1 test golden "$@"
    run_quadproof 0 accept
}

assert_passes_everywhere() {
    GALLIUM_DRIVER=softpipe run_quadproof 0 test golden --no-law --jobs 1
    GALLIUM_DRIVER=softpipe run_quadproof 0 test golden --no-law --pipeline gpu
    GALLIUM_DRIVER=llvmpipe run_quadproof 0 test golden --no-law --pipeline gpu --target rgba-depth
    GALLIUM_DRIVER=llvmpipe run_quadproof 0 test golden --no-law --strategy string
}

# One process draws both scenes, into framebuffers of different heights.
isolates_consecutive_scenes() {
    write_items a '90, 70' 'text: Tilted, at: [20, 30], rotate: 20'
    write_items b '90, 50' 'text: Tilted, at: [20, 30], rotate: -10'
    accept_on_llvmpipe --no-law
    assert_passes_everywhere
}

accepts_accumulated_rounding() {
    local items=() i
    for ((i = 0; i < 60; i++)); do
        items+=("text: Overlap $i, size: $((9 + i % 7)), at: [$((i * 7 % 23)).$((i % 10)), $((14 + i * 5 % 17))], color: '#$((i % 10))$((i * 3 % 10))a'")
    done
    write_items opaque '100, 40' "${items[@]}"
    write_items translucent '100, 40' "${items[@]//a\'/a0c018\'}"
    accept_on_llvmpipe
    assert_passes_everywhere
}

write_hard_edges() {
    write_items cube '100, 100' 'cube: {at: [0, 0, -1], size: [4.2, 4.2, 2], color: "#4080c0"}' \
        'cube: {at: [5, -5, 0], size: 3}' 'text: coplanar, plane: {}, scale: 0.1, anchor: center'
    write_items nearest '100, 60' 'text: Hard, font: hard, size: 70, scale: 0.5, at: [9, 40.498]'
    write_items solid '100, 100' \
        'text: Hi, size: 40, scale: 0.3, mode: solid, depth: 12, anchor: center, color: "#c08040",
     plane: {rotate: [20, 30, 0]}'
}

accepts_flipped_hard_edges() {
    write_hard_edges
    accept_on_llvmpipe
    assert_passes_everywhere
}

rejects_small_changes_on_another_driver() {
    write_hard_edges
    write_items color '100, 40' 'text: Darker, size: 24, at: [9, 28], rotate: 5, color: "#606060"'
    accept_on_llvmpipe --no-law
    sed -i 's/at: \[5, -5, 0\]/at: [5.03, -5, 0]/; s/40\.498/40.7/; s/depth: 12/depth: 12.5/
            s/#606060/#5b5b5b/' golden/*.yaml
    GALLIUM_DRIVER=softpipe run_quadproof 1 test golden --no-law
    assert_json quadproof-out/results.json '[.scenes[].status] == ["fail", "fail", "fail", "fail"]'
}

# SCENE_COUNT and FIRST_SEED select a longer run.
accepts_random_scenes() {
    "$generator" golden "${FIRST_SEED:-1}" "${SCENE_COUNT:-12}"
    accept_on_llvmpipe
    assert_passes_everywhere
}

"$2"
