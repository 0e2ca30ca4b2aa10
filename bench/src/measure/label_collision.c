#include "measure/label_collision.h"

#include "corpus/rng.h"
#include "support/clock.h"

static constexpr size_t MIN_LABEL_COUNT = 1000;
static constexpr size_t CURVED_LABEL_INTERVAL = 4;
static constexpr size_t FRAME_COUNT = 5;
static const char *const NAMES[] = {"Ashby", "Kingsport", "Old Mill", "Canal Street", "Fern Hill"};
static const qp_paint PAINT = {
    .color.a = 255, .outline_color = {255, 255, 255, 255}, .outline_px = 1};

typedef struct label_set {
    qp_renderer renderer;
    qp_canvas *canvas;
    qp_layout *layouts[QH_COUNT(NAMES)];
    qp_sequence *sequences[QH_COUNT(NAMES)];
} label_set;

static qp_status discard_draw_list(qp_renderer *, const qp_draw_list *)
{
    return QP_OK;
}

static qp_status create_labels(qp_context *ctx, const qh_font_file *file, label_set *labels)
{
    qp_font *font = nullptr;
    qp_status status = qp_canvas_create(ctx, &labels->renderer, nullptr, &labels->canvas);
    if (status == QP_OK)
        status = qp_font_create(ctx, &(qp_font_desc){file->path, .index = file->index}, &font);
    const qp_path arc = {QP_PATH_CIRCLE, .center.y = 120, .radius_px = 120};
    for (size_t i = 0; status == QP_OK && i < QH_COUNT(NAMES); i++) {
        status = qp_layout_create(ctx, &(qp_text){NAMES[i], .font = font, .size_px = 12},
                                  &labels->layouts[i]);
        if (status == QP_OK)
            status = qp_sequence_create(ctx, &labels->sequences[i]);
        if (status == QP_OK)
            status = qp_sequence_add_on_path(labels->sequences[i], labels->layouts[i], &PAINT, &arc,
                                             QP_PATH_ALIGN_BASELINE, &(double){0});
    }
    return status;
}

// Opens a frame, and draws `label_count` labels at random positions in the view.
static qp_status record_labels(const label_set *labels, size_t label_count, bool collide)
{
    qp_status status =
        qp_frame_begin(labels->canvas, &(qp_view){BENCH_WIDTH_PX, .height_px = BENCH_HEIGHT_PX});
    bench_rng rng = {1};
    for (size_t i = 0; status == QP_OK && i < label_count; i++) {
        qp_placement placement = {.collide = collide, .collision_padding_px = 2};
        placement.x = (float)bench_rng_get_index(&rng, BENCH_WIDTH_PX);
        placement.y = (float)bench_rng_get_index(&rng, BENCH_HEIGHT_PX);
        placement.priority = (float)bench_rng_get_fraction(&rng);
        const size_t name = i % QH_COUNT(NAMES);
        status = i % CURVED_LABEL_INTERVAL
                     ? qp_draw_layout(labels->canvas, labels->layouts[name], &placement, &PAINT)
                     : qp_draw_sequence(labels->canvas, labels->sequences[name], &placement);
    }
    return status;
}

// Each colliding frame is paired with the same calls without `collide`, whose frame is discarded.
static qp_status measure_row(const label_set *labels, bench_collision_row *row)
{
    double frame_ms[FRAME_COUNT], collision_ms[FRAME_COUNT];
    qp_status status = QP_OK;
    for (size_t i = 0; status == QP_OK && i < FRAME_COUNT; i++) {
        const uint64_t old_collided_count = qp_canvas_stats(labels->canvas).collided;
        const double start_ms = qh_get_cpu_time_ms();
        status = record_labels(labels, row->label_count, false);
        const double middle_ms = qh_get_cpu_time_ms();
        if (status == QP_OK)
            status = record_labels(labels, row->label_count, true);
        if (status == QP_OK)
            status = qp_frame_end(labels->canvas);
        frame_ms[i] = qh_get_cpu_time_ms() - middle_ms;
        collision_ms[i] = frame_ms[i] - (middle_ms - start_ms);
        row->collided_count = qp_canvas_stats(labels->canvas).collided - old_collided_count;
    }
    if (status != QP_OK)
        return status;
    bench_sort_values(frame_ms, FRAME_COUNT);
    bench_sort_values(collision_ms, FRAME_COUNT);
    row->frame_ms = frame_ms[FRAME_COUNT / 2];
    row->collision_ms = collision_ms[FRAME_COUNT / 2];
    return QP_OK;
}

bool bench_measure_label_collision(const qh_font_file *font, size_t max_label_count,
                                   bench_results *results, qh_error *error)
{
    qp_context *ctx = nullptr;
    label_set labels = {.renderer.draw = discard_draw_list};
    qp_status status = qp_context_create(nullptr, &ctx);
    if (status == QP_OK)
        status = create_labels(ctx, font, &labels);
    for (size_t count = MIN_LABEL_COUNT; status == QP_OK && count <= max_label_count; count *= 10) {
        bench_collision_row *row = qh_array_push(&results->collision_rows);
        *row = (bench_collision_row){.label_count = count};
        status = measure_row(&labels, row);
    }
    if (status != QP_OK)
        qh_error_set(error, "%s", qp_context_error(ctx));
    qp_context_destroy(ctx);
    return status == QP_OK;
}
