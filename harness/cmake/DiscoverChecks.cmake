# Run by CTest, with the variables that quadproof_add_conformance_tests() sets.

# If the checks cannot be listed, as before the program is built, one test fails and says why.
execute_process(COMMAND "${program}" conform --list
    OUTPUT_VARIABLE checks OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status ERROR_QUIET)
if(NOT status EQUAL 0)
    add_test("${suite}" "${program}" conform --out "${out}" ${options})
    set_tests_properties("${suite}" PROPERTIES LABELS "conformance;${labels}")
    return()
endif()

quadproof_add_merge_fixture()
string(REPLACE "\n" ";" checks "${checks}")
foreach(check IN LISTS checks)
    get_filename_component(family "${check}" DIRECTORY)
    set(test_labels conformance ${labels} ${family})
    add_test("${suite}.${check}" "${program}" conform "${check}" --out "${out}" --ctest ${options})
    set_tests_properties("${suite}.${check}" PROPERTIES
        LABELS "${test_labels}" FIXTURES_REQUIRED "quadproof ${suite}"
        SKIP_REGULAR_EXPRESSION "(^|\n)quadproof: every selected check was skipped\n")
endforeach()
