// Placement: moving or rotating an item moves or rotates its image.
#include "conform/self_comparison.h"

// The translation moves every item of a case away from negative coordinates. It is even from both
// the top and the bottom, because fwidth() depends on a pixel's position in its 2x2 block.
static constexpr int TRANSLATION_X = 258;
static constexpr int TRANSLATION_Y = 134;

// These fractions avoid ties, which round() and floor(x + 0.5) break differently below zero.
static const double FRACTIONS[] = {0, 0.3, 0.7};

static void build_translation(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 321, 97, QH_BLACK);
    for (int i = 0; i < (int)QH_COUNT(FRACTIONS); i++)
        qh_case_add_text(test_case, "Translate 42, jiffy", 9 + FRACTIONS[i],
                         24 + 28 * i + FRACTIONS[i], 20);
}

static void build_edges(qh_session *, qh_case_list *cases)
{
    constexpr int SIZE_PX = 224;
    qh_test_case *test_case = qh_add_case(cases, SIZE_PX, SIZE_PX, QH_BLACK);
    for (int i = 0; i < (int)QH_COUNT(FRACTIONS); i++) {
        const double fraction = FRACTIONS[i], offset = 64 + 40 * i;
        qh_case_add_text(test_case, "Bag", -8 + fraction, offset, 24);
        qh_case_add_text(test_case, "Bag", SIZE_PX - 24 + fraction, offset, 24);
        qh_case_add_text(test_case, "Bg", offset, 8 + fraction, 24);
        qh_case_add_text(test_case, "Bg", offset, SIZE_PX + 7 + fraction, 24);
    }
    // Only a descender, and the end of a line, reach into the frame.
    qh_case_add_text(test_case, "gy", 16, -1.3, 24);
    qh_case_add_text(test_case, "HHHHHHHHH", -70.3, 186, 24);
}

static void measure_translation(qh_session *session, const qh_test_case *test_case,
                                qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    qh_test_case translated = qh_case_copy_last_frame(test_case);
    qh_case_frame *frame = qh_case_get_last_frame(&translated);
    frame->width += 2 * TRANSLATION_X + 1;
    frame->height += 2 * TRANSLATION_Y;
    for (size_t i = 0; i < frame->items.count; i++) {
        frame->items.items[i].x += TRANSLATION_X;
        frame->items.items[i].y += TRANSLATION_Y;
    }
    qh_image image = qh_session_render_case(session, &translated);
    out->expected = qh_create_filled_image(out->actual.width, out->actual.height, QH_BLACK);
    for (int y = 0; y < out->expected.height; y++)
        memcpy(qh_image_get_row(&out->expected, y),
               qh_image_get_row(&image, y + TRANSLATION_Y) + TRANSLATION_X,
               (size_t)out->expected.width * sizeof(qp_color));
    qh_image_free(&image);
    qh_case_free(&translated);
    qh_compare_pixels(out);
}

static void build_resize(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 128, 48, QH_BLACK);
    qh_case_add_text(test_case, "Resize", 8, 32, 24);
    qh_case_frame *frame = qh_case_add_frame(test_case);
    frame->width = 201;
    frame->height = 97;
    qh_case_add_text(test_case, "Resize", 8, 32, 24);
    qh_case_add_text(test_case, "Resize", 110, 84, 24);
}

static void build_subpixel(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 8 * 48, 48, QH_BLACK);
    for (int i = 0; i < 8; i++)
        qh_case_add_text(test_case, "o", 48 * i + 12 + (i + 0.5) / 8, 34, 24);
}

static qh_ink_moments measure_item_ink(const qh_image *image, const qp_adapter_item *item,
                                       double radius_px)
{
    const qh_box origin = {item->x, item->y, item->x, item->y};
    return qh_compute_ink_moments(image, qh_get_image_region(image, origin, radius_px));
}

// Snapping spreads the offsets from item to ink over 7/8 px, and two subpixel positions over 3/8.
static void measure_subpixel(qh_session *session, const qh_test_case *test_case,
                             qh_measurement *out)
{
    constexpr double MAX_SPREAD_PX = 0.62;
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, QH_HINTING_NONE);
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    double min_offset = INFINITY, max_offset = -INFINITY;
    for (size_t i = 0; i < frame->items.count; i++) {
        const qp_adapter_item *item = &frame->items.items[i];
        const double offset = measure_item_ink(&out->actual, item, 26).centroid_x - item->x;
        min_offset = fmin(min_offset, offset);
        max_offset = fmax(max_offset, offset);
    }
    if (max_offset - min_offset > MAX_SPREAD_PX)
        qh_measurement_add_error(out, max_offset - min_offset,
                                 "the offset from x to the ink varies by %.2f px",
                                 max_offset - min_offset);
}

// No ink of an item of up to two characters is farther from its origin.
static double get_reach(const qp_adapter_item *item)
{
    return item->size_px * (0.4 + 0.8 * (double)strlen(item->utf8));
}

static void add_rotation_cases(qh_case_list *cases, const float angles[static 3])
{
    static const char *const TEXTS[] = {"F", "Fg"};
    for (size_t i = 0; i < QH_COUNT(TEXTS); i++) {
        qh_test_case *test_case = qh_add_case(cases, 3 * 144, 144, QH_BLACK);
        for (int j = 0; j < 3; j++)
            qh_case_add_text(test_case, TEXTS[i], 72 + 144 * j, 72, 32)->rotate_deg = angles[j];
    }
}

