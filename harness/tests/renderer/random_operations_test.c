// Runs seeded sequences of operations on every strategy: draw text, create, update or destroy a
// label, resize, and end the frame. Each frame must match the reference renderer, which is
// stateless.
#include "gl_fixture.h"
#include "reference/reference.h"

#include <stdio.h>
#include <stdlib.h>

static constexpr int STEP_COUNT = 250;
static constexpr int MAX_ITEMS = 24;
static constexpr int LABEL_COUNT = 6;
static constexpr int FONT_COUNT = 3;
static constexpr int TEXT_BYTES = 3 * 30 + 1;

/// A text item and the storage for its string.
typedef struct text_entry {
    qh_text_item item;
    char utf8[TEXT_BYTES];
    qp_label *label; ///< The label is NULL for immediate text.
} text_entry;

typedef struct simulation {
    gl_fixture *fixture;
    unsigned short seed[3];
    qp_strategy strategy;
    qh_font_cache *font_cache;
    qh_glyph_rasterizer *rasterizer;
    qp_font *fonts[FONT_COUNT];
    text_entry retained[LABEL_COUNT], frame_entries[MAX_ITEMS];
    size_t entry_count, checked_frame_count;
} simulation;

static int generate_below(simulation *sim, int limit)
{
    return (int)(nrand48(sim->seed) / 16 % limit);
}

static qp_color generate_color(simulation *sim, bool opaque)
{
    return (qp_color){(uint8_t)generate_below(sim, 256), (uint8_t)generate_below(sim, 256),
                      (uint8_t)generate_below(sim, 256),
                      (uint8_t)(opaque ? 255 : generate_below(sim, 256))};
}

static void generate_text(simulation *sim, text_entry *entry)
{
    const int font = generate_below(sim, FONT_COUNT);
    char *end = entry->utf8;
    for (int length = 1 + generate_below(sim, 30); length > 0; length--) {
        if (generate_below(sim, 8) == 0)
            *end++ = generate_below(sim, 3) ? ' ' : '\n';
        else if (font == FONT_COUNT - 1)
            end += sprintf(end, "\xe4%c%c", 0xb8 + generate_below(sim, 2),
                           0x80 + generate_below(sim, 64));
        else
            *end++ = (char)('!' + generate_below(sim, 94));
    }
    *end = '\0';

    static const float sizes[] = {9, 13, 13, 13, 17.5F, 24, 24, 40, 90};
    qh_text_item *item = &entry->item;
    *item = (qh_text_item){.text = {entry->utf8, .font = sim->fonts[font]}, .placement.scale = 1};
    item->text.size_px = sizes[generate_below(sim, sizeof sizes / sizeof *sizes)];
    item->placement.anchor = (qp_anchor)generate_below(sim, QP_ANCHOR_COUNT);
    item->placement.x = (float)generate_below(sim, 2000) / 8 - 30;
    item->placement.y = (float)generate_below(sim, 1400) / 8 - 10;
    if (generate_below(sim, 4) == 0) {
        item->placement.space = QP_SPACE_WORLD;
        item->placement.x = item->placement.x / 40 - 2;
        item->placement.y = item->placement.y / 40 - 2;
        item->placement.z = (float)(1 - generate_below(sim, 9));
    }
    if (generate_below(sim, 4) == 0) {
        item->placement.rotate_deg = (float)generate_below(sim, 360);
        item->placement.scale = 0.5F + (float)generate_below(sim, 20) / 8;
    }
    item->paint.color = generate_color(sim, generate_below(sim, 4) > 0);
    if (generate_below(sim, 4) == 0)
        item->paint.box_color = generate_color(sim, false);
}

static void recreate_atlas_and_view(simulation *sim)
{
    // A static atlas gets enough pages for everything that the simulation preloads.
    const bool is_static = sim->strategy == QP_STRATEGY_STATIC;
    qp_atlas_desc atlas = {sim->strategy,
                           .eviction = (qp_eviction)generate_below(sim, QP_EVICTION_COUNT)};
    atlas.page_px = is_static ? 256 : 16 + generate_below(sim, 150);
    atlas.pages = is_static ? 64 : 1 + generate_below(sim, 3);
    atlas.cell_px = 10 + generate_below(sim, 30);
    gl_fixture_use_atlas(sim->fixture, atlas);
    sim->fixture->view.width_px = 150 + generate_below(sim, 80);
    sim->fixture->view.height_px = 100 + generate_below(sim, 60);
}

static void record_frame(simulation *sim)
{
    gl_fixture *fixture = sim->fixture;
    gl_fixture_begin_frame(fixture, CLEAR);
    for (const text_entry *entry = sim->frame_entries;
         entry < sim->frame_entries + sim->entry_count; entry++)
        gl_fixture_assert_ok(
            fixture, entry->label ? qp_draw_label(fixture->canvas, entry->label)
                                  : qp_draw_text(fixture->canvas, &entry->item.text,
                                                 &entry->item.placement, &entry->item.paint));
}

