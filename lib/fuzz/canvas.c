// Makes the same random calls on two canvases: one with a small atlas of any strategy, whose memory
// and renderer sometimes fail, and one with a large atlas. Both must draw the same quads, or
// with run bitmaps, the same pixels.
#include "input.h"
#include "require.h"
#include "validator.h"

static constexpr int MAX_CALLS = 48;
static constexpr int MAX_TEXT_BYTES = 40;
static constexpr int MAX_POINTS = 4;

typedef struct fuzz_canvas {
    qp_renderer renderer;
    list_validator validator;
    bool fail_next_list; ///< If set, the renderer fails once.
    qp_canvas *canvas;
} fuzz_canvas;

typedef struct fuzz_state {
    fuzz_input input;
    fuzz_context *context;
    fuzz_canvas small, large;
    bool has_diverged; ///< Whether a call in the open frame failed on only one canvas.
    qp_view view;      ///< The view of the open frame.
    qp_label *label;
    qp_sequence *sequence;
    qp_span spans[FUZZ_SPAN_COUNT];
} fuzz_state;

static qp_status draw_list(qp_renderer *renderer, const qp_draw_list *list)
{
    fuzz_canvas *self = (fuzz_canvas *)renderer;
    if (self->fail_next_list) {
        self->fail_next_list = false;
        return QP_ERR_RENDERER;
    }
    validator_check_list(&self->validator, list);
    return QP_OK;
}

/// Evaluates `call` once for each canvas, with `canvas` bound to it.
#define CALL_ON_BOTH(state, call)                                                                  \
    do {                                                                                           \
        qp_canvas *canvas = (state)->small.canvas;                                                 \
        const bool small_succeeded = fuzz_check_status((state)->context, call);                    \
        canvas = (state)->large.canvas;                                                            \
        (state)->has_diverged |= small_succeeded != fuzz_check_status((state)->context, call);     \
    } while (0)

/// Changes only a few elements, so that most matrices leave the text visible.
static void perturb_matrix(fuzz_input *input, float matrix[16])
{
    for (int count = consume_byte(input) % 4; count > 0; count--) {
        float *element = &matrix[consume_byte(input) % 16];
        *element = consume_float(input, 2);
    }
}

static qp_rect consume_rect(fuzz_input *input)
{
    float values[4];
    for (int i = 0; i < 4; i++)
        values[i] = consume_float(input, 256);
    return (qp_rect){values[0], values[1], values[2], values[3]};
}

