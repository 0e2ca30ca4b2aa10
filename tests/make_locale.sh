#!/usr/bin/env bash
# Compiles a locale with decimal commas into a directory for LOCPATH. Usage: make_locale.sh DIRECTORY
set -euo pipefail
mkdir -p "$1"
[[ -d $1/de_DE.UTF-8 ]] || localedef --inputfile de_DE --charmap UTF-8 "$1/de_DE.UTF-8" || true
if [[ $(LOCPATH=$1 LC_ALL=de_DE.UTF-8 locale decimal_point) != , ]]; then
    rm -rf "$1/de_DE.UTF-8"
    echo "no locale with decimal commas could be made: install locales" >&2
    exit 1
fi
