quadproof_add_unit_tests(harness LIBRARIES harness_fixture NAMES reference)
target_compile_definitions(harness_reference_test PRIVATE
    GOLDEN_DIRECTORY="${PROJECT_SOURCE_DIR}/golden")
