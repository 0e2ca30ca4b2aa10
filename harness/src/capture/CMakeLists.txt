target_sources(quadproof_harness PRIVATE
    capture.c
    child_process.c
    display.c
    golden_check.c
    supervisor.c)

# The library that `quadproof capture` preloads into the program.
add_library(quadproof_capture_preload MODULE
    preload/frames.c
    preload/gl_hooks.c
    preload/readback.c
    preload/symbols.c
    preload/virtual_clock.c
    preload/waits.c)
quadproof_target_defaults(quadproof_capture_preload)
set_target_properties(quadproof_capture_preload PROPERTIES PREFIX "" OUTPUT_NAME capture-preload
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/quadproof)
target_include_directories(quadproof_capture_preload PRIVATE .. ../..)
target_compile_definitions(quadproof_capture_preload PRIVATE _GNU_SOURCE)
# The program has no sanitizer's runtime to offer, and fortified headers define poll() themselves.
target_compile_options(quadproof_capture_preload PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(quadproof_capture_preload PRIVATE -fno-sanitize=all LINKER:-Bsymbolic)
