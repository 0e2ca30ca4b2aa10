#!/usr/bin/env bash
# Tests failure messages, expectations and `accept` on suites. See helpers.sh for the arguments.
set -euo pipefail
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

accept_all_images() {
    run_quadproof 1 test --no-law
    run_quadproof 0 accept
}

reports_changed_characters() {
    write_three_items() {
        mkdir -p golden
        printf '%s\n' 'size: [200, 120]' 'background: "#fff"' 'fonts: {sans: DejaVuSans.ttf}' 'draw:' \
            '- {text: steady, at: [4, 20]}' "- {text: \"<b>&$1\", at: [4, 44]}" \
            "- {text: \"turned $2\", at: [180, 20], rotate: 90}" >golden/a.yaml
    }
    write_three_items 'one end.' e
    accept_all_images
    write_three_items 'one end' é
    run_quadproof 1 test
    assert_contains stdout '"é" in item 3, "turned é" (golden/a.yaml:7)'
    assert_contains stdout 'the nearest is "d" in item 2'
    write_three_items 'one end' e
    run_quadproof 1 test
    for file in stdout quadproof-out/{results.json,junit.xml,report.html}; do
        assert_contains "$file" 'missing-ink'
        assert_contains "$file" 'golden/a.yaml:6'
        assert_contains "$file" 'tolerance 2 (default)'
        assert_contains "$file" 'are unchanged'
    done
    assert_json quadproof-out/results.json '.scenes[0].failures[0].cause == "missing-ink"'
    assert_xml quadproof-out/junit.xml 'contains(//failure, "<b>&one") and not(//b)'
    assert_not_contains quadproof-out/report.html '<b>&one'
}

reports_changed_font() {
    sans=$(find /usr/share/fonts -name DejaVuSans.ttf -print -quit)
    write_scene golden/a.yaml word
    sed -i 's/DejaVuSans.ttf/own.ttf/' golden/a.yaml
    cp "$sans" golden/own.ttf
    accept_all_images
    cp "${sans%Sans.ttf}Serif.ttf" golden/own.ttf
    run_quadproof 1 test
    assert_contains stdout 'changed since the golden: Font own.ttf was xxh32'
    assert_not_contains stdout FreeType

    run_quadproof 0 render golden/a.yaml -o golden/a.png
    cp "$sans" golden/own.ttf
    run_quadproof 1 test --no-law
    assert_contains stdout 'changed since the golden: Font own.ttf was xxh32'
}

reports_both_sizes() {
    write_scene golden/a.yaml word
    sed -i '/background/d; s/at:/color: "#fff", at:/' golden/a.yaml
    echo '{size: [80, 30], draw: []}' >blank.yaml
    echo '{size: [1, 1], draw: []}' >dot.yaml
    run_quadproof 0 render blank.yaml -o golden/a.png
    run_quadproof 1 test --no-law
    run_quadproof 0 render dot.yaml -o golden/a.png
    run_quadproof 1 test --no-law
    assert_contains stdout 80x30
    assert_contains stdout 1x1
}

applies_tolerances() {
    write_scene golden/a.yaml one
    accept_all_images
    write_scene golden/a.yaml one. 'tolerance: {outliers: 1, why: too few}'
    run_quadproof 1 test
    assert_contains stdout '(set at golden/a.yaml:5: too few)'
    write_scene golden/a.yaml one. 'tolerance: {outliers: 9, why: a full stop}'
    run_quadproof 0 test
    write_scene golden/a.yaml one. 'tolerance: {ignore: [[30, 0, 50, 30]], why: a clock}'
    run_quadproof 0 test
    write_scene golden/a.yaml One. 'tolerance: {ignore: [[30, 0, 50, 30]], why: a clock}'
    run_quadproof 1 test
    for bad in '{outliers: 9}' '{why: none}' '{ignore: [1, 2, 3, 4], why: flat}' \
        '{ignore: [[0, 0, 80, 30]], why: all}' '{outliers: -1, why: negative}'; do
        write_scene golden/a.yaml one "tolerance: $bad"
        run_quadproof 2 test
        assert_contains stderr 'golden/a.yaml:5:'
    done
}

compares_with_other_scene() {
    write_scene golden/plain.yaml abcd
    write_scene golden/sub/same.yaml 'ab\u200Bcd' 'same_as: ../plain.yaml'
    write_scene golden/other.yaml abce 'differs_from: plain.yaml'
    accept_all_images
    run_quadproof 0 test
    assert_not_exists golden/other.png
    write_scene golden/sub/same.yaml abce 'same_as: ../plain.yaml'
    write_scene golden/other.yaml abcd 'differs_from: plain.yaml'
    run_quadproof 1 test
    assert_contains stdout '"e" in item 1'
    assert_contains stdout 'the images match, but should differ'
    run_quadproof 0 accept
    assert_not_exists golden/sub/same.png
    for other_scene in other.yaml nonexistent.yaml; do
        write_scene golden/other.yaml abcd "same_as: $other_scene"
        run_quadproof 2 test
        assert_contains stderr 'golden/other.yaml:5: same_as:'
    done
}

