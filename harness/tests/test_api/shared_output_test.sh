#!/usr/bin/env bash
# Tests what libquadproof-test programs leave in a shared output directory. The arguments are those
# of helpers.sh, followed by the path of check_program.
set -euo pipefail
check_program=$3
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# run_checks EXPECTED_STATUS NAME...
run_checks() { program=$check_program run_quadproof "$@"; }

records_crash() {
    run_checks 1 a b {1..100}
    run_quadproof 0 accept
    run_checks 0 a b {1..100}
    cp -r quadproof-out passed
    run_checks 137 a new crash
    assert_run_error quadproof-out 'did not finish'
    assert_xml quadproof-out/junit.xml '//testcase[@name="new"]/failure'
    run_quadproof 2 report quadproof-out passed --out merged
    assert_run_error merged 'did not finish'

    # Only a run that repeats the finished checks, or the whole command, resolves the error.
    run_checks 0 b
    assert_run_error quadproof-out 'did not finish'
    run_quadproof 0 accept
    run_checks 0 a new
    assert_json quadproof-out/results.json '.counts.error == 0 and .counts.pass == 103'
    EXTRA_CHECK=crash run_checks 137
    EXTRA_CHECK=a run_checks 0
    assert_json quadproof-out/results.json '.counts.error == 0'

    rm -r quadproof-out
    run_checks 137 {1..100} crash
    printf '\n{"name": "incomplete' >>quadproof-out/results.journal
    run_quadproof 2 report quadproof-out --out merged
    assert_json merged/results.json '.counts.pass == 100 and .counts.error == 1'

    ulimit -c 0
    for ending in 134:abort 0:exit; do
        rm -r quadproof-out
        run_checks "${ending%:*}" {1..100} "${ending#*:}"
        assert_json quadproof-out/results.json '.counts.pass == 100 and .counts.error == 1'
        assert_xml quadproof-out/junit.xml '//testsuite[@tests=101 and @errors=1]'
    done
}

records_api_errors() {
    run_checks 1 a
    run_quadproof 0 accept
    EXTRA_CHECK=a run_checks 2 a
    assert_run_error quadproof-out 'is checked twice'
    run_checks 0 a
    assert_json quadproof-out/results.json '.counts.error == 0'
    rm -r golden && touch golden
    run_checks 2 a
    assert_run_error quadproof-out 'cannot create the directory'
}

rejects_removed_checks() {
    cp "$check_program" program
    check_program=./program
    EXTRA_CHECK=removed run_checks 1 a
    run_checks 1 a
    run_checks 1 b
    run_quadproof 1 accept
    assert_contains stdout 'rejected removed: its program has run again without this check'
    [[ $(echo golden/*) == 'golden/a.png golden/b.png' ]] || fail_test "wrong goldens:" golden/*

    rm -r golden quadproof-out
    run_checks 1 a removed
    touch -d tomorrow program
    run_checks 1 a
    run_quadproof 1 accept
    [[ $(echo golden/*) == golden/a.png ]] || fail_test "wrong goldens:" golden/*
}

"$2"
