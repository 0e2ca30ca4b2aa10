# Builds TOOLKIT_program.c if the pkg-config `module` is installed, and adds each further argument,
# a function of capture_test.sh, as a test that captures that program.
function(quadproof_add_toolkit_tests toolkit module)
    pkg_check_modules(QP_CAPTURE_${toolkit} QUIET IMPORTED_TARGET ${module} gl)
    if(NOT QP_CAPTURE_${toolkit}_FOUND)
        return()
    endif()
    set(target capture_${toolkit}_program)
    add_executable(${target} ${toolkit}_program.c)
    quadproof_target_defaults(${target})
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_link_libraries(${target} PRIVATE PkgConfig::QP_CAPTURE_${toolkit})
    foreach(case IN LISTS ARGN)
        add_test(NAME capture.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/capture_test.sh
            $<TARGET_FILE:quadproof_cli> ${case} $<TARGET_FILE:${target}>)
        set_tests_properties(capture.${case} PROPERTIES LABELS capture)
    endforeach()
endfunction()

quadproof_add_toolkit_tests(glfw glfw3 captures_each_context checks_golden ends_all_processes
    ignores_read_state rejects_bad_input reports_program_failures runs_from_moved_prefix
    runs_in_parallel runs_under_ctest steps_clock survives_waits uses_existing_display)
quadproof_add_toolkit_tests(glut glut captures_glut)
quadproof_add_toolkit_tests(sdl sdl2 captures_sdl)
