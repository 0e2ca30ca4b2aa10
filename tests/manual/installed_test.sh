#!/usr/bin/env bash
# Installs the build into a temporary PREFIX, and runs a command with its programs in PATH.
# Usage: installed_test.sh CMAKE BUILD_DIRECTORY COMMAND...
set -euo pipefail
PREFIX=$(mktemp -d)
export PREFIX
trap 'rm -rf "$PREFIX"' EXIT

"$1" --install "$2" --prefix "$PREFIX" >/dev/null
PATH=$PREFIX/bin:$PATH "${@:3}"
