pkg_check_modules(QP_BENCH_DEPS REQUIRED IMPORTED_TARGET icu-uc)

# The directories are listed in dependency order: each includes only from those before it.
add_library(quadproof_bench STATIC
    src/corpus/buffer.c
    src/corpus/code.c
    src/corpus/corpus.c
    src/corpus/face.c
    src/corpus/ideographs.c
    src/corpus/line_generator.c
    src/corpus/prose.c
    src/workload/cells.c
    src/workload/chat.c
    src/workload/frame.c
    src/workload/hud.c
    src/workload/items.c
    src/workload/labels.c
    src/workload/map.c
    src/workload/page.c
    src/workload/reduction.c
    src/workload/registry.c
    src/workload/spiral.c
    src/workload/workload_data.c
    src/workload/zoom.c
    src/worker/belady.c
    src/worker/net_clock.c
    src/worker/process.c
    src/worker/protocol.c
    src/verify/expected_image.c
    src/verify/fitted_text.c
    src/verify/glyph_fit.c
    src/verify/ink.c
    src/verify/verifier.c
    src/measure/environment.c
    src/measure/interleaved_run.c
    src/measure/label_collision.c
    src/measure/measurements.c
    src/measure/paired_run.c
    src/measure/paired_statistics.c
    src/measure/renderers.c
    src/measure/results.c
    src/measure/sdf_generation.c
    src/measure/session.c
    src/measure/statistics.c
    src/report/baseline.c
    src/report/baseline_timing.c
    src/report/comparison.c
    src/report/csv.c
    src/report/history.c
    src/report/html.c
    src/report/json.c
    src/report/json_values.c
    src/report/markdown.c
    src/report/metrics.c
    src/report/summary.c
    src/report/table.c)
quadproof_target_defaults(quadproof_bench)
target_include_directories(quadproof_bench PUBLIC src)
target_link_libraries(quadproof_bench PUBLIC quadproof_harness PRIVATE PkgConfig::QP_BENCH_DEPS)

quadproof_add_program(quadproof_bench_cli quadproof-bench
    src/cli/main.c src/cli/options.c src/cli/schedule.c)
target_link_libraries(quadproof_bench_cli PRIVATE quadproof_bench)

add_executable(bench-worker
    src/worker/adapter_runner.c
    src/worker/box_painter.c
    src/worker/frame_converter.c
    src/worker/frame_setup.c
    src/worker/instrumentation.c
    src/worker/main.c
    src/worker/scene_runner.c)
quadproof_target_defaults(bench-worker)
set_target_properties(bench-worker PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/quadproof)
target_link_libraries(bench-worker PRIVATE quadproof_bench quadproof_tracer)
get_target_property(adapters quadproof_cli QUADPROOF_SHIPPED_ADAPTERS)
add_dependencies(quadproof_bench_cli bench-worker ${adapters})

if(QUADPROOF_TESTS)
    add_subdirectory(tests)
endif()
