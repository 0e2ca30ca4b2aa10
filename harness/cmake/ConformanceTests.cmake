include("${CMAKE_CURRENT_LIST_DIR}/TestSuite.cmake")

# quadproof_add_conformance_tests(ADAPTER [NAME name] [OUT directory] [KNOWN_FAILURES file]
#                                 [LABELS label...] [OPTIONS option...])
#
# Makes each conformance check a CTest test, NAME.FAMILY/CHECK. Whichever of them run, their results
# are merged in OUT. A check that needs an undeclared feature is a skipped test.
#
#   ADAPTER         a target, a path, or the name of a shipped adapter
#   NAME            by default the adapter's name
#   OUT             by default NAME-out in the current binary directory
#   KNOWN_FAILURES  the file of known failures, relative to the current source directory
#   LABELS          beside "conformance" and the check's family
#   OPTIONS         for `quadproof conform`
function(quadproof_add_conformance_tests adapter)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;OUT;KNOWN_FAILURES" "LABELS;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "quadproof_add_conformance_tests: unknown: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT DEFINED arg_NAME)
        cmake_path(GET adapter FILENAME arg_NAME)
    endif()
    if(DEFINED arg_KNOWN_FAILURES)
        cmake_path(ABSOLUTE_PATH arg_KNOWN_FAILURES NORMALIZE)
        list(APPEND arg_OPTIONS --known-failures "${arg_KNOWN_FAILURES}")
    endif()
    set(arg_RENDERER "${adapter}")
    quadproof_add_test_suite(conformance DiscoverChecks.cmake "${adapter}")
endfunction()
