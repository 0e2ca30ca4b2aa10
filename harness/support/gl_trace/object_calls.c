// The interceptors of the calls that create and delete objects.
#include "support/gl_trace/state.h"

static void add_objects(qh_gl_object_kind kind, GLsizei count, const GLuint *names, GLenum target)
{
    for (GLsizei i = 0; qh_gl_active_trace && i < count; i++)
        if (names[i])
            qh_gl_object_set_insert(&qh_gl_active_trace->objects[kind], names[i])->target = target;
}

static void remove_objects(qh_gl_object_kind kind, GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; qh_gl_active_trace && i < count; i++)
        qh_gl_object_set_remove(&qh_gl_active_trace->objects[kind], names[i], 1);
}

#define DEFINE_CREATOR(function, kind)                                                             \
    void qh_intercept_##function(GLsizei count, GLuint *names)                                     \
    {                                                                                              \
        qh_gl_driver.function(count, names);                                                       \
        add_objects(kind, count, names, 0);                                                        \
    }

#define DEFINE_TARGETED_CREATOR(function, kind)                                                    \
    void qh_intercept_##function(GLenum target, GLsizei count, GLuint *names)                      \
    {                                                                                              \
        qh_gl_driver.function(target, count, names);                                               \
        add_objects(kind, count, names, target);                                                   \
    }

#define DEFINE_GEN_AND_DELETE(objects, kind)                                                       \
    DEFINE_CREATOR(Gen##objects, kind)                                                             \
    void qh_intercept_Delete##objects(GLsizei count, const GLuint *names)                          \
    {                                                                                              \
        qh_gl_driver.Delete##objects(count, names);                                                \
        remove_objects(kind, count, names);                                                        \
    }

DEFINE_GEN_AND_DELETE(Textures, QH_GL_OBJECT_TEXTURE)
DEFINE_GEN_AND_DELETE(Buffers, QH_GL_OBJECT_BUFFER)
DEFINE_GEN_AND_DELETE(VertexArrays, QH_GL_OBJECT_VERTEX_ARRAY)
DEFINE_GEN_AND_DELETE(Framebuffers, QH_GL_OBJECT_FRAMEBUFFER)
DEFINE_GEN_AND_DELETE(Renderbuffers, QH_GL_OBJECT_RENDERBUFFER)
DEFINE_GEN_AND_DELETE(Samplers, QH_GL_OBJECT_SAMPLER)
DEFINE_GEN_AND_DELETE(Queries, QH_GL_OBJECT_QUERY)
DEFINE_TARGETED_CREATOR(CreateTextures, QH_GL_OBJECT_TEXTURE)
DEFINE_TARGETED_CREATOR(CreateQueries, QH_GL_OBJECT_QUERY)
DEFINE_CREATOR(CreateBuffers, QH_GL_OBJECT_BUFFER)
DEFINE_CREATOR(CreateVertexArrays, QH_GL_OBJECT_VERTEX_ARRAY)
DEFINE_CREATOR(CreateFramebuffers, QH_GL_OBJECT_FRAMEBUFFER)
DEFINE_CREATOR(CreateRenderbuffers, QH_GL_OBJECT_RENDERBUFFER)
DEFINE_CREATOR(CreateSamplers, QH_GL_OBJECT_SAMPLER)

// The first binding sets a texture's target. In a compatibility profile it also creates a texture
// whose name was not generated. Any other unknown name is the host's, which a renderer rebinds
// when it restores state.
void qh_intercept_BindTexture(GLenum target, GLuint name)
{
    qh_gl_trace *trace = qh_gl_active_trace;
    qh_gl_object *texture = trace && name
                                ? qh_gl_object_set_find(&trace->objects[QH_GL_OBJECT_TEXTURE], name)
                                : nullptr;
    const bool is_new = trace && name && !texture && !qh_gl_driver.IsTexture(name);
    qh_gl_driver.BindTexture(target, name);
    if (texture && !texture->target)
        texture->target = target;
    if (is_new && qh_gl_driver.IsTexture(name))
        add_objects(QH_GL_OBJECT_TEXTURE, 1, &name, target);
}

static GLuint add_object(qh_gl_object_kind kind, GLuint name)
{
    add_objects(kind, 1, &name, 0);
    return name;
}

GLuint qh_intercept_CreateShader(GLenum type)
{
    return add_object(QH_GL_OBJECT_SHADER, qh_gl_driver.CreateShader(type));
}

void qh_intercept_DeleteShader(GLuint name)
{
    qh_gl_driver.DeleteShader(name);
    remove_objects(QH_GL_OBJECT_SHADER, 1, &name);
}

GLuint qh_intercept_CreateProgram(void)
{
    return add_object(QH_GL_OBJECT_PROGRAM, qh_gl_driver.CreateProgram());
}

GLuint qh_intercept_CreateShaderProgramv(GLenum type, GLsizei count, const GLchar *const *strings)
{
    return add_object(QH_GL_OBJECT_PROGRAM,
                      qh_gl_driver.CreateShaderProgramv(type, count, strings));
}

void qh_intercept_DeleteProgram(GLuint name)
{
    qh_gl_driver.DeleteProgram(name);
    remove_objects(QH_GL_OBJECT_PROGRAM, 1, &name);
}

GLuint qh_intercept_GenLists(GLsizei count)
{
    const GLuint first_name = qh_gl_driver.GenLists(count);
    for (GLsizei i = 0; first_name && i < count; i++)
        add_object(QH_GL_OBJECT_DISPLAY_LIST, first_name + (GLuint)i);
    return first_name;
}

void qh_intercept_DeleteLists(GLuint first_name, GLsizei count)
{
    qh_gl_driver.DeleteLists(first_name, count);
    if (qh_gl_active_trace && count > 0)
        qh_gl_object_set_remove(&qh_gl_active_trace->objects[QH_GL_OBJECT_DISPLAY_LIST], first_name,
                                (GLuint)count);
}
