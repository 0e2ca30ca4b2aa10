#include "gl/program.h"

#include <string.h>

static void attach_shader(const qp_gl_api *gl, GLuint program, GLenum stage,
                          qp_gl_shader_source source)
{
    const char *const parts[] = {"#version 330 core\n", source.defines, source.declarations,
                                 source.body};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, sizeof parts / sizeof *parts, parts, nullptr);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

qp_status qp_gl_build_program(const qp_gl_device *device, qp_gl_shader_source vertex_source,
                              qp_gl_shader_source fragment_source, GLuint *out)
{
    const qp_gl_api *gl = &device->api;
    const GLuint program = gl->CreateProgram();
    attach_shader(gl, program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(gl, program, GL_FRAGMENT_SHADER, fragment_source);
    gl->LinkProgram(program);
    GLint is_linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) {
        *out = program;
        return QP_OK;
    }
    char info_log[512] = "";
    gl->GetProgramInfoLog(program, sizeof info_log, nullptr, info_log);
    gl->DeleteProgram(program);
    return qp_fail(device->ctx, QP_ERR_RENDERER, "the GL driver rejects a shader: %.*s",
                   (int)strcspn(info_log, "\n"), info_log);
}
