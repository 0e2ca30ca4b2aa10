#!/usr/bin/env bash
# Tests parallel runs, shards and the CTest integration. See helpers.sh for the arguments.
set -euo pipefail
module=$(realpath "$(dirname "$0")/../../cmake/GoldenTests.cmake")
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

create_suite() {
    for name in a b c sub/d sub/e; do write_scene "golden/$name.yaml" $name; done
    run_quadproof 1 test --no-law
    run_quadproof 0 accept
}

# assert_junit_counts OUTPUT_DIRECTORY TEST_COUNT FAILURE_COUNT
assert_junit_counts() {
    assert_xml "$1/junit.xml" "//testsuite[@tests=$2 and @failures=$3 and count(testcase)=$2]"
}

merges_shards() {
    create_suite
    write_scene golden/sub/d.yaml changed
    run_quadproof 0 test --shard 1/2 --out parts/one
    assert_junit_counts parts/one 3 0
    run_quadproof 2 report parts --out merged
    assert_contains stderr 'shard 2/2 are missing'
    run_quadproof 1 test --shard 2/2 --out parts/two --jobs 7
    run_quadproof 1 report parts --out merged
    assert_junit_counts merged 5 1
    rm -r parts
    run_quadproof 0 accept merged
    run_quadproof 0 test
    for bad in 0/2 3/2 1 1/2x; do run_quadproof 2 test --shard $bad; done
}

allows_empty_shard() {
    write_scene golden/a.yaml one
    run_quadproof 1 test --no-law
    run_quadproof 0 accept
    run_quadproof 0 test --shard 2/2 --out parts/empty --faults
    assert_not_contains stdout SURVIVED
    run_quadproof 0 test --shard 2/2 --out parts/empty
    run_quadproof 2 report parts --out merged
    run_quadproof 0 test --shard 1/2 --out parts/full --no-law
    run_quadproof 0 report parts --out merged
    assert_junit_counts merged 1 0
    assert_json merged/results.json '.environment | has("backend")'

    rm golden/a.yaml
    run_quadproof 2 test --shard 2/2
}

# A FIFO in place of its golden blocks a scene until the test opens the other end. Both scenes block,
# so that none has to finish within the timeout. The second shows that the run goes on.
reports_timeouts() {
    write_scene golden/a.yaml a
    write_scene golden/b.yaml b
    mkfifo golden/{a,b}.png
    run_quadproof 1 test --jobs 1 --timeout 1 --no-law
    assert_contains stdout 'timeout: golden/b.yaml: the worker process did not finish in 1 s'
    assert_json quadproof-out/results.json '[.scenes[].failures[].check] == ["timeout", "timeout"]'
    assert_junit_counts quadproof-out 2 2
}

isolates_crash() {
    create_suite
    rm golden/b.png
    mkfifo golden/b.png
    "$program" test --jobs 1 >stdout 2>stderr &
    exec 9>golden/b.png
    read -r worker _ <"/proc/$!/task/$!/children" || true
    kill -KILL "$worker"
    wait $! && fail_test "a crash passed"
    assert_contains stdout 'crash: golden/b.yaml: the worker process was killed by signal 9'
    assert_junit_counts quadproof-out 5 1
}

is_waiting_for_lock() { grep -qE -- "-> FLOCK +ADVISORY +WRITE +$1 " /proc/locks; }

serializes_concurrent_runs() {
    write_scene one/a.yaml one
    write_scene two/a.yaml two
    write_scene two/b.yaml two
    mkfifo one/a.png
    "$program" test one >one.log 2>&1 &
    local first_run=$!
    # This returns once the first run is reading its golden, and so holds the output directory.
    exec 9>one/a.png
    "$program" test two >two.log 2>&1 9>&- &
    local second_run=$!
    wait_until is_waiting_for_lock $second_run
    exec 9>&-
    wait $first_run && fail_test "an empty golden passed"
    wait $second_run && fail_test "a missing golden passed"

    assert_junit_counts quadproof-out 2 2
    run_quadproof 0 accept
    run_quadproof 0 test two
}

