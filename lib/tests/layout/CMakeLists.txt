quadproof_add_unit_tests(layout LIBRARIES quadproof_objects quadproof_fixture
    NAMES caret cells conformance cost cull font_provider layout line_metrics truncation)
set(QUADPROOF_UNICODE_DATA /usr/share/unicode CACHE PATH "The Unicode Character Database")
target_compile_definitions(layout_conformance_test PRIVATE UNICODE_DATA="${QUADPROOF_UNICODE_DATA}")
