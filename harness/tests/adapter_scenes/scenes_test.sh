#!/usr/bin/env bash
# Tests `test` and `render` with --renderer. After the arguments of helpers.sh come the paths of the
# scripted adapter and of the test renderer.
set -euo pipefail
source_directory=$(realpath "$(dirname "$0")/../../..")
scripted=$3
test_renderer=$4
# shellcheck source=harness/tests/cli/helpers.sh
source "$source_directory/harness/tests/cli/helpers.sh"

readonly UNICODE=1 ROTATION=2 DEPTH=4 SHAPING=64 MULTIPLE_FONTS=512

# write_items PATH ITEM...: writes a scene that draws the items.
write_items() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' 'size: [200, 100]' 'background: "#fff"' 'camera: {fov: 90}' \
        'fonts: {sans: DejaVuSans.ttf, bold: DejaVuSans-Bold.ttf, mono: DejaVuSansMono.ttf}' \
        'draw:' >"$1"
    printf '  - %s\n' "${@:2}" >>"$1"
}

# render_items EXPECTED_STATUS FEATURES ITEM...: leaves the adapter's calls in the file stdout.
render_items() {
    write_items scene.yaml "${@:3}"
    SCRIPTED_FEATURES=$2 run_quadproof "$1" render scene.yaml --renderer "$scripted" -o out.png
}

# assert_texts TEXT: the strings that the adapter received are exactly TEXT.
assert_texts() {
    local texts
    texts=$(grep -ao '^\[.*\]' stdout | tr -d '\n')
    [[ $texts == "$1" ]] || fail_test "the adapter received $texts, expected $1"
}

copy_scenes() {
    mkdir -p golden
    for name; do
        cp "$source_directory/golden/$name".{yaml,png} golden
    done
}

passes_lines_unchanged() {
    render_items 0 $ROTATION '{text: "fi AV ", at: [-0.375, 20.625], size: 13.3, color: "#10203040"}' \
        '{text: "", at: [1, 2], rotate: -90}' '{text: {bytes: "61 e4 62"}}' '{text: a中}'
    assert_contains stdout '[fi AV ] -0.375,20.625 13.3px 0deg z0.000 #10203040 font0'
    assert_contains stdout '[] 1,2 16px -90deg'
    LC_ALL=C assert_texts $'[fi AV ][][a\xe4b][a中]'
    [[ $(grep -ac '^frame' stdout) == 1 ]] || fail_test "expected one call of draw_frame"
}

splits_text() {
    render_items 0 0 '{text: "one two\nthree\tfour", width: 40, break_words: false}' \
        '{text: [a, {text: b, color: "#f00"}]}' '{text: xy, letter_spacing: 2}' \
        '{text: "a b c ddddddd", width: 80, align: justify}' '{text: "mmm\u00adm\u00ad", width: 56}' \
        '{text: "i wwwww", width: 30, max_lines: 1}' '{text: a█b}'
    assert_texts '[one ][two][three][four][a][b][x][y][a ][b ][c ][ddddddd][mmm][-][m][i][...][a][b]'
    render_items 0 $((UNICODE | SHAPING)) '{text: "abc אבג דה xyz"}'
    assert_texts '[abc ][אבג דה][ xyz]'
}

places_clusters_on_path() {
    render_items 0 $ROTATION '{text: ab, font: bold, at: [50, 0], path: {polyline: [[0, 0], [0, 90]], from: 10}}' \
        '{text: c, at: [5, 5], glyphs: [{matrix: {scale: 2, rotate: 30, translate: [1, 2]}, color: "#f00"}]}'
    assert_contains stdout '[a] 50,10 16px 90deg'
    assert_contains stdout '[b] 50,20.7969 16px 90deg'
    assert_contains stdout '[c] 6,7 32px 30deg z0.000 #ff0000ff'
}

creates_renderer_for_each_font() {
    local items=('{text: a}' '{text: b, font: bold}' '{text: c}')
    render_items 0 0 "${items[@]}"
    [[ $(grep -v '^\[' stdout | tr '\n' ' ') == "create DejaVuSans.ttf +0 create DejaVuSans-Bold.ttf +0 \
frame DejaVuSans.ttf frame DejaVuSans-Bold.ttf frame DejaVuSans.ttf " ]] || fail_test "wrong calls"
    assert_not_contains stdout font1
    render_items 0 $MULTIPLE_FONTS "${items[@]}"
    assert_contains stdout 'create DejaVuSans.ttf +1'
    assert_contains stdout '[b] 0,0 16px 0deg z0.000 #000000ff font1'
}

