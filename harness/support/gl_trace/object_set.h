// A set of live GL objects of one kind, sorted by name.
#ifndef QH_SUPPORT_GL_TRACE_OBJECT_SET_H
#define QH_SUPPORT_GL_TRACE_OBJECT_SET_H

#include "support/memory.h"

#include <stdint.h>

typedef struct qh_gl_object {
    uint32_t name;
    uint32_t target;     ///< A texture's target, or 0 until the texture is first bound.
    uint64_t draw_count; ///< The draw calls that a display list contains.
} qh_gl_object;

typedef QH_ARRAY(qh_gl_object) qh_gl_object_set;

/// Returns NULL if `name` is not in the set.
qh_gl_object *qh_gl_object_set_find(const qh_gl_object_set *set, uint32_t name);

/// Returns the object `name`, which is inserted if it is missing. The other objects may move.
qh_gl_object *qh_gl_object_set_insert(qh_gl_object_set *set, uint32_t name);

/// Removes every object whose name is one of the `count` names from `first_name` on.
void qh_gl_object_set_remove(qh_gl_object_set *set, uint32_t first_name, uint32_t count);

#endif
