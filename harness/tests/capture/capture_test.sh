#!/usr/bin/env bash
# Tests of `quadproof capture`. Usage: capture_test.sh QUADPROOF CASE GL_PROGRAM
set -euo pipefail
source_directory=$(realpath "$(dirname "$0")")
# shellcheck source=harness/tests/cli/helpers.sh
source "$source_directory/../cli/helpers.sh"
gl_program=$3
unset DISPLAY
# These limits keep the tests cheap, and the crashes free of core files.
export LP_NUM_THREADS=0
ulimit -c 0

# assert_pattern FILE FRAME_NUMBER STEP_COUNT: FILE is the opaque image of draw_pattern().
assert_pattern() {
    printf 'size: [33, 16]\nbackground: "#%02x%02x00"\ndraw: []\n' "$2" "$3" >upper.yaml
    printf 'size: [33, 16]\nbackground: "#0000ff"\ndraw: []\n' >lower.yaml
    run_quadproof 0 render upper.yaml --backend reference -o upper.png
    [[ -e lower.png ]] || run_quadproof 0 render lower.yaml --backend reference -o lower.png
    run_quadproof 0 diff upper.png "$1" --tolerance 0 --ignore 0,8,33,8
    run_quadproof 0 diff lower.png "$1" --tolerance 0 --ignore 0,0,33,8
}

# assert_capture FRAME_NUMBER STEP_COUNT [ARGUMENT...]: captures the program with the arguments.
assert_capture() {
    echo "frame $1 of ${*:3}"
    run_quadproof 0 capture -o shot.png --frame "$1" --timeout 120 -- "$gl_program" "${@:3}"
    assert_pattern shot.png "$1" "$2"
}

# Succeeds if no live process has inherited this test's marker.
has_no_processes() { ! grep -qsaF "MARKER=$temporary_directory" /proc/[0-9]*/environ; }

captures_each_context() {
    run_quadproof 0 capture -o first.png -- "$gl_program"
    assert_pattern first.png 1 0
    assert_contains first.png Renderer
    assert_contains first.png Mesa
    assert_capture 3 2 core hidden
    assert_capture 3 2 egl flush
    assert_capture 3 2 egl es
    assert_capture 3 2 single-buffer flush
}

ignores_read_state() {
    assert_capture 2 1 read-state
    assert_capture 2 1 read-state multisample
    assert_capture 2 1 read-state egl es
}

steps_clock() {
    assert_capture 10 9 gettimeofday thread random-sleep
    assert_capture 10 9 clock
}

# A frame starts at a multiple of 1/60 s and waits for 40 ms, so the second is drawn at 90 ms.
survives_waits() {
    for behavior in spin sleep timer wait-events wait-until; do assert_capture 2 5 "$behavior"; done
}

captures_glut() {
    assert_capture 4 3
    assert_capture 4 3 single-buffer
}

captures_sdl() {
    assert_capture 4 3
    SDL_VIDEO_X11_FORCE_EGL=1 assert_capture 4 3
}

reports_program_failures() {
    echo stale >shot.png
    run_quadproof 2 capture -o shot.png --frame 5 -- "$gl_program" exit
    assert_contains stderr 'exited with status 0 before frame 5 (frames swapped: 2)'
    assert_contains stderr 'started at 1735689600'
    assert_not_exists shot.png
    run_quadproof 2 capture -o shot.png --frame 5 -- "$gl_program" crash
    assert_contains stderr 'was killed by signal 6'
    assert_contains stderr 'started at'
    run_quadproof 2 capture -o shot.png --timeout 0.2 -- sleep 1000
    assert_contains stderr 'sleep timed out: it swapped no buffers for 0.2 s'
    run_quadproof 2 capture -o shot.png -- sh -c 'seq 100000; echo last line >&2; exit 7'
    assert_contains stderr 'exited with status 7'
    assert_contains stderr 'last line'
    (($(wc -c <stderr) < 20000)) || fail_test "the output is not truncated"
    run_quadproof 2 capture -o shot.png -- ./missing
    assert_contains stderr './missing: cannot run: No such file or directory'
    assert_not_exists shot.png
}

rejects_bad_input() {
    echo previous >shot.png
    run_quadproof 2 capture -o shot.png
    assert_contains stderr 'needs a program'
    run_quadproof 2 capture -- "$gl_program"
    assert_contains stderr 'needs -o OUT.png or --golden'
    run_quadproof 2 capture -o shot.png --frame 0 -- "$gl_program"
    run_quadproof 2 capture -o shot.png --tolerance 3 -- "$gl_program"
    assert_contains stderr 'need --golden'
    run_quadproof 2 capture -o shot.png --golden a.png --ignore 1,2 -- "$gl_program"
    run_quadproof 2 capture -o shot.png --golden shot.jpg -- "$gl_program"
    assert_run_error quadproof-out 'ends in .png'
    assert_contains shot.png previous
    echo input >input.png
    run_quadproof 2 capture -o input.png -- "$gl_program" input.png
    run_quadproof 2 capture -o input.png --golden input.png -- "$gl_program"
    assert_contains input.png input
    launcher=(env PATH=/nonexistent)
    run_quadproof 2 capture -o shot.png -- "$gl_program"
    assert_contains stderr 'install xvfb'
}

