# Adds each given function of SCRIPT_test.sh as the test cli.SCRIPT.FUNCTION.
function(quadproof_add_script_tests script)
    foreach(case IN LISTS ARGN)
        add_test(NAME cli.${script}.${case} COMMAND
            ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.sh $<TARGET_FILE:quadproof_cli> ${case})
        set_tests_properties(cli.${script}.${case} PROPERTIES LABELS cli)
    endforeach()
endfunction()

quadproof_add_script_tests(commands accepts_new_and_changed_images accepts_only_inside_suite
    checks_counters prints_help_and_info prints_layout rejects_bad_input renders_and_compares
    reports_surviving_faults suggests_only_near_names)
quadproof_add_script_tests(diff accepts_compared_files compares_directories compares_files names_causes
    applies_comparison_options checks_identical_files loads_no_font_libraries runs_from_any_prefix
    rejects_bad_directories)
quadproof_add_script_tests(suite prunes_orphans accepts_into_right_directory accepts_only_failed_tests
    applies_tolerances compares_with_other_scene handles_expected_failures reports_both_sizes
    reports_changed_characters reports_changed_font reports_orphans survives_full_disk
    survives_kill_during_accept survives_read_only_directories uses_renderer_specific_golden)
quadproof_add_script_tests(ci allows_empty_shard checks_dense_text_with_any_job_count
    isolates_crash merges_shards reports_timeouts
    runs_under_ctest serializes_concurrent_runs uses_golden_of_variant)
quadproof_add_script_tests(false_pass accepts_names_that_are_not_utf8 attaches_images_in_multi_config_ctest
    counts_skipped_checks expects_failure_of_named_check reads_output_of_release_0_1
    records_killed_ctest_part records_killed_run rejects_incomplete_shards rejects_stale_images
    detects_changed_inputs rejects_tests_that_cannot_fail replaces_stale_output reports_output_errors writes_bounded_summary)
quadproof_add_script_tests(input ignores_encoding_and_line_ends ignores_working_directory)
