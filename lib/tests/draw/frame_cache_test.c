// Tests frames that repeat all or some of the labels of the previous frame.
#include "base/table.h"
#include "spy.h"

static constexpr int LABEL_COUNT = 4;
static constexpr int FRAME_COUNT = 1500;

static void unchanged_labels_are_resubmitted_and_still_counted(void **state)
{
    for (qp_strategy strategy = 0; strategy < QP_STRATEGY_COUNT; strategy++) {
        canvas_fixture f = create_canvas_fixture(state, strategy, "Stand still");
        const qp_label *label = create_label(&f, (qp_placement){.y = 30}, BLACK);
        assert_ok(f.base, qp_canvas_preload(f.canvas, &f.text));
        qp_stats deltas[5];
        for (size_t frame = 0; frame < 5; frame++) {
            const qp_stats before = qp_canvas_stats(f.canvas);
            spy_begin_frame(f.base, f.spy, f.canvas);
            assert_ok(f.base, qp_draw_label(f.canvas, label));
            assert_ok(f.base, qp_frame_end(f.canvas));
            assert_int_equal(f.spy->repeated_list_count, frame >= 2);
            deltas[frame] = qp_canvas_stats(f.canvas);
            assert_int_equal(deltas[frame].glyphs - before.glyphs, 10);
            deltas[frame].hits -= before.hits;
            deltas[frame].draws -= before.draws;
        }
        assert_true(deltas[4].hits == deltas[1].hits && deltas[4].draws == deltas[1].draws);
    }
}

static void repeated_frame_still_uploads_preloaded_glyphs(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "abc");
    const qp_label *label = create_label(&f, (qp_placement){.y = 30}, BLACK);
    f.text.utf8 = "x";
    for (int frame = 0; frame < 5; frame++) {
        if (frame == 4)
            assert_ok(f.base, qp_canvas_preload(f.canvas, &f.text));
        spy_begin_frame(f.base, f.spy, f.canvas);
        assert_ok(f.base, qp_draw_label(f.canvas, label));
        assert_ok(f.base, qp_frame_end(f.canvas));
    }
    assert_true(f.spy->upload_count >= 4);
    assert_int_equal(f.spy->quad_count, 3);
}

/// A seeded sequence of frames, which is the same whether it uses labels or immediate text.
typedef struct simulation {
    canvas_fixture fixture;
    bool use_labels;
    uint64_t seed;
    qp_canvas *other_canvas;
    qp_view view;
    qp_label *labels[LABEL_COUNT];
    qp_text texts[LABEL_COUNT];
    qp_placement placements[LABEL_COUNT];
    uint32_t first_label, label_count; ///< The cyclic range of `labels` that each frame draws.
} simulation;

static void change_label(simulation *sim, uint32_t index)
{
    static const char *const words[] = {"one", "two lines\nof text", "", "three"};
    sim->texts[index] = sim->fixture.text;
    sim->texts[index].utf8 = words[generate_random_below(&sim->seed, 4)];
    sim->placements[index] =
        (qp_placement){.x = (float)generate_random_below(&sim->seed, 600), .y = 40};
    if (generate_random_below(&sim->seed, 2) || !sim->labels[index]) {
        qp_label_destroy(sim->labels[index]);
        assert_ok(sim->fixture.base,
                  qp_label_create(sim->fixture.base->ctx, &sim->texts[index],
                                  &sim->placements[index], &BLACK, &sim->labels[index]));
    } else {
        assert_ok(sim->fixture.base, qp_label_set(sim->labels[index], &sim->texts[index],
                                                  &sim->placements[index], nullptr));
    }
}

/// Records `label_count` labels. A rectangle precedes the label at `rect_index`, unless that index
/// exceeds `label_count`.
static void record_frame(simulation *sim, uint32_t label_count, uint32_t rect_index)
{
    qp_canvas *canvas = sim->fixture.canvas;
    assert_ok(sim->fixture.base, qp_frame_begin(canvas, &sim->view));
    for (uint32_t i = 0; i <= label_count; i++) {
        const uint32_t index = (sim->first_label + i) % LABEL_COUNT;
        if (i == rect_index)
            assert_ok(sim->fixture.base, qp_draw_rect(canvas, (qp_rect){1, 2, 3, 4}, BLACK.color));
        if (i < label_count)
            assert_ok(sim->fixture.base, sim->use_labels
                                             ? qp_draw_label(canvas, sim->labels[index])
                                             : qp_draw_text(canvas, &sim->texts[index],
                                                            &sim->placements[index], &BLACK));
    }
}

