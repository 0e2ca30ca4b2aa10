// Tests that verification rejects a blank, partial or displaced frame, for every kind of item.
#include "test_fixture.h"
#include "verify/verifier.h"

typedef struct fixture {
    bench_workload_data data;
    bench_verifier verifier;
    bench_frame frame; ///< The frame that each test corrupts.
} fixture;

// A tenth of the nominal load keeps the test fast.
static fixture *create_fixture(const bench_workload *workload)
{
    fixture *f = qh_alloc(1, sizeof *f);
    assert_succeeds(bench_workload_data_load(workload, nullptr, nullptr, &f->data, &error));
    f->data.workload.unit_count = workload->unit_count / 10 + 2;
    assert_succeeds(bench_verifier_init(&f->verifier, &f->data, &error));
    return f;
}

static void destroy_fixture(fixture *f)
{
    bench_verifier_release(&f->verifier);
    bench_workload_data_release(&f->data);
    bench_frame_release(&f->frame);
    free(f);
}

static bench_frame *rebuild_frame(fixture *f)
{
    bench_build_frame(&f->data, f->verifier.frame.params.spec, &f->frame);
    return &f->frame;
}

static void assert_verification(fixture *f, bool matches_approximately, bool matches_exactly)
{
    qh_surface drawn;
    qh_error reason;
    assert_succeeds(bench_render_expected_frame(&f->data, &f->frame, nullptr, &drawn, &error));
    assert_int_equal(bench_verify_ink_match(&f->verifier, &drawn.image, &reason),
                     matches_approximately);
    assert_int_equal(bench_verify_exact_match(&f->verifier, &drawn.image, &reason),
                     matches_exactly);
    qh_surface_free(&drawn);
}

static void translate_items(bench_frame *frame, float dx, float dy)
{
    for (size_t i = 0; i < frame->count; i++) {
        frame->items[i].x += dx;
        frame->items[i].y += dy;
    }
}

static void blank_partial_and_displaced_frames_fail(void **)
{
    const bench_workload *const workloads[] = {&bench_page_workload, &bench_hud_workload,
                                               &bench_labels_workload, &bench_spiral_workload,
                                               &bench_zoom_workload};
    for (size_t i = 0; i < QH_COUNT(workloads); i++) {
        fixture *f = create_fixture(workloads[i]);
        rebuild_frame(f);
        assert_verification(f, true, true);
        rebuild_frame(f)->count = 0;
        assert_verification(f, false, false);
        rebuild_frame(f)->count -= workloads[i] == &bench_spiral_workload ? 4 : 1;
        assert_verification(f, false, false);
        translate_items(rebuild_frame(f), workloads[i] == &bench_labels_workload ? 0.25F : 10, 0);
        assert_verification(f, false, false);
        destroy_fixture(f);
    }
}

static void approximate_match_tolerates_only_a_small_horizontal_shift(void **)
{
    fixture *f = create_fixture(&bench_page_workload);
    translate_items(rebuild_frame(f), -1.5F, 0);
    assert_verification(f, true, false);
    translate_items(rebuild_frame(f), 0, -1);
    assert_verification(f, false, false);
    rebuild_frame(f)->params.size_px = 13.5F;
    assert_verification(f, false, false);
    rebuild_frame(f)->items[2].color =
        (qp_color){BENCH_TEXT_COLOR.b, BENCH_TEXT_COLOR.g, BENCH_TEXT_COLOR.r, 255};
    assert_verification(f, false, false);
    rebuild_frame(f)->items[2].offset = f->frame.items[1].offset;
    f->frame.items[2].length = f->frame.items[1].length;
    assert_verification(f, false, false);
    destroy_fixture(f);
}

static void labels_need_their_boxes_and_the_depth_test(void **)
{
    fixture *f = create_fixture(&bench_labels_workload);
    rebuild_frame(f)->params.occluder.width = 0;
    assert_verification(f, false, false);
    rebuild_frame(f);
    for (size_t i = 0; i < f->frame.count; i++)
        f->frame.items[i].box_color.a = 0;
    assert_verification(f, false, false);
    destroy_fixture(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blank_partial_and_displaced_frames_fail),
        cmocka_unit_test(approximate_match_tolerates_only_a_small_horizontal_shift),
        cmocka_unit_test(labels_need_their_boxes_and_the_depth_test),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
