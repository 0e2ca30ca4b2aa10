#!/usr/bin/env bash
# Tests each command of the program. See helpers.sh for the arguments.
set -euo pipefail
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

accepts_new_and_changed_images() {
    write_scene golden/a.yaml one
    write_scene 'golden/sub dir/é.yaml' two
    run_quadproof 1 test
    assert_contains stdout 'golden/a.png is missing'
    run_quadproof 0 accept
    run_quadproof 0 test
    assert_json quadproof-out/results.json '.counts.pass == 2'
    assert_not_exists quadproof-out/a.actual.png

    write_scene golden/a.yaml one.
    write_scene 'golden/sub dir/é.yaml' two.
    cp golden/a.png before.png
    run_quadproof 1 test --no-law
    assert_contains stdout 'tolerance 2 (default)'
    assert_exists quadproof-out/a.actual.png
    assert_exists quadproof-out/a.diff.png
    run_quadproof 0 accept é
    cmp before.png golden/a.png
    run_quadproof 0 test 'golden/sub dir' --no-law --out elsewhere
    run_quadproof 0 accept ./golden/a.yaml
    assert_contains stdout golden/a.png
    cp before.png golden/a.png

    write_scene golden/a.yaml one. 'tolerance: {delta: 3, why: a reason}'
    run_quadproof 1 test golden/a.yaml --no-law
    assert_contains stdout 'tolerance 3 (set at golden/a.yaml:5: a reason)'
}

accepts_only_inside_suite() {
    write_scene ci/a.yaml one
    write_scene ci/b.yaml two
    run_quadproof 1 test ci --no-law --out download
    mv ci checkout
    run_quadproof 2 accept download
    assert_contains stderr '--suite'
    run_quadproof 2 accept download a nonexistent --suite checkout
    assert_not_exists checkout/a.png

    echo original >outside.png
    ln -s ../outside.png checkout/b.png
    run_quadproof 2 accept download --suite checkout
    assert_contains outside.png original
    rm checkout/b.png
    run_quadproof 0 accept download a --suite checkout
    assert_exists checkout/a.png

    jq '.scenes[].failures += [{check: "law", message: ""}]' download/results.json >edited.json
    mv edited.json download/results.json
    run_quadproof 1 accept download b --suite checkout
    assert_not_exists checkout/b.png
}

checks_counters() {
    write_scene a.yaml abab 'atlas: {strategy: shelf}' 'counters: {draws: 1, glyphs: {max: 3}}'
    run_quadproof 0 render a.yaml -o a.png --stats stats.json --dump-atlas pages
    assert_json stats.json '.glyphs == 4 and .atlas.strategy == "shelf"'
    assert_exists pages/texture-1-page-0.png
    run_quadproof 1 test a.yaml --no-law
    assert_contains stdout 'a.yaml:6: glyphs is 4 over all frames, but should be at most 3'
    for strategy in auto glyph string static grid skyline reset; do
        run_quadproof 0 test a.yaml --no-law --strategy $strategy --eviction lru --atlas-size 64
    done
    run_quadproof 2 render a.yaml -o b.png --strategy static --atlas-size 16 --atlas-pages 1
    assert_contains stderr a.yaml
}

renders_and_compares() {
    run_quadproof 0 render --text Hello --font 'DejaVu Sans' --size 20 -o a.png
    run_quadproof 0 render --text Hello --font DejaVuSans.ttf --size 20 -o b.png --backend reference
    run_quadproof 0 diff a.png b.png --json
    assert_json stdout '.match'
    run_quadproof 0 render --text Hlelo --font DejaVuSans.ttf --size 20 -o b.png
    run_quadproof 1 diff a.png b.png -o diff.png
    assert_exists diff.png
    run_quadproof 2 diff a.png b.png --tolerance 255
    run_quadproof 0 render --text Hi --font DejaVuSans.ttf -o b.png
    run_quadproof 1 diff a.png b.png --json
    assert_json stdout '.cause == "size"'
}

