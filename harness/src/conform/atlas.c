// The glyph cache: an image does not depend on what was drawn before it or beside it.
#include "conform/glyph_sets.h"
#include "conform/self_comparison.h"

static constexpr int RANDOM_FRAME_COUNT = 24;
static constexpr int RANDOM_FRAME_SIZE_PX = 448;
static constexpr int PROBE_COUNT = 8;

static const char PANGRAM[] = "Sphinx of black quartz, judge 90 vows!";

static void add_pangrams(qh_test_case *test_case)
{
    qh_case_add_text(test_case, PANGRAM, 4, 20, 15);
    qh_case_add_text(test_case, PANGRAM, 4.3, 48.3, 21);
}

static void build_warm(qh_session *, qh_case_list *cases)
{
    for (int frame_count = 2; frame_count <= 3; frame_count++) {
        qh_test_case *test_case = qh_add_case(cases, 512, 64, QH_BLACK);
        for (int i = 0; i < frame_count; i++) {
            if (i > 0)
                qh_case_add_frame(test_case);
            add_pangrams(test_case);
        }
    }
}

// Adds glyphs whose ink reaches the edges of their bitmaps, where bleeding shows.
static void add_probes(qh_test_case *test_case, bool rotated)
{
    static const char *const TEXTS[PROBE_COUNT] = {"T", "L", "x", "7", "H", "4", "r", "Z"};
    for (int i = 0; i < PROBE_COUNT; i++)
        qh_case_add_text(test_case, TEXTS[i], 44.4 + 60 * i, 120.3, 19 + 6 * (i % 4))->rotate_deg =
            rotated ? (float)(23 + 41 * i) : 0;
}

// The histories exceed an atlas of 512x512, of 2048x2048 and of 4096x4096. A smaller history leaves
// the probes' old entries in some atlases, and gives the shrinker a cheap start.
static void add_churn_cases(qh_session *session, qh_case_list *cases, bool rotated)
{
    static const struct {
        int max_size_px, size_count;
    } HISTORIES[] = {{56, 10}, {140, 24}};
    const size_t case_count = QH_COUNT(HISTORIES) + qh_has_large_atlas(session);
    for (size_t i = 0; i < case_count; i++) {
        qh_test_case *test_case = qh_add_case(cases, 512, 256, QH_BLACK);
        if (!rotated) {
            add_pangrams(test_case);
            qh_case_add_frame(test_case);
        }
        if (i < QH_COUNT(HISTORIES))
            qh_add_dense_glyphs(session, test_case, HISTORIES[i].max_size_px,
                                HISTORIES[i].size_count, 1500, true);
        else
            qh_add_large_atlas_glyphs(session, test_case);
        qh_case_add_frame(test_case);
        if (!rotated)
            add_pangrams(test_case);
        add_probes(test_case, rotated);
    }
}

static void build_churn(qh_session *session, qh_case_list *cases)
{
    add_churn_cases(session, cases, false);
}

// The frames overflow an atlas of 512x512, of 1024x1024, of 2048x2048 and of 4096x4096.
static void build_overflow(qh_session *session, qh_case_list *cases)
{
    qh_add_dense_glyphs(session, qh_add_case(cases, 768, 640, QH_BLACK), 56, 12, 300, false);
    qh_add_dense_glyphs(session, qh_add_case(cases, 1280, 1152, QH_BLACK), 90, 18, 0, false);
    qh_add_dense_glyphs(session, qh_add_case(cases, 2304, 2048, QH_BLACK), 140, 24, 0, false);
    if (qh_has_large_atlas(session))
        qh_add_large_atlas_glyphs(session, qh_add_case(cases, 0, 0, QH_BLACK));
}

// The history packs the probes between other glyphs of their sizes.
static void add_neighbor_case(const qh_session *session, qh_case_list *cases, bool rotated)
{
    qh_test_case *test_case = qh_add_case(cases, 512, 256, QH_BLACK);
    for (int i = 0; i < 4; i++)
        qh_case_add_text(test_case, "MTBLExN7DHK4PrUZR", 4, 40 + 50 * i, 19 + 6 * i);
    qh_case_add_frame(test_case);
    add_probes(test_case, rotated);
    qh_case_add_frame(test_case);
    qh_add_dense_glyphs(session, test_case, 20, 3, 0, true);
    qh_case_add_frame(test_case);
    add_probes(test_case, rotated);
}

