#!/usr/bin/env bash
# Follows a page of the manual in an empty directory. Usage: walkthrough_test.sh PAGE.md
#
# A block after a line "`NAME`:" is saved as that file. Each line of an sh block is run, and has to
# fail if it ends in "# fails". Each line of a text block has to be in the last command's output,
# with "..." for anything.
set -euo pipefail
page=$(realpath "$1")
QUADPROOF=$(realpath "$(dirname "$page")/..")
export QUADPROOF
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
mkdir "$temporary_directory/reader"
cd "$temporary_directory/reader"
output=$temporary_directory/output

fail_test() {
    cat "$output" >&2
    echo "$page: $*" >&2
    exit 1
}

run_command() {
    local failed=false should_fail=false
    bash -c "$1" >"$output" 2>&1 </dev/null || failed=true
    [[ $1 != *'# fails' ]] || should_fail=true
    [[ $failed == "$should_fail" ]] || fail_test "unexpected exit status: $1"
    command_count=$((command_count + 1))
}

block='' file='' command_count=0
while IFS= read -r line; do
    if [[ -n $block && $line == '```' ]]; then
        block='' file=''
    elif [[ -n $block && -n $file ]]; then
        printf '%s\n' "$line" >>"$file"
    elif [[ $block == sh ]]; then
        run_command "$line"
    elif [[ $block == text ]]; then
        # shellcheck disable=SC2053 # The right side is meant as a pattern.
        [[ $(<"$output") == *${line//.../*}* ]] || fail_test "the output does not contain: $line"
    elif [[ $line == '```'* ]]; then
        block=${line:3}
    elif [[ $line =~ ^\`([^\`]+)\`:$ ]]; then
        file=${BASH_REMATCH[1]}
    elif [[ -n $line ]]; then
        file=''
    fi
done <"$page"
((command_count > 0)) || fail_test "the page has no commands"
