// Compares the overlap graph of a translucent pass with a test of all pairs, and tests its cache.
#include "draw/overlap_cache.h"
#include "draw/record.h"
#include "fixture.h"

#include <stdio.h>

static constexpr size_t MAX_ELEMENTS = 600;
static const qp_paint TRANSLUCENT = {.color = {0, 0, 0, 128}};
static const char PARAGRAPH[] =
    "fj__ord Typography, quickly jumping waffles: a\u0301\u0323\u0308 W\u0337 \u05E9\u05B8\u05C1"
    "\u05DC\u05D5\u05B9\u05DD \u0645\u064E\u0631\u062D\u0628\u0627 __ AVA gypsy \u00C5ngstr\u00F6m "
    "fluff traffic kvetch Q\u00C9 jiffy wry vvv ttt XXX, pygmy Jay \U0001F600\U0001F600 rhythm";

typedef struct pass_fixture {
    fixture *base;
    qp_text text;
    qp_stats stats;
    qp_profiler profiler;
    qp_bitmap_cache bitmaps;
    qp_frame frame;
    qp_overlap_cache cache;
} pass_fixture;

static void init_pass_fixture(void **state, pass_fixture *f)
{
    fixture *base = *state;
    *f = (pass_fixture){
        base,
        {PARAGRAPH, .font = fixture_load_font(base, "DejaVuSans.ttf"), .size_px = 15},
        .bitmaps.env = {base->ctx, .stats = &f->stats, .profiler = &f->profiler},
        .frame = {base->ctx, .view = {640, 480, .pixel_ratio = 1}}};
}

static void release_pass_fixture(pass_fixture *f)
{
    qp_overlap_cache_release(f->base->ctx, &f->cache);
    qp_frame_release(&f->frame);
    qp_bitmap_cache_release(&f->bitmaps);
}

static qp_pass_grid get_last_grid(pass_fixture *f)
{
    const qp_translucent_pass *pass = &qp_array_last(&f->frame.passes);
    return qp_make_pass_grid(&f->frame, pass, &f->bitmaps, pass->has_texel_space);
}

static qp_pass_grid record_text(pass_fixture *f, qp_placement placement, qp_paint paint)
{
    qp_layout *layout = nullptr;
    assert_ok(f->base, qp_layout_create(f->base->ctx, &f->text, &layout));
    assert_ok(f->base, qp_record_text(&f->frame, qp_layout_get(layout), &placement, &paint));
    qp_layout_destroy(layout);
    return get_last_grid(f);
}

/// Records the glyphs of `f->text` at random positions in a square of `size_px`.
static qp_pass_grid record_scattered_glyphs(pass_fixture *f, uint32_t size_px)
{
    qp_layout *layout = nullptr;
    qp_sequence *sequence = nullptr;
    assert_ok(f->base, qp_layout_create(f->base->ctx, &f->text, &layout));
    assert_ok(f->base, qp_sequence_create(f->base->ctx, &sequence));
    const size_t glyph_count = qp_layout_get(layout)->glyph_count;
    qp_glyph_pose *poses = test_calloc(glyph_count, sizeof *poses);
    uint64_t seed = size_px;
    for (size_t i = 0; i < glyph_count; i++) {
        poses[i] = (qp_glyph_pose){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}, TRANSLUCENT.color};
        poses[i].matrix[12] = (float)generate_random_below(&seed, size_px);
        poses[i].matrix[13] = (float)generate_random_below(&seed, size_px);
    }
    assert_ok(f->base, qp_sequence_add_glyphs(sequence, layout, poses));
    assert_ok(f->base, qp_record_sequence(&f->frame, sequence, &(qp_placement){.x = 20, .y = 20}));
    test_free(poses);
    qp_sequence_destroy(sequence);
    qp_layout_destroy(layout);
    return get_last_grid(f);
}

