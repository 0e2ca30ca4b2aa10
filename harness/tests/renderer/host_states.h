// The states in which a host program can leave GL.
#ifndef QH_TESTS_RENDERER_HOST_STATES_H
#define QH_TESTS_RENDERER_HOST_STATES_H

#include "host_gl.h"

typedef struct host_state {
    const char *name;
    /// Sets the state if `is_set`, and otherwise returns it to its initial value.
    void (*apply)(const gl_fixture *f, bool is_set);
    const char *extension; ///< The extension that the state needs, or NULL.
} host_state;

extern const host_state HOST_STATES[];
extern const size_t HOST_STATE_COUNT;

#endif
