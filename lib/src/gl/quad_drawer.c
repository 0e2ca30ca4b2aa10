#include "gl/quad_drawer.h"
#include "gl/program.h"

#include <stdio.h>

static const char BILINEAR_FRAG[] = {
#embed "../../shaders/bilinear.frag" suffix(, 0)
};
static const char CURVES_FRAG[] = {
#embed "../../shaders/curves.frag" suffix(, 0)
};
static const char DISTANCE_FRAG[] = {
#embed "../../shaders/distance.frag" suffix(, 0)
};
static const char NEAREST_FRAG[] = {
#embed "../../shaders/nearest.frag" suffix(, 0)
};
static const char QUAD_FRAG[] = {
#embed "../../shaders/quad.frag" suffix(, 0)
};
static const char QUAD_VERT[] = {
#embed "../../shaders/quad.vert" suffix(, 0)
};

/// An attribute's index in this table is its location in quad.vert.
static const struct vertex_attribute {
    size_t offset;
    GLint component_count;
    GLenum type;
} ATTRIBUTES[] = {
    {offsetof(qp_quad, origin), 4, GL_FLOAT}, {offsetof(qp_quad, across), 4, GL_FLOAT},
    {offsetof(qp_quad, down), 4, GL_FLOAT},   {offsetof(qp_quad, u), 4, GL_FLOAT},
    {offsetof(qp_quad, page), 1, GL_INT},     {offsetof(qp_quad, color), 4, GL_UNSIGNED_BYTE},
    {offsetof(qp_quad, edge), 2, GL_FLOAT},
};
static constexpr int ATTRIBUTE_COUNT = sizeof ATTRIBUTES / sizeof *ATTRIBUTES;

void qp_gl_quad_drawer_release(qp_gl_quad_drawer *drawer)
{
    const qp_gl_api *gl = &drawer->device->api;
    gl->DeleteVertexArrays(1, &drawer->vertex_array);
    gl->DeleteBuffers(1, &drawer->vertex_buffer);
    for (qp_sampling sampling = 0; sampling < QP_SAMPLING_COUNT; sampling++)
        gl->DeleteProgram(drawer->programs[sampling].name);
}

static qp_status build_program(const qp_gl_device *device, GLenum texture_target,
                               qp_sampling sampling, qp_gl_quad_program *program)
{
    static const char *const fragment_bodies[QP_SAMPLING_COUNT] = {
        [QP_SAMPLING_NEAREST] = NEAREST_FRAG,
        [QP_SAMPLING_BILINEAR] = BILINEAR_FRAG,
        [QP_SAMPLING_DISTANCE] = DISTANCE_FRAG,
        [QP_SAMPLING_CURVES] = CURVES_FRAG};
    char defines[128];
    snprintf(defines, sizeof defines,
             "#define TILED %d\n#define CURVES %d\n#define SPREAD %d.0\n"
             "#define TABLE_WIDTH %d\n",
             texture_target == GL_TEXTURE_2D, sampling == QP_SAMPLING_CURVES, QP_FIELD_SPREAD,
             QP_CURVE_TABLE_WIDTH);
    QP_TRY(qp_gl_build_program(device, (qp_gl_shader_source){defines, "", QUAD_VERT},
                               (qp_gl_shader_source){defines, QUAD_FRAG, fragment_bodies[sampling]},
                               &program->name));
    const qp_gl_api *gl = &device->api;
    program->half_view_location = gl->GetUniformLocation(program->name, "half_view");
    program->page_size_location = gl->GetUniformLocation(program->name, "page_size");
    program->pages_per_column_location = gl->GetUniformLocation(program->name, "pages_per_column");
    return QP_OK;
}

void qp_gl_quad_drawer_bind_objects(qp_gl_quad_drawer *drawer, const qp_gl_texture *texture)
{
    const qp_gl_api *gl = &drawer->device->api;
    qp_gl_bind_texture(gl, texture);
    if (!drawer->vertex_array) {
        gl->GenVertexArrays(1, &drawer->vertex_array);
        gl->GenBuffers(1, &drawer->vertex_buffer);
        gl->BindVertexArray(drawer->vertex_array);
        for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
            gl->EnableVertexAttribArray(i);
            gl->VertexAttribDivisor(i, 1);
        }
    }
    gl->BindVertexArray(drawer->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, drawer->vertex_buffer);
}

void qp_gl_quad_drawer_upload_quads(const qp_gl_quad_drawer *drawer, const qp_quad *quads,
                                    size_t quad_count)
{
    drawer->device->api.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(quad_count * sizeof *quads), quads,
                                   GL_STREAM_DRAW);
}

/// GL 3.3 has no base instance, so the attribute offsets start at `first_quad` instead.
static void set_attribute_pointers(const qp_gl_api *gl, size_t first_quad)
{
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        const struct vertex_attribute *attribute = &ATTRIBUTES[i];
        const size_t offset = first_quad * sizeof(qp_quad) + attribute->offset;
        gl->VertexAttribPointer(i, attribute->component_count, attribute->type,
                                attribute->type == GL_UNSIGNED_BYTE, sizeof(qp_quad),
                                qp_gl_make_buffer_offset(offset));
    }
}

qp_status qp_gl_quad_drawer_draw_batch(qp_gl_quad_drawer *drawer, const qp_draw_list *list,
                                       const qp_batch *batch, const qp_gl_texture *texture)
{
    const qp_sampling sampling =
        batch->sampling == QP_SAMPLING_ALIGNED ? QP_SAMPLING_NEAREST : batch->sampling;
    qp_gl_quad_program *program = &drawer->programs[sampling];
    if (!program->name)
        QP_TRY(build_program(drawer->device, texture->target, sampling, program));

    const qp_gl_api *gl = &drawer->device->api;
    gl->UseProgram(program->name);
    gl->Uniform2f(program->half_view_location, (float)list->width_px / 2,
                  (float)list->height_px / 2);
    gl->Uniform2f(program->page_size_location, (float)texture->desc.width,
                  (float)texture->desc.height);
    gl->Uniform1i(program->pages_per_column_location, texture->pages_per_column);
    set_attribute_pointers(gl, batch->first_quad);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->quad_count);
    return QP_OK;
}