static int sample_alpha(const qp_pass_grid *grid, const qp_element_list *list, size_t index, int x,
                        int y)
{
    uint8_t buffer[QP_STRIP_BUFFER_BYTES];
    const qp_element_sampler sampler =
        qp_make_element_sampler(grid, list, &list->elements.items[index]);
    const qp_bitmap sample =
        qp_element_sampler_sample_strip(&sampler, (qp_ibox){x, y, x + 1, y + 1}, buffer);
    return sample.texels[sample.format - 1];
}

static bool does_ink_overlap(const qp_pass_grid *grid, const qp_element_list *list, size_t a,
                             size_t b)
{
    const qp_ibox box = qp_ibox_intersect(list->elements.items[a].geometry.bounds,
                                          list->elements.items[b].geometry.bounds);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (sample_alpha(grid, list, a, x, y) * sample_alpha(grid, list, b, x, y) > 510)
                return true;
    return false;
}

static qp_overlap_graph *build_graph(pass_fixture *f, const qp_pass_grid *grid)
{
    assert_ok(f->base, qp_overlap_graph_build(f->base->ctx, &f->cache.graph, grid));
    return &f->cache.graph;
}

static uint32_t get_root(qp_overlap_graph *graph, uint32_t index)
{
    return graph->nodes.items[index].parent == QP_NONE ? index
                                                       : qp_overlap_graph_find_root(graph, index);
}

static void assert_sets_match_all_pairs(pass_fixture *f, qp_pass_grid grid)
{
    qp_overlap_graph *graph = build_graph(f, &grid);
    const size_t count = graph->list.elements.count;
    assert_true(count <= MAX_ELEMENTS && graph->connected_count > 0);
    uint32_t roots[MAX_ELEMENTS];
    for (uint32_t b = 0; b < count; b++) {
        roots[b] = b;
        for (uint32_t a = 0; a < b; a++) {
            if (roots[a] == roots[b] || !does_ink_overlap(&grid, &graph->list, a, b))
                continue;
            const uint32_t min_root = roots[a] < roots[b] ? roots[a] : roots[b];
            const uint32_t max_root = roots[a] ^ roots[b] ^ min_root;
            for (uint32_t i = 0; i <= b; i++)
                roots[i] = roots[i] == max_root ? min_root : roots[i];
        }
    }
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(get_root(graph, i), roots[i]);
}

static void sets_of_paragraphs_match_a_test_of_all_pairs(void **state)
{
    pass_fixture f;
    init_pass_fixture(state, &f);
    const qp_placement placements[] = {
        {.x = 10.25F, .y = 30},
        {.x = 10, .y = 30, .clipped = true, .clip = {3, -5, 300, 22}},
        {.x = 600, .y = 300, .rotate_deg = 170},
        {.x = 600, .y = 300, .rotate_deg = 190, .mode = QP_MODE_SDF},
        {.x = 300, .y = 10, .rotate_deg = 90, .mode = QP_MODE_LOD},
        {.x = 10, .y = 30, .transparency = 0.5F}};
    const qp_span underline = {20, 40, .underline = true};
    const qp_text texts[] = {{.wrap_px = 0},
                             {.wrap_px = 400, .line_height_px = 11},
                             {.wrap_px = 40, .line_height_px = 9},
                             {.wrap_px = 300, .letter_spacing_px = -2},
                             {.wrap_px = 300, .spans = &underline, .span_count = 1}};
    for (size_t i = 0; i < ARRAY_LENGTH(texts); i++) {
        qp_text text = texts[i];
        text.utf8 = f.text.utf8;
        text.font = f.text.font;
        text.size_px = f.text.size_px;
        f.text = text;
        for (size_t j = 0; j < ARRAY_LENGTH(placements); j++)
            assert_sets_match_all_pairs(&f, record_text(&f, placements[j], TRANSLUCENT));
    }
    release_pass_fixture(&f);
}

static void sets_of_glyphs_in_random_order_match_a_test_of_all_pairs(void **state)
{
    pass_fixture f;
    init_pass_fixture(state, &f);
    for (uint32_t size_px = 1; size_px < 500; size_px *= 3)
        assert_sets_match_all_pairs(&f, record_scattered_glyphs(&f, size_px));
    release_pass_fixture(&f);
}

