#!/usr/bin/env bash
# Tests `quadproof diff`. See helpers.sh for the arguments.
set -euo pipefail
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# render_image PATH TEXT [X] [COLOR]
render_image() {
    printf '%s\n' 'size: [90, 30]' 'fonts: {sans: DejaVuSans.ttf}' \
        "draw: [{text: \"$2\", at: [${3:-4}, 20], color: \"${4:-#fff}\"}]" >image.yaml
    run_quadproof 0 render image.yaml -o "$1" --backend reference
}

compares_files() {
    render_image a.png Shifty
    render_image b.png Shifty 4.25
    run_quadproof 1 diff a.png b.png --out review
    assert_contains stdout 'tolerance 2 (default)'
    assert_contains stdout 'shift: moved by (0.25, 0) px'
    assert_exists review/a.diff.png
    assert_contains review/report.html '"cause":"shift"'
    run_quadproof 1 diff a.png b.png --tolerance 3
    assert_contains stdout 'tolerance 3 (set by --tolerance)'
    assert_not_exists quadproof-out

    render_image blank.png ''
    run_quadproof 1 diff a.png blank.png --json
    assert_json stdout '.cause == "missing-ink"'
    run_quadproof 0 diff a.png <(cat a.png) -o same.png
    assert_exists same.png
    run_quadproof 2 diff a.png b.png -o b.png
    run_quadproof 2 diff a.png .
}

# render_items PATH HEIGHT BACKGROUND ITEM...
render_items() {
    local path=$1 height=$2 background=$3
    shift 3
    {
        printf '%s\n' "size: [160, $height]" "background: '$background'" 'fonts: {sans: DejaVuSans.ttf}' draw:
        printf '  - {%s}\n' "$@"
    } >image.yaml
    run_quadproof 0 render image.yaml -o "$path" --backend reference
}

names_causes() {
    local first='text: Quick fox, at: [4, 20]' second='text: Lazy dog., at: [4, 60]'
    render_items a.png 90 '#fff' "$first" "$second"
    render_items b.png 90 '#fff' "$first, color: '#f80'" 'text: Lazy dog, at: [4, 60]'
    run_quadproof 1 diff a.png b.png --out review
    assert_contains stdout 'color: the ink changed, #000000 became #ff8800'
    assert_contains stdout 'also missing-ink:'
    assert_contains review/report.html 'also missing-ink:'
    assert_contains review/report.html '"note":"missing-ink"'
    run_quadproof 1 diff a.png b.png --json
    assert_json stdout '.causes == ["color", "missing-ink"] and [.regions[].cause] == .causes'

    render_items b.png 90 '#fff' 'text: Quick fox, at: [5, 20]' "$second, color: '#555'"
    run_quadproof 1 diff a.png b.png --json
    assert_json stdout '(.causes | sort) == ["color", "shift"]'

    render_items b.png 91 '#fff' "$first" "$second"
    run_quadproof 1 diff a.png b.png --json
    assert_json stdout '.cause == "size" and .shared_area.identical'
    assert_json stdout '[.regions[] | [.x, .y, .width, .height]] == [[0, 90, 160, 1]]'
    render_items b.png 91 '#fff' "$first"
    run_quadproof 1 diff a.png b.png
    assert_contains stdout 'the shared 160x90 area differs too, by missing-ink'

    render_items a.png 90 '#fff' "$first" 'text: Déjà vu, at: [4, 40]' "$second"
    render_items b.png 90 '#fff' "$first" 'text: Déjà vu, at: [6.5, 35]' 'text: Lazy dog., at: [4, 68]'
    run_quadproof 1 diff a.png b.png --json
    assert_json stdout '.cause == "layout" and [.lines[].offset] == [[0, 0], [2.5, -5], [0, 8]]'

    # The side of the image clips each line differently, which must not count as another offset.
    render_items a.png 90 '#fff' 'text: The quick brown fox jumps, at: [4, 20]' 'text: Pack my box with five dozen, at: [4, 60]'
    render_items b.png 90 '#fff' 'text: The quick brown fox jumps, at: [5, 20]' 'text: Pack my box with five dozen, at: [5, 60]'
    run_quadproof 1 diff a.png b.png --json
    assert_json stdout '.causes == ["shift"] and .shift == [1, 0]'
}

