// Builds frame items from the generated lines of a workload.
#ifndef BENCH_WORKLOAD_ITEMS_H
#define BENCH_WORKLOAD_ITEMS_H

#include "corpus/rng.h"
#include "workload/workload_data.h"

/// Adds `item` to `frame`, with the line at `line_index` as its text.
void bench_frame_add_line(const bench_workload_data *data, size_t line_index, bench_item item,
                          bench_frame *frame);

/// Adds `item` to `frame` and sets its box. Its text is the prefix of the line at `line_index` that
/// fits in `width_px`, followed by `suffix`.
void bench_frame_add_caption(const bench_workload_data *data, size_t line_index, float width_px,
                             const char *suffix, bench_item item, bench_frame *frame);

/// Gives the bytes [`start`, `end`) of `item` a color. Add all spans of one item consecutively.
void bench_frame_add_span(bench_frame *frame, bench_item *item, size_t start, size_t end,
                          qp_color color);

/// Adds an item that has a box and no text.
void bench_frame_add_box(bench_frame *frame, qp_rect rect, qp_color color);

/// Adds `item` in the workload's font, with the characters of BENCH_EMOTICON that the font has.
void bench_frame_add_emoticon(const bench_workload_data *data, bench_item item, bench_frame *frame);

/// Appends the characters of `text` that the font has and that fit in `width_px`, but at least one
/// with ink. Returns the number of appended characters that have ink.
size_t bench_append_within_width(bench_face *face, const char *text, float width_px,
                                 bench_buffer *out);

/// Returns the sum of the advances of the first `length` bytes of `text`.
float bench_measure_width(bench_face *face, const char *text, size_t length);

/// These return opaque colors that are legible on a dark background.
qp_color bench_generate_bright_color(bench_rng *rng);
qp_color bench_get_palette_color(size_t index);

#endif
