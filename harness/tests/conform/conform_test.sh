#!/usr/bin/env bash
# Tests `quadproof conform`. After the arguments of helpers.sh come the path of the test renderer
# and, for some cases, the name of a variant and the checks to run. Without checks, all of them run.
set -euo pipefail
source_directory=$(realpath "$(dirname "$0")/../../..")
test_renderer=$3
variant=${4-}
checks=("${@:5}")
# shellcheck source=harness/tests/cli/helpers.sh
source "$source_directory/harness/tests/cli/helpers.sh"

# run_conform EXPECTED_STATUS VARIANT ARGUMENT...: a long timeout suits a slow or sanitized build.
run_conform() {
    run_quadproof "$1" conform --renderer "$test_renderer:$2" --out out --timeout 600 "${@:3}"
}

# assert_status CHECK STATUS
assert_status() {
    assert_json out/results.json "[.scenes[] | select(.name == \"$1\").status] == [\"$2\"]"
}

passes_library() {
    run_quadproof 0 conform --strategy "${variant%-*}" --pipeline "${variant#*-}" --out out \
        --timeout 600 "${checks[@]}"
    assert_contains stdout "quadproof:$variant with"
    assert_json out/results.json \
        ".scenes | length >= $((${#checks[@]} ? ${#checks[@]} : 50)) and all(.status == \"pass\")"
}

passes_correct_variant() {
    run_conform 0 "$variant" "${checks[@]}"
    assert_json out/results.json \
        "[.scenes[] | select(.status == \"pass\")] | length >= $((${#checks[@]} ? ${#checks[@]} : 45))"
}

# The check fails, and its scene draws exactly the reported image unless it states a limitation.
catches_bug() {
    run_conform 1 "$variant" "${checks[@]}"
    local scene
    for scene in out/*/*.reproducer.yaml; do
        if [[ $scene == out/gl/errors.* ]]; then
            run_quadproof 2 render --renderer "$test_renderer:$variant" "$scene" -o rendered.png
            assert_contains stderr 'caused OpenGL error'
            continue
        fi
        run_quadproof 0 render --renderer "$test_renderer:$variant" "$scene" -o rendered.png
        grep -q '^# Unlike this scene' "$scene" ||
            run_quadproof 0 diff "${scene%.reproducer.yaml}.actual.png" rendered.png --tolerance 0
    done
}

reports_and_shrinks_failure() {
    run_conform 1 position-cast-to-int position/edges position/translation
    assert_contains stdout 'text that crosses an edge of the frame moves or disappears'
    assert_contains stdout 'fix: round with floorf()'
    assert_contains stdout 'reproduce: quadproof render --renderer'
    assert_status position/translation pass
    local file
    assert_contains out/report.html 'fix: round with floorf()'
    for file in junit.xml report.html summary.md position/edges.{expected,actual,diff}.png; do
        assert_exists "out/$file"
    done
    local scene=out/position/edges.reproducer.yaml
    [[ $(grep -c 'text:' $scene) == 1 ]] || fail_test "$scene does not have exactly one item"
    grep -q 'text: "."' $scene || fail_test "$scene does not have exactly one character"
    run_quadproof 0 render --renderer "$test_renderer:correct-snapped" $scene -o correct.png
    run_quadproof 0 diff out/position/edges.expected.png correct.png

    run_conform 0 correct-snapped position/translation
    assert_not_exists $scene
}

# Strokes of about a pixel alias when the expected image is rotated.
passes_thin_font() {
    run_conform 0 correct-snapped position --font DejaVuSans-ExtraLight.ttf
    run_conform 0 correct-line-box position --font DejaVuSans-ExtraLight.ttf
}

prints_calibration() {
    run_conform 0 correct-snapped alpha/inverse --seed 7
    assert_contains stdout 'size is the em (1.000 em), origin is the baseline'
    assert_not_contains stdout 'multiply size_px'
    assert_json out/results.json '.environment.seed == "7"'
    run_conform 0 correct-line-box alpha/inverse
    assert_contains stdout 'size is ascent plus descent (0.859 em), origin is the top of the line'
    assert_contains stdout 'multiply size_px by 1.1641 in the adapter, and add (+0.0000, -0.9282)'
}

selects_checks() {
    run_quadproof 0 conform color/order --pipeline gpu --out out --timeout 600
    assert_contains stdout 'quadproof:shelf-gpu with'
    run_conform 2 correct-snapped --strategy grid
    run_quadproof 0 conform --list
    [[ $(cut -d/ -f1 stdout | uniq | xargs) == 'alpha color atlas position glyph text capacity depth gl' ]] ||
        fail_test 'the families are not listed in order'
    run_conform 0 correct-snapped gl/frame-leaks depth
    assert_json out/results.json \
        '[.scenes[].name | split("/")[0]] == ["depth", "depth", "depth", "depth", "gl"]'
}

skips_undeclared_features() {
    run_conform 0 correct-snapped gl/host-state gl/frame-leaks
    assert_status gl/host-state skip
    assert_contains stdout 'does not declare QP_ADAPTER_RESTORES_STATE'
    run_conform 2 correct-snapped gl/host-state
    assert_contains stderr 'every selected check was skipped'
}

isolates_crash() {
    run_conform 1 capacity-crashes-on-large-glyph capacity/large-glyph depth/occluder --jobs 1
    assert_status capacity/large-glyph fail
    assert_status depth/occluder pass
    assert_contains out/capacity/large-glyph.reproducer.yaml 'size: 600'

    printf '%s\n' 'capacity/large-glyph: {reason: no large glyphs, kind: crash}' >known.yaml
    run_conform 0 capacity-crashes-on-large-glyph capacity/large-glyph --known-failures known.yaml
    run_conform 1 capacity-large-glyph-dropped capacity/large-glyph --known-failures known.yaml
    assert_contains stdout 'the known failure is of the kind "crash"'
}

# The crash needs more than 4,096 glyphs, which is 17 of the 80 lines.
shrinks_crash() {
    run_conform 1 capacity-crashes-on-large-batch capacity/20000-glyphs
    local scene=out/capacity/20000-glyphs.reproducer.yaml
    (($(grep -c 'text:' $scene) <= 20)) || fail_test "$scene has more than 20 items"
    (($(wc -c <$scene) < 2500)) || fail_test "$scene repeats its text"
    [[ $(ls out/capacity) == 20000-glyphs.reproducer.yaml ]] || fail_test 'temporary files remain'
    run_quadproof 2 render --renderer "$test_renderer:capacity-crashes-on-large-batch" $scene -o a.png
    assert_contains stderr 'the process that runs the renderer'
}

reports_calibration_crash() {
    run_conform 2 gl-crashes-in-first-frame
    assert_contains stderr 'during calibration'
    assert_contains stderr 'reproduce: quadproof render --renderer'
}

isolates_timeout() {
    run_conform 1 text-hangs-on-invalid-utf8 text/invalid --timeout 0.5
    assert_contains stdout 'did not finish in 0.5 s'
}

bounds_known_failures() {
    local options=(alpha/transparent-target --known-failures known.yaml)
    run_conform 0 alpha-squared "${options[@]}" --update-known-failures
    sed -i 's/reason: .*/reason: "ticket #12: \\"alpha\\""/' known.yaml
    run_conform 0 alpha-squared "${options[@]}"
    assert_status alpha/transparent-target expected-failure
    assert_contains stdout 'ticket #12: "alpha"'

    run_conform 1 alpha-additive-blending "${options[@]}"
    assert_contains stdout 'worse than the known failure'
    run_conform 1 correct-snapped "${options[@]}"
    assert_contains stdout 'unexpected pass'

    # An update keeps reasons and the entries of checks that did not run, and drops those that pass.
    run_conform 0 alpha-additive-blending "${options[@]}" --update-known-failures
    run_conform 0 correct-snapped alpha/inverse --known-failures known.yaml --update-known-failures
    assert_contains known.yaml 'ticket #12'
    run_conform 0 correct-snapped "${options[@]}" --update-known-failures
    assert_not_contains known.yaml alpha/
    run_conform 0 correct-snapped "${options[@]}"
}

