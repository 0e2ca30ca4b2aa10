#!/usr/bin/env bash
# Follows the README from its first heading on. The commands before that run all the tests.
# Usage: readme_test.sh WALKTHROUGH_TEST README.md
set -euo pipefail
page=$(mktemp)
trap 'rm -f "$page"' EXIT

# shellcheck disable=SC2016 # The dollar sign is sed's last line.
sed -En '/^## /,${s/(# fails).*/\1/; p}' "$2" >"$page"
"$1" "$page"