projects_and_sorts_labels() {
    local items=('{text: screen}' '{text: near, at: [1, 1, 9]}' '{text: far, at: [2, 0, 0]}'
        '{text: behind, at: [0, 0, 11]}' '{text: board, at: [0, 0, 5], billboard: true, scale: 0.05}')
    render_items 0 $DEPTH "${items[@]}"
    assert_texts '[far][board][near][screen]'
    assert_contains stdout 'frame DejaVuSans.ttf depth_test'
    assert_contains stdout '[near] 150,0 16px 0deg z0.800'
    assert_contains stdout '[board] 100,50 8px'
    render_items 0 0 "${items[@]}"
    assert_not_contains stdout depth_test
    assert_contains stdout '[near] 150,0 16px 0deg z0.000'
}

skips_unsupported_scenes() {
    render_items 2 0 '{text: a, rotate: 5}'
    assert_contains stderr 'scene.yaml:6: rotated text needs QP_ADAPTER_ROTATION'
    render_items 2 0 '{text: é}'
    assert_contains stderr 'U+00E9 needs QP_ADAPTER_UNICODE'
    render_items 2 $UNICODE '{text: אבג}'
    assert_contains stderr 'needs QP_ADAPTER_SHAPING'
    render_items 2 $((UNICODE | SHAPING)) '{text: [ب, {text: ب, color: "#f00"}]}'
    assert_contains stderr 'cannot join letters'
    assert_not_exists out.png

    write_items golden/outline.yaml '{text: a, outline: {color: "#f00", width: 1}}'
    write_items golden/plain.yaml '{text: a}'
    run_quadproof 1 test golden --renderer "$scripted" --out out
    assert_json out/results.json '[.scenes[].status] == ["skip", "fail"]'
    assert_contains out/results.json 'cannot express an outline'
    run_quadproof 2 test golden --renderer "$scripted" --strategy shelf
    assert_contains stderr '--strategy'
    run_quadproof 2 test golden --renderer missing.so
    assert_contains stderr missing.so
}

# The library draws these scenes without an adapter too, so its goldens verify the reduction.
matches_library_goldens() {
    local name
    for name in atlas/atlas-eviction depth/depth-ordered-labels labels/pixel-ratio paragraphs/alignment \
        paragraphs/ellipsis scripts/hebrew terminal/box-drawing text/anchors; do
        run_quadproof 0 render "$source_directory/golden/$name.yaml" --renderer quadproof -o out.png
        run_quadproof 0 diff "$source_directory/golden/$name.png" out.png
    done
    # The harness blends a translucent strike-through over the adapter's glyphs, whereas the library
    # draws both as one shape.
    run_quadproof 0 render "$source_directory/golden/styles/decorations.yaml" --renderer quadproof -o out.png
    run_quadproof 0 diff "$source_directory/golden/styles/decorations.png" out.png --ignore 230,28,100,2
}

# The scripted adapter has no depth test. Its first bar lies behind the cube, and the second in front.
occludes_without_depth_test() {
    local cube='cube: {at: [0, 0, -1], size: [10, 10, 2], color: "#00f"}'
    render_items 0 0 "$cube" '{text: a, at: [2, 2, -10]}' '{text: b, at: [2, -2, 1], pull: 1}'
    write_items expected.yaml "$cube" 'rect: {at: [125, 29], size: [10, 16], color: "#000"}' \
        'rect: {at: [111, 45], size: [30, 16], color: "#000"}'
    run_quadproof 0 render expected.yaml -o expected.png
    run_quadproof 0 diff expected.png out.png
}

