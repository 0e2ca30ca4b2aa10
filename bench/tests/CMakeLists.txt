set(skip_status 77)

add_library(bench_fixture STATIC program.c row_fixture.c)
quadproof_target_defaults(bench_fixture)
target_link_libraries(bench_fixture PUBLIC quadproof_bench harness_fixture)
add_dependencies(bench_fixture quadproof_bench_cli)
target_compile_definitions(bench_fixture PUBLIC
    BENCH_PROGRAM="$<TARGET_FILE:quadproof_bench_cli>"
    BENCH_WORKER="$<TARGET_FILE:bench-worker>"
    BENCH_ADAPTER="$<TARGET_FILE:quadproof_adapter_module>"
    BENCH_SKIP_STATUS=${skip_status}
    BENCH_HAS_EGL=$<BOOL:${QUADPROOF_HAS_EGL}>
    BENCH_HAS_FTGL=$<TARGET_EXISTS:ftgl_adapter_module>
    BENCH_HAS_IMGUI=$<TARGET_EXISTS:imgui_adapter_module>
    BENCH_HAS_STB=$<TARGET_EXISTS:stb_adapter_module>
    BENCH_HAS_PANGO=$<TARGET_EXISTS:pango_adapter_module>)

quadproof_add_unit_tests(bench LIBRARIES bench_fixture NAMES cli peers reports workloads)
quadproof_add_unit_tests(bench LIBRARIES bench_fixture NAMES renderers)
quadproof_add_adapter(minimal_adapter minimal_adapter.c)
target_compile_definitions(minimal_adapter PRIVATE _GNU_SOURCE)
add_dependencies(bench_renderers_test minimal_adapter test_renderer)
target_compile_definitions(bench_renderers_test PRIVATE
    MINIMAL_ADAPTER="$<TARGET_FILE:minimal_adapter>" TEST_RENDERER="$<TARGET_FILE:test_renderer>")
# These tests start workers themselves, so libexec must be beside their directory.
set_target_properties(bench_peers_test bench_renderers_test bench_workloads_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
set_tests_properties(bench.peers bench.renderers PROPERTIES SKIP_RETURN_CODE ${skip_status})
quadproof_add_unit_tests(bench LIBRARIES quadproof_bench harness_fixture
    NAMES baseline belady corpus paired_statistics statistics verify)

quadproof_add_adapter(regressed_adapter regressed_adapter.c)
target_compile_definitions(regressed_adapter PRIVATE
    _GNU_SOURCE INNER_ADAPTER_PATH="$<TARGET_FILE:test_renderer>")
target_link_libraries(regressed_adapter PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(regressed_adapter test_renderer)

quadproof_add_unit_tests(bench LIBRARIES bench_fixture NAMES compare)
target_compile_definitions(bench_compare_test PRIVATE
    BENCH_REGRESSED_ADAPTER="$<TARGET_FILE:regressed_adapter>")
add_dependencies(bench_compare_test regressed_adapter)
target_compile_definitions(bench_reports_test PRIVATE
    BENCH_RELEASE_RESULTS="${CMAKE_CURRENT_SOURCE_DIR}/release-0.1.json")
