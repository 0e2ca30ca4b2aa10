# With QUADPROOF_FUZZ, each target NAME is built as bin/fuzz_NAME, with its seeds in fuzz/NAME/ of
# the build directory. Other builds only compile the sources, so that they keep up and can be linted.
if(QUADPROOF_FUZZ AND NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "QUADPROOF_FUZZ needs Clang: configure with --preset sanitize")
endif()

add_custom_target(fuzzers)

# quadproof_add_fuzzer(NAME LIBRARY source...)
function(quadproof_add_fuzzer name library)
    if(QUADPROOF_FUZZ)
        quadproof_add_program(fuzz_${name} fuzz_${name} ${ARGN})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT ${ARGN})
        quadproof_target_defaults(fuzz_${name})
    endif()
    target_link_libraries(fuzz_${name} PRIVATE ${library})
    add_dependencies(fuzzers fuzz_${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz/${name})
endfunction()

# Lets libFuzzer see which branches of TARGET an input takes.
function(quadproof_trace_coverage target)
    if(QUADPROOF_FUZZ)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
endfunction()

# A seed is the given files, one after another.
function(quadproof_add_seed name first_file)
    cmake_path(GET first_file FILENAME seed)
    execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${first_file} ${ARGN}
        OUTPUT_FILE ${PROJECT_BINARY_DIR}/fuzz/${name}/${seed} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(quadproof_seed_with_scenes name)
    file(GLOB_RECURSE scenes ${PROJECT_SOURCE_DIR}/golden/*.yaml)
    file(COPY ${scenes} DESTINATION ${PROJECT_BINARY_DIR}/fuzz/${name})
endfunction()
