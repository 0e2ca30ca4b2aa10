#!/usr/bin/env bash
# Runs the windowed example on a virtual display, and compares its image with that of a scene.
# Usage: window_test.sh QUADPROOF EXAMPLE FONT
set -euo pipefail
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT

if ! command -v xvfb-run >/dev/null; then
    echo "no virtual display: install xvfb and xauth" >&2
    exit 1
fi
env -u WAYLAND_DISPLAY xvfb-run --auto-servernum "$2" "$3" "$temporary_directory/window.png"
"$1" render "$(dirname "$0")/labels.yaml" -o "$temporary_directory/scene.png"
"$1" diff "$temporary_directory/scene.png" "$temporary_directory/window.png"
