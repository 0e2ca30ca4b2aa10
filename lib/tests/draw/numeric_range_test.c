// Sets every floating-point argument of the API to invalid and to extreme values.
#include "spy.h"

#include <float.h>
#include <math.h>

/// The arguments of all calls. Each test starts from valid values and replaces one.
typedef struct arguments {
    qp_font_desc font;
    qp_axis axis;
    qp_view view;
    qp_text text;
    qp_span span;
    qp_placement placement;
    qp_paint paint;
    qp_rect rect;
    qp_path spiral;
    qp_path_point points[2];
    qp_glyph_pose pose;
    qp_path_point hit_point;
    float distance_px;
} arguments;

typedef struct float_parameter {
    const char *name;
    size_t offset;
    bool is_signed;
} float_parameter;

// clang-format off
#define SIGNED(member) {#member, offsetof(arguments, member), true}
#define NON_NEGATIVE(member) {#member, offsetof(arguments, member), false}
static const float_parameter PARAMETERS[] = {
    NON_NEGATIVE(font.stretch), SIGNED(font.slant_deg), NON_NEGATIVE(axis.value),
    NON_NEGATIVE(view.pixel_ratio), SIGNED(view.view[14]), SIGNED(view.projection[0]),
    SIGNED(view.light[2]),
    NON_NEGATIVE(text.size_px), NON_NEGATIVE(text.wrap_px), NON_NEGATIVE(text.line_spacing),
    SIGNED(text.letter_spacing_px), NON_NEGATIVE(span.size_px),
    NON_NEGATIVE(text.line_height_px), NON_NEGATIVE(text.tab_width_px),
    NON_NEGATIVE(text.cell_width_px), NON_NEGATIVE(font.embolden_em),
    NON_NEGATIVE(span.inline_box.width_px), NON_NEGATIVE(span.inline_box.ascent_px),
    NON_NEGATIVE(span.inline_box.descent_px),
    SIGNED(placement.x), SIGNED(placement.y), SIGNED(placement.z), SIGNED(placement.rotate_deg),
    NON_NEGATIVE(placement.scale), SIGNED(placement.offset_x_px), SIGNED(placement.offset_y_px),
    SIGNED(placement.clip.x), SIGNED(placement.clip.y), NON_NEGATIVE(placement.clip.width),
    NON_NEGATIVE(placement.clip.height), NON_NEGATIVE(placement.pull), SIGNED(placement.matrix[0]),
    NON_NEGATIVE(placement.depth_px),
    NON_NEGATIVE(paint.box_padding_px), NON_NEGATIVE(paint.outline_px), SIGNED(paint.shadow_x_px),
    SIGNED(paint.shadow_y_px), NON_NEGATIVE(paint.shadow_blur_px),
    SIGNED(rect.x), SIGNED(rect.y), NON_NEGATIVE(rect.width), NON_NEGATIVE(rect.height),
    SIGNED(spiral.center.x), SIGNED(spiral.center.y), NON_NEGATIVE(spiral.radius_px),
    SIGNED(spiral.start_deg), NON_NEGATIVE(spiral.end_radius_px), NON_NEGATIVE(spiral.turns),
    SIGNED(points[1].y), SIGNED(distance_px), SIGNED(pose.matrix[0]),
    SIGNED(hit_point.x), SIGNED(hit_point.y),
};
// clang-format on

static arguments make_valid_arguments(const char *path)
{
    return (arguments){
        .font = {path, .axis_count = 1},
        .axis = {"wght", 400},
        .view = {640, 480, .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                 .projection = {[0] = 1, [5] = 1, [10] = -1.002F, [11] = -1, [14] = -0.2F}},
        .text = {"x", .size_px = 16, .span_count = 1},
        .span = {.end = 1},
        .placement = {QP_SPACE_PLANE, .z = -50, .clip = {-99, -99, 200, 200},
                      .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}},
        .paint = {BLACK.color, .outline_color = BLACK.color, .shadow_color = BLACK.color},
        .spiral = {QP_PATH_SPIRAL, .radius_px = 9, .end_radius_px = 20, .turns = 1},
        .points = {{0, 0}, {99, 0}},
        .pose = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}, BLACK.color},
    };
}

static qp_status draw_sequence(const canvas_fixture *f, const arguments *args,
                               const qp_layout *layout)
{
    const qp_path line = {QP_PATH_POLYLINE, args->points, .point_count = 2};
    const qp_path *paths[] = {&args->spiral, &line};
    qp_sequence *sequence = nullptr;
    assert_ok(f->base, qp_sequence_create(f->base->ctx, &sequence));
    qp_status status = qp_sequence_add_glyphs(sequence, layout, &args->pose);
    for (size_t i = 0; status == QP_OK && i < 2; i++)
        status = qp_sequence_add_on_path(sequence, layout, &args->paint, paths[i],
                                         QP_PATH_ALIGN_BASELINE, &(double){args->distance_px});
    return status ? status : qp_draw_sequence(f->canvas, sequence, &args->placement);
}

