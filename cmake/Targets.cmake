# The language level and warnings that every target of this project is built with.
function(quadproof_target_defaults target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 23 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
        CXX_STANDARD 23 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    # Fused multiply-add would round glyph positions differently from one processor to the next.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -ffp-contract=off
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>)
endfunction()

# A program that users run. It is built into bin/ of the build directory.
function(quadproof_add_program target name)
    add_executable(${target} ${ARGN})
    quadproof_target_defaults(${target})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
