#include "batch.h"

#include <signal.h>
#include <stdlib.h>

static constexpr size_t MAX_16_BIT_QUADS = 65536 / 4;

static const char VERTEX_SHADER[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 origin;\n"
    "layout(location = 1) in vec4 edges;\n"
    "layout(location = 2) in vec4 uv_rect;\n"
    "layout(location = 3) in vec4 quad_color;\n"
    "uniform vec2 view_size;\n"
    "out vec2 uv;\n"
    "flat out vec4 color;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    vec2 p = (origin.xy + corner.x * edges.xy + corner.y * edges.zw) / view_size;\n"
    "    gl_Position = vec4(2 * p.x - 1, 1 - 2 * p.y, origin.z, 1);\n"
    "    uv = mix(uv_rect.xy, uv_rect.zw, corner);\n"
    "    color = quad_color;\n"
    "}\n";

// texel_color() filters an atlas that would be white where it has ink, and black elsewhere.
static const char FRAGMENT_PROLOGUE[] =
    "#version 330 core\n"
    "uniform sampler2D atlas;\n"
    "in vec2 uv;\n"
    "flat in vec4 color;\n"
    "out vec4 result;\n"
    "float ink(vec2 p, int x, int y) { return sign(texelFetch(atlas, ivec2(p) + ivec2(x, y), "
    "0).r); }\n"
    "float texel_color() {\n"
    "    vec2 p = uv * textureSize(atlas, 0) - 0.5, f = fract(p);\n"
    "    return mix(mix(ink(p, 0, 0), ink(p, 1, 0), f.x), mix(ink(p, 0, 1), ink(p, 1, 1), f.x), "
    "f.y);\n"
    "}\n"
    "void main() {\n"
    "    float coverage = texture(atlas, uv).r;\n";

static const char *get_fragment_epilogue(const options *settings)
{
    if (settings->bug == BUG_DARK_FRINGE)
        return "result = vec4(color.rgb * texel_color(), color.a * coverage); }";
    if (settings->bug == BUG_ALPHA_NOT_PREMULTIPLIED)
        return "result = color * coverage; }";
    if (settings->bug == BUG_ALPHA_TEST)
        return "if (coverage < 0.5) discard; result = vec4(color.rgb, 1) * (color.a * coverage); }";
    return settings->straight_alpha ? "result = vec4(color.rgb, color.a * coverage); }"
                                    : "result = vec4(color.rgb, 1) * (color.a * coverage); }";
}

static void attach_shader(GLuint program, GLenum type, const char *prologue, const char *epilogue)
{
    const GLuint shader = gl.CreateShader(type);
    gl.ShaderSource(shader, 2, (const char *[]){prologue, epilogue}, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
}

static void set_attribute(GLuint index, GLint size, GLenum type, size_t offset)
{
    gl.EnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
    gl.VertexAttribPointer(index, size, type, type != GL_FLOAT, sizeof(quad), (void *)offset);
    gl.VertexAttribDivisor(index, 1);
}

void create_batch(quad_batch *batch, const options *settings)
{
    *batch = (quad_batch){.settings = settings, .program = gl.CreateProgram()};
    attach_shader(batch->program, GL_VERTEX_SHADER, VERTEX_SHADER, "");
    attach_shader(batch->program, GL_FRAGMENT_SHADER, FRAGMENT_PROLOGUE,
                  get_fragment_epilogue(settings));
    gl.LinkProgram(batch->program);
    gl.GenVertexArrays(1, &batch->vertex_array);
    gl.GenBuffers(1, &batch->buffer);
    gl.BindVertexArray(batch->vertex_array);
    gl.BindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    set_attribute(0, 3, GL_FLOAT, offsetof(quad, origin));
    set_attribute(1, 4, GL_FLOAT, offsetof(quad, across));
    set_attribute(2, 4, GL_FLOAT, offsetof(quad, uv));
    set_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(quad, color));
}

void destroy_batch(quad_batch *batch)
{
    gl.DeleteProgram(batch->program);
    gl.DeleteVertexArrays(1, &batch->vertex_array);
    gl.DeleteBuffers(1, &batch->buffer);
    free(batch->quads);
}

void begin_batch(quad_batch *batch, int width_px, int height_px)
{
    gl.UseProgram(batch->program);
    gl.Uniform2f(gl.GetUniformLocation(batch->program, "view_size"), (float)width_px,
                 (float)height_px);
    gl.BindVertexArray(batch->vertex_array);
    gl.BindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    batch->frame_count++;
    if (batch->settings->bug == BUG_GL_ERROR ||
        (batch->settings->bug == BUG_ERROR_AFTER_32_FRAMES && batch->frame_count > 32))
        gl.Enable(GL_TEXTURE_2D);
    if (batch->settings->bug == BUG_DEPTH_CLAMP_NOT_RESTORED)
        gl.Enable(GL_DEPTH_CLAMP);
    if (batch->settings->bug == BUG_CLEARS_FRAMEBUFFER)
        gl.Clear(GL_COLOR_BUFFER_BIT);
    if (batch->settings->bug == BUG_CRASHES_IN_FIRST_FRAME)
        raise(SIGSEGV);
    if (batch->settings->bug == BUG_FRAME_LEAKS_BUFFER)
        gl.GenBuffers(1, &(GLuint){});
}

void add_quad(quad_batch *batch, const quad *next)
{
    if (batch->settings->bug == BUG_CRASHES_ON_LARGE_BATCH && batch->count == 4096)
        raise(SIGSEGV);
    if (batch->count == batch->capacity) {
        batch->capacity = batch->capacity ? 2 * batch->capacity : 256;
        quad *quads = realloc(batch->quads, batch->capacity * sizeof *quads);
        if (!quads)
            abort();
        batch->quads = quads;
    }
    // A 16-bit index that wraps around draws an earlier quad again.
    const bool wraps =
        batch->settings->bug == BUG_16_BIT_INDICES && batch->count >= MAX_16_BIT_QUADS;
    batch->quads[batch->count] = wraps ? batch->quads[batch->count - MAX_16_BIT_QUADS] : *next;
    batch->count++;
}

void flush_batch(quad_batch *batch)
{
    if (!batch->count)
        return;
    gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(quad)), batch->quads,
                  GL_STREAM_DRAW);
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
    batch->count = 0;
}
