// Lets a test act as the host program: GL(Name) is glName of the context of the gl_fixture `f`.
#ifndef QH_TESTS_RENDERER_HOST_GL_H
#define QH_TESTS_RENDERER_HOST_GL_H

#include "gl_fixture.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#define GL(name)                                                                                   \
    ((typeof(&gl##name))qh_offscreen_get_info(f->offscreen)->get_proc_address("gl" #name))

static inline bool has_gl_extension(const gl_fixture *f, const char *name)
{
    GLint count = 0;
    GL(GetIntegerv)(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)GL(GetStringi)(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

#endif