static void build_right_angles(qh_session *, qh_case_list *cases)
{
    add_rotation_cases(cases, (float[]){90, 180, 270});
}

static void build_oblique_angles(qh_session *, qh_case_list *cases)
{
    add_rotation_cases(cases, (float[]){30, 135, -70});
}

// Copies the upright ink of `item` to its rotated position, with nearest-neighbor sampling.
static void rotate_ink(const qh_image *upright, const qp_adapter_item *item, qh_image *rotated)
{
    const double angle = item->rotate_deg * M_PI / 180, reach = get_reach(item);
    const double sine = sin(angle), cosine = cos(angle);
    const qh_rect region =
        qh_get_image_region(rotated, (qh_box){item->x, item->y, item->x, item->y}, reach);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++) {
            const double dx = x + 0.5 - item->x, dy = y + 0.5 - item->y;
            const int source_x = (int)floor(item->x + dx * cosine + dy * sine);
            const int source_y = (int)floor(item->y - dx * sine + dy * cosine);
            if (hypot(dx, dy) <= reach && source_x >= 0 && source_y >= 0 &&
                source_x < upright->width && source_y < upright->height)
                qh_image_get_row(rotated, y)[x] = qh_image_get_row(upright, source_y)[source_x];
        }
}

// The centroid of rotate_ink()'s image is inexact, because its sampling aliases thin strokes.
static qh_ink_moments rotate_centroid(qh_ink_moments ink, const qp_adapter_item *item)
{
    const double angle = item->rotate_deg * M_PI / 180;
    const double dx = ink.centroid_x - item->x, dy = ink.centroid_y - item->y;
    ink.centroid_x = item->x + dx * cos(angle) - dy * sin(angle);
    ink.centroid_y = item->y + dx * sin(angle) + dy * cos(angle);
    return ink;
}

// A renderer may hint and snap upright text but not rotated text, so only shapes are compared, and
// the centroids of single glyphs.
static void measure_rotation(qh_session *session, const qh_test_case *test_case,
                             qh_measurement *out)
{
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    qh_test_case upright_case = qh_case_copy_last_frame(test_case);
    for (size_t i = 0; i < frame->items.count; i++)
        qh_case_get_last_frame(&upright_case)->items.items[i].rotate_deg = 0;
    qh_image upright = qh_session_render_case(session, &upright_case);
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_create_filled_image(frame->width, frame->height, QH_BLACK);
    for (size_t i = 0; i < frame->items.count; i++)
        rotate_ink(&upright, &frame->items.items[i], &out->expected);
    qh_case_free(&upright_case);

    const int origin_tolerance_px = 2 * qh_session_get_origin_tolerance(session);
    const double max_shift_px =
        (qh_session_has_features(session, QP_ADAPTER_UNHINTED) ? 0.8 : 1.3) + origin_tolerance_px;
    qh_compare_shapes(out, 2 + origin_tolerance_px);
    for (size_t i = 0; i < frame->items.count; i++) {
        const qp_adapter_item *item = &frame->items.items[i];
        const qh_ink_moments expected =
            rotate_centroid(measure_item_ink(&upright, item, get_reach(item)), item);
        const qh_ink_moments actual = measure_item_ink(&out->actual, item, get_reach(item));
        const double shift_px = fmax(fabs(actual.centroid_x - expected.centroid_x),
                                     fabs(actual.centroid_y - expected.centroid_y));
        if (!item->utf8[1] && actual.area > 0 && shift_px > max_shift_px)
            qh_measurement_add_error(out, shift_px, "\"%s\" at %g degrees is %.2f px off",
                                     item->utf8, item->rotate_deg, shift_px);
    }
    qh_image_free(&upright);
}

#define ROTATION_FIX                                                                               \
    "rotate every corner of every quad clockwise, with y down, about the item's (x, y)"

const qh_conformance_check qh_position_checks[] = {
    {"position/translation", .build_cases = build_translation, .measure = measure_translation,
     .unit = "levels", .problem = "moving text by whole pixels changes its image",
     .fix = "map pixels to clip space as 2 * x / width - 1 in floating point, and derive "
            "subpixel offsets from x - floor(x)"},
    {"position/edges", .build_cases = build_edges, .measure = measure_translation, .unit = "levels",
     .problem = "text that crosses an edge of the frame moves or disappears",
     .fix = "round with floorf() instead of a cast to int, which rounds negative values toward "
            "zero, and cull a glyph only if its whole quad is outside"},
    {"position/resize", .build_cases = build_resize, .measure = qh_compare_without_history,
     .unit = "levels", .problem = "text is misplaced after the frame's size changes",
     .fix = "compute the projection from width_px and height_px in every frame",
     .scene_limitation = "the earlier frames have another size"},
    {"position/subpixel", QP_ADAPTER_SUBPIXEL_POSITIONS, build_subpixel, measure_subpixel,
     .unit = "px", .problem = "glyphs do not follow a fractional x",
     .fix = "keep the fraction of x in the quad or in the rasterized bitmap, or do not declare "
            "QP_ADAPTER_SUBPIXEL_POSITIONS"},
    {"position/right-angles", QP_ADAPTER_ROTATION, build_right_angles, measure_rotation,
     .unit = "px", .problem = "text at a right angle is not the upright image rotated",
     .fix = ROTATION_FIX},
    {"position/oblique-angles", QP_ADAPTER_ROTATION, build_oblique_angles, measure_rotation,
     .unit = "px", .problem = "text at an oblique angle is not the upright image rotated",
     .fix = ROTATION_FIX},
    {},
};
