# Run by CTest, with the variables that quadproof_add_program_tests() sets.

# If the cases cannot be listed, as before the program is built, one test fails and says why.
execute_process(COMMAND "${subject}" --list ${options} WORKING_DIRECTORY "${working_directory}"
    OUTPUT_VARIABLE cases RESULT_VARIABLE status ERROR_QUIET)
if(NOT status EQUAL 0)
    add_test("${suite}" "${subject}" --out "${out}" ${options})
    set_tests_properties("${suite}" PROPERTIES
        LABELS "program;${labels}" WORKING_DIRECTORY "${working_directory}")
    return()
endif()

quadproof_add_merge_fixture()
string(REPLACE "\n" ";" cases "${cases}")
list(REMOVE_ITEM cases "")
foreach(case IN LISTS cases)
    get_filename_component(topic "${case}" DIRECTORY)
    set(test_labels program ${labels} ${topic})
    add_test("${suite}.${case}" "${subject}" "--ctest=${case}" --out "${out}" ${options})
    set_tests_properties("${suite}.${case}" PROPERTIES LABELS "${test_labels}"
        FIXTURES_REQUIRED "quadproof ${suite}" WORKING_DIRECTORY "${working_directory}")
endforeach()