static void apply_random_change(simulation *sim)
{
    const uint32_t choice = generate_random_below(&sim->seed, 30),
                   random_index = generate_random_below(&sim->seed, LABEL_COUNT);
    if (choice < 2)
        change_label(sim, random_index);
    sim->first_label = choice == 2 ? random_index : sim->first_label;
    sim->label_count =
        choice == 3 ? random_index + generate_random_below(&sim->seed, 2) : sim->label_count;
    sim->view.width_px = choice == 4 ? 100 + 150 * (int)random_index : sim->view.width_px;
    if (choice == 5 || choice == 6) // This frame is discarded or preloaded.
        record_frame(sim, random_index, generate_random_below(&sim->seed, 2 * LABEL_COUNT));
    if (choice == 6)
        assert_ok(sim->fixture.base, qp_frame_preload(sim->fixture.canvas));
    if (choice == 7) {
        spy_begin_frame(sim->fixture.base, sim->fixture.spy, sim->other_canvas);
        draw_black_text(sim->fixture.base, sim->other_canvas, sim->fixture.text, 0, 20);
        assert_ok(sim->fixture.base, qp_frame_end(sim->other_canvas));
    }
}

/// Writes a digest of each frame, and returns the number of resubmitted lists.
static size_t run_simulation(void **state, bool use_labels, qp_key digests[FRAME_COUNT])
{
    simulation sim = {create_canvas_fixture(state, QP_STRATEGY_SHELF, "other"), use_labels,
                      .seed = 7, .view = {.width_px = 640, .height_px = 480},
                      .label_count = LABEL_COUNT};
    spy *renderer = sim.fixture.spy;
    assert_ok(sim.fixture.base, qp_canvas_create(sim.fixture.base->ctx, &renderer->renderer,
                                                 nullptr, &sim.other_canvas));
    for (uint32_t i = 0; i < LABEL_COUNT; i++)
        change_label(&sim, i);
    size_t repeat_count = 0;
    for (size_t frame = 0; frame < FRAME_COUNT; frame++) {
        apply_random_change(&sim);
        renderer->quad_count = renderer->repeated_list_count = 0;
        record_frame(&sim, sim.label_count, generate_random_below(&sim.seed, 20 * LABEL_COUNT));
        assert_ok(sim.fixture.base, qp_frame_end(sim.fixture.canvas));
        digests[frame] =
            qp_hash_bytes(renderer->quads, renderer->quad_count * sizeof *renderer->quads);
        digests[frame].low += qp_canvas_stats(sim.fixture.canvas).glyphs;
        digests[frame].high += qp_canvas_stats(sim.fixture.canvas).misses;
        repeat_count += renderer->repeated_list_count;
    }
    return repeat_count;
}

static void labels_match_immediate_text_after_random_changes(void **state)
{
    static qp_key immediate[FRAME_COUNT], retained[FRAME_COUNT];
    assert_int_equal(run_simulation(state, false, immediate), 0);
    assert_true(run_simulation(state, true, retained) > FRAME_COUNT / 4);
    for (size_t frame = 0; frame < FRAME_COUNT; frame++)
        if (!qp_key_equals(immediate[frame], retained[frame]))
            fail_msg("frame %zu differs", frame);
}

static void scrolled_label_records_only_its_visible_lines(void **state)
{
    constexpr size_t LINE_COUNT = 20000;
    static char utf8[8 * LINE_COUNT + 1];
    for (size_t i = 0; i < 8 * LINE_COUNT; i++)
        utf8[i] = "abcdefg\n"[i % 8];
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, utf8);
    const qp_placement placement = {.y = -9000, .clipped = true, .clip = {0, 9000, 100, 100}};
    const qp_label *label = create_label(&f, placement, BLACK);
    const size_t initial_bytes = f.base->heap.live_bytes;
    assert_ok(f.base, qp_draw_label(f.canvas, label));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_in_range(f.spy->quad_count, 5 * 7, 7 * 7);
    // Recording reserves 16 bytes for each glyph that it visits.
    assert_true(f.base->heap.live_bytes - initial_bytes < 7 * LINE_COUNT * 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(scrolled_label_records_only_its_visible_lines),
        fixture_test(unchanged_labels_are_resubmitted_and_still_counted),
        fixture_test(repeated_frame_still_uploads_preloaded_glyphs),
        fixture_test(labels_match_immediate_text_after_random_changes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
