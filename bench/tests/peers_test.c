// Tests that each peer that was built draws the expected pixels with each of its methods.
#include "row_fixture.h"

static bool is_peer_built(const char *name)
{
    return (BENCH_HAS_FTGL && strcmp(name, "ftgl") == 0) ||
           (BENCH_HAS_IMGUI && strcmp(name, "imgui") == 0) ||
           (BENCH_HAS_PANGO && strcmp(name, "pango") == 0);
}

static void check_peer(row_fixture *fixture, const bench_renderer_info *peer)
{
    const bench_row row = run_row(fixture, peer);
    if (!is_peer_built(peer->name)) {
        assert_row_status(row, BENCH_ROW_SKIPPED, "install lib");
    } else if (peer->no_gl && fixture->session.workload->traits.item_kind == BENCH_ITEM_LABEL) {
        assert_row_status(row, BENCH_ROW_SKIPPED, "needs QP_ADAPTER_DEPTH");
    } else {
        assert_row_status(row, BENCH_ROW_VERIFIED, "");
        assert_in_range(row.version[0], '1', '9');
        assert_int_equal(row.stats.counters.draws > 0, !peer->no_gl);
        assert_int_equal(row.stats.texture_bytes > 0, !peer->no_gl);
    }
}

// The other workloads use no further feature of an adapter.
static void every_peer_is_verified(void **)
{
    const bench_workload *const workloads[] = {&bench_labels_workload, &bench_spiral_workload,
                                               &bench_zoom_workload,   &bench_cold_workload,
                                               &bench_map_workload,    &bench_chat_workload};
    for (size_t i = 0; i < QH_COUNT(workloads); i++) {
        row_fixture fixture;
        open_workload(&fixture, workloads[i], nullptr);
        for (const bench_renderer_info *peer = bench_peer_renderers; peer->name; peer++)
            if (!peer->retained_only || workloads[i]->traits.retained)
                check_peer(&fixture, peer);
        close_workload(&fixture);
    }
}

// The template leaves its program current, and the benchmark draws its boxes.
static void the_adapter_template_is_verified(void **)
{
    if (!BENCH_HAS_STB)
        skip();
    row_fixture fixture;
    open_workload(&fixture, &bench_terminal_workload, nullptr);
    assert_row_status(
        run_row(&fixture, &(bench_renderer_info){.specifier = "stb", .is_user = true}),
        BENCH_ROW_VERIFIED, "");
    close_workload(&fixture);
}

int main(void)
{
    // CTest reports this status as a skip. Peers draw only through EGL.
    if (!BENCH_HAS_EGL || BENCH_HAS_FTGL + BENCH_HAS_IMGUI + BENCH_HAS_PANGO == 0)
        return BENCH_SKIP_STATUS;
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_peer_is_verified),
                                       cmocka_unit_test(the_adapter_template_is_verified)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
