add_library(scene_generator STATIC grammar.c scene_generator.c)
quadproof_target_defaults(scene_generator)
target_include_directories(scene_generator PUBLIC .)
target_compile_definitions(scene_generator PRIVATE GOLDEN_DIRECTORY="${PROJECT_SOURCE_DIR}/golden")
target_link_libraries(scene_generator PUBLIC quadproof_support)

add_executable(generate-scenes main.c)
quadproof_target_defaults(generate-scenes)
target_link_libraries(generate-scenes PRIVATE scene_generator)

quadproof_add_unit_tests(harness LIBRARIES harness_fixture scene_generator NAMES scene_generator)
target_compile_definitions(harness_scene_generator_test
    PRIVATE SCENE_MANUAL="${PROJECT_SOURCE_DIR}/docs/scenes.md")