runs_under_ctest() {
    create_suite
    write_scene 'golden/two words.yaml' two
    printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(user NONE)' 'enable_testing()' \
        'add_executable(quadproof::cli IMPORTED)' \
        "set_target_properties(quadproof::cli PROPERTIES IMPORTED_LOCATION [[$program]])" \
        "include([[$module]])" 'quadproof_add_golden_tests(golden LABELS mine OPTIONS --no-law)' \
        >CMakeLists.txt
    cmake -S . -B build -G Ninja >stdout
    cmake --build build >stdout
    out=build/golden-out
    run_ctest() { ctest --test-dir build --output-on-failure "$@" >stdout 2>stderr; }

    write_scene golden/b.yaml changed
    cp golden/a.png golden/gone.png
    run_ctest -j 4 -L mine -T test && fail_test "CTest passed"
    assert_junit_counts $out 6 2
    assert_json $out/results.json '.orphans == ["gone.png"]'
    assert_contains build/Testing/*/Test.xml 'name="DifferenceImage2" type="image/png"'
    run_ctest --rerun-failed && fail_test "CTest passed"
    assert_junit_counts $out 2 2
    run_ctest -L '^sub$'
    assert_junit_counts $out 2 0
    assert_not_exists $out/b.actual.png
    run_ctest -R 'golden\.b' --stop-on-failure && fail_test "CTest passed"
    assert_junit_counts $out 1 1
    run_quadproof 0 accept $out
    run_ctest -R 'golden\.b'

    for name in 'semi;colon' 'open[bracket'; do
        write_scene "golden/$name.yaml" new
        run_ctest && fail_test "CTest passed"
        assert_contains $out/junit.xml "$name"
        rm "golden/$name.yaml"
    done
    rm -r golden/*
    run_ctest && fail_test "an empty suite passed"
    assert_contains stdout 'no scenes'
}

uses_golden_of_variant() {
    write_scene golden/a.yaml shared
    run_quadproof 1 test --no-law
    run_quadproof 0 accept
    cp golden/a.png shared.png
    run_quadproof 0 test --no-law --variant os-1.2 --repeat 2 --out runs/shared

    write_scene golden/a.yaml changed
    run_quadproof 1 test --no-law --variant os-1.2
    run_quadproof 2 accept --variant other
    assert_contains stderr 'no results of the variant "other"'
    run_quadproof 0 accept --variant os-1.2
    cmp golden/a.png shared.png
    run_quadproof 0 test --no-law --variant os-1.2
    assert_json quadproof-out/results.json '.scenes[0].golden == "a@os-1.2.png"'
    run_quadproof 1 test --no-law --variant other
    assert_json quadproof-out/results.json '.scenes[0].golden == "a.png" and .orphans == []'

    # Without --variant, `accept` replaces the golden that the run used.
    write_scene golden/a.yaml again
    run_quadproof 1 test --no-law --variant os-1.2
    run_quadproof 0 accept
    cmp golden/a.png shared.png
    cmp golden/a@os-1.2.png quadproof-out/a.actual.png
    for variant in ../a a+b adapter-a; do run_quadproof 2 test --variant $variant; done
}

checks_dense_text_with_any_job_count() {
    local text
    text=$(printf 'abcdefghijklmnopqrstuvwx %.0s' {1..170})
    echo "{size: [420, 390], fonts: {a: DejaVuSans.ttf},
        draw: [{size: 7, at: [2, 8], width: 410, text: $text}]}" >dense.yaml
    run_quadproof 1 test dense.yaml --no-law
    run_quadproof 0 accept
    for job_count in 1 2; do
        run_quadproof 0 test dense.yaml --jobs "$job_count"
        assert_json quadproof-out/results.json '[.. | .law_images? | numbers] == [34]'
    done
}

"$2"