ends_all_processes() {
    launcher=(env "MARKER=$temporary_directory")
    # shellcheck disable=SC2016 # The wrapper expands its own arguments.
    run_quadproof 0 capture -o shot.png -- sh -c 'sleep 1000 & setsid sleep 1000 & "$0"' "$gl_program"
    has_no_processes || fail_test "a process survived the capture"
    for signal in TERM KILL; do
        "${launcher[@]}" "$program" capture -o shot.png --timeout 1000 -- \
            sh -c "setsid sleep 1000 & touch $signal; sleep 1000" &
        wait_until test -e $signal
        ! has_no_processes || fail_test "the marker is not visible"
        kill -$signal $!
        wait $! || true
        wait_until has_no_processes
        assert_not_exists shot.png
    done
}

runs_in_parallel() {
    local pids=()
    for frame_number in 1 2 3; do
        "$program" capture -o $frame_number.png --frame $frame_number -- "$gl_program" &
        pids+=($!)
    done
    for frame_number in 1 2 3; do
        wait "${pids[frame_number - 1]}"
        assert_pattern $frame_number.png $frame_number $((frame_number - 1))
    done
}

uses_existing_display() {
    Xvfb -displayfd 3 -nolisten tcp -nolisten unix 3>number 2>/dev/null &
    server_pid=$!
    trap 'kill $server_pid; rm -rf "$temporary_directory"' EXIT
    wait_until test -s number
    launcher=(env "DISPLAY=:$(<number)" PATH=/nonexistent)
    assert_capture 2 1
    # A display that does not answer counts as none.
    launcher=(env DISPLAY=invalid)
    assert_capture 2 1
}

runs_from_moved_prefix() {
    local prefix=$temporary_directory/'a b:c'
    mkdir -p "$prefix/bin" "$prefix/libexec/quadproof"
    cp "$program" "$prefix/bin"
    cp "$(dirname "$program")"/../libexec/quadproof/{quadproof,capture-preload.so} "$prefix/libexec/quadproof"
    program=$prefix/bin/quadproof assert_capture 2 1
}

checks_golden() {
    local capture=(capture --golden golden/menu/shot.png --suite golden --out out)
    run_quadproof 1 "${capture[@]}" -- "$gl_program"
    assert_contains stdout 'golden/menu/shot.png is missing'
    run_quadproof 0 accept out
    assert_pattern golden/menu/shot.png 1 0
    run_quadproof 1 "${capture[@]}" --frame 9 -- "$gl_program"
    assert_json out/results.json '.scenes[0].name == "menu/shot" and .environment.backend == "glx"'
    assert_contains stdout 'that the golden records are unchanged'
    assert_exists out/menu/shot.diff.png
    run_quadproof 0 "${capture[@]}" --frame 9 --tolerance 8 -- "$gl_program"
    run_quadproof 2 "${capture[@]}" --frame 9 -- "$gl_program" crash
    assert_run_error out 'was killed by signal 6'
    assert_not_exists out/menu/shot.actual.png

    # Neither another capture nor a scene in the same suite makes the golden an orphan.
    run_quadproof 1 capture --golden golden/other.png --out out -- "$gl_program"
    run_quadproof 0 accept out --prune
    write_scene golden/removed.yaml removed
    write_scene golden/scene.yaml scene
    run_quadproof 1 test golden --no-law --out out
    run_quadproof 0 accept out
    rm golden/removed.yaml
    run_quadproof 0 test golden --no-law --out out
    assert_json out/results.json '.orphans == ["removed.png"]'
    run_quadproof 0 accept out --prune
    assert_not_exists golden/removed.png
    assert_exists golden/menu/shot.png
    assert_exists golden/other.png
}

runs_under_ctest() {
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(captures NONE)
add_executable(quadproof::cli IMPORTED)
set_target_properties(quadproof::cli PROPERTIES IMPORTED_LOCATION [[$program]])
include([[$source_directory/../../cmake/CaptureTests.cmake]])
enable_testing()
quadproof_add_capture_test(first COMMAND [[$gl_program]])
quadproof_add_capture_test(menu/third FRAME 3 COMMAND
    sh -c [[printf '<%s>' "\$@" >arguments; exec "\$0"]] [[$gl_program]] "a;b" "" [[\${c}"]] FRAME)
END
    cmake -S . -B build >stdout 2>stderr || fail_test "cmake failed"
    ! ctest --test-dir build >stdout 2>stderr || fail_test "a capture without a golden passed"
    # shellcheck disable=SC2016 # The argument must arrive unexpanded.
    assert_contains build/arguments '<a;b><><${c}"><FRAME>'
    run_quadproof 0 accept build/captures-out
    assert_pattern captures/menu/third.png 3 2
    ctest --test-dir build >stdout 2>stderr || fail_test "the accepted captures failed"
    assert_json build/captures-out/results.json '.counts.pass == 2 and (.orphans | length) == 0'
}

"$2"
