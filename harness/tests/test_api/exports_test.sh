#!/usr/bin/env bash
# Usage: exports_test.sh LIBRARY.so
# Passes if the library exports at least one symbol, and every symbol starts with qp_.
set -euo pipefail
symbols=$(nm --dynamic --defined-only --format=just-symbols "$1")
[[ -n $symbols ]] && ! grep -v '^qp_' <<<"$symbols"
