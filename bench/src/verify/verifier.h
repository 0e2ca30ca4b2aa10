// Verifies the image that a worker drew for the last warmup frame of a workload.
#ifndef BENCH_VERIFY_VERIFIER_H
#define BENCH_VERIFY_VERIFIER_H

#include "verify/expected_image.h"

typedef struct bench_verifier {
    const bench_workload_data *data;
    bench_frame frame;   ///< The last warmup frame.
    qh_surface expected; ///< The expected image of `frame`, with shaping.
} bench_verifier;

/// Returns the spec of the warmup frame at `index`.
bench_frame_spec bench_get_warmup_spec(const bench_workload *workload, size_t index);

/// Renders the expected image. Release `verifier` even after a failure.
bool bench_verifier_init(bench_verifier *verifier, const bench_workload_data *data,
                         qh_error *error);
void bench_verifier_release(bench_verifier *verifier);

/// Compares every pixel, within the harness's rounding tolerance. This check applies to quadproof's
/// bitmap mode.
bool bench_verify_exact_match(const bench_verifier *verifier, const qh_image *image,
                              qh_error *error);

/// Compares the amount and position of ink with the reference renderer's. This check applies to
/// quadproof's other modes.
bool bench_verify_ink_match(const bench_verifier *verifier, const qh_image *image, qh_error *error);

/// Checks the image of any other renderer, which declares `features` and drew the frame as reduced
/// for them. The image must match one of the ways in which such a renderer may draw text.
bool bench_verify_approximate_match(const bench_verifier *verifier, uint32_t features,
                                    const qh_image *image, qh_error *error);

#endif
