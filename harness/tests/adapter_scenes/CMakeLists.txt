quadproof_add_adapter(scripted_adapter scripted_adapter.c)
foreach(case checks_counters creates_renderer_for_each_font detects_renderer_bugs
        finds_flaky_scenes handles_color_above_alpha injects_faults isolates_faulty_renderer keeps_separate_goldens
        matches_library_goldens occludes_without_depth_test passes_lines_unchanged
        places_clusters_on_path projects_and_sorts_labels runs_under_ctest skips_unsupported_scenes
        splits_text tolerates_changed_state)
    add_test(NAME cli.adapter_scenes.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenes_test.sh
        $<TARGET_FILE:quadproof_cli> ${case} $<TARGET_FILE:scripted_adapter> $<TARGET_FILE:test_renderer>)
    set_tests_properties(cli.adapter_scenes.${case} PROPERTIES LABELS cli)
endforeach()