static qp_placement consume_placement(fuzz_input *input)
{
    qp_placement placement = {.matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    placement.space =
        consume_bool(input) ? (qp_space)consume_choice(input, QP_SPACE_COUNT) : QP_SPACE_SCREEN;
    placement.mode =
        consume_bool(input) ? (qp_mode)consume_choice(input, QP_MODE_COUNT) : QP_MODE_BITMAP;
    placement.anchor = (qp_anchor)consume_choice(input, QP_ANCHOR_COUNT);
    placement.x = consume_float(input, placement.space ? 8 : 256);
    placement.y = consume_float(input, placement.space ? 8 : 256);
    if (placement.space) {
        placement.z = -consume_float(input, 128);
        placement.pull = consume_float(input, 8);
        placement.depth_px = consume_float(input, 8);
        placement.on_top = consume_bool(input);
        perturb_matrix(input, placement.matrix);
    }
    if (consume_bool(input)) {
        placement.rotate_deg = consume_float(input, 360);
        placement.scale = consume_float(input, 4);
        placement.offset_x_px = consume_float(input, 16);
        placement.offset_y_px = consume_float(input, 16);
    }
    placement.clipped = consume_bool(input);
    placement.clip = placement.clipped ? consume_rect(input) : (qp_rect){};
    placement.transparency = consume_bool(input) ? consume_float(input, 1) : 0;
    placement.collide = consume_bool(input);
    if (placement.collide) {
        placement.priority = consume_float(input, 4);
        placement.collision_padding_px = consume_float(input, 16);
    }
    return placement;
}

static qp_paint consume_paint(fuzz_input *input)
{
    qp_paint paint = {.color = consume_color(input)};
    if (consume_bool(input)) {
        paint.box_color = consume_color(input);
        paint.box_padding_px = consume_float(input, 16);
    }
    if (consume_bool(input)) {
        paint.outline_color = consume_color(input);
        paint.outline_px = consume_float(input, 8);
    }
    if (consume_bool(input)) {
        paint.shadow_color = consume_color(input);
        paint.shadow_x_px = consume_float(input, 8);
        paint.shadow_y_px = consume_float(input, 8);
        paint.shadow_blur_px = consume_float(input, 8);
    }
    return paint;
}

static qp_path consume_path(fuzz_input *input, qp_path_point points[MAX_POINTS])
{
    qp_path path = {(qp_path_kind)consume_choice(input, QP_PATH_COUNT), .points = points};
    path.point_count = consume_byte(input) % (MAX_POINTS + 1U);
    for (size_t i = 0; i < path.point_count; i++) {
        points[i].x = consume_float(input, 256);
        points[i].y = consume_float(input, 256);
        path.center = points[i];
    }
    path.radius_px = consume_float(input, 128);
    path.end_radius_px = consume_float(input, 128);
    path.turns = consume_float(input, 4);
    path.start_deg = consume_float(input, 360);
    path.counterclockwise = consume_bool(input);
    return path;
}

static qp_text consume_repeatable_text(fuzz_state *state)
{
    // The same characters are sometimes consumed twice, so that the atlas also has hits.
    const bool repeat = consume_bool(&state->input);
    const uint8_t *start = state->input.start;
    const qp_text text = consume_text(&state->input, state->context,
                                      consume_byte(&state->input) % MAX_TEXT_BYTES, state->spans);
    if (repeat)
        state->input.start = start;
    return text;
}

static void begin_frame(fuzz_state *state)
{
    qp_view view = {.width_px = 320,
                    .height_px = 240,
                    .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                    .projection = {[0] = 0.75F, [5] = 1, [10] = -1.002F, [11] = -1, [14] = -0.2F}};
    if (consume_bool(&state->input)) {
        static const int sizes_px[] = {1, 2, 101, QP_MAX_VIEW_PX};
        view.width_px = sizes_px[consume_byte(&state->input) % 4];
        view.height_px = sizes_px[consume_byte(&state->input) % 4];
        view.pixel_ratio = consume_float(&state->input, 4);
        view.light[0] = consume_float(&state->input, 1);
        perturb_matrix(&state->input, view.view);
        perturb_matrix(&state->input, view.projection);
    }
    state->view = view;
    state->has_diverged = false;
    CALL_ON_BOTH(state, qp_frame_begin(canvas, &view));
}

static void end_frame(fuzz_state *state)
{
    state->small.validator.frame_hash = state->large.validator.frame_hash = 0;
    const bool small_drew = fuzz_check_status(state->context, qp_frame_end(state->small.canvas));
    const bool large_drew = fuzz_check_status(state->context, qp_frame_end(state->large.canvas));
    if (small_drew && large_drew && !state->has_diverged)
        require(state->small.validator.frame_hash == state->large.validator.frame_hash);
    const qp_stats stats = qp_canvas_stats(state->small.canvas);
    require(stats.occupancy >= 0 && stats.occupancy <= 1);
    begin_frame(state);
}

static void draw_text(fuzz_state *state)
{
    const qp_text text = consume_repeatable_text(state);
    const qp_placement placement = consume_placement(&state->input);
    const qp_paint paint = consume_paint(&state->input);
    CALL_ON_BOTH(state, qp_draw_text(canvas, &text, &placement, &paint));
}

static void draw_rect(fuzz_state *state)
{
    const qp_rect rect = consume_rect(&state->input);
    const qp_color color = consume_color(&state->input);
    CALL_ON_BOTH(state, qp_draw_rect(canvas, rect, color));
}

static void set_label(fuzz_state *state)
{
    const qp_text text = consume_repeatable_text(state);
    const qp_placement placement = consume_placement(&state->input);
    const qp_paint paint = consume_paint(&state->input);
    if (state->label && consume_bool(&state->input)) {
        fuzz_check_status(state->context, qp_label_set(state->label, &text, &placement, &paint));
        return;
    }
    qp_label_destroy(state->label);
    fuzz_check_status(state->context, qp_label_create(state->context->ctx, &text, &placement,
                                                      &paint, &state->label));
}

static void draw_label(fuzz_state *state)
{
    CALL_ON_BOTH(state, qp_draw_label(canvas, state->label));
}

static void query_label_bounds(fuzz_state *state)
{
    if (!state->label)
        return;
    qp_rect bounds, character;
    const qp_character_bounds characters = {consume_byte(&state->input) % MAX_TEXT_BYTES, 1,
                                            &character};
    const qp_view *view = &state->view;
    fuzz_check_status(state->context,
                      qp_label_get_screen_bounds(state->label, view, &characters, &bounds));
    require(bounds.x >= 0 && bounds.width >= 0 && bounds.width <= (float)view->width_px);
    require(bounds.y >= 0 && bounds.height >= 0 && bounds.height <= (float)view->height_px);
}

static void add_on_path(fuzz_state *state)
{
    qp_path_point points[MAX_POINTS];
    const qp_path path = consume_path(&state->input, points);
    const qp_paint paint = consume_paint(&state->input);
    const qp_path_align align = (qp_path_align)consume_choice(&state->input, QP_PATH_ALIGN_COUNT);
    double distance_px = consume_float(&state->input, 64);
    if (state->label)
        fuzz_check_status(state->context,
                          qp_sequence_add_on_path(state->sequence, qp_label_layout(state->label),
                                                  &paint, &path, align, &distance_px));
}

static void add_posed_glyphs(fuzz_state *state)
{
    if (!state->label)
        return;
    const qp_layout *layout = qp_label_layout(state->label);
    const size_t count = qp_layout_get(layout)->glyph_count;
    qp_glyph_pose *poses = calloc(count + 1, sizeof *poses);
    require(poses);
    qp_glyph_pose pose = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}, consume_color(&state->input)};
    perturb_matrix(&state->input, pose.matrix);
    for (size_t i = 0; i < count; i++) {
        poses[i] = pose;
        pose.matrix[12] += 9;
    }
    fuzz_check_status(state->context, qp_sequence_add_glyphs(state->sequence, layout, poses));
    free(poses);
}

