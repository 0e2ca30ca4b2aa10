add_library(adapter_fixture STATIC adapter_fixture.c)
quadproof_target_defaults(adapter_fixture)
target_link_libraries(adapter_fixture PUBLIC harness_fixture)
target_compile_definitions(adapter_fixture PUBLIC
    ADAPTER_FONT="${QUADPROOF_EXAMPLE_FONT}"
    TEST_ADAPTER_DIRECTORY="${CMAKE_CURRENT_BINARY_DIR}"
    SHIPPED_ADAPTER_DIRECTORY="${PROJECT_BINARY_DIR}/libexec/quadproof/adapters")
add_dependencies(adapter_fixture quadproof_cli)

quadproof_add_unit_tests(adapter LIBRARIES adapter_fixture NAMES loader shipped)

add_executable(adapter_gl_trace_test gl_trace_test.c)
quadproof_target_defaults(adapter_gl_trace_test)
target_link_libraries(adapter_gl_trace_test PRIVATE harness_fixture ${CMAKE_DL_LIBS})
foreach(backend IN LISTS QUADPROOF_BACKENDS)
    add_test(NAME adapter.gl_trace.${backend} COMMAND adapter_gl_trace_test ${backend})
    set_tests_properties(adapter.gl_trace.${backend} PROPERTIES LABELS unit)
endforeach()

quadproof_add_adapter(invalid_adapter invalid_adapter.c)
add_dependencies(adapter_loader_test invalid_adapter)
add_library(not_an_adapter MODULE invalid_adapter.c)
set_target_properties(not_an_adapter PROPERTIES PREFIX "")
quadproof_target_defaults(not_an_adapter)
target_compile_definitions(not_an_adapter PRIVATE qp_get_adapter=get_another_adapter)
target_link_libraries(not_an_adapter PRIVATE quadproof::adapter)
add_dependencies(adapter_loader_test not_an_adapter)

quadproof_add_adapter(test_renderer
    test_renderer/adapter.c
    test_renderer/atlas.c
    test_renderer/batch.c
    test_renderer/gl.c
    test_renderer/glyph_cache.c
    test_renderer/layout.c)
target_compile_definitions(test_renderer PRIVATE _GNU_SOURCE)
target_link_libraries(test_renderer PRIVATE PkgConfig::QP_HARNESS_DEPS m)
add_dependencies(adapter_shipped_test test_renderer)

# "NAME CHECK..." for each of the test renderer's variants, for the tests of later directories.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS test_renderer/variants.def)
file(STRINGS test_renderer/variants.def variants REGEX "^VARIANT")
list(TRANSFORM variants REPLACE "^VARIANT\\(\"([^\"]+)\", \"([^\"]+)\".*" "\\1 \\2")
set(QUADPROOF_TEST_RENDERER_VARIANTS ${variants} PARENT_SCOPE)

# The results that docs/adapters.md gives for the optional adapters.
foreach(name stb ftgl imgui)
    if(NOT TARGET ${name}_adapter_module)
        continue()
    endif()
    set(known_failures ${PROJECT_SOURCE_DIR}/harness/adapters/${name}/known-failures.yaml)
    set(options --renderer ${name} --out ${name}-out)
    if(EXISTS ${known_failures})
        list(APPEND options --known-failures ${known_failures})
    endif()
    add_test(NAME adapter.conform.${name} COMMAND quadproof_cli conform ${options} --timeout 120)
    set_tests_properties(adapter.conform.${name} PROPERTIES LABELS conformance)
endforeach()