static void render_and_check_frame(simulation *sim)
{
    gl_fixture *fixture = sim->fixture;
    if (sim->strategy == QP_STRATEGY_STATIC || generate_below(sim, 8) == 0) {
        record_frame(sim);
        gl_fixture_assert_ok(fixture, qp_frame_preload(fixture->canvas));
    }
    record_frame(sim);
    qh_image actual = gl_fixture_end_frame(fixture);

    qh_item items[MAX_ITEMS];
    for (size_t i = 0; i < sim->entry_count; i++)
        items[i] = (qh_item){QH_ITEM_TEXT, .text = sim->frame_entries[i].item};
    const qh_scene scene = {.path = "random",
                            .fonts = sim->font_cache,
                            .view = fixture->view,
                            .frames = {&(qh_frame){.items = {0, sim->entry_count}}, .count = 1},
                            .items = {items, .count = sim->entry_count}};
    qh_reference_output reference;
    assert_succeeds(qh_reference_render_scene(sim->rasterizer, &scene, &reference, &error));
    assert_null(reference.unsupported_reason);
    const qh_image *expected = &reference.surface.image;
    const qh_comparison comparison = qh_compare_images(
        expected, &actual,
        &(qh_tolerance){QH_TOLERANCE_PER_PIXEL,
                        .tolerance_map = reference.surface.reference_tolerance_map});
    if (!comparison.match)
        fail_test("%s, frame %zu: %s", qp_strategy_name(sim->strategy), sim->checked_frame_count,
                  qh_comparison_format_mismatch(&comparison, expected, &actual));
    sim->checked_frame_count += count_ink_pixels(&actual) > 0;
    sim->entry_count = 0;
    qh_surface_free(&reference.surface);
    qh_image_free(&actual);
}

/// Turns the pending frame's uses of `label` into immediate text, which keeps the old string.
static void detach_label_from_frame(simulation *sim, const qp_label *label)
{
    for (size_t i = 0; i < sim->entry_count; i++)
        if (sim->frame_entries[i].label == label)
            sim->frame_entries[i].label = nullptr;
}

static void create_or_update_label(simulation *sim, text_entry *entry)
{
    detach_label_from_frame(sim, entry->label);
    generate_text(sim, entry);
    const qh_text_item *item = &entry->item;
    gl_fixture_assert_ok(
        sim->fixture, entry->label
                          ? qp_label_set(entry->label, &item->text, &item->placement, &item->paint)
                          : qp_label_create(sim->fixture->ctx, &item->text, &item->placement,
                                            &item->paint, &entry->label));
}

static void run_random_operation(simulation *sim)
{
    text_entry *retained = &sim->retained[generate_below(sim, LABEL_COUNT)],
               *next = &sim->frame_entries[sim->entry_count];
    const int choice = generate_below(sim, 100);
    if (choice < 12 || sim->entry_count == MAX_ITEMS) {
        render_and_check_frame(sim);
    } else if (choice < 14) {
        recreate_atlas_and_view(sim);
    } else if (choice < 18) {
        detach_label_from_frame(sim, retained->label);
        qp_label_destroy(retained->label);
        retained->label = nullptr;
    } else if (choice < 30) {
        create_or_update_label(sim, retained);
    } else {
        *next = *retained;
        next->item.text.utf8 = next->utf8;
        if (choice < 60 || !retained->label) {
            generate_text(sim, next);
            next->label = nullptr;
        }
        sim->entry_count++;
    }
}

static void every_frame_matches_the_reference_renderer(void **state)
{
    static const char *const names[FONT_COUNT] = {"DejaVuSans.ttf", "DejaVuSerif-Bold.ttf",
                                                  "NotoSansCJK-Regular.ttc"};
    gl_fixture *fixture = *state;
    for (qp_strategy strategy = 0; strategy < QP_STRATEGY_COUNT; strategy++) {
        simulation sim = {fixture,
                          {(unsigned short)fixture->pipeline, (unsigned short)fixture->target,
                           (unsigned short)strategy},
                          strategy,
                          fixture->fonts,
                          .rasterizer = qh_glyph_rasterizer_create(fixture->fonts)};
        for (int i = 0; i < FONT_COUNT; i++)
            assert_succeeds(
                qh_font_cache_load(sim.font_cache, names[i], nullptr, -1, &sim.fonts[i], &error));
        recreate_atlas_and_view(&sim);
        for (int i = 0; i < STEP_COUNT; i++)
            run_random_operation(&sim);
        assert_true(sim.checked_frame_count > 10);
        qh_glyph_rasterizer_destroy(sim.rasterizer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_matches_the_reference_renderer)};
    return gl_fixture_run_tests(tests, sizeof tests / sizeof *tests);
}
