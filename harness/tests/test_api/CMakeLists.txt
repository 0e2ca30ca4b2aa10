quadproof_add_unit_tests(harness LIBRARIES quadproof::test harness_fixture NAMES test_api)
add_test(NAME harness.exports
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.sh $<TARGET_FILE:quadproof_test>)
set_tests_properties(harness.exports PROPERTIES LABELS unit)

add_executable(harness_check_program check_program.c)
quadproof_target_defaults(harness_check_program)
target_link_libraries(harness_check_program PRIVATE quadproof::test)
foreach(case records_api_errors records_crash rejects_removed_checks)
    add_test(NAME harness.test_api.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shared_output_test.sh
        $<TARGET_FILE:quadproof_cli> ${case} $<TARGET_FILE:harness_check_program>)
    set_tests_properties(harness.test_api.${case} PROPERTIES LABELS cli)
endforeach()

add_executable(harness_case_program case_program.c)
quadproof_target_defaults(harness_case_program)
target_link_libraries(harness_case_program PRIVATE quadproof::test)
foreach(case filters_cases merges_shards runs_under_ctest)
    add_test(NAME harness.test_main.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/main_test.sh
        $<TARGET_FILE:quadproof_cli> ${case} $<TARGET_FILE:harness_case_program>)
    set_tests_properties(harness.test_main.${case} PROPERTIES LABELS cli)
endforeach()
