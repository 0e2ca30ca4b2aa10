// The GL state that a renderer shares with its host application, and the other GL operations that
// the checks need.
#ifndef QH_CONFORM_GL_STATE_H
#define QH_CONFORM_GL_STATE_H

#include "support/offscreen/offscreen.h"

typedef struct qh_gl_state qh_gl_state;

/// The context of `offscreen` must be current in every call, including qh_gl_state_destroy().
qh_gl_state *qh_gl_state_create(const qh_offscreen *offscreen);
void qh_gl_state_destroy(qh_gl_state *state);

/// A group of related states that a host may leave at values other than GL's initial ones.
typedef enum qh_state_group {
    QH_STATE_BLENDING,
    QH_STATE_CULLING,
    QH_STATE_DEPTH,
    QH_STATE_SCISSOR,
    QH_STATE_UNPACKING,
    QH_STATE_BINDINGS,
    /// A host uses the stencil test and the color mask to mask text on purpose, so a renderer may
    /// obey them.
    QH_STATE_MASKING,
    QH_STATE_GROUP_COUNT,
} qh_state_group;

/// Returns a phrase such as "face culling".
const char *qh_state_group_get_description(qh_state_group group);

/// Sets the states of `group` to unusual values.
void qh_gl_state_set_host_values(qh_gl_state *state, qh_state_group group);

/// Sets every group to its initial values.
void qh_gl_state_reset(const qh_gl_state *state);

static constexpr int QH_MAX_SNAPSHOT_STATES = 64;

typedef struct qh_state_snapshot {
    int count;
    struct {
        const char *name;
        int values[4];
    } states[QH_MAX_SNAPSHOT_STATES];
} qh_state_snapshot;

qh_state_snapshot qh_gl_state_take_snapshot(const qh_gl_state *state);

/// Fills `rect` of the bound framebuffer with `color` at the normalized device z `depth`, and
/// changes no state that a renderer may rely on.
void qh_gl_state_fill_rect(const qh_gl_state *state, int framebuffer_height, qh_rect rect,
                           qp_color color, float depth);

/// Returns the depth buffer of the bound framebuffer, bottom row first. The caller frees the array.
float *qh_gl_state_read_depth(const qh_gl_state *state, int width, int height);

#endif