static void a_large_pile_is_one_set(void **state)
{
    static char utf8[5001];
    memset(utf8, '.', sizeof utf8 - 1);
    pass_fixture f;
    init_pass_fixture(state, &f);
    f.text.utf8 = utf8;
    const qp_pass_grid grid = record_scattered_glyphs(&f, 400);
    qp_overlap_graph *graph = build_graph(&f, &grid);
    assert_int_equal(graph->connected_count, sizeof utf8 - 1);
    for (uint32_t i = 0; i < graph->connected_count; i++)
        assert_int_equal(get_root(graph, i), 0);
    release_pass_fixture(&f);
}

static void sets_are_the_same_if_the_bitmap_cache_is_cleared_within_the_pass(void **state)
{
    pass_fixture f;
    init_pass_fixture(state, &f);
    f.text.letter_spacing_px = -1;
    const qp_pass_grid grid = record_text(&f, (qp_placement){.y = 30}, TRANSLUCENT);
    // The cache gets capacity for only a few glyphs.
    static const uint8_t row[1024];
    const qp_bitmap filler = {QP_TEXEL_COVERAGE, sizeof row, 1, .texels = row};
    uint32_t index = 0;
    for (uint64_t i = 1; !qp_bitmap_cache_is_full(&f.bitmaps); i++)
        assert_ok(f.base,
                  qp_bitmap_cache_insert_bitmap(&f.bitmaps, (qp_key){0, i}, filler, &index));
    f.bitmaps.texels.count = f.bitmaps.bitmaps.items[index].offset - 3 * sizeof row;

    qp_overlap_graph *graph = build_graph(&f, &grid);
    assert_int_equal(f.bitmaps.clear_count, 1);
    const size_t count = graph->list.elements.count;
    uint32_t roots[MAX_ELEMENTS];
    for (uint32_t i = 0; i < count; i++)
        roots[i] = get_root(graph, i);
    assert_sets_match_all_pairs(&f, grid);
    assert_int_equal(graph->list.elements.count, count);
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(get_root(graph, i), roots[i]);
    release_pass_fixture(&f);
}

/// Records a frame of 50 numbers from `first_number` on, and looks up their overlaps.
static void analyze_numbers(pass_fixture *f, int first_number, float x)
{
    qp_frame_truncate(&f->frame, 0);
    for (int i = 0; i < 50; i++) {
        char utf8[16];
        snprintf(utf8, sizeof utf8, "__%d", first_number + i);
        f->text.utf8 = utf8;
        const qp_pass_grid grid = record_text(f, (qp_placement){.x = x, .y = 30}, TRANSLUCENT);
        qp_pass_overlaps overlaps;
        assert_ok(f->base,
                  qp_overlap_cache_get_overlaps(f->base->ctx, &f->cache, &grid, &overlaps));
        assert_int_equal(overlaps.member_count, 1);
    }
    f->text.utf8 = nullptr;
}

static void the_cache_keeps_moving_text_and_does_not_accumulate_new_text(void **state)
{
    pass_fixture f;
    init_pass_fixture(state, &f);
    for (int frame = 0; frame < 10; frame++) {
        analyze_numbers(&f, 0, 10 + 60 * (float)frame);
        assert_int_equal(f.cache.passes.count, 50);
    }
    for (int frame = 1; frame < 40; frame++) {
        analyze_numbers(&f, 50 * frame, 10);
        assert_true(f.cache.passes.count <= 500 && f.cache.members.count <= 500);
    }
    release_pass_fixture(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(sets_of_paragraphs_match_a_test_of_all_pairs),
        fixture_test(sets_of_glyphs_in_random_order_match_a_test_of_all_pairs),
        fixture_test(a_large_pile_is_one_set),
        fixture_test(sets_are_the_same_if_the_bitmap_cache_is_cleared_within_the_pass),
        fixture_test(the_cache_keeps_moving_text_and_does_not_accumulate_new_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
