#!/usr/bin/env bash
# Tests that no run leaves a pass that it has not earned. See helpers.sh for the arguments.
set -euo pipefail
test_directory=$(realpath "$(dirname "$0")")
# shellcheck source=harness/tests/cli/helpers.sh
source "$test_directory/helpers.sh"

# The reference backend opens no GL context, which makes it the cheapest.
run_test() { run_quadproof "$1" test --backend reference --jobs 1 "${@:2}"; }

create_suite() {
    for name in "$@"; do write_scene "golden/$name.yaml" old; done
    run_test 1
    run_quadproof 0 accept
}

# configure_project GENERATOR SUITE_ARGUMENTS
configure_project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(user NONE)' 'enable_testing()' \
        'add_executable(quadproof::cli IMPORTED)' \
        "set_target_properties(quadproof::cli PROPERTIES IMPORTED_LOCATION [[$program]])" \
        "include([[$test_directory/../../cmake/GoldenTests.cmake]])" \
        "quadproof_add_golden_tests(golden $2 OPTIONS --backend reference)" >CMakeLists.txt
    cmake -S . -B build -G "$1" >stdout
}

records_killed_run() {
    create_suite a b c
    run_test 0
    rm golden/b.png
    mkfifo golden/b.png
    "$program" test --backend reference --jobs 1 >stdout 2>stderr &
    exec 9>golden/b.png
    kill -KILL $!
    wait $! || true
    assert_run_error quadproof-out 'did not finish'
    assert_json quadproof-out/results.json '[.scenes[] | select(.status == "pass").name] == ["a"]'
    run_quadproof 2 report quadproof-out --out merged
    assert_run_error merged 'the scene c did not run'
    run_quadproof 2 accept
    assert_contains stderr 'did not finish'
}

records_killed_ctest_part() {
    create_suite a b
    configure_project Ninja ''
    ctest --test-dir build >stdout
    rm golden/b.png
    mkfifo golden/b.png
    ctest --test-dir build -j 1 >stdout 2>stderr &
    exec 9>golden/b.png
    assert_run_error build/golden-out 'did not finish'
    read -r part _ <"/proc/$!/task/$!/children" || true
    kill -KILL "$part"
    wait $! && fail_test "CTest passed"
    assert_run_error build/golden-out 'the scene b did not run'
}

replaces_stale_output() {
    create_suite a
    run_test 0
    cp -r quadproof-out passed
    for arguments in 'test mistyped' 'test --shard 3/2' 'test --jobs many' 'test --mistyped' \
        'report mistyped'; do
        rm -rf out && cp -r passed out
        # shellcheck disable=SC2086
        run_quadproof 2 $arguments --out out
        assert_run_error out '(run)'
        assert_json out/results.json '.counts.pass == 0'
    done
    run_quadproof 2 report quadproof-out
    diff -r passed quadproof-out

    run_quadproof 0 diff golden golden --out out
    assert_xml out/junit.xml '//testsuite[@tests=1 and @errors=0]'
    assert_contains out/summary.md passed
    run_quadproof 2 diff golden mistyped --out out
    [[ -z $(ls out) ]] || fail_test "a stale report remains"
}

rejects_incomplete_shards() {
    create_suite b c d e
    run_test 0 --shard 1/2 --out parts/1
    run_test 0 --shard 2/3 --out parts/2
    run_quadproof 2 report parts
    assert_contains stderr 'the scene e did not run'
    run_test 0 --shard 2/2 --out parts/2 --pipeline gpu
    run_quadproof 2 report parts
    run_test 0 --shard 2/2 --out parts/2
    run_quadproof 0 report parts

    mv golden/e.yaml .
    run_test 0 --shard 1/2 --out parts/1
    run_quadproof 2 report parts
    assert_run_error quadproof-out 'shard 2/2 saw other scenes than shard 1/2'
    mv e.yaml golden
    run_test 0 --shard 1/2 --out parts/1

    write_scene golden/b.yaml new
    run_test 0 --shard 2/2 --out parts/2
    run_quadproof 2 report parts
    assert_run_error quadproof-out 'the scene b changed'
    write_scene golden/b.yaml old
    write_scene golden/a.yaml new
    run_test 0 --shard 2/2 --out parts/2
    run_quadproof 2 report parts
    for name in a c e; do assert_run_error quadproof-out "the scene $name did not run"; done
}

