#!/usr/bin/env bash
# Tests the `quadproof bake` command. Usage: bake_test.sh PROGRAM CASE, where CASE is a function.
set -euo pipefail
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# assert_bake_prints EXPECTED_TEXT ARGUMENT...
assert_bake_prints() {
    run_quadproof 0 bake "${@:2}"
    assert_contains stdout "$1"
}

# assert_bake_fails EXPECTED_TEXT ARGUMENT...
assert_bake_fails() {
    run_quadproof 2 bake "${@:2}"
    assert_contains stderr "$1"
}

assert_matches() { grep -q -- "$2" "$1" || fail_test "$1 does not match: $2"; }

# render_characters FONT SIZE CHARACTER...: writes FONT.png. Each character is at an integer
# position, where the source font's bitmap equals the baked one.
render_characters() {
    local index=0 x row character
    {
        echo "{size: [960, 480], fonts: {font: $1}, draw: ["
        for character in "${@:3}"; do
            x=$((index % 16 * 60 + 10))
            row=$((index / 16))
            echo "{text: \"$character\", size: $2, at: [$x, $((row * 60 + 50))]},"
            index=$((index + 1))
        done
        echo "]}"
    } >scene.yaml
    run_quadproof 0 render scene.yaml -o "$1.png"
}

# assert_same_bitmaps SOURCE_FONT BAKED_FONT SIZE CHARACTER...
assert_same_bitmaps() {
    render_characters "$1" "${@:3}"
    render_characters "$2" "${@:3}"
    run_quadproof 0 diff "$1.png" "$2.png" --tolerance 0
    # Two blank images would also match, so one is compared with an image of a space.
    render_characters "$1" "$3" ' '
    run_quadproof 1 diff "$1.png" "$2.png" --tolerance 0
}

output_matches_source() {
    local ascii font size
    read -ra ascii <<<"$(printf '\\x%x ' {33..125})"
    for font in DejaVuSans.ttf NotoSerif-Italic.ttf; do
        for size in 13.5 32; do
            assert_bake_prints '94 glyphs' "$font" --size "$size" -o out.ftx
            assert_same_bitmaps "$font" out.ftx "$size" "${ascii[@]}"
            assert_bake_prints 'pages of 64x64' "$font" --size "$size" --bitmap 64 -o out.fnt
            assert_same_bitmaps "$font" out.fnt "$size" "${ascii[@]}" '~' Å ÿ '\u0065\u0301'
        done
    done
    assert_bake_prints 'missing 1 of the characters: U+0061' \
        NotoColorEmoji.ttf --size 32 --chars a😀👍 -o out.fnt
    assert_same_bitmaps NotoColorEmoji.ttf out.fnt 32 😀 👍
    assert_bake_fails 'cannot store U+1F600' NotoColorEmoji.ttf --chars 😀 -o out.ftx
}

options_take_effect() {
    # Noto Sans kerns this pair only in GPOS, by -40 of 1000 units per em.
    assert_bake_prints '3 glyphs at 100 px' NotoSans-Regular.ttf --size 100 --chars AV -o out.fnt
    assert_matches out.fnt '^kerning first=65 second=86 amount=-4$'

    run_quadproof 0 bake DejaVuSans.ttf --size 100 --chars I -o plain.fnt
    assert_matches plain.fnt 'id=73 .* width=11 .* xadvance=29 '
    run_quadproof 0 bake DejaVuSans.ttf --size 100 --chars I --stretch 2 -o stretched.fnt
    assert_matches stretched.fnt 'id=73 .* width=21 .* xadvance=59 '
    run_quadproof 0 bake DejaVuSans.ttf --size 100 --chars I --slant 45 -o slanted.fnt
    assert_matches slanted.fnt 'id=73 .* width=84 .* xadvance=29 '

    printf '\xef\xbb\xbfe\xcc\x81a\r\n' >chars.txt
    run_quadproof 0 bake DejaVuSans.ttf --chars-file chars.txt --ranges '48-49, U+416' -o out.fnt
    grep -oP '^char id=\K\d+' out.fnt | xargs >code_points.txt
    assert_matches code_points.txt '^32 48 49 97 233 1046$'
    assert_bake_fails '"9-3" is not' DejaVuSans.ttf --ranges 1,9-3 -o out.fnt
    assert_bake_fails 'none of the requested visible' DejaVuSans.ttf --chars 一 -o out.fnt

    local size
    assert_bake_prints '1 page of 256x256' \
        DejaVuSans.ttf --bitmap 256 -o out.ftx --preview preview.png
    size=$(grep -oP 'at \K\d+' stdout)
    assert_bake_fails 'do not fit FTX' DejaVuSans.ttf --bitmap 256 --size $((size + 1)) -o out.ftx
    run_quadproof 0 diff preview.png preview.png # This fails unless the preview is a valid PNG.
    assert_bake_fails 'a power of two' DejaVuSans.ttf --bitmap 200 -o out.ftx
    assert_bake_fails 'OUT.fnt or' DejaVuSans.ttf -o out.png
}

large_font_keeps_kerning() {
    # These pairs come after more than 1,024 other glyphs. Noto Sans kerns them only in GPOS.
    local ranges=32-126,U+A0-U+52F,U+1E00-U+1EFF,U+201C
    run_quadproof 0 bake NotoSans-Regular.ttf --size 20 --chars 'ẠỴ“' -o small.fnt
    assert_matches small.fnt '^kerning first=7840 second=7924 amount=-1$'
    run_quadproof 0 bake NotoSans-Regular.ttf --size 20 --ranges "$ranges" -o large.fnt
    grep '^kerning ' small.fnt >expected.txt
    grep -Fxf expected.txt large.fnt | diff - expected.txt
}

failure_preserves_files() {
    run_quadproof 0 bake DejaVuSans.ttf --size 12 -o fonts/font.fnt
    echo unrelated >fonts/other_0.png
    cp -r fonts backup
    assert_bake_fails 'other_0.png exists and is not a page' DejaVuSans.ttf -o fonts/other.fnt
    assert_bake_fails 'would replace the font' fonts/font.fnt -o fonts/font.fnt
    assert_bake_fails 'two outputs' DejaVuSans.ttf -o fonts/font.fnt --preview fonts/./font_0.png
    # The new page is smaller than this file size limit, and the descriptor exceeds it.
    (
        ulimit -f 16
        assert_bake_fails 'font.fnt: cannot write' DejaVuSans.ttf --size 8 -o fonts/font.fnt
    )
    diff -r backup fonts
    assert_bake_prints 'at 14 px' DejaVuSans.ttf --size 14 -o fonts/font.fnt
}

"$2"
