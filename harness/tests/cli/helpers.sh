# shellcheck shell=bash
# Helpers for scripts that are called as SCRIPT PROGRAM CASE, where PROGRAM is `quadproof` and CASE
# is a function of the script. Each case runs in its own temporary directory.
program=$1
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
cd "$temporary_directory" || exit

# A command prefix for run_quadproof, such as a tracer.
launcher=()

fail_test() {
    echo "line ${BASH_LINENO[-3]}: $*" >&2
    tail -n 30 stdout stderr >&2
    exit 1
}

# run_quadproof EXPECTED_STATUS ARGUMENT...: saves the output in the files stdout and stderr.
run_quadproof() {
    local status=0
    "${launcher[@]}" "$program" "${@:2}" >stdout 2>stderr || status=$?
    ((status == $1)) || fail_test "quadproof ${*:2}: exit status $status, expected $1"
}

assert_exists() { [[ -f $1 ]] || fail_test "$1 does not exist"; }
assert_not_exists() { [[ ! -e $1 ]] || fail_test "$1 should not exist"; }
assert_contains() { grep -qF -- "$2" "$1" || fail_test "$1 does not contain: $2"; }

assert_not_contains() {
    assert_exists "$1"
    ! grep -qF -- "$2" "$1" || fail_test "$1 should not contain: $2"
}

# assert_json FILE FILTER: FILE holds one JSON value, for which the jq FILTER yields exactly true.
assert_json() {
    [[ $(jq "$2" "$1") == true ]] || fail_test "$1 does not satisfy: $2"
}

# assert_xml FILE XPATH: FILE is well-formed XML, for which the XPATH expression is true.
assert_xml() {
    [[ $(xmllint --xpath "boolean($2)" "$1") == true ]] || fail_test "$1 does not satisfy: $2"
}

# wait_until COMMAND...: polls COMMAND until it succeeds, for at most two minutes.
wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail_test "timed out waiting for: $*"
        sleep 0.02
    done
}

# write_scene PATH TEXT [LINE...]: writes a scene of one text, followed by the given lines.
write_scene() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' 'size: [80, 30]' 'background: "#fff"' 'fonts: {sans: DejaVuSans.ttf}' \
        "draw: [{text: \"$2\", at: [4, 20]}]" "${@:3}" >"$1"
}

# assert_run_error DIRECTORY TEXT: every report in DIRECTORY shows an error that contains TEXT.
assert_run_error() {
    assert_json "$1/results.json" '.counts.error > 0'
    assert_xml "$1/junit.xml" '//testsuite[@errors > 0 and @time]/testcase/error'
    assert_contains "$1/report.html" '"category":"error"'
    for file in results.json junit.xml report.html summary.md; do assert_contains "$1/$file" "$2"; done
}