detects_changed_inputs() {
    create_suite a b
    echo old >golden/text.txt
    run_quadproof 0 bake DejaVuSans.ttf --size 12 -o golden/baked.fnt
    sed -i 's/"old"/{file: text.txt}/; s/DejaVuSans.ttf/baked.fnt/' golden/a.yaml
    run_test 1
    cp -r golden original
    for input in text.txt baked.fnt baked_0.png; do
        echo >>"golden/$input"
        run_quadproof 1 accept
        assert_contains stdout 'its scene has changed'
        cp "original/$input" golden
    done
    sed -i 's/$/\r/' golden/text.txt
    run_quadproof 0 accept

    cp -r golden accepted
    run_test 0 --shard 1/2 --out parts/1
    for change in text.txt:'the scene a' {a.png,a@reference.png}:'the golden of a'; do
        cp golden/b.png "golden/${change%:*}"
        run_test 0 --shard 2/2 --out parts/2
        run_quadproof 2 report parts
        assert_run_error quadproof-out "${change#*:} changed"
        rm -r golden && cp -r accepted golden
    done
    run_test 0 --shard 2/2 --out parts/2
    run_quadproof 0 report parts
}

counts_skipped_checks() {
    create_suite a
    jq '.scenes[0] |= (.status = "pass" | .failures = [] | del(.actual)
        | .skipped_checks = [{check: "reference", reason: "no <solid> text"}])' \
        quadproof-out/results.json >results.json
    mv results.json quadproof-out
    run_quadproof 0 report quadproof-out --out merged
    assert_contains stdout 'skipped reference: no <solid> text'
    assert_contains stdout '1 passed, 0 failed; 1 check skipped'
    assert_json merged/results.json '.skipped_check_count == 1'
    assert_xml merged/junit.xml '//property[@name="skipped_checks"]/@value = 1'
    assert_xml merged/junit.xml 'contains(//testcase/system-out, "no <solid> text")'
    assert_contains merged/report.html 'skipped reference: no \u003csolid> text'
    assert_contains merged/summary.md "- \`reference: no <solid> text\` (1): \`a"
}

rejects_tests_that_cannot_fail() {
    for tolerance in 'delta: 255' 'outliers: 2400' 'ignore: [[0, 0, 40, 30], [30, 0, 50, 30]]' \
        'outliers: 1200, ignore: [[0, 0, 40, 30]]'; do
        write_scene golden/a.yaml one "tolerance: {$tolerance, why: none}"
        run_test 2
        assert_contains stderr 'golden/a.yaml:5: tolerance:'
        assert_contains stderr 'cannot fail'
    done
    write_scene golden/a.yaml one 'tolerance: {delta: 254, outliers: 2399, why: none}'
    run_test 1

    write_scene golden/a.yaml one 'same_as: sub/b.yaml'
    write_scene golden/sub/b.yaml one 'same_as: ../c.yaml'
    write_scene golden/c.yaml one 'same_as: a.yaml'
    run_test 2
    assert_json quadproof-out/results.json '.counts.error == 3'
    assert_contains stderr 'cycle'
}

expects_failure_of_named_check() {
    create_suite a
    wrong_counter='counters: {glyphs: 99}'
    write_scene golden/a.yaml old "$wrong_counter" 'expect_failure: {check: counters, why: a bug}'
    run_quadproof 0 test --no-law
    run_test 0
    for expectation in '{check: counters, why: a bug}' 'a bug' '{check: golden, why: a bug}'; do
        write_scene golden/a.yaml new "$wrong_counter" "expect_failure: $expectation"
        run_quadproof 1 test --no-law
    done
    cp golden/a.png before.png
    run_quadproof 0 accept
    cmp before.png golden/a.png
    write_scene golden/a.yaml new "$wrong_counter" 'expect_failure: {check: [counters, golden], why: a bug}'
    run_quadproof 0 test --no-law
    write_scene golden/a.yaml new 'expect_failure: {check: [counters, golden], why: a bug}'
    run_quadproof 1 test --no-law
    assert_contains stdout 'unexpected pass: counters is expected to fail'
    write_scene golden/a.yaml new 'expect_failure: {check: crash, why: a bug}'
    run_test 2
}

