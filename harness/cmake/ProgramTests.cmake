include("${CMAKE_CURRENT_LIST_DIR}/TestSuite.cmake")

# quadproof_add_program_tests(TARGET [NAME name] [OUT directory] [VARIANT name]
#                             [WORKING_DIRECTORY directory] [LABELS label...] [OPTIONS option...])
#
# Makes each case of a program that calls qp_test_main() a CTest test, NAME.CASE. The cases are
# listed whenever CTest starts. Whichever of them run, their results are merged in OUT.
#
#   NAME               by default the target's name
#   OUT                by default NAME-out in the current binary directory
#   VARIANT            the variant of the goldens, such as ${CMAKE_SYSTEM_NAME}
#   WORKING_DIRECTORY  by default the current source directory, which then holds "golden"
#   LABELS             beside "program" and the directory part of the case's name
#   OPTIONS            for the program
function(quadproof_add_program_tests target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;OUT;VARIANT;WORKING_DIRECTORY" "LABELS;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "quadproof_add_program_tests: unknown: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT DEFINED arg_NAME)
        set(arg_NAME "${target}")
    endif()
    if(NOT DEFINED arg_WORKING_DIRECTORY)
        set(arg_WORKING_DIRECTORY .)
    endif()
    cmake_path(ABSOLUTE_PATH arg_WORKING_DIRECTORY NORMALIZE)
    quadproof_add_test_suite(program DiscoverCases.cmake "$<TARGET_FILE:${target}>")
endfunction()