static void build_neighbors(qh_session *session, qh_case_list *cases)
{
    add_neighbor_case(session, cases, false);
}

static void build_rotated(qh_session *session, qh_case_list *cases)
{
    add_neighbor_case(session, cases, true);
}

static void build_rotated_reuse(qh_session *session, qh_case_list *cases)
{
    add_churn_cases(session, cases, true);
}

static void build_nearby_sizes(qh_session *, qh_case_list *cases)
{
    static const struct {
        float earlier_px, later_px;
    } PAIRS[] = {{20, 20.4F}, {24, 24.8F}, {31, 30.6F}, {16, 17}, {19, 18}, {40, 41}, {13, 26}};
    qh_test_case *test_case = qh_add_case(cases, 256, 48 * QH_COUNT(PAIRS), QH_BLACK);
    for (int i = 0; i < (int)QH_COUNT(PAIRS); i++)
        qh_case_add_text(test_case, "Size 68", 4, 38 + 48 * i, PAIRS[i].earlier_px);
    qh_case_add_frame(test_case);
    for (int i = 0; i < (int)QH_COUNT(PAIRS); i++)
        qh_case_add_text(test_case, "Size 68", 4, 38 + 48 * i, PAIRS[i].later_px);
}

static void build_subpixel_variants(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 96, 104, QH_BLACK);
    for (int i = 0; i < 4; i++)
        qh_case_add_text(test_case, "Hill", 4.05 + 0.25 * i, 20 + 24 * i, 17);
}

// erand48() gives the same sequence on every POSIX system.
static int get_random_index(unsigned short state[3], size_t count)
{
    return (int)(erand48(state) * (double)count);
}

// Half of the picks come from a few characters, so that entries are reused as well as evicted.
static char *create_random_text(unsigned short state[3], const qh_character_list *characters,
                                int length)
{
    char *text = qh_alloc((size_t)length + 1, sizeof(qh_character));
    char *end = text;
    for (int i = 0; i < length; i++) {
        const size_t count = get_random_index(state, 2) ? characters->count : 40;
        end = stpcpy(end, characters->items[get_random_index(state, count)].utf8);
    }
    return text;
}

// The lines do not overlap, because a renderer may batch them by texture.
static void add_random_lines(const qh_session *session, qh_test_case *test_case,
                             unsigned short state[3], const qh_character_list *characters)
{
    static const float SIZES[] = {9, 12, 12.5F, 14, 16, 16, 17, 22, 27.25F, 36, 48, 64, 90, 120};
    const bool can_rotate = qh_session_has_features(session, QP_ADAPTER_ROTATION);
    for (double top = 0; top < RANDOM_FRAME_SIZE_PX;) {
        const float size_px = SIZES[get_random_index(state, QH_COUNT(SIZES))];
        const int max_length = (int)(2 * RANDOM_FRAME_SIZE_PX / size_px);
        const bool rotated = can_rotate && get_random_index(state, 6) == 0;
        const int length = rotated ? 2 : 1 + get_random_index(state, (size_t)max_length);
        const double x = get_random_index(state, 24) + 0.3 * get_random_index(state, 4);
        char *text = create_random_text(state, characters, length);
        qp_adapter_item *item = qh_case_add_text(test_case, text, x, ceil(top + size_px), size_px);
        free(text);
        item->rotate_deg = rotated ? (float)(3 + get_random_index(state, 8)) : 0;
        uint8_t channels[4];
        for (size_t i = 0; i < QH_COUNT(channels); i++)
            channels[i] = (uint8_t)(64 + get_random_index(state, 192));
        item->color = (qp_color){channels[0], channels[1], channels[2],
                                 get_random_index(state, 2) ? channels[3] : 255};
        top += size_px * (rotated ? 1.8 : 1.4);
    }
}

