// Reduces one frame of a scene to primitives: projects its items, culls them and sorts them.
#ifndef QH_RENDER_FRAME_REDUCTION_H
#define QH_RENDER_FRAME_REDUCTION_H

#include "render/reduced_frame.h"

/// Replaces the primitives of `reduced` with those of `frame`, except for its cubes. After a
/// failure, `reduced->error` names the scene's file and line.
bool qh_reduce_frame(qh_reduced_frame *reduced, const qh_frame *frame);

#endif
