// The faults that can be injected into any renderer, through the hooks of a GL trace.
#ifndef QH_FAULTS_GL_FAULTS_H
#define QH_FAULTS_GL_FAULTS_H

#include "support/gl_trace/records.h"
#include "support/offscreen/gl_api.h"

/// The GL state that a fault may change for the duration of a draw call.
typedef struct qh_gl_draw_state {
    GLint source_rgb, destination_rgb, source_alpha, destination_alpha, depth_function;
    bool blend, depth_test, rasterizer_discard;
} qh_gl_draw_state;

typedef struct qh_gl_fault {
    const char *name; ///< The name that reports show.
    /// Changes `state` before a draw call, and returns false if the fault does not apply to the
    /// call. It is NULL for a fault of uploads.
    bool (*modify_draw)(qh_gl_draw_state *state);
    qh_gl_upload_action upload_action;
    /// The fault affects only every second call. The calls are counted back from the last one, on
    /// which the image most likely depends.
    bool is_intermittent;
    /// If this flag of qp_adapter.features is set, it alone decides whether the fault applies.
    uint32_t feature;
} qh_gl_fault;

static constexpr int QH_GL_FAULT_COUNT = 10;

extern const qh_gl_fault qh_gl_faults[QH_GL_FAULT_COUNT];

typedef struct qh_gl_fault_injector {
    qh_gl_hooks hooks; ///< Pass these to qh_gl_trace_set_hooks().
    const qh_gl_fault *fault;
    const qh_gl_api *gl;
    uint64_t remaining_call_count;
    qh_gl_draw_state saved_state;
    bool was_applied; ///< The fault has changed at least one call.
} qh_gl_fault_injector;

/// `totals` holds the counters of the same drawing without a fault.
qh_gl_fault_injector qh_gl_fault_injector_create(const qh_gl_fault *fault, const qh_gl_api *gl,
                                                 const qh_gl_counters *totals);

#endif
