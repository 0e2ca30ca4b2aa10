include("${CMAKE_CURRENT_LIST_DIR}/TestSuite.cmake")

# quadproof_add_golden_tests(DIR [NAME name] [OUT directory] [LABELS label...] [OPTIONS option...]
#                            [BACKENDS backend...] [RENDERER adapter] [VARIANT name])
#
# Makes each scene under DIR a CTest test, NAME.SCENE. Scenes are looked for whenever CTest starts,
# so a new one needs no reconfigure. Whichever of them run, their results are merged in OUT.
#
#   NAME      by default the directory's name
#   OUT       by default NAME-out in the current binary directory
#   LABELS    beside "golden" and the directory that the scene is in
#   OPTIONS   for `quadproof test`
#   BACKENDS  also draw each scene on each of these, with both pipelines and both targets
#   RENDERER  the adapter that draws the scenes: a target, a path, or the name of a shipped one
#   VARIANT   the variant of the goldens, such as ${CMAKE_SYSTEM_NAME}
function(quadproof_add_golden_tests dir)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;OUT;RENDERER;VARIANT" "BACKENDS;LABELS;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "quadproof_add_golden_tests: unknown: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    cmake_path(ABSOLUTE_PATH dir NORMALIZE)
    string(REGEX REPLACE "(.)/$" "\\1" dir "${dir}")
    if(NOT DEFINED arg_NAME)
        cmake_path(GET dir FILENAME arg_NAME)
    endif()
    quadproof_add_test_suite(golden DiscoverScenes.cmake "${dir}")
endfunction()
