quadproof_add_unit_tests(harness LIBRARIES harness_fixture
    NAMES font_finder offscreen options png subprocess)

if(egl IN_LIST QUADPROOF_BACKENDS)
    add_test(NAME harness.offscreen.egl COMMAND harness_offscreen_test egl)
    set_tests_properties(harness.offscreen.egl PROPERTIES LABELS unit)
endif()
