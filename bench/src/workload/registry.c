#include "workload/registry.h"

const bench_workload *const bench_workloads[] = {
    &bench_page_workload,
    &bench_retained_page_workload,
    &bench_hud_workload,
    &bench_labels_workload,
    &bench_spiral_workload,
    &bench_cjk_workload,
    &bench_zoom_workload,
    &bench_cold_workload,
    &bench_editor_workload,
    &bench_terminal_workload,
    &bench_map_workload,
    &bench_chat_workload,
    nullptr,
};
