// A minimal adapter in C++11. It has no extern "C" or visibility attribute of its own.
#include <quadproof/adapter.h>

extern "C" {
#include "text_renderer.h"
}

static bool draw_frame(void *opaque, const qp_adapter_frame *frame)
{
    auto *renderer = static_cast<text_renderer *>(opaque);
    text_begin_frame(renderer, frame->width_px, frame->height_px, false);
    for (size_t i = 0; i < frame->item_count; i++) {
        const qp_adapter_item &item = frame->items[i];
        const qp_color color = item.color;
        const text_style style = {item.size_px, 0, 0, {color.r, color.g, color.b, color.a}};
        text_draw_line(renderer, item.utf8, item.x, item.y, &style);
    }
    text_end_frame(renderer);
    return true;
}

const qp_adapter *qp_get_adapter()
{
    static const qp_adapter adapter = {
        QP_ADAPTER_VERSION,
        "cxx",
        QP_ADAPTER_KERNING,
        [](const qp_adapter_setup *setup) -> void * {
            return text_create_renderer(setup->font_path, setup->font_index);
        },
        draw_frame,
        [](void *renderer) { text_destroy_renderer(static_cast<text_renderer *>(renderer)); }};
    return &adapter;
}
