#!/usr/bin/env bash
# Runs an example of the library, and compares each of its images with the golden and the first.
# Usage: example_test.sh QUADPROOF EXAMPLE GOLDEN FONT... -- IMAGE...
set -euo pipefail
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
cd "$temporary_directory"

quadproof=$1 example=$2 golden=$3 fonts=()
shift 3
while [[ $1 != -- ]]; do
    fonts+=("$1")
    shift
done
shift

"$example" "${fonts[@]}" "$@"
for image in "$@"; do
    "$quadproof" diff "$golden" "$image"
    "$quadproof" diff "$1" "$image"
done
