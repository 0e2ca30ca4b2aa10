// The GL state changes that a worker makes around a frame, identically for every adapter.
#ifndef BENCH_WORKER_FRAME_SETUP_H
#define BENCH_WORKER_FRAME_SETUP_H

#include "support/offscreen/gl_api.h"
#include "support/offscreen/offscreen.h"
#include "workload/frame.h"

/// Clears the framebuffer and writes the frame's occluder into the depth buffer.
void bench_clear_frame(qh_offscreen *offscreen, const bench_frame_params *params);

/// A deleted program lives while it is current, and the box painter could not restore it.
void bench_unbind_program(const qh_offscreen *offscreen);

/// Between these calls, GL accepts uploads and state changes but discards draw calls before vertex
/// processing. The first returns the `query` that the second takes.
GLuint bench_begin_discarding_draws(const qh_offscreen *offscreen);
void bench_end_discarding_draws(const qh_offscreen *offscreen, GLuint query);

#endif
