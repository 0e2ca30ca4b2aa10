// The description of one frame to draw, as plain data that can be sent to a worker process.
#ifndef BENCH_WORKLOAD_FRAME_H
#define BENCH_WORKLOAD_FRAME_H

#include "corpus/buffer.h"
#include "support/memory.h"

#include <quadproof/adapter.h>
#include <quadproof/canvas.h>

static constexpr int BENCH_WIDTH_PX = 1920;
static constexpr int BENCH_HEIGHT_PX = 1080;
static constexpr int BENCH_BOX_PADDING_PX = 2;

/// The kind of item that a workload's frames contain.
typedef enum bench_item_kind {
    BENCH_ITEM_LINE,  ///< Upright text in screen space, with y down.
    BENCH_ITEM_LABEL, ///< Depth-tested text with a box, at a world position and a constant size.
    BENCH_ITEM_GLYPH, ///< Text in screen space, of which some characters are rotated individually.
    BENCH_ITEM_SCENE, ///< No items: the worker renders a scene file.
} bench_item_kind;

/// The properties that all frames of a workload share.
typedef struct bench_workload_traits {
    bench_item_kind item_kind;
    /// The items change only when their count does, so a renderer may build them once.
    bool retained;
    bool cold;  ///< Each frame starts with a newly opened font.
    bool zooms; ///< Each frame has its own font size.
    /// The font size in pixels per em. With `zooms`, a renderer that scales a texture bakes this
    /// size.
    float size_px;
} bench_workload_traits;

/// Selects one frame of a workload. A workload is an unbounded sequence of units, such as lines.
typedef struct bench_frame_spec {
    size_t first_unit, unit_count;
    size_t tick; ///< The animation time, in frames.
} bench_frame_spec;

/// One line of text.
typedef struct bench_item {
    size_t offset, length; ///< The byte range in the frame's `text`: NUL-terminated, valid UTF-8.
    float x, y, z;         ///< The left end of the baseline.
    float rotate_deg;      ///< The clockwise rotation about (x, y).
    qp_color color;
    uint32_t font;                 ///< 0 selects the workload's font, and 1 its emoji font.
    size_t first_span, span_count; ///< A range of the frame's `spans`.
    /// The remaining members have the same meaning as in qp_adapter_item.
    qp_rect box;
    qp_color box_color, outline_color, shadow_color;
    float box_padding_px, outline_px, shadow_x_px, shadow_y_px;
} bench_item;

/// A rectangle in screen space.
typedef struct bench_box {
    qp_rect rect;
    qp_color color;
} bench_box;

/// The parameters that apply to all items of a frame.
typedef struct bench_frame_params {
    bench_frame_spec spec;
    qp_color background; ///< The clear color, which is opaque.
    float size_px;
    /// All items are rotated clockwise about (0, 0), and then moved by the offset.
    float rotate_deg, offset_x_px, offset_y_px;
    qp_view view;
    /// A pixel-aligned, possibly empty rectangle where the depth buffer is set to `occluder_depth`.
    qp_rect occluder;
    float occluder_depth; ///< The window depth, from 0 (near) to 1 (far).
} bench_frame_params;

/// A zero-initialized frame is empty.
typedef struct bench_frame {
    bench_frame_params params;
    bench_item *items;
    size_t count, capacity;
    bench_buffer text;
    QH_ARRAY(qp_adapter_span) spans;
    /// The boxes that the benchmark itself draws beneath all items. Only a reduced frame has any.
    QH_ARRAY(bench_box) boxes;
    /// The number of characters with ink, which measures every renderer's work alike.
    size_t glyph_count;
} bench_frame;

/// Appends `item` with a copy of `text`, and sets the item's `offset` and `length`.
void bench_frame_add_item(bench_frame *frame, bench_item item, const char *text, size_t length);
/// Removes all items, and keeps the allocations.
void bench_frame_clear(bench_frame *frame);
void bench_frame_release(bench_frame *frame);

static inline const char *bench_frame_get_item_text(const bench_frame *frame,
                                                    const bench_item *item)
{
    return frame->text.bytes + item->offset;
}

/// Replaces the contents of `out` with the distinct characters of `frame`.
void bench_frame_collect_characters(const bench_frame *frame, bench_buffer *out);

/// The screen-space position of an item.
typedef struct bench_screen_position {
    size_t item_index;
    float x, y, rotate_deg;
    float depth; ///< The window depth, from 0 (near) to 1 (far).
} bench_screen_position;

/// Writes `frame->count` positions in draw order. Labels are sorted from far to near.
void bench_frame_compute_positions(const bench_frame *frame, bench_item_kind item_kind,
                                   bench_screen_position *positions);

#endif
