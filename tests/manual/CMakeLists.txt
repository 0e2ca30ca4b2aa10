# The manual's examples, taken from its pages as they stand.
set(walkthrough ${CMAKE_CURRENT_SOURCE_DIR}/walkthrough_test.sh)

add_test(NAME docs.your-renderer COMMAND ${walkthrough} ${PROJECT_SOURCE_DIR}/docs/your-renderer.md)
set_tests_properties(docs.your-renderer PROPERTIES LABELS docs)

if(QUADPROOF_INSTALL AND TARGET stb_adapter_module)
    add_test(NAME docs.adapters COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh
        ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${walkthrough} ${PROJECT_SOURCE_DIR}/docs/adapters.md)
    add_test(NAME docs.readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh
        ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/readme_test.sh
        ${walkthrough} ${PROJECT_SOURCE_DIR}/README.md)
    set_tests_properties(docs.adapters docs.readme PROPERTIES LABELS docs)
endif()

if(QUADPROOF_INSTALL AND TARGET capture_glfw_program)
    add_test(NAME docs.capture COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh
        ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${walkthrough} ${PROJECT_SOURCE_DIR}/docs/capture.md)
    set_tests_properties(docs.capture PROPERTIES LABELS docs)
endif()

if(NOT TARGET example_window)
    return()
endif()

foreach(name library baked-fonts)
    set(page ${PROJECT_SOURCE_DIR}/docs/${name}.md)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    file(READ ${page} text)
    string(REGEX MATCH "```c\n([^`]*)```" block "${text}")
    file(GENERATE OUTPUT ${name}.inc CONTENT "${CMAKE_MATCH_1}")
endforeach()

add_executable(manual_snippets snippets.c)
quadproof_target_defaults(manual_snippets)
target_include_directories(manual_snippets PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/lib/examples)
target_link_libraries(manual_snippets PRIVATE example_window example_screenshot)
add_test(NAME docs.snippets COMMAND ${PROJECT_SOURCE_DIR}/tests/examples/example_test.sh
    $<TARGET_FILE:quadproof_cli> $<TARGET_FILE:manual_snippets> ${golden}/examples/snippets.png
    ${QUADPROOF_EXAMPLE_FONT} -- snippets.png)
set_tests_properties(docs.snippets PROPERTIES LABELS docs)
