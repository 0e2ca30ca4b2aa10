// Measures the generation time and the accuracy of signed distance fields (SDFs): those of
// quadproof, and those that FreeType derives from a bitmap.
#ifndef BENCH_MEASURE_SDF_GENERATION_H
#define BENCH_MEASURE_SDF_GENERATION_H

#include "measure/results.h"

/// Adds three rows: quadproof, FreeType at 48 px, and FreeType at the smallest size whose error
/// does not exceed quadproof's, or else at the largest size tried. `font_name` may be NULL.
bool bench_measure_sdf_generation(const char *font_name, bench_results *results, qh_error *error);

#endif