static qp_status get_screen_bounds(const qp_layout *layout, const arguments *args)
{
    qp_rect bounds;
    const qp_status status = qp_layout_get_screen_bounds(layout, &args->placement, &args->paint,
                                                         &args->view, nullptr, &bounds);
    assert_true(isfinite(bounds.x + bounds.y + bounds.width + bounds.height));
    return status;
}

/// Returns the first status that is not QP_OK.
static qp_status call_all_functions(const canvas_fixture *f, arguments args)
{
    args.font.axes = &args.axis;
    args.text.spans = &args.span;
    qp_layout *layout = nullptr;
    qp_status status = qp_font_create(f->base->ctx, &args.font, &args.text.font);
    status = status ? status : qp_layout_create(f->base->ctx, &args.text, &layout);
    status =
        status ? status : qp_layout_hit(layout, args.hit_point.x, args.hit_point.y, &(qp_hit){});
    status = status ? status : qp_frame_begin(f->canvas, &args.view);
    status = status ? status : qp_draw_rect(f->canvas, args.rect, BLACK.color);
    status = status ? status : draw_sequence(f, &args, layout);
    args.placement.clipped = true;
    args.paint.box_color = BLACK.color;
    status = status ? status : get_screen_bounds(layout, &args);
    status = status ? status : qp_draw_text(f->canvas, &args.text, &args.placement, &args.paint);
    return status ? status : qp_frame_end(f->canvas);
}

static qp_status call_with_value(const canvas_fixture *f, arguments args,
                                 const float_parameter *parameter, float value)
{
    *(float *)((char *)&args + parameter->offset) = value;
    return call_all_functions(f, args);
}

static void nan_infinity_and_negative_lengths_are_errors(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "");
    const arguments valid = make_valid_arguments(find_font_path("Inter.var.ttf"));
    assert_ok(f.base, call_all_functions(&f, valid));
    static const float invalid_values[] = {NAN, INFINITY, -INFINITY, -1};
    for (const float_parameter *parameter = PARAMETERS;
         parameter < PARAMETERS + ARRAY_LENGTH(PARAMETERS); parameter++)
        for (size_t i = 0; i < (parameter->is_signed ? 3U : 4U); i++)
            if (call_with_value(&f, valid, parameter, invalid_values[i]) != QP_ERR_ARGUMENT)
                fail_msg("%s = %g did not fail with QP_ERR_ARGUMENT", parameter->name,
                         (double)invalid_values[i]);
}

// The spy asserts that every quad is finite.
static void extreme_values_are_rejected_or_give_finite_quads(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "");
    arguments valid = make_valid_arguments(find_font_path("Inter.var.ttf"));
    static const float extremes[] = {FLT_MAX, -FLT_MAX, FLT_TRUE_MIN};
    for (qp_mode mode = QP_MODE_BITMAP; mode < QP_MODE_SOLID; mode++) {
        valid.placement.mode = mode;
        for (const float_parameter *parameter = PARAMETERS;
             parameter < PARAMETERS + ARRAY_LENGTH(PARAMETERS); parameter++) {
            for (size_t i = 0; i < ARRAY_LENGTH(extremes); i++) {
                const qp_status status = call_with_value(&f, valid, parameter, extremes[i]);
                assert_true(status == QP_OK || status == QP_ERR_ARGUMENT || status == QP_ERR_LIMIT);
            }
        }
    }
}

static void wide_outline_has_a_bounded_bitmap_size(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "l");
    f.text.size_px = 1;
    const qp_paint wide_outline = {.outline_color = BLACK.color, .outline_px = QP_MAX_OUTLINE_PX};
    const qp_placement zoomed = {.scale = 100, .mode = QP_MODE_LOD};
    assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &zoomed, &wide_outline));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_true(f.spy->peak_texel_count < 1100 * 1100);
    assert_in_range((int)f.spy->quads[0].across.x, 200 * QP_MAX_OUTLINE_PX,
                    204 * QP_MAX_OUTLINE_PX);

    assert_ok(f.base, qp_frame_begin(f.canvas, &(qp_view){640, 480, .pixel_ratio = 3}));
    assert_int_equal(qp_draw_text(f.canvas, &f.text, &(qp_placement){}, &wide_outline),
                     QP_ERR_LIMIT);
    assert_string_equal(qp_context_error(f.base->ctx),
                        "outline_px scaled by pixel_ratio 3 is 768 px, which exceeds 512");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(nan_infinity_and_negative_lengths_are_errors),
        fixture_test(extreme_values_are_rejected_or_give_finite_quads),
        fixture_test(wide_outline_has_a_bounded_bitmap_size),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
