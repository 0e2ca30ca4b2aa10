# Tests of drawing baked fonts with GL, and of `quadproof bake`.
quadproof_add_unit_tests(baked LIBRARIES renderer_gl_fixture NAMES drawing)
target_include_directories(baked_drawing_test PRIVATE ../renderer)

foreach(case output_matches_source options_take_effect large_font_keeps_kerning
        failure_preserves_files)
    add_test(NAME cli.bake.${case}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bake_test.sh $<TARGET_FILE:quadproof_cli> ${case})
    set_tests_properties(cli.bake.${case} PROPERTIES LABELS cli)
endforeach()
