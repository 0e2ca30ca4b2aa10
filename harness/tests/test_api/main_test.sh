#!/usr/bin/env bash
# Tests qp_test_main() and quadproof_add_program_tests(). The arguments are those of helpers.sh,
# followed by the path of case_program.
set -euo pipefail
case_program=$3
harness_directory=$(realpath "$(dirname "$0")/../..")
# shellcheck source=harness/tests/cli/helpers.sh
source "$harness_directory/tests/cli/helpers.sh"

# run_cases EXPECTED_STATUS ARGUMENT...
run_cases() { program=$case_program run_quadproof "$@"; }

filters_cases() {
    cp "$case_program" program
    case_program=./program
    run_cases 0 --list menu
    [[ $(<stdout) == $'menu/open\nmenu/closed' ]] || fail_test "wrong list"
    run_cases 2 menu menu/opne
    assert_contains stderr 'no test matches "menu/opne"; did you mean "menu/open"?'
    assert_not_exists quadproof-out

    run_cases 1
    touch -d tomorrow program
    run_cases 1 '*/open'
    assert_json quadproof-out/results.json '.counts.fail == 3 and all(.scenes[]; .is_outdated | not)'
    run_quadproof 0 accept
    cp golden/menu/open.png golden/removed.png
    run_cases 0 'two words'
    assert_json quadproof-out/results.json '.orphans == []'
    run_cases 0
    assert_json quadproof-out/results.json '.orphans == ["removed.png"] and .counts.pass == 3'
    EMPTY_CASE=menu/open run_cases 2
    assert_run_error quadproof-out 'made no check'
}

merges_shards() {
    for index in 1 2 3 4; do run_cases $((index < 4)) --shard $index/4 --out shards/$index; done
    run_quadproof 1 report shards
    assert_json quadproof-out/results.json '.counts.fail == 3 and .counts.error == 0'
    run_quadproof 0 accept
    run_cases 0 --shard 2/4 --out shards/2
    assert_json shards/2/results.json '.orphans == [] and [.scenes[].name] == ["menu/closed"]'
    run_cases 0 --shard 2/4 --out shards/2 menu
    run_quadproof 2 report shards
    assert_contains stderr 'are missing'
}

runs_under_ctest() {
    run_cases 1
    run_quadproof 0 accept
    printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(user NONE)' 'enable_testing()' \
        'add_executable(quadproof::cli IMPORTED)' 'add_executable(ui IMPORTED)' \
        "set_target_properties(quadproof::cli PROPERTIES IMPORTED_LOCATION [[$program]])" \
        "set_target_properties(ui PROPERTIES IMPORTED_LOCATION [[$case_program]])" \
        "include([[$harness_directory/cmake/ProgramTests.cmake]])" \
        'quadproof_add_program_tests(ui VARIANT Linux)' >CMakeLists.txt
    cmake -S . -B build -G Ninja >stdout
    program=ctest run_quadproof 0 --test-dir build -j 3
    assert_contains stdout 'ui.two words'
    assert_json build/ui-out/results.json '.counts.pass == 3'

    GRAY=200 program=ctest run_quadproof 8 --test-dir build -L '^menu$' --stop-on-failure
    assert_json build/ui-out/results.json '.counts.fail == 1 and .counts.pass == 0'
    GRAY=200 program=ctest run_quadproof 8 --test-dir build -L '^menu$'
    assert_json build/ui-out/results.json '.counts.fail == 2 and .orphans == []'
    assert_contains build/ui-out/summary.md menu/closed
    run_quadproof 0 accept build/ui-out --variant Linux
    assert_exists golden/menu/open@Linux.png
    GRAY=200 program=ctest run_quadproof 0 --test-dir build -L '^menu$'
    run_cases 0
    assert_json quadproof-out/results.json '.orphans == []'
}

"$2"
