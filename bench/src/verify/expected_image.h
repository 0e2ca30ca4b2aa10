// Renders the expected image of a frame on the CPU, without an atlas or GL.
#ifndef BENCH_VERIFY_EXPECTED_IMAGE_H
#define BENCH_VERIFY_EXPECTED_IMAGE_H

#include "verify/fitted_text.h"

/// If `model` is NULL, the harness's reference renderer draws the frame, which must not have
/// `boxes`. Free `out` even after a failure.
bool bench_render_expected_frame(const bench_workload_data *data, const bench_frame *frame,
                                 const bench_text_model *model, qh_surface *out, qh_error *error);

/// Returns the reference renderer's image in `out`. If that renderer does not support `scene`, the
/// image is the scene's golden, which has no tolerance map.
bool bench_render_expected_scene(const qh_scene *scene, qh_surface *out, qh_error *error);

#endif