keeps_separate_goldens() {
    copy_scenes blending/premultiplied-edges depth/depth-ordered-labels
    sha256sum golden/*.png >checksums
    local renderer
    for renderer in "$scripted" quadproof:grid; do
        run_quadproof 1 test golden --renderer "$renderer" --out out
        run_quadproof 0 accept out
        run_quadproof 0 test golden --renderer "$renderer" --out out
        assert_json out/results.json '[.scenes[].status] == ["pass", "pass"] and (.orphans | length) == 0'
    done
    assert_exists golden/premultiplied-edges@adapter-scripted%2F1%2E0.png
    assert_exists golden/premultiplied-edges@adapter-quadproof%3Agrid.png
    sha256sum --quiet --check checksums
    run_quadproof 0 test golden --no-law --out out
    assert_json out/results.json '(.orphans | length) == 0'
}

# With the goldens of a correct renderer, each canonical scene must detect a bug of its area.
detects_renderer_bugs() {
    local pair name bug
    for pair in blending/premultiplied-edges:alpha-squared atlas/atlas-eviction:atlas-late-upload \
        depth/depth-ordered-labels:depth-test-ignored; do
        name=${pair%:*} bug=${pair#*:}
        copy_scenes "$name"
        name=golden/${name#*/}
        run_quadproof 0 render "$name.yaml" --renderer "$test_renderer:correct-snapped" -o correct.png
        run_quadproof 0 render "$name.yaml" --renderer "$test_renderer:$bug" -o faulty.png
        run_quadproof 1 diff correct.png faulty.png
    done
}

# A PNG file cannot hold the color of white text with squared alpha, or with none applied.
handles_color_above_alpha() {
    mkdir golden
    printf '%s\n' 'size: [80, 30]' 'fonts: {sans: DejaVuSans.ttf}' \
        'draw: [{text: abc, at: [4, 20], color: "#ffffff80"}]' >golden/a.yaml
    local prefix=golden/a@adapter-test-renderer%3A
    run_quadproof 1 test golden --renderer "$test_renderer:alpha-squared" --out out
    run_quadproof 0 accept out
    run_quadproof 0 test golden --renderer "$test_renderer:alpha-squared" --out out
    run_quadproof 0 render golden/a.yaml --renderer "$test_renderer" -o ${prefix}alpha-not-premultiplied.png
    run_quadproof 1 test golden --renderer "$test_renderer:alpha-not-premultiplied" --out out
    assert_contains stdout 'exceed the tolerance'
}

checks_counters() {
    write_scene golden/a.yaml abc 'counters: {draws: 1, upload_bytes: {max: 1}, evictions: 7}'
    run_quadproof 1 test golden --renderer quadproof:shelf-gpu --out out
    assert_contains stdout 'but should be at most 1'
    assert_not_contains stdout 'draws is'
    assert_not_contains stdout 'evictions is'
    assert_contains stdout 'these counters: evictions'

    write_scene preloaded/a.yaml abc 'counters: {upload_bytes: 0}'
    echo 'atlas: {preload: {text: abc}}' >>preloaded/a.yaml
    run_quadproof 1 test preloaded --renderer quadproof:shelf-gpu --out out
    assert_not_contains stdout 'upload_bytes is'
    assert_contains stdout 'these counters: upload_bytes'

    run_quadproof 0 render golden/a.yaml --renderer quadproof:shelf-gpu -o a.png --stats a.json --dump-atlas atlas
    assert_json a.json 'keys == ["draws", "texture_bytes", "upload_bytes"] and .draws == 1 and
        .upload_bytes > 100 and .texture_bytes >= 1048576'
    assert_exists atlas/texture-*-page-0.png
}

injects_faults() {
    copy_scenes blending/premultiplied-edges
    run_quadproof 1 test golden --renderer quadproof --out out
    run_quadproof 0 accept out
    run_quadproof 1 test golden --renderer quadproof --out out --faults --no-law
    assert_contains stdout depth-test-off
    copy_scenes depth/depth-ordered-labels
    run_quadproof 1 test golden/depth-ordered-labels.yaml --renderer quadproof --out out
    run_quadproof 0 accept out
    run_quadproof 0 test golden --renderer quadproof --out out --faults --no-law
    assert_json out/results.json 'all(.scenes[]; .inapplicable_faults == ["not-premultiplied"])'
    assert_contains stdout 'not applicable'
}

