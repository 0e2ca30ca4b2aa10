# Tests of the product as a whole: once installed, and in other environments.
set(golden ${PROJECT_SOURCE_DIR}/golden)

# The whole suite, with the given variables in the environment.
function(quadproof_add_portable_test name)
    add_test(NAME suite.${name} COMMAND quadproof_cli test ${golden} --no-law --out ${name}-out)
    set_tests_properties(suite.${name} PROPERTIES LABELS golden ENVIRONMENT "${ARGN}")
endfunction()

quadproof_add_portable_test(softpipe GALLIUM_DRIVER=softpipe)
quadproof_add_portable_test(no-threads LP_NUM_THREADS=0)
quadproof_add_portable_test(freetype-properties "FREETYPE_PROPERTIES=cff:no-stem-darkening=0 \
cff:hinting-engine=freetype truetype:interpreter-version=35 autofitter:no-stem-darkening=0")

set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
set(decimal_commas LOCPATH=${locales} LC_ALL=de_DE.UTF-8)
add_test(NAME locale.make COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make_locale.sh ${locales})
quadproof_add_portable_test(decimal-commas ${decimal_commas})
set_tests_properties(locale.make PROPERTIES FIXTURES_SETUP locale)
set_tests_properties(suite.decimal-commas PROPERTIES FIXTURES_REQUIRED locale)

if(TARGET example_labels)
    add_test(NAME example.labels COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window/window_test.sh
        $<TARGET_FILE:quadproof_cli> $<TARGET_FILE:example_labels> ${QUADPROOF_EXAMPLE_FONT})
    # GLX unloads the driver at the end, so no suppression can name what Mesa keeps.
    set_tests_properties(example.labels PROPERTIES
        LABELS example ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

add_subdirectory(examples)
add_subdirectory(manual)

# Here it is only compiled, which holds it to the warnings and lets it be linted.
add_library(consumer_sources OBJECT consumer/hello_test.c)
quadproof_target_defaults(consumer_sources)
target_link_libraries(consumer_sources PRIVATE quadproof::test)
if(TARGET stb_adapter_module AND CMAKE_CXX_COMPILER)
    enable_language(CXX)
    add_library(consumer_adapter OBJECT consumer/adapters/adapter.cpp)
    quadproof_target_defaults(consumer_adapter)
    # The adapter leaves the optional members out, as one written for an earlier version does.
    target_compile_options(consumer_adapter PRIVATE -Wno-missing-field-initializers)
    target_include_directories(consumer_adapter PRIVATE ${PROJECT_SOURCE_DIR}/harness/adapters/stb)
    target_link_libraries(consumer_adapter PRIVATE quadproof::adapter)
endif()

if(NOT QUADPROOF_INSTALL OR NOT QUADPROOF_BENCH)
    return()
endif()

set(cases moved_prefix fetch_content library_alone)
find_program(QUADPROOF_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(QUADPROOF_DPKG_SHLIBDEPS)
    list(APPEND cases package)
endif()
# The second build is by Clang where there is one, so that both compilers are tried.
find_program(QUADPROOF_OTHER_COMPILER NAMES clang-22 cc)
foreach(case IN LISTS cases)
    add_test(NAME install.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${case})
    set_tests_properties(install.${case} PROPERTIES LABELS install FIXTURES_REQUIRED locale COST 100)
    set_property(TEST install.${case} PROPERTY ENVIRONMENT
        BUILD=${PROJECT_BINARY_DIR} SECOND_BUILD=${CMAKE_CURRENT_BINARY_DIR}/second-build
        SECOND_CC=${QUADPROOF_OTHER_COMPILER} FONT=${QUADPROOF_EXAMPLE_FONT} LOCALES=${locales})
endforeach()
set_tests_properties(install.library_alone PROPERTIES FIXTURES_SETUP second-build)
if(QUADPROOF_DPKG_SHLIBDEPS)
    set_property(TEST install.package APPEND PROPERTY FIXTURES_REQUIRED second-build)
endif()
