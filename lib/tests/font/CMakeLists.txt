quadproof_add_unit_tests(font LIBRARIES quadproof_objects quadproof_fixture
    NAMES baked color font formats glyph_cache queries raster)
target_compile_definitions(font_baked_test
    PRIVATE BAKED_FONTS="${PROJECT_SOURCE_DIR}/golden/baked/fonts")
foreach(test font_color_test font_formats_test)
    target_compile_definitions(${test} PRIVATE GOLDEN_FONTS="${PROJECT_SOURCE_DIR}/golden/fonts")
endforeach()