rejects_stale_images() {
    create_suite edited newer deleted removed resaved
    sed -i s/old/new/ golden/*.yaml
    write_scene golden/created.yaml new
    run_test 1
    sed -i s/new/newest/ golden/edited.yaml
    sed -i 's/$/\r/' golden/resaved.yaml
    cp quadproof-out/newer.diff.png golden/newer.png
    cp golden/newer.png golden/created.png
    rm golden/{deleted.png,removed.png,removed.yaml}
    cp -r golden expected
    cp quadproof-out/resaved.actual.png expected/resaved.png
    for _ in 1 2; do
        run_quadproof 1 accept
        assert_contains stdout 'rejected edited (--backend reference): its scene has changed'
        assert_contains stdout 'rejected newer (--backend reference): its golden has changed'
        assert_contains stdout 'rejected removed (--backend reference): its scene no longer exists'
        diff -r expected golden
    done
}

accepts_names_that_are_not_utf8() {
    suite=$'suite\xff'
    for name in plain $'caf\xe9' $'caf\xe8'; do write_scene "$suite/$name.yaml" text; done
    run_test 1 "$suite" --out part
    run_quadproof 1 report part
    run_quadproof 0 accept
    run_test 0 "$suite"
    assert_json quadproof-out/results.json '.counts.pass == 3 and .orphans == []'
}

reports_output_errors() {
    create_suite a
    for arguments in --help --version 'test --help' 'test --backend reference' accept \
        'report quadproof-out --out merged' 'diff golden/a.png golden/a.png --json' 'layout golden/a.yaml'; do
        status=0
        # shellcheck disable=SC2086
        "$program" $arguments >/dev/full 2>stderr || status=$?
        ((status == 2)) || fail_test "$arguments: exit status $status"
        assert_contains stderr 'cannot write to standard output'
    done
}

attaches_images_in_multi_config_ctest() {
    create_suite 'a&<b'
    write_scene 'golden/a&<b.yaml' new
    configure_project 'Ninja Multi-Config' 'OUT R&D'
    ctest --test-dir build -C release -T test >stdout 2>stderr && fail_test "CTest passed"
    assert_xml 'build/R&D/junit.xml' '//testsuite[@failures=1 and @errors=0]'
    assert_xml build/Testing/*/Test.xml 'count(//NamedMeasurement[@type="image/png"]) = 3'
    ctest --test-dir build >stdout 2>stderr && fail_test "CTest passed"
    assert_contains stdout 'Not Run'
}

writes_bounded_summary() {
    mkdir part
    jq -n '{suite: "/suite", scenes: [range(3000) | {
        name: "`@user <b>\n# \(.) \("é" * 500)", status: (if . % 2 == 0 then "fail" else "error" end),
        reason: (if . % 2 == 0 then null else "\(.) \("é" * 500)" end),
        failures: [{check: "golden", message: "", cause: "shift"}]}]}' >part/results.json
    run_quadproof 2 report part
    summary=quadproof-out/summary.md
    (($(wc -c <$summary) < 65536)) || fail_test "$summary is too large"
    iconv -f UTF-8 -t UTF-8 $summary >/dev/null
    assert_contains $summary '| 0 | 1500 | 1500 | 0 | 0 | 0 | 0 |'
    assert_contains $summary "- \`shift\` (1500): \`'@user <b> # 0 "
    assert_contains $summary '- and 1490 more'
}

# The fixture is a checkout with the output directories of two shards, which release 0.1 wrote.
reads_output_of_release_0_1() {
    cp -r "$test_directory/release-0.1/." .
    run_quadproof 1 report shards
    assert_json quadproof-out/results.json '.counts | .pass == 1 and .fail == 2 and .error == 0'
    run_quadproof 0 accept
    cmp shards/1/changed.actual.png golden/changed.png
    cmp shards/2/new.actual.png golden/new.png
    cp golden/same.png golden/changed.png
    run_quadproof 1 accept shards/1
    cmp golden/same.png golden/changed.png
}

"$2"
