// The adapter for the renderer in text_renderer.c. Copy this file to start an adapter of your own.
#include "text_renderer.h"

#include <quadproof/adapter.h>

static void *create_renderer(const qp_adapter_setup *setup)
{
    text_renderer *renderer = text_create_renderer(setup->font_path, setup->font_index);
    if (!renderer)
        setup->report_error("stb_truetype cannot read the font");
    return renderer;
}

static bool draw_frame(void *renderer, const qp_adapter_frame *frame)
{
    bool succeeded = true;
    text_begin_frame(renderer, frame->width_px, frame->height_px, frame->depth_test);
    for (size_t i = 0; i < frame->item_count && succeeded; i++) {
        const qp_adapter_item *item = &frame->items[i];
        const qp_color color = item->color;
        const text_style style = {
            item->size_px, item->rotate_deg, item->depth, {color.r, color.g, color.b, color.a}};
        succeeded = text_draw_line(renderer, item->utf8, item->x, item->y, &style);
    }
    text_end_frame(renderer);
    return succeeded;
}

static void destroy_renderer(void *renderer)
{
    text_destroy_renderer(renderer);
}

const qp_adapter *qp_get_adapter(void)
{
    static const qp_adapter adapter = {
        .version = QP_ADAPTER_VERSION,
        .name = "stb",
        .features = QP_ADAPTER_UNICODE | QP_ADAPTER_ROTATION | QP_ADAPTER_DEPTH |
                    QP_ADAPTER_UNHINTED | QP_ADAPTER_KERNING,
        .create = create_renderer,
        .draw_frame = draw_frame,
        .destroy = destroy_renderer,
    };
    return &adapter;
}