isolates_faulty_renderer() {
    local text
    for text in blank crash error fail history text; do
        write_items "golden/$text.yaml" "{text: $text, at: [4, 20]}"
    done
    write_items golden/create.yaml '{text: a, font: mono}'
    run_quadproof 2 test golden --renderer "$scripted" --out out --jobs 1
    assert_json out/results.json '[.scenes[] | [.name, .status, .failures[]?.check] | join(" ")] ==
        ["blank fail render", "crash fail crash", "create error", "error fail render",
         "fail fail render", "history fail golden law", "text fail golden"]'
    assert_contains stdout 'bound to GL_DRAW_FRAMEBUFFER'
    assert_contains stdout 'the atlas is full'
    assert_contains stdout 'OpenGL error GL_INVALID_ENUM'
    run_quadproof 1 accept out
    [[ $(echo golden/*.png) == golden/text@adapter-scripted%2F1%2E0.png ]] || fail_test "wrong goldens"

    write_items hang.yaml '{text: hang}'
    run_quadproof 1 test hang.yaml --renderer "$scripted" --out out --timeout 0.2
    assert_contains stdout 'did not finish'
    run_quadproof 2 render golden/crash.yaml --renderer "$scripted" -o out.png
    assert_contains stderr 'signal 9'
}

tolerates_changed_state() {
    local text
    for text in text state; do
        printf '%s\n' 'size: [200, 100]' 'background: "#fff"' 'camera: {}' 'fonts: {sans: DejaVuSans.ttf}' \
            'frames:' "  - [{text: $text, at: [4, 20]}, rect: {at: [0, 0], size: [9, 90], color: '#0f0'}]" \
            "  - [cube: {size: 4, color: '#00f'}, rect: {at: [50, 9], size: [50, 50], color: '#ff000080'}]" \
            >"$text.yaml"
        run_quadproof 0 render "$text.yaml" --renderer "$scripted" -o "$text.png"
    done
    run_quadproof 0 diff text.png state.png --tolerance 0
    render_items 0 0 '{text: program}' 'rect: {at: [0, 0], size: [9, 9], color: "#0f0"}'
}

runs_under_ctest() {
    write_items golden/plain.yaml '{text: a}'
    write_items golden/rotated.yaml '{text: a, rotate: 5}'
    printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(user NONE)' 'enable_testing()' \
        'add_executable(quadproof::cli IMPORTED)' 'add_library(my MODULE IMPORTED)' \
        "set_target_properties(quadproof::cli PROPERTIES IMPORTED_LOCATION [[$program]])" \
        "set_target_properties(my PROPERTIES IMPORTED_LOCATION [[$scripted]])" \
        "include([[$source_directory/harness/cmake/GoldenTests.cmake]])" \
        'quadproof_add_golden_tests(golden RENDERER my BACKENDS egl)' >CMakeLists.txt
    cmake -S . -B build -G Ninja >stdout
    ctest --test-dir build >stdout 2>stderr && fail_test "CTest passed without a golden"
    run_quadproof 0 accept build/golden-out
    ctest --test-dir build >stdout 2>stderr || fail_test "CTest failed"
    assert_contains stdout 'golden.rotated (Skipped)'
    assert_json build/golden-out/results.json '.counts.pass == 2 and .counts.skip == 2'
}

finds_flaky_scenes() {
    write_items golden/a.yaml '{text: flaky, at: [10, 50]}'
    run_quadproof 1 test --renderer "$scripted" --repeat 3
    assert_contains stdout 'flaky: run 3: against the image of run 1'
    assert_contains quadproof-out/report.html '"label":"flaky"'
    run_quadproof 1 diff quadproof-out/a.{actual,flaky}.png
    run_quadproof 1 accept
    assert_contains stdout 'it is flaky'
    [[ $(echo golden/*) == golden/a.yaml ]] || fail_test "wrong files:" golden/*

    run_quadproof 1 test --renderer "$scripted" --repeat 2
    run_quadproof 0 accept
    rm runs
    run_quadproof 0 test --renderer "$scripted" --repeat 2
    assert_not_exists quadproof-out/a.actual.png
    rm runs
    run_quadproof 1 test --renderer "$scripted" --repeat 9
    assert_json quadproof-out/results.json '[.scenes[0].failures[].check] == ["flaky"]'
    run_quadproof 1 accept

    rm runs
    write_items golden/a.yaml '{text: flaky-crash, at: [10, 50]}'
    run_quadproof 1 test --renderer "$scripted" --repeat 3
    assert_contains stdout 'flaky: run 3: golden/a.yaml: the worker process'
}

"$2"