handles_expected_failures() {
    write_scene golden/a.yaml one 'expect_failure: a known bug'
    accept_all_images
    cp golden/a.png before.png
    run_quadproof 1 test
    assert_contains stdout 'unexpected pass: the test is expected to fail (a known bug)'
    write_scene golden/a.yaml two 'expect_failure: a known bug'
    run_quadproof 0 test
    assert_json quadproof-out/results.json '[.scenes[].status] == ["expected-failure"]'
    assert_xml quadproof-out/junit.xml '//testcase/skipped[@message="a known bug"]'
    run_quadproof 0 accept a
    cmp before.png golden/a.png
}

uses_renderer_specific_golden() {
    write_scene golden/a.yaml one
    accept_all_images
    cp golden/a.png before.png
    write_scene golden/a.yaml two
    GALLIUM_DRIVER=softpipe run_quadproof 1 test --no-law
    run_quadproof 0 accept --for-renderer
    GALLIUM_DRIVER=softpipe run_quadproof 0 test --no-law
    assert_not_contains stdout orphaned
    GALLIUM_DRIVER=llvmpipe run_quadproof 1 test --no-law
    write_scene golden/a.yaml three
    GALLIUM_DRIVER=softpipe accept_all_images
    assert_contains stdout a@softpipe.png
    cmp before.png golden/a.png
}

reports_orphans() {
    write_scene golden/a.yaml one
    write_scene golden/sub/b.yaml two
    accept_all_images
    rm golden/sub/b.yaml
    cp golden/a.png golden/font_0.png
    echo 'page id=0 file="font_0.png"' >golden/font.fnt
    cp golden/a.png golden/0.png
    for name in json_page xml_page layout; do cp golden/a.png golden/$name.png; done
    echo '{"pages": ["json_page.png"], "chars": [{"xadvance": 1}]}' >golden/font.json
    echo '<font><page file="xml_page.png"/><char xadvance="1"/></font>' >golden/font.xml
    echo '{"atlas": {}, "glyphs": [{"atlasBounds": {}}]}' >golden/layout.json
    echo '{"orphans": ["0.png"]}' >golden/results.json
    run_quadproof 0 test
    assert_contains stdout 'orphaned golden: sub/b.png'
    assert_contains stdout 'orphaned golden: 0.png'
    assert_not_contains stdout font_0.png
    assert_json quadproof-out/results.json '.orphans | sort == ["0.png", "sub/b.png"]'
    assert_contains quadproof-out/report.html 'orphaned golden'

    write_scene golden/sub/b.yaml one 'same_as: ../a.yaml'
    cp golden/a.png golden/sub/b@softpipe.png
    run_quadproof 0 test --no-law
    assert_contains stdout 'orphaned golden: sub/b.png'
    assert_contains stdout 'orphaned golden: sub/b@softpipe.png'
    write_scene golden/sub/b.yaml one 'mistyped: key'
    run_quadproof 2 test --no-law
    assert_not_contains stdout sub/b.png
}

prunes_orphans() {
    for name in a sub/b c d e; do write_scene "golden/$name.yaml" "$name"; done
    accept_all_images
    cp golden/a.png golden/font_0.png
    echo 'page id=0 file="font_0.png"' >golden/font.fnt
    mkdir removed
    mv golden/sub/b.yaml golden/c.yaml removed
    for name in d e; do write_scene golden/$name.yaml a 'same_as: a.yaml'; done
    run_quadproof 0 test --no-law
    run_quadproof 0 accept
    assert_exists golden/sub/b.png

    # Two of the four orphans have a test again, and a file that the run never saw appears.
    mv removed/c.yaml golden
    write_scene golden/d.yaml d
    cp golden/a.png golden/late.png
    run_quadproof 0 accept --prune
    assert_contains stdout 'kept     c.png: it is no longer an orphan'
    [[ $(cd golden && find . -name '*.png' | sort | xargs) == \
        './a.png ./c.png ./d.png ./font_0.png ./late.png' ]] || fail_test "wrong files were removed"
}

