quadproof_add_unit_tests(shape LIBRARIES quadproof_objects quadproof_fixture
    NAMES admission shaping)
target_link_options(shape_admission_test PRIVATE LINKER:--wrap=hb_shape)

add_library(shape_cache_fixture STATIC cache_fixture.c)
quadproof_target_defaults(shape_cache_fixture)
target_include_directories(shape_cache_fixture PUBLIC .)
target_link_libraries(shape_cache_fixture PUBLIC quadproof_objects quadproof_fixture)

quadproof_add_unit_tests(shape LIBRARIES quadproof_objects shape_cache_fixture
    NAMES cache_equivalence)
target_link_options(shape_cache_equivalence_test PRIVATE LINKER:--wrap=hb_buffer_set_message_func)
