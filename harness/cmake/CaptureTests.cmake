include("${CMAKE_CURRENT_LIST_DIR}/TestSuite.cmake")

# Adds the two tests that clear and merge the output directory of `suite`, unless they exist.
function(quadproof_add_capture_suite suite directory out)
    get_property(existing GLOBAL PROPERTY "QUADPROOF_CAPTURE_SUITE_${suite}")
    if(existing STREQUAL "${directory};${out}")
        return()
    endif()
    quadproof_reserve_suite_name("${suite}" "give ${directory} a SUITE")
    set_property(GLOBAL PROPERTY "QUADPROOF_CAPTURE_SUITE_${suite}" "${directory};${out}")
    add_test(NAME "${suite}..start" COMMAND quadproof::cli report --out "${out}" --ctest)
    add_test(NAME "${suite}..report" COMMAND quadproof::cli report "${out}/.parts" --out "${out}" --ctest)
    set_tests_properties("${suite}..start" PROPERTIES FIXTURES_SETUP "quadproof ${suite}")
    set_tests_properties("${suite}..report" PROPERTIES FIXTURES_CLEANUP "quadproof ${suite}")
endfunction()

# quadproof_add_capture_test(NAME [FRAME number] [DIRECTORY directory] [SUITE name] [OUT directory]
#                            [VARIANT name] [LABELS label...] [OPTIONS option...]
#                            COMMAND program [argument...])
#
# Adds the CTest test SUITE.NAME, which compares a frame of a GL program with DIRECTORY/NAME.png.
# Whichever tests of a suite run, their results are merged in OUT.
#
#   FRAME      by default 1
#   DIRECTORY  by default "captures" in the current source directory
#   SUITE      by default the directory's name
#   OUT        by default SUITE-out in the current binary directory
#   VARIANT    the variant of the golden, such as ${CMAKE_SYSTEM_NAME}
#   LABELS     beside "capture"
#   OPTIONS    for `quadproof capture`
#   COMMAND    a target or a path, and its arguments; it comes last
function(quadproof_add_capture_test name)
    # The command is kept as quoted code, since a list would lose empty arguments and semicolons.
    set(keywords "")
    set(command "")
    set(index 1)
    while(index LESS ARGC AND NOT ARGV${index} STREQUAL "COMMAND")
        list(APPEND keywords "${ARGV${index}}")
        math(EXPR index "${index} + 1")
    endwhile()
    math(EXPR index "${index} + 1")
    cmake_parse_arguments(arg "" "FRAME;DIRECTORY;SUITE;OUT;VARIANT" "LABELS;OPTIONS" ${keywords})
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "quadproof_add_capture_test: unknown: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT index LESS ARGC)
        message(FATAL_ERROR "quadproof_add_capture_test: ${name} needs a COMMAND")
    endif()
    set(program "${ARGV${index}}")
    math(EXPR index "${index} + 1")
    while(index LESS ARGC)
        string(APPEND command " \"\${ARGV${index}}\"")
        math(EXPR index "${index} + 1")
    endwhile()

    if(NOT DEFINED arg_DIRECTORY)
        set(arg_DIRECTORY captures)
    endif()
    cmake_path(ABSOLUTE_PATH arg_DIRECTORY NORMALIZE)
    string(REGEX REPLACE "(.)/$" "\\1" arg_DIRECTORY "${arg_DIRECTORY}")
    if(NOT DEFINED arg_SUITE)
        cmake_path(GET arg_DIRECTORY FILENAME arg_SUITE)
    endif()
    if(NOT DEFINED arg_OUT)
        set(arg_OUT "${arg_SUITE}-out")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    if(DEFINED arg_FRAME)
        list(APPEND arg_OPTIONS --frame "${arg_FRAME}")
    endif()
    if(DEFINED arg_VARIANT)
        list(APPEND arg_OPTIONS --variant "${arg_VARIANT}")
    endif()
    quadproof_add_capture_suite("${arg_SUITE}" "${arg_DIRECTORY}" "${arg_OUT}")

    set(test "${arg_SUITE}.${name}")
    string(MD5 id "${test}")
    # Both programs get built even where they were added with EXCLUDE_FROM_ALL.
    add_custom_target(capture-test-${id} ALL DEPENDS quadproof::cli)
    if(TARGET "${program}")
        add_dependencies(capture-test-${id} ${program})
        set(program "$<TARGET_FILE:${program}>")
    endif()
    cmake_language(EVAL CODE [[add_test(NAME "${test}" COMMAND quadproof::cli capture
        --golden "${arg_DIRECTORY}/${name}.png" --suite "${arg_DIRECTORY}" --out "${arg_OUT}"
        --ctest ${arg_OPTIONS} -- "${program}"]] "${command})")
    # Without DISPLAY, a desktop gives the same image as CI.
    set_tests_properties("${test}" PROPERTIES LABELS "capture;${arg_LABELS}"
        FIXTURES_REQUIRED "quadproof ${arg_SUITE}" ENVIRONMENT_MODIFICATION DISPLAY=unset:)
endfunction()