accepts_only_failed_tests() {
    for name in a b c; do write_scene "ci/golden/$name.yaml" $name; done
    (cd ci && accept_all_images)
    write_scene ci/golden/b.yaml changed
    cp -r ci mine
    cp -r ci before
    (cd ci && run_quadproof 1 test --no-law)
    cp -r ci/quadproof-out download
    inodes=$(ls -i mine/golden/[ac].png)
    # `accept` needs no driver, since it draws nothing.
    (cd mine && GALLIUM_DRIVER=nonexistent run_quadproof 0 accept ../download && run_quadproof 0 test --no-law)
    [[ $inodes == "$(ls -i mine/golden/[ac].png)" ]] || fail_test "a golden that passed was rewritten"
    diff -r before/golden ci/golden

    sed -i 's|"name": "b"|"name": "../b"|' download/results.json
    run_quadproof 2 accept download --suite mine/golden
    assert_contains stderr 'is outside the suite'
}

accepts_into_right_directory() {
    write_scene ci/golden/a.yaml outer
    write_scene ci/golden/sub/a.yaml inner
    (cd ci && accept_all_images)
    write_scene ci/golden/sub/a.yaml changed
    cp -r ci before
    # assert_accept_changes_inner_golden DIRECTORY ARGUMENT...: runs `accept` in
    # DIRECTORY of a new checkout, and asserts that only sub/a.png changes.
    assert_accept_changes_inner_golden() {
        rm -rf mine && cp -r before mine
        (cd "mine/$1" && run_quadproof 0 accept "$temporary_directory/download" "${@:2}")
        cmp before/golden/a.png mine/golden/a.png
        cmp -s before/golden/sub/a.png mine/golden/sub/a.png && fail_test "sub/a.png did not change"
        [[ ! -d ci ]] || cmp before/golden/sub/a.png ci/golden/sub/a.png
    }
    # run_and_download DIRECTORY ARGUMENT...: runs `test` in DIRECTORY, and moves its output.
    run_and_download() {
        (cd "$1" && run_quadproof 1 test "${@:2}" --no-law --out "$temporary_directory/out")
        rm -rf download && mv out download
    }

    run_and_download ci golden/sub/a.yaml
    assert_accept_changes_inner_golden . --suite golden
    run_and_download ci/golden .
    assert_accept_changes_inner_golden golden
    # The suite lies outside the working directory, as under CTest, and the original is deleted.
    mkdir ci/build
    run_and_download ci/build ../golden
    rm -r ci
    assert_accept_changes_inner_golden .
}

survives_full_disk() {
    write_scene golden/a.yaml one
    accept_all_images
    cp -r golden before
    write_scene golden/a.yaml 'W@&%8Q'
    cp golden/a.yaml before
    (ulimit -f 1 && run_quadproof 2 test --no-law)
    run_quadproof 2 accept
    run_quadproof 1 test --no-law
    (ulimit -f 1 && run_quadproof 2 accept)
    assert_contains stderr 'a.png: cannot write'
    diff -r before golden
}

survives_read_only_directories() {
    write_scene golden/a.yaml one
    accept_all_images
    write_scene golden/a.yaml two
    run_quadproof 1 test --no-law
    cp -r golden before

    # File permissions bind root only once it has dropped this capability.
    ((EUID != 0)) || launcher=(setpriv --bounding-set -dac_override --inh-caps -dac_override)
    chmod a-w golden
    run_quadproof 2 accept
    assert_contains stderr 'Permission denied'
    chmod a-w quadproof-out
    run_quadproof 2 test
    assert_contains stderr 'Permission denied'
    chmod u+w golden quadproof-out
    diff -r before golden
}

survives_kill_during_accept() {
    for i in {1..8}; do write_scene "golden/$i.yaml" old; done
    accept_all_images
    cp -p golden/1.png old.png
    sed -i s/old/new/ golden/*.yaml
    run_quadproof 1 test --no-law
    count_goldens_equal_to() { cksum golden/*.png | grep -c "^$(cksum <"$1") " || true; }

    # strace delivers SIGKILL at the fourth call, so the kill always lands among the goldens.
    for system_call in write /rename; do
        for i in {1..8}; do cp -p old.png "golden/$i.png"; done
        launcher=(strace -o /dev/null -e "inject=$system_call:signal=KILL:when=4")
        run_quadproof 137 accept
        old_count=$(count_goldens_equal_to old.png)
        new_count=$(count_goldens_equal_to quadproof-out/1.actual.png)
        ((old_count > 0 && new_count > 0)) || fail_test "the kill did not interrupt the writes"
        ((old_count + new_count == 8)) || fail_test "a golden is damaged"
    done
    launcher=()
    run_quadproof 0 accept
    [[ -z $(find golden -name '*.tmp') ]] || fail_test "a temporary file remains"
    run_quadproof 0 test --no-law
}

"$2"