applies_comparison_options() {
    render_items a.png 40 '#fff' 'text: Quick fox, at: [4, 20]'
    render_items b.png 40 '#fff' 'text: Quick fox, at: [4, 20]' \
        "rect: {at: [100, 5], size: [2, 2], color: '#f00'}" "rect: {at: [120, 5], size: [3, 1], color: '#f00'}"
    run_quadproof 0 diff a.png b.png --ignore 100,5,2,2 --ignore 120,0,99,99
    run_quadproof 1 diff a.png b.png --ignore 100,5,2,2
    run_quadproof 0 diff a.png b.png --ignore 100,5,2,2 --outliers 3
    run_quadproof 1 diff a.png b.png --outliers 6 --allow antialiasing
    run_quadproof 2 diff a.png b.png --outliers 6400
    run_quadproof 2 diff a.png b.png --ignore 0,0,160,40
    run_quadproof 2 diff a.png b.png --ignore 1,2,3
    assert_contains stderr '--ignore takes X,Y,W,H'
    run_quadproof 2 diff a.png b.png --allow everything

    render_items b.png 40 '#fff' 'text: Quick fox, at: [4, 20]' "rect: {at: [5, 12], size: [1, 1], color: '#ffffff30'}"
    run_quadproof 1 diff a.png b.png
    run_quadproof 0 diff a.png b.png --allow antialiasing
    cp a.png image.png
    run_quadproof 1 test image.yaml
    echo 'tolerance: {allow: antialiasing, why: another rasterizer}' >>image.yaml
    run_quadproof 0 test image.yaml

    render_items a.png 40 '#000' "rect: {at: [0, 0], size: [9, 9], color: '#fff'}"
    render_items b.png 40 '#00000000' "rect: {at: [0, 0], size: [9, 9], color: '#fff'}"
    run_quadproof 1 diff a.png b.png
    run_quadproof 0 diff a.png b.png --ignore-alpha

    printf '%s\n' 'version https://git-lfs.github.com/spec/v1' 'oid sha256:0' 'size 1' >b.png
    run_quadproof 2 diff a.png b.png
    assert_contains stderr 'b.png: cannot read as a PNG: the file is a Git LFS pointer'
}

compares_directories() {
    render_image old/same.png one
    render_image 'old/sub dir/red.PNG' two
    render_image old/gone.png three
    cp -r old new
    run_quadproof 0 diff old new
    assert_contains stdout '3 passed, 0 failed'

    render_image 'new/sub dir/red.PNG' two 4 '#f00'
    run_quadproof 1 diff old new --json
    assert_json stdout '.cause == "color"'
    mv new/gone.png new/added.png
    echo 'not an image' >new/notes.txt
    run_quadproof 1 diff old new -o new/review
    assert_contains stdout '1 passed, 3 failed'
    assert_contains stdout 'old/added.png is missing'
    assert_contains stdout 'new/gone.png is missing'
    assert_contains stdout 'color: the ink changed'
    assert_exists 'new/review/sub dir/red.diff.PNG'
    assert_contains stdout 'quadproof accept new/review'

    cp 'new/sub dir/red.PNG' 'old/sub dir'
    run_quadproof 1 diff old new --out new/review --json
    assert_json stdout '.counts.fail == 2'
    assert_json stdout '[.files[] | select(.name == "gone.png") | .missing] == ["actual"]'
    assert_not_exists 'new/review/sub dir/red.diff.PNG'
}