static void draw_sequence(fuzz_state *state)
{
    const qp_placement placement = consume_placement(&state->input);
    CALL_ON_BOTH(state, qp_draw_sequence(canvas, state->sequence, &placement));
    if (consume_bool(&state->input))
        qp_sequence_clear(state->sequence);
}

static void preload(fuzz_state *state)
{
    if (consume_bool(&state->input)) {
        qp_text text = consume_repeatable_text(state);
        text.end = text.end - text.utf8 > 4 ? text.utf8 + 4 : text.end;
        fuzz_check_status(state->context, qp_canvas_preload(state->small.canvas, &text));
        return;
    }
    fuzz_check_status(state->context, qp_frame_preload(state->small.canvas));
    begin_frame(state);
}

static void schedule_failure(fuzz_state *state)
{
    state->small.fail_next_list = consume_bool(&state->input);
    state->context->allocations_until_failure = consume_byte(&state->input);
}

static bool create_objects(fuzz_state *state)
{
    state->small.renderer = state->large.renderer = (qp_renderer){.draw = draw_list};
    state->small.renderer.capabilities.software = state->large.renderer.capabilities.software =
        consume_bool(&state->input);
    // Composites are tiled to fit the renderer's largest texture, so both need the same limit.
    const int max_texture_px = consume_bool(&state->input) ? 128 : 0;
    state->small.renderer.capabilities.max_texture_px = max_texture_px;
    state->large.renderer.capabilities.max_texture_px = max_texture_px;
    qp_atlas_desc atlas = {.strategy =
                               (qp_strategy)consume_choice(&state->input, QP_STRATEGY_COUNT)};
    atlas.eviction = (qp_eviction)consume_choice(&state->input, QP_EVICTION_COUNT);
    atlas.page_px = QP_MIN_PAGE_PX + consume_choice(&state->input, 200);
    atlas.pages = consume_choice(&state->input, 4);
    atlas.cell_px = consume_choice(&state->input, 48);
    qp_context *ctx = state->context->ctx;
    if (!fuzz_check_status(state->context, qp_canvas_create(ctx, &state->small.renderer, &atlas,
                                                            &state->small.canvas)))
        return false;
    const bool uses_run_bitmaps =
        qp_canvas_atlas(state->small.canvas).strategy == QP_STRATEGY_STRING;
    const qp_atlas_desc large = {.strategy =
                                     uses_run_bitmaps ? QP_STRATEGY_STRING : QP_STRATEGY_SHELF,
                                 .page_px = max_texture_px};
    return qp_canvas_create(ctx, &state->large.renderer, &large, &state->large.canvas) == QP_OK &&
           qp_sequence_create(ctx, &state->sequence) == QP_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const actions[])(fuzz_state *) = {
        draw_text,  draw_text,   draw_rect,        set_label,
        draw_label, add_on_path, add_posed_glyphs, draw_sequence,
        end_frame,  preload,     schedule_failure, query_label_bounds};
    static fuzz_context context;
    fuzz_context_init(&context, false);
    context.allocations_until_failure = 0;

    fuzz_state state = {{data, data + size}, .context = &context};
    if (create_objects(&state)) {
        begin_frame(&state);
        for (int i = 0; i < MAX_CALLS && state.input.start < state.input.end; i++)
            actions[consume_byte(&state.input) % (sizeof actions / sizeof *actions)](&state);
        end_frame(&state);
    }
    qp_label_destroy(state.label);
    qp_sequence_destroy(state.sequence);
    qp_canvas_destroy(state.small.canvas);
    qp_canvas_destroy(state.large.canvas);
    validator_release(&state.small.validator);
    validator_release(&state.large.validator);
    return 0;
}
