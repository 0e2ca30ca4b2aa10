include_guard(GLOBAL)

# Stops with `remedy` in the message if another suite has `name`, since their fixtures would collide.
function(quadproof_reserve_suite_name name remedy)
    get_property(suite_names GLOBAL PROPERTY QUADPROOF_SUITES)
    if(name IN_LIST suite_names)
        message(FATAL_ERROR "There is a suite called \"${name}\" already; ${remedy}")
    endif()
    set_property(GLOBAL APPEND PROPERTY QUADPROOF_SUITES "${name}")
endfunction()

# The implementation that the golden, conformance and program tests share.
# It makes CTest run `discovery_script` with the caller's arg_* variables. `kind` is the suite's
# label, and `subject` is its scene directory, its adapter or its program.
function(quadproof_add_test_suite kind discovery_script subject)
    if(NOT DEFINED arg_OUT)
        set(arg_OUT "${arg_NAME}-out")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    quadproof_reserve_suite_name("${arg_NAME}" "give ${subject} a NAME")

    string(MD5 id "${arg_NAME}")
    # The program gets built even where quadproof was added with EXCLUDE_FROM_ALL.
    add_custom_target(${kind}-tests-${id} ALL DEPENDS quadproof::cli)
    if(TARGET "${arg_RENDERER}")
        add_dependencies(${kind}-tests-${id} ${arg_RENDERER})
        set(arg_RENDERER "$<TARGET_FILE:${arg_RENDERER}>")
    elseif(arg_RENDERER MATCHES "/|\\.so")
        cmake_path(ABSOLUTE_PATH arg_RENDERER)
    endif()
    if(DEFINED arg_RENDERER)
        list(APPEND arg_OPTIONS --renderer "${arg_RENDERER}")
    endif()
    if(DEFINED arg_VARIANT)
        list(APPEND arg_OPTIONS --variant "${arg_VARIANT}")
    endif()
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${kind}-tests-${id}")
    file(GENERATE OUTPUT "${script}-$<LOWER_CASE:$<CONFIG>>.cmake" CONTENT "\
set(program [==[$<TARGET_FILE:quadproof::cli>]==])
set(subject [==[${subject}]==])
set(suite [==[${arg_NAME}]==])
set(out [==[${arg_OUT}]==])
set(labels [==[${arg_LABELS}]==])
set(options [==[${arg_OPTIONS}]==])
set(backends [==[${arg_BACKENDS}]==])
set(working_directory [==[${arg_WORKING_DIRECTORY}]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MergeFixture.cmake]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${discovery_script}]==])
")
    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(config "$<CONFIG>")
    if(multi_config)
        set(config "\${CTEST_CONFIGURATION_TYPE}")
    endif()
    # CTest ignores the case of a configuration's name. Without a configuration that exists, only
    # this suite is unavailable, as a test of add_test() would be.
    file(GENERATE OUTPUT "${script}.cmake" CONTENT "\
string(TOLOWER \"${config}\" quadproof_config)
include(\"\${CMAKE_CURRENT_LIST_DIR}/${kind}-tests-${id}-\${quadproof_config}.cmake\"
    OPTIONAL RESULT_VARIABLE quadproof_included)
if(NOT quadproof_included)
    add_test([==[${arg_NAME}]==] NOT_AVAILABLE)
    set_tests_properties([==[${arg_NAME}]==] PROPERTIES LABELS [==[${kind};${arg_LABELS}]==])
endif()
")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()
