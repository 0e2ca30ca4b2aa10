// The interceptors of the calls that draw, including immediate mode and display lists.
#include "support/gl_trace/state.h"

// A hook does not run while a list is open, because its GL calls would be compiled into the list.
static void run_hook(qh_gl_trace *trace, void (*hook)(qh_gl_hooks *self))
{
    if (!hook || trace->open_list)
        return;
    qh_gl_active_trace = nullptr;
    hook(trace->hooks);
    qh_gl_active_trace = trace;
}

static qh_gl_object *find_list(GLuint name)
{
    return qh_gl_active_trace ? qh_gl_object_set_find(
                                    &qh_gl_active_trace->objects[QH_GL_OBJECT_DISPLAY_LIST], name)
                              : nullptr;
}

static uint64_t count_list_draws(GLuint name)
{
    const qh_gl_object *list = find_list(name);
    return list ? list->draw_count : 0;
}

static void begin_draws(uint64_t draw_count)
{
    qh_gl_trace *trace = qh_gl_active_trace;
    if (!trace || !draw_count)
        return;
    qh_gl_object *open_list = find_list(trace->open_list);
    if (open_list)
        open_list->draw_count += draw_count;
    if (trace->open_list_mode != GL_COMPILE)
        trace->counters.draws += draw_count;
    if (trace->hooks)
        run_hook(trace, trace->hooks->before_draw);
}

