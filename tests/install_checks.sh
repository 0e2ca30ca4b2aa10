# shellcheck shell=bash
# Checks that must pass wherever quadproof is installed. Each takes the installation prefix.

fail_test() {
    echo "line ${BASH_LINENO[-3]}: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
run_quietly() {
    "$@" >log 2>&1 || { cat log >&2 && fail_test "failed: $*"; }
}

# assert_error TEXT COMMAND...
assert_error() {
    ! "${@:2}" >log 2>&1 || fail_test "should fail: ${*:2}"
    grep -qF -- "$1" log || { cat log >&2 && fail_test "should say \"$1\": ${*:2}"; }
}

# assert_no_match MESSAGE GREP_ARGUMENT...
assert_no_match() {
    local status=0
    grep "${@:2}" || status=$?
    ((status == 1)) || fail_test "$1"
}

find_library_directory() {
    dirname "$(find "$1" -name 'libquadproof.*' -print -quit)"
}

# Follows a user's workflow: the tests pass, a changed scene fails, and its image is accepted.
# Usage: check_user_workflow PROGRAM CMAKE_ARGUMENT...
check_user_workflow() {
    cp -r "$SOURCE/tests/consumer" project
    mkdir project/golden project/expected
    cp "$SOURCE"/golden/examples/hello.{yaml,png} project/golden
    cp "$SOURCE"/golden/examples/hello.png project/expected
    run_quietly cmake -S project -B project/build -G Ninja "${@:2}"
    run_quietly cmake --build project/build

    local tests=(ctest --test-dir project/build --no-tests=error --output-on-failure)
    LOCPATH=$LOCALES LC_ALL=de_DE.UTF-8 run_quietly "${tests[@]}"
    grep -q 'golden\.hello .*Passed' log || fail_test "the scene did not become a test"
    assert_no_match "a decimal comma in XML" -E 'time="[0-9]+,' project/build/quadproof-out/junit.xml
    sed -i 's/Hello,/Hello/' project/golden/hello.yaml
    assert_error 'golden.hello (Failed)' "${tests[@]}"
    run_quietly "$1" accept project/build/golden-out
    run_quietly "${tests[@]}" -R golden
}

check_pkg_config() {
    local libraries flags mode
    libraries=$(find_library_directory "$1")
    for mode in --libs --static; do
        # Without -r, read takes away the backslashes that pkg-config puts before spaces.
        # shellcheck disable=SC2162
        read -a flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} \
            pkg-config --cflags --libs "$mode" quadproof quadproof-test)
        run_quietly cc "$SOURCE/tests/consumer/hello_test.c" "${flags[@]}" -Wl,-rpath,"$libraries"
        run_quietly ./a.out "$FONT" project/expected
    done
}

check_cxx_project() {
    cp -r "$SOURCE/tests/consumer/measure" measure
    run_quietly cmake -S measure -B measure/build -G Ninja -DCMAKE_PREFIX_PATH="$1"
    run_quietly cmake --build measure/build
    [[ $(measure/build/measure "$FONT") == 1270 ]] || fail_test "not the kerned advance of DejaVu Sans"
}

# The shipped adapters load from the prefix, and a user's adapters draw the same image as the one
# that they were made from.
check_adapters() {
    local name render=("$1/bin/quadproof" render "$SOURCE/golden/examples/hello.yaml")
    for name in "$1"/libexec/quadproof/adapters/*.so; do
        name=$(basename "$name" .so)
        # Pango draws without GL, so only the benchmark runs it.
        [[ $name != pango ]] || continue
        run_quietly "${render[@]}" --renderer "$name" -o "$name.png"
    done
    [[ -f quadproof.png ]] || fail_test "the quadproof adapter was not installed"
    [[ -f stb.png ]] || return 0

    cp -r "$SOURCE/tests/consumer/adapters" adapters
    cp "$1"/share/quadproof/adapter-template/* adapters
    run_quietly cmake -S adapters -B adapters/build -G Ninja -DCMAKE_PREFIX_PATH="$1"
    run_quietly cmake --build adapters/build
    for name in c cxx; do
        readelf --dynamic "adapters/build/lib${name}_adapter.so" >dynamic
        assert_no_match "an adapter links quadproof" 'NEEDED.*quadproof' dynamic
        run_quietly "${render[@]}" --renderer "adapters/build/lib${name}_adapter.so" -o "$name.png"
        run_quietly "$1/bin/quadproof" diff stb.png "$name.png"
    done
    run_quietly ctest --test-dir adapters/build --no-tests=error -R alpha/inverse
    [[ -f adapters/build/c_adapter-out/report.html ]] || fail_test "no conformance report was merged"
}

# The captured program prints the library that was preloaded into it, and exits without a frame.
check_capture() {
    "$1/bin/quadproof" capture -o shot.png -- grep capture-preload /proc/self/maps 2>log || true
    grep -qF "$(realpath "$1")/libexec/quadproof/capture-preload.so" log ||
        fail_test "the installed library was not preloaded: $(<log)"
}

check_bench() {
    run_quietly "$1/bin/quadproof-bench" --workload hud --strategy auto --frames 2 --quick \
        --renderer quadproof:shelf --json bench.json
    [[ $(jq '[.results[].verified] == [true, true, true, true]' bench.json) == true ]] ||
        fail_test "the benchmark did not verify both renderers on both targets"
}

check_headers() {
    local header strict=(-fsyntax-only -pedantic -Wall -Wextra -Wconversion -Werror -I "$1/include")
    for header in "$1"/include/quadproof/*.h; do
        echo "#include <quadproof/${header##*/}>" >alone.h
        run_quietly "$2" -x c -std=c11 "${strict[@]}" alone.h
        run_quietly "$2" -x c++ -std=c++11 "${strict[@]}" alone.h
    done
}

# Shared libraries export exactly what the headers declare. An archive cannot hide symbols, so all of its
# names have the prefix.
check_symbols() {
    local libraries names=(nm --defined-only --extern-only --format=just-symbols)
    libraries=$(find_library_directory "$1")
    if [[ -f $libraries/libquadproof.a ]]; then
        "${names[@]}" "$libraries/libquadproof.a" >symbols
        grep -qx qp_version symbols || fail_test "libquadproof.a does not define qp_version"
        assert_no_match "libquadproof.a defines names without qp_" -v '^qp_' symbols
        return
    fi
    # Adapters define qp_get_adapter.
    sed -nE 's/^QP_API [^(]*\b(qp_\w+)\(.*/\1/p' "$1"/include/quadproof/*.h |
        grep -vx qp_get_adapter | sort >declared
    "${names[@]}" --dynamic "$libraries"/libquadproof*.so | grep -vE '^$|:$' | sort >symbols
    diff declared symbols || fail_test "the headers (<) and the libraries (>) differ"
}

# Usage: check_no_absolute_paths PREFIX DIRECTORY...
check_no_absolute_paths() {
    local directory
    for directory in "${@:2}"; do
        assert_no_match "an installed file names $directory" -rIF -- "$directory" "$1"
    done
    find "$1" -type f \( -perm -u+x -o -name '*.so.*' \) -exec readelf --dynamic {} + >dynamic
    assert_no_match "an absolute run path" -E 'R(UN)?PATH.*(\[|:)/' dynamic
}

# Usage: check_prefix PREFIX COMPILER
check_prefix() {
    check_user_workflow "$1/bin/quadproof" -DCMAKE_PREFIX_PATH="$1"
    check_pkg_config "$1"
    check_adapters "$1"
    check_capture "$1"
    check_bench "$1"
    check_headers "$1" "$2"
    check_symbols "$1"
}
