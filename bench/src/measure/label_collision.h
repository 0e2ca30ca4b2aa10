// Measures quadproof's label collision on the CPU. No peer has collision, so this measurement is
// separate from the frames of `map`, which are the same for every renderer.
#ifndef BENCH_MEASURE_LABEL_COLLISION_H
#define BENCH_MEASURE_LABEL_COLLISION_H

#include "measure/results.h"

/// Adds a row for 1,000 labels and for each tenfold count up to `max_label_count`.
bool bench_measure_label_collision(const qh_font_file *font, size_t max_label_count,
                                   bench_results *results, qh_error *error);

#endif