static void end_draws(uint64_t draw_count)
{
    qh_gl_trace *trace = qh_gl_active_trace;
    if (trace && draw_count && trace->hooks)
        run_hook(trace, trace->hooks->after_draw);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_DRAW(function, parameters, arguments)                                               \
    void qh_intercept_##function parameters                                                        \
    {                                                                                              \
        begin_draws(1);                                                                            \
        qh_gl_driver.function arguments;                                                           \
        end_draws(1);                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Most draw calls start with one of these two parameter lists.
#define ARRAY_PARAMETERS GLenum mode, GLint first, GLsizei count
#define ARRAY_ARGUMENTS mode, first, count
#define ELEMENT_PARAMETERS GLenum mode, GLsizei count, GLenum type, const void *indices
#define ELEMENT_ARGUMENTS mode, count, type, indices

// clang-format off
DEFINE_DRAW(DrawArrays, (ARRAY_PARAMETERS), (ARRAY_ARGUMENTS))
DEFINE_DRAW(DrawArraysInstanced, (ARRAY_PARAMETERS, GLsizei instances), (ARRAY_ARGUMENTS, instances))
DEFINE_DRAW(DrawArraysInstancedBaseInstance, (ARRAY_PARAMETERS, GLsizei instances, GLuint base),
            (ARRAY_ARGUMENTS, instances, base))
DEFINE_DRAW(DrawArraysIndirect, (GLenum mode, const void *command), (mode, command))
DEFINE_DRAW(DrawElements, (ELEMENT_PARAMETERS), (ELEMENT_ARGUMENTS))
DEFINE_DRAW(DrawElementsBaseVertex, (ELEMENT_PARAMETERS, GLint base), (ELEMENT_ARGUMENTS, base))
DEFINE_DRAW(DrawElementsInstanced, (ELEMENT_PARAMETERS, GLsizei instances),
            (ELEMENT_ARGUMENTS, instances))
DEFINE_DRAW(DrawElementsInstancedBaseVertex, (ELEMENT_PARAMETERS, GLsizei instances, GLint base),
            (ELEMENT_ARGUMENTS, instances, base))
DEFINE_DRAW(DrawElementsInstancedBaseInstance, (ELEMENT_PARAMETERS, GLsizei instances, GLuint base),
            (ELEMENT_ARGUMENTS, instances, base))
DEFINE_DRAW(DrawElementsInstancedBaseVertexBaseInstance,
            (ELEMENT_PARAMETERS, GLsizei instances, GLint base_vertex, GLuint base_instance),
            (ELEMENT_ARGUMENTS, instances, base_vertex, base_instance))
DEFINE_DRAW(DrawElementsIndirect, (GLenum mode, GLenum type, const void *command),
            (mode, type, command))
DEFINE_DRAW(DrawRangeElements,
            (GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type, const void *indices),
            (mode, start, end, count, type, indices))
DEFINE_DRAW(DrawRangeElementsBaseVertex,
            (GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type, const void *indices,
             GLint base),
            (mode, start, end, count, type, indices, base))
DEFINE_DRAW(MultiDrawArrays, (GLenum mode, const GLint *firsts, const GLsizei *counts, GLsizei draws),
            (mode, firsts, counts, draws))
DEFINE_DRAW(MultiDrawArraysIndirect,
            (GLenum mode, const void *commands, GLsizei draws, GLsizei stride),
            (mode, commands, draws, stride))
DEFINE_DRAW(MultiDrawElements,
            (GLenum mode, const GLsizei *counts, GLenum type, const void *const *indices,
             GLsizei draws),
            (mode, counts, type, indices, draws))
DEFINE_DRAW(MultiDrawElementsBaseVertex,
            (GLenum mode, const GLsizei *counts, GLenum type, const void *const *indices,
             GLsizei draws, const GLint *bases),
            (mode, counts, type, indices, draws, bases))
DEFINE_DRAW(MultiDrawElementsIndirect,
            (GLenum mode, GLenum type, const void *commands, GLsizei draws, GLsizei stride),
            (mode, type, commands, draws, stride))
DEFINE_DRAW(Rectd, (GLdouble x1, GLdouble y1, GLdouble x2, GLdouble y2), (x1, y1, x2, y2))
DEFINE_DRAW(Rectf, (GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2), (x1, y1, x2, y2))
DEFINE_DRAW(Recti, (GLint x1, GLint y1, GLint x2, GLint y2), (x1, y1, x2, y2))
DEFINE_DRAW(Rects, (GLshort x1, GLshort y1, GLshort x2, GLshort y2), (x1, y1, x2, y2))
DEFINE_DRAW(Bitmap,
            (GLsizei width, GLsizei height, GLfloat x, GLfloat y, GLfloat dx, GLfloat dy,
             const GLubyte *bits),
            (width, height, x, y, dx, dy, bits))
DEFINE_DRAW(DrawPixels,
            (GLsizei width, GLsizei height, GLenum format, GLenum type, const void *pixels),
            (width, height, format, type, pixels))
// clang-format on

void qh_intercept_Begin(GLenum mode)
{
    begin_draws(1);
    qh_gl_driver.Begin(mode);
}

void qh_intercept_End(void)
{
    qh_gl_driver.End();
    end_draws(1);
}

void qh_intercept_NewList(GLuint name, GLenum mode)
{
    qh_gl_driver.NewList(name, mode);
    qh_gl_trace *trace = qh_gl_active_trace;
    if (!trace || !name || trace->open_list)
        return;
    qh_gl_object_set_insert(&trace->objects[QH_GL_OBJECT_DISPLAY_LIST], name)->draw_count = 0;
    trace->open_list = name;
    trace->open_list_mode = mode;
}

void qh_intercept_EndList(void)
{
    qh_gl_driver.EndList();
    if (qh_gl_active_trace)
        qh_gl_active_trace->open_list = qh_gl_active_trace->open_list_mode = 0;
}

void qh_intercept_CallList(GLuint name)
{
    const uint64_t draw_count = count_list_draws(name);
    begin_draws(draw_count);
    qh_gl_driver.CallList(name);
    end_draws(draw_count);
}

static GLuint get_list_offset(GLenum type, const void *offsets, GLsizei index)
{
    switch (type) {
    case GL_BYTE:
        return (GLuint)((const GLbyte *)offsets)[index];
    case GL_UNSIGNED_BYTE:
        return ((const GLubyte *)offsets)[index];
    case GL_SHORT:
        return (GLuint)((const GLshort *)offsets)[index];
    case GL_UNSIGNED_SHORT:
        return ((const GLushort *)offsets)[index];
    case GL_INT:
    case GL_UNSIGNED_INT:
        return ((const GLuint *)offsets)[index];
    case GL_FLOAT:
        return (GLuint)(GLint)((const GLfloat *)offsets)[index];
    default: {
        // GL_2_BYTES, GL_3_BYTES and GL_4_BYTES are big-endian.
        const int size =
            type >= GL_2_BYTES && type <= GL_4_BYTES ? (int)(type - GL_2_BYTES) + 2 : 0;
        GLuint offset = 0;
        for (int i = 0; i < size; i++)
            offset = offset << 8 | ((const GLubyte *)offsets)[index * size + i];
        return offset;
    }
    }
}

void qh_intercept_CallLists(GLsizei count, GLenum type, const void *offsets)
{
    uint64_t draw_count = 0;
    if (qh_gl_active_trace && offsets) {
        const GLuint base = (GLuint)qh_gl_get_integer(GL_LIST_BASE);
        for (GLsizei i = 0; i < count; i++)
            draw_count += count_list_draws(base + get_list_offset(type, offsets, i));
    }
    begin_draws(draw_count);
    qh_gl_driver.CallLists(count, type, offsets);
    end_draws(draw_count);
}