rejects_bad_directories() {
    mkdir old new
    run_quadproof 2 diff old new
    assert_contains stderr 'there is no PNG file'
    render_image old/a.png one
    run_quadproof 1 diff old new
    run_quadproof 2 diff old new -o old
    run_quadproof 1 diff old new -o .

    cp old/a.png new
    echo damaged | tee old/b.png >new/b.png
    run_quadproof 2 diff old new
    assert_contains stderr 'old/b.png: cannot read as a PNG'
    assert_contains stdout '1 passed, 0 failed, 1 could not be compared'
}

# The image is larger than the part that is decoded for two identical files.
checks_identical_files() {
    render_items a.png 600 '#fff' 'text: Quick fox, at: [4, 580]'
    cp a.png b.png
    run_quadproof 0 diff a.png <(cat a.png) --json
    mv stdout decoded.json
    run_quadproof 0 diff a.png b.png --json
    cmp stdout decoded.json
    run_quadproof 0 diff a.png b.png -o same.png
    assert_exists same.png
    run_quadproof 2 diff a.png b.png --ignore 0,0,160,600
    assert_contains stderr 'a.png: the ignored rectangles cover the whole 160x600 image'
    { head -c -16 a.png && printf 'CRC?' && tail -c 12 a.png; } | tee c.png >d.png
    run_quadproof 2 diff c.png d.png
    assert_contains stderr 'c.png: cannot read as a PNG: IDAT: CRC error'
}

loads_no_font_libraries() {
    LD_TRACE_LOADED_OBJECTS=1 "$program" >libraries
    assert_contains libraries libpng
    for name in icu freetype harfbuzz fontconfig; do assert_not_contains libraries "lib$name"; done
    mkdir bin && cp "$program" bin
    program=bin/quadproof run_quadproof 2 info
    assert_contains stderr 'libexec/quadproof/quadproof: cannot run'
}

# The prefix contains "libexec/quadproof" itself, and the program is a symbolic link on PATH.
runs_from_any_prefix() {
    prefix='libexec/quadproof/a b'
    mkdir -p "$prefix/bin" "$prefix/libexec" links
    cp "$program" "$prefix/bin"
    cp -r "${program%/*}/../libexec/quadproof" "$prefix/libexec"
    ln -s "../$prefix/bin/quadproof" links
    program=quadproof PATH=$PWD/links:$PATH run_quadproof 0 render --text a --font DejaVuSans.ttf --renderer quadproof -o a.png
    assert_exists a.png
}

accepts_compared_files() {
    render_image ci/old/same.png one
    render_image 'ci/old/sub dir/red.PNG' two
    render_image ci/old/gone.png three
    render_image ci/old/edited.png four
    cp -r ci/old ci/new
    render_image 'ci/new/sub dir/red.PNG' two 4 '#f00'
    render_image ci/new/edited.png five
    mv ci/new/gone.png ci/new/added.png
    (cd ci && run_quadproof 1 diff old new)

    # The output is accepted in another checkout, which has no actual directory.
    mkdir mine
    cp -r ci/old ci/quadproof-out mine
    cd mine
    run_quadproof 0 accept quadproof-out red.PNG
    cmp 'old/sub dir/red.PNG' '../ci/new/sub dir/red.PNG'
    assert_not_exists old/added.png
    render_image old/edited.png six
    run_quadproof 1 accept
    assert_contains stdout 'rejected edited.png: its golden has changed'
    assert_contains stdout 'kept     gone.png: it has no new image; --prune removes it'
    cp ../ci/old/edited.png old
    run_quadproof 0 accept --prune
    diff -r old ../ci/new
    assert_exists ../ci/old/gone.png

    render_image other.png seven
    run_quadproof 1 diff old/same.png <(cat other.png) --out piped
    run_quadproof 1 accept piped
    run_quadproof 1 diff old/same.png other.png --out single
    run_quadproof 0 accept single
    cmp old/same.png other.png
}

"$2"