// Returns the number of frames up to and including the first that depends on its history, or the
// number of all frames.
static size_t count_frames_until_mismatch(qh_session *session, const qh_test_case *test_case)
{
    qh_measurement measurements[RANDOM_FRAME_COUNT] = {};
    qh_session_create_instance(session);
    for (size_t i = 0; i < RANDOM_FRAME_COUNT; i++) {
        qh_session_draw_frame(session, test_case, i);
        measurements[i].actual = qh_session_read_image(session, &test_case->frames.items[i]);
    }
    size_t frame_count = RANDOM_FRAME_COUNT;
    for (size_t i = 0; i < RANDOM_FRAME_COUNT; i++) {
        if (i < frame_count) {
            qh_session_create_instance(session);
            qh_session_draw_frame(session, test_case, i);
            measurements[i].expected = qh_session_read_image(session, &test_case->frames.items[i]);
            qh_compare_pixels(&measurements[i]);
            frame_count = qh_measurement_has_failed(&measurements[i]) ? i + 1 : frame_count;
        }
        qh_measurement_free(&measurements[i]);
    }
    return frame_count;
}

static void build_random_history(qh_session *session, qh_case_list *cases)
{
    unsigned short state[3] = {0x330e, (uint16_t)session->seed, (uint16_t)(session->seed >> 16)};
    qh_character_list characters = qh_list_characters(session, 600);
    qh_test_case *test_case =
        qh_add_case(cases, RANDOM_FRAME_SIZE_PX, RANDOM_FRAME_SIZE_PX, QH_BLACK);
    for (int i = 0; i < RANDOM_FRAME_COUNT; i++) {
        if (i > 0)
            qh_case_add_frame(test_case);
        add_random_lines(session, test_case, state, &characters);
    }
    free(characters.items);
    const size_t frame_count = count_frames_until_mismatch(session, test_case);
    qh_case_remove_frames(test_case, frame_count, RANDOM_FRAME_COUNT - frame_count);
}

const qh_conformance_check qh_atlas_checks[] = {
    {"atlas/warm", .build_cases = build_warm, .measure = qh_compare_without_history,
     .unit = "levels", .problem = "a frame changes when it is drawn again",
     .fix = "upload new glyphs before the draw call that samples them, and reset the vertex "
            "buffer in each frame"},
    {"atlas/churn", .build_cases = build_churn, .measure = qh_compare_with_new_instances,
     .unit = "levels", .problem = "a frame changes after many other glyphs were drawn",
     .fix = "when the atlas is reset, evicts or grows, invalidate or update every cached texture "
            "coordinate, and clear reused texels"},
    {"atlas/overflow", .build_cases = build_overflow, .measure = qh_compare_with_new_instances,
     .unit = "levels", .problem = "text is lost or garbled in a frame that overflows the atlas",
     .fix = "draw the pending quads before the atlas is reset, evicts or grows, and then retry "
            "the glyph that did not fit"},
    {"atlas/neighbors", .build_cases = build_neighbors, .measure = qh_compare_with_new_instances,
     .unit = "levels", .problem = "a glyph depends on its position or its neighbors in the atlas",
     .fix = "keep a transparent gutter of 1 px around every glyph, and do not let slots overlap"},
    {"atlas/rotated", QP_ADAPTER_ROTATION, build_rotated, qh_compare_with_new_instances,
     .unit = "levels", .problem = "neighbors in the atlas bleed into a rotated glyph",
     .fix = "keep a transparent gutter of 1 px on all four sides of every glyph, also at the "
            "atlas's border"},
    {"atlas/rotated-reuse", QP_ADAPTER_ROTATION, build_rotated_reuse, qh_compare_with_new_instances,
     .unit = "levels", .problem = "old texels bleed into a rotated glyph in a reused atlas",
     .fix = "upload the transparent gutter with each glyph, or clear the texture when it is reset"},
    {"atlas/nearby-sizes", .build_cases = build_nearby_sizes,
     .measure = qh_compare_with_new_instances, .unit = "levels",
     .problem = "text is drawn with the cached glyphs of another size",
     .fix = "key the glyph cache by exactly the size that is rasterized"},
    {"atlas/subpixel-variants", .build_cases = build_subpixel_variants,
     .measure = qh_compare_with_new_instances, .unit = "levels",
     .problem = "text is drawn with the cached glyphs of another subpixel position",
     .fix = "include the subpixel offset in the glyph cache's key"},
    {"atlas/random-history", .build_cases = build_random_history,
     .measure = qh_compare_without_history, .unit = "levels",
     .problem = "a frame of a random history differs from the same frame in a new instance",
     .fix = "look for state that outlives a frame: an incomplete cache key, a stale entry or a "
            "missed upload"},
    {},
};