# assert_rejected MESSAGE LINE...
assert_rejected() {
    printf '%s\n' "${@:2}" >known.yaml
    run_conform 2 correct-snapped --known-failures known.yaml
    assert_contains stderr "$1"
}

rejects_bad_known_failures() {
    local entry='{reason: r, max_error: 1, total_error: 1}'
    assert_rejected 'known.yaml:2: unknown check "alpha/invers"; did you mean "alpha/inverse"?' \
        "gl/errors: $entry" "alpha/invers: $entry"
    assert_rejected 'known.yaml:2:' "gl/errors: $entry" "gl/errors: $entry"
    assert_rejected 'known.yaml:1: gl/errors needs a positive max_error' 'gl/errors: {reason: r}'
    assert_rejected 'reason' 'gl/errors: {max_error: 1, total_error: 1}'
    assert_rejected 'known.yaml:3:' 'gl/errors:' '  reason: r' '  max_error: many'
    assert_rejected 'known.yaml:1:' '- gl/errors'
    run_conform 2 correct-snapped --known-failures missing.yaml
    assert_contains stderr missing.yaml
}

rejects_bad_input() {
    run_conform 2 correct-snapped atlas/worm
    assert_contains stderr 'did you mean "atlas/warm"?'
    run_conform 2 correct-snapped --font NotoColorEmoji.ttf
    assert_contains stderr 'needs an outline font with the ASCII letters and digits'
    run_conform 2 correct-snapped --update-known-failures
    echo text >text.so
    run_quadproof 2 conform --renderer ./text.so
    assert_contains stderr text.so
}

runs_under_ctest() {
    mkdir project
    cat >project/CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(example NONE)
add_executable(quadproof::cli IMPORTED)
set_target_properties(quadproof::cli PROPERTIES IMPORTED_LOCATION [==[$program]==])
include([==[$source_directory/harness/cmake/ConformanceTests.cmake]==])
enable_testing()
quadproof_add_conformance_tests([==[$test_renderer:alpha-squared]==] NAME mine)
END
    cmake -S project -B build -G Ninja >stdout 2>stderr || fail_test 'cmake failed'
    ! ctest --test-dir build -R 'transparent-target|inverse|host-state' >stdout 2>stderr ||
        fail_test 'ctest passed'
    assert_contains stdout 'mine.alpha/transparent-target (Failed)'
    assert_contains stdout 'mine.gl/host-state (Skipped)'
    assert_json build/mine-out/results.json \
        '[.scenes[].status] == ["pass", "fail", "skip"] and .environment.calibration != null'
    assert_exists build/mine-out/alpha/transparent-target.reproducer.yaml
}

"$2"
