quadproof_add_unit_tests(harness LIBRARIES harness_fixture NAMES driver_variance invariance_process
    sampled_drawing scene_checker)

foreach(case accepts_accumulated_rounding accepts_flipped_hard_edges accepts_random_scenes
        isolates_consecutive_scenes rejects_small_changes_on_another_driver)
    add_test(NAME cli.portability.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/portability_test.sh
        $<TARGET_FILE:quadproof_cli> ${case} $<TARGET_FILE:generate-scenes>)
    set_tests_properties(cli.portability.${case} PROPERTIES LABELS cli)
endforeach()
