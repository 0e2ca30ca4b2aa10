# Run by CTest, before the script that discovers the tests of a suite.

# Adds the two tests that clear and merge the output directory. CTest adds them to any selection
# that needs the fixture. The arguments are options for the merge.
function(quadproof_add_merge_fixture)
    add_test("${suite}..start" "${program}" report --out "${out}" --ctest)
    add_test("${suite}..report" "${program}" report "${out}/.parts" --out "${out}" --ctest ${ARGN})
    set_tests_properties("${suite}..start" PROPERTIES FIXTURES_SETUP "quadproof ${suite}")
    set_tests_properties("${suite}..report" PROPERTIES FIXTURES_CLEANUP "quadproof ${suite}")
endfunction()
