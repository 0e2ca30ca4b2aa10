quadproof_add_unit_tests(harness LIBRARIES harness_fixture NAMES compare diagnose)

add_test(NAME cli.diff.names_layout_on_panel COMMAND
    ${CMAKE_CURRENT_SOURCE_DIR}/panel_test.sh $<TARGET_FILE:quadproof_cli> names_layout_on_panel)
set_tests_properties(cli.diff.names_layout_on_panel PROPERTIES LABELS cli)
