#!/usr/bin/env bash
# Tests that the encoding and location of a scene and its text file do not change the image. See
# helpers.sh for the arguments.
set -euo pipefail
# shellcheck source=harness/tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

copy_input() { cat; }
use_crlf() { sed 's/$/\r/'; }
use_cr() { tr '\n' '\r'; }
add_bom() { printf '\xef\xbb\xbf' && cat; }
encode_utf16le() { add_bom | use_crlf | iconv -f UTF-8 -t UTF-16LE; }
encode_utf16be() { add_bom | iconv -f UTF-8 -t UTF-16BE; }
decompose_accents() { sed 's/é/e\xcc\x81/g; s/ï/i\xcc\x88/g; s/ệ/e\xcc\xa3\xcc\x82/g'; }
drop_final_newline() { head -c -1; }

# write_inputs DIRECTORY FILTER
write_inputs() {
    mkdir -p "$1"
    printf '%s\n' 'naïve' 'Việt' | "$2" >"$1/two lines.txt"
    "$2" >"$1/s.yaml" <<'END'
size: [120, 50]  # A comment.
fonts: {sans: DejaVuSans.ttf}
draw:
  - text: |
      café
      olé
    at: [4.25, 20]
  - {text: {file: two lines.txt}, at: [60, 20], size: 15.5, color: "#800"}
END
}

assert_same_image() {
    run_quadproof 0 render "$1" -o "$temporary_directory/other.png"
    run_quadproof 0 diff "$temporary_directory/clean.png" "$temporary_directory/other.png" --tolerance 0
}

ignores_encoding_and_line_ends() {
    for filter in use_crlf use_cr add_bom encode_utf16le encode_utf16be \
        decompose_accents drop_final_newline; do
        write_inputs "$filter" "$filter"
        assert_same_image "$filter/s.yaml"
    done
    cat >clean/s.json <<'END'
{
	"draw": [
		{"text": "caf\u00e9\r\nol\u00e9", "at": [4.25, 2e1]},
		{"text": {"file": ".\/two lines.txt"}, "at": [60, 20], "size": 15.5, "color": "#800"}
	],
	"fonts": {"sans": "DejaVuSans.ttf"}, "size": [120.0, 50]
}
END
    assert_same_image clean/s.json
}

ignores_working_directory() {
    local directory="Mes scènes/l'été (2) #1"
    write_inputs "$directory" copy_input
    assert_same_image "$directory/s.yaml"
    cd "$directory"
    assert_same_image s.yaml
    assert_same_image ../../clean/s.yaml
    assert_same_image "$temporary_directory/clean/s.yaml"
}

write_inputs clean copy_input
run_quadproof 0 render clean/s.yaml -o clean.png
"$2"
