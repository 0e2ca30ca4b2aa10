// Takes a recorded frame through the atlas to the renderer. A frame that equals the previous frames
// is not emitted again; the previous draw list is resubmitted instead.
#ifndef QP_DRAW_FRAME_DRIVER_H
#define QP_DRAW_FRAME_DRIVER_H

#include "atlas/atlas.h"
#include "draw/emit.h"
#include "draw/frame_cache.h"
#include "draw_list/backend_traits.h"
#include "draw_list/builder.h"

/// The size of an emitted frame's last list, and what emitting the frame added to qp_stats.
typedef struct qp_emitted_frame {
    qp_list_size list_size;
    uint64_t glyph_count, hit_count;
} qp_emitted_frame;

typedef struct qp_frame_driver {
    qp_backend_traits traits;
    qp_stats stats;
    qp_profiler profiler;
    qp_list_builder builder;
    qp_atlas atlas;
    qp_emit_state emit_state;
    qp_emitted_frame last_frame;
    int identical_frame_count; ///< Consecutive frames of the same labels that each fit one list.
} qp_frame_driver;

/// Initializes `driver`, which must not move afterwards. `desc` must come from
/// qp_resolve_atlas_desc().
void qp_frame_driver_init(qp_frame_driver *driver, qp_context *ctx, qp_renderer *renderer,
                          const qp_backend_traits *traits, const qp_atlas_desc *desc);
void qp_frame_driver_release(qp_frame_driver *driver);

/// Has the renderer draw the open frame of `cache`. A failure resets the atlas.
qp_status qp_frame_driver_draw_frame(qp_frame_driver *driver, qp_frame_cache *cache);

#endif
