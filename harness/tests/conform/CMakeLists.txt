# Runs the function `case` of conform_test.sh as the test conform.NAME.
function(quadproof_add_conform_test name case)
    add_test(NAME conform.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conform_test.sh
        $<TARGET_FILE:quadproof_cli> ${case} $<TARGET_FILE:test_renderer> ${ARGN})
    set_tests_properties(conform.${name} PROPERTIES LABELS conformance)
endfunction()

# Adds conform.NAME, which runs the checks in ARGN, and conform.NAME.exhaustive, which runs all of
# them. The latter takes seconds, and so runs only under `ctest -C Exhaustive`.
function(quadproof_add_passing_conform_tests name case variant)
    quadproof_add_conform_test(${name} ${case} ${variant} ${ARGN})
    add_test(NAME conform.${name}.exhaustive CONFIGURATIONS Exhaustive
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conform_test.sh
        $<TARGET_FILE:quadproof_cli> ${case} $<TARGET_FILE:test_renderer> ${variant})
    set_tests_properties(conform.${name}.exhaustive PROPERTIES LABELS exhaustive)
endfunction()

foreach(case bounds_known_failures isolates_crash isolates_timeout passes_thin_font
        prints_calibration rejects_bad_input rejects_bad_known_failures
        reports_and_shrinks_failure reports_calibration_crash runs_under_ctest selects_checks
        shrinks_crash skips_undeclared_features)
    quadproof_add_conform_test(${case} ${case})
endforeach()

foreach(checks IN LISTS QUADPROOF_TEST_RENDERER_VARIANTS)
    separate_arguments(checks)
    list(POP_FRONT checks variant)
    if(variant MATCHES "^correct-")
        quadproof_add_passing_conform_tests(passes.${variant} passes_correct_variant ${variant}
            ${checks})
    elseif(NOT variant MATCHES "-(hangs|crashes)-")
        quadproof_add_conform_test(catches.${variant} catches_bug ${variant} ${checks})
    endif()
endforeach()

# The default of each pipeline runs every check. The other strategies differ only in their atlas.
foreach(strategy glyph string static grid shelf skyline reset)
    foreach(pipeline gpu software)
        set(checks atlas/random-history atlas/rotated gl/frame-leaks)
        if(${strategy}-${pipeline} MATCHES "^(shelf-gpu|string-software)$")
            set(checks "")
        endif()
        quadproof_add_passing_conform_tests(library.${strategy}.${pipeline} passes_library
            ${strategy}-${pipeline} ${checks})
    endforeach()
endforeach()