prints_layout() {
    printf '%s\n' 'size: [80, 30]' 'fonts: {sans: DejaVuSans.ttf}' 'frames:' '- [{text: earlier}]' \
        '- [{rect: {size: [1, 1]}}, {text: "AV é", size: 2048, width: 3000}, {text: ""}]' >a.yaml
    run_quadproof 0 layout a.yaml
    assert_json stdout '.items[0] | [.width, .height, .lines] == [2671, 4768, 2]'
    assert_json stdout '.items[0].glyphs[1] == {id: 57, x: 1270, y: 0, cluster: 1}'
    assert_json stdout '.items[0].glyphs[-1] | [.x, .y, .cluster] == [0, 2384, 3]'
    assert_json stdout '.items[1].glyphs == []'
    run_quadproof 2 layout none.yaml
}

reports_surviving_faults() {
    write_scene a.yaml plain
    run_quadproof 1 test a.yaml --no-law --faults
    assert_contains stdout '0 of 14 faults caught'
    run_quadproof 0 accept
    run_quadproof 1 test a.yaml --no-law --faults
    assert_contains stdout 'caught   glyph-dropped by a'
    assert_contains stdout 'SURVIVED depth-test-off'
    assert_json quadproof-out/results.json \
        '[.faults[] | select(.name == "depth-test-off") | .caught_by] == [[]]'
}

rejects_bad_input() {
    write_scene fine.yaml Fine
    ln -s nowhere dangling
    run_quadproof 2 test fine.yaml --out dangling
    assert_contains stderr "cannot create the directory: File exists"
    rm fine.yaml dangling

    write_scene suite/a.yaml one 'atlsa: {}'
    write_scene suite/b.yaml two
    echo damaged >suite/b.png
    run_quadproof 2 test suite --no-law
    assert_contains stderr 'suite/a.yaml:5: unknown key "atlsa"'
    assert_contains stderr 'suite/b.png: cannot read as a PNG'
    (($(wc -l <stderr) == 2)) || fail_test "each error should be printed once, and nothing else"
    run_quadproof 2 diff suite/b.png suite/b.png
    run_quadproof 1 accept a
    assert_contains stdout 'rejected a: the run produced no image'
    run_quadproof 0 accept
    run_quadproof 0 test suite/b.yaml --no-law

    mkdir empty
    run_quadproof 2 test empty
    run_quadproof 2 render suite/b.yaml -o suite/b.yaml
    run_quadproof 2 render suite/b.yaml -o a.png --stats a.png
    run_quadproof 2 render --text a --font Nonexistent -o a.png
    assert_not_exists a.png
    run_quadproof 2 render suite/b.yaml -o a.png --stratgy grid
    assert_contains stderr 'did you mean --strategy?'
    run_quadproof 2 tset
    assert_contains stderr 'did you mean "test"?'
    GALLIUM_DRIVER=nonexistent run_quadproof 2 test suite/b.yaml --backend osmesa
    __EGL_VENDOR_LIBRARY_FILENAMES=none.json run_quadproof 2 test suite/b.yaml --backend egl
    assert_contains stderr 'install libegl'
    __EGL_VENDOR_LIBRARY_FILENAMES=none.json run_quadproof 2 test suite/b.yaml --backend gpu
    assert_contains stderr 'no hardware device found'
}

prints_help_and_info() {
    run_quadproof 0 --help
    for command in render test accept diff layout info; do
        run_quadproof 0 $command --help
        assert_contains stdout "usage: quadproof $command"
    done
    run_quadproof 0 info
    assert_contains stdout FreeType
    assert_contains stdout 'by default pipeline'
}

suggests_only_near_names() {
    write_scene key.yaml a 'wallpaper: 1'
    write_scene golden/menu.yaml a
    run_quadproof 1 test --no-law
    for command in 'test --retries 3 --out other' 'publish' 'render key.yaml -o a.png' \
        'render --strategy quickest' 'accept zebra' 'conform zebra --out other'; do
        read -ra arguments <<<"$command"
        run_quadproof 2 "${arguments[@]}"
        assert_not_contains stderr 'did you mean'
    done
    run_quadproof 2 accept mneu
    assert_contains stderr 'did you mean "menu"?'
    run_quadproof 2 test --repaet=100
    assert_contains stderr 'did you mean --repeat?'
}

"$2"
