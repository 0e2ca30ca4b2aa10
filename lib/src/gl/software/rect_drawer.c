#include "gl/software/rect_drawer.h"
#include "base/math.h"
#include "gl/program.h"
#include "gl/software/tiled_texture.h"
#include "gl/state.h"

#include <string.h>

static const char RECT_FRAG[] = {
#embed "../../../shaders/software/rect.frag" suffix(, 0)
};
static const char RECT_VERT[] = {
#embed "../../../shaders/software/rect.vert" suffix(, 0)
};

static constexpr int VERTICES_PER_QUAD = 4;
static constexpr int INDICES_PER_QUAD = 6;

/// Mesa splits a longer draw at 1,023 indices, which separates the two triangles of a rectangle.
static constexpr int QUADS_PER_DRAW = 170;
static constexpr int DRAWS_PER_CALL = 12;
static constexpr int QUADS_PER_CALL = QUADS_PER_DRAW * DRAWS_PER_CALL;

/// Each run of one color costs a call. A batch with more runs than this takes the fast path only if
/// its runs cover more than MIN_PIXELS_PER_RUN on average.
static constexpr int MAX_UNCONDITIONAL_RUNS = 32;
static constexpr int MIN_PIXELS_PER_RUN = 1000;

/// llvmpipe reads a row without copying it only if the step in u, truncated to 16 fractional bits,
/// is exactly one texel. Adding half of the last bit keeps rounding from leaving the step below
/// one.
static constexpr float TEXEL_STEP = 1 + 0.5F / (1 << 16);

void qp_gl_rect_drawer_release(qp_gl_rect_drawer *drawer)
{
    const qp_gl_api *gl = &drawer->device->api;
    gl->DeleteProgram(drawer->tinted_program);
    gl->DeleteProgram(drawer->untinted_program);
    gl->DeleteVertexArrays(1, &drawer->vertex_array);
    gl->DeleteBuffers(1, &drawer->vertex_buffer);
    gl->DeleteBuffers(1, &drawer->index_buffer);
    qp_free(drawer->device->ctx, drawer->vertices.items);
}

/// Selects the program and blend state that multiply the texels by `color`. llvmpipe multiplies by
/// an opaque color much faster in the blend stage than in the shader.
static qp_status set_color(qp_gl_rect_drawer *drawer, const qp_batch *batch, qp_color color)
{
    const qp_gl_api *gl = &drawer->device->api;
    const bool is_white = (color.r & color.g & color.b & color.a) == UINT8_MAX;
    const bool tint_in_blend = !is_white && color.a == UINT8_MAX &&
                               batch->blend_source == QP_BLEND_ONE &&
                               drawer->traits.has_fast_blend_color;
    const bool tint_in_shader = !is_white && !tint_in_blend;
    GLuint *program = tint_in_shader ? &drawer->tinted_program : &drawer->untinted_program;
    if (!*program) {
        const char *defines = tint_in_shader ? "#define TINTED 1\n" : "#define TINTED 0\n";
        QP_TRY(qp_gl_build_program(drawer->device, (qp_gl_shader_source){"", "", RECT_VERT},
                                   (qp_gl_shader_source){defines, "", RECT_FRAG}, program));
        if (tint_in_shader)
            drawer->color_location = gl->GetUniformLocation(*program, "color");
    }
    gl->UseProgram(*program);
    qp_gl_set_blend_factors(gl, batch, tint_in_blend);
    const float r = (float)color.r / 255, g = (float)color.g / 255, b = (float)color.b / 255;
    if (tint_in_blend)
        gl->BlendColor(r, g, b, 1);
    if (tint_in_shader)
        gl->Uniform4f(drawer->color_location, r, g, b, (float)color.a / 255);
    return QP_OK;
}

static void create_buffers(qp_gl_rect_drawer *drawer)
{
    static const int quad_indices[INDICES_PER_QUAD] = {0, 1, 2, 2, 1, 3};
    GLushort indices[QUADS_PER_DRAW * INDICES_PER_QUAD];
    for (int i = 0; i < QUADS_PER_DRAW * INDICES_PER_QUAD; i++)
        indices[i] = (GLushort)(i / INDICES_PER_QUAD * VERTICES_PER_QUAD +
                                quad_indices[i % INDICES_PER_QUAD]);

    const qp_gl_api *gl = &drawer->device->api;
    gl->GenVertexArrays(1, &drawer->vertex_array);
    gl->GenBuffers(1, &drawer->vertex_buffer);
    gl->GenBuffers(1, &drawer->index_buffer);
    gl->BindVertexArray(drawer->vertex_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->index_buffer);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ARRAY_BUFFER, drawer->vertex_buffer);
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(qp_gl_rect_vertex),
                            qp_gl_make_buffer_offset(offsetof(qp_gl_rect_vertex, x)));
    gl->VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(qp_gl_rect_vertex),
                            qp_gl_make_buffer_offset(offsetof(qp_gl_rect_vertex, v)));
}

static void write_vertices(qp_gl_rect_vertex *vertices, const qp_draw_list *list,
                           const qp_quad *quad, const qp_gl_texture *texture)
{
    // Division, unlike multiplication by the reciprocal, maps the view's edges to exactly -1 and 1,
    // so that the driver does not clip the quad.
    const float half_width = (float)list->width_px / 2, half_height = (float)list->height_px / 2;
    const float left = quad->origin.x / half_width - 1;
    const float right = (quad->origin.x + quad->across.x) / half_width - 1;
    const float top = 1 - quad->origin.y / half_height;
    const float bottom = 1 - (quad->origin.y + quad->down.y) / half_height;

    float u0 = 0.5F, u1 = 0.5F, v0 = 0.5F, v1 = 0.5F;
    if (quad->page != QP_SOLID) {
        const float u = quad->u + (float)qp_gl_tiled_texture_get_page_x(texture, quad->page);
        const float v = quad->v + (float)qp_gl_tiled_texture_get_page_y(texture, quad->page);
        u0 = u / (float)texture->width;
        u1 = (u + quad->width * TEXEL_STEP) / (float)texture->width;
        v0 = v / (float)texture->height;
        v1 = (v + quad->height) / (float)texture->height;
    }
    const float z = quad->origin.z;
    vertices[0] = (qp_gl_rect_vertex){left, top, z, v0, u0};
    vertices[1] = (qp_gl_rect_vertex){right, top, z, v0, u1};
    vertices[2] = (qp_gl_rect_vertex){left, bottom, z, v1, u0};
    vertices[3] = (qp_gl_rect_vertex){right, bottom, z, v1, u1};
}

/// Returns how many leading `quads` have the same color and texture, and so can share one call.
static size_t measure_run(const qp_quad *quads, size_t quad_count)
{
    size_t run_length = 1;
    while (run_length < quad_count && run_length < QUADS_PER_CALL &&
           (quads[run_length].page == QP_SOLID) == (quads->page == QP_SOLID) &&
           memcmp(&quads[run_length].color, &quads->color, sizeof(qp_color)) == 0)
        run_length++;
    return run_length;
}

bool qp_gl_should_draw_as_rects(const qp_draw_list *list, const qp_batch *batch)
{
    if (batch->sampling != QP_SAMPLING_ALIGNED)
        return false;
    const qp_quad *quads = list->quads + batch->first_quad;
    size_t run_count = 0;
    for (size_t first = 0; first < batch->quad_count; run_count++)
        first += measure_run(quads + first, batch->quad_count - first);
    if (run_count <= MAX_UNCONDITIONAL_RUNS)
        return true;
    double area = 0;
    for (size_t i = 0; i < batch->quad_count; i++)
        area += quads[i].width * quads[i].height;
    return area > (double)run_count * MIN_PIXELS_PER_RUN;
}

static void draw_run(const qp_gl_api *gl, size_t first_quad, size_t quad_count)
{
    GLsizei index_counts[DRAWS_PER_CALL];
    GLint base_vertices[DRAWS_PER_CALL];
    const void *const index_offsets[DRAWS_PER_CALL] = {};
    GLsizei draw_count = 0;
    for (size_t offset = 0; offset < quad_count; offset += QUADS_PER_DRAW, draw_count++) {
        index_counts[draw_count] =
            (GLsizei)(qp_min_size(quad_count - offset, QUADS_PER_DRAW) * INDICES_PER_QUAD);
        base_vertices[draw_count] = (GLint)((first_quad + offset) * VERTICES_PER_QUAD);
    }
    gl->MultiDrawElementsBaseVertex(GL_TRIANGLES, index_counts, GL_UNSIGNED_SHORT, index_offsets,
                                    draw_count, base_vertices);
}

qp_status qp_gl_rect_drawer_draw_batch(qp_gl_rect_drawer *drawer, const qp_draw_list *list,
                                       const qp_batch *batch, const qp_gl_texture *texture,
                                       const qp_gl_texture *white_texture)
{
    const qp_gl_api *gl = &drawer->device->api;
    if (!drawer->vertex_array)
        create_buffers(drawer);
    const qp_quad *quads = list->quads + batch->first_quad;
    const size_t quad_count = batch->quad_count, vertex_count = quad_count * VERTICES_PER_QUAD;
    QP_TRY(qp_array_reserve(drawer->device->ctx, &drawer->vertices, vertex_count));
    for (size_t i = 0; i < quad_count; i++)
        write_vertices(drawer->vertices.items + i * VERTICES_PER_QUAD, list, &quads[i], texture);

    gl->BindVertexArray(drawer->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, drawer->vertex_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * sizeof(qp_gl_rect_vertex)),
                   drawer->vertices.items, GL_STREAM_DRAW);
    for (size_t first = 0, run_length = 0; first < quad_count; first += run_length) {
        run_length = measure_run(quads + first, quad_count - first);
        QP_TRY(set_color(drawer, batch, quads[first].color));
        qp_gl_bind_texture(gl, quads[first].page == QP_SOLID ? white_texture : texture);
        draw_run(gl, first, run_length);
        // llvmpipe rasterizes only after a flush, and then does so while it bins the next quads.
        if ((first + run_length) / QUADS_PER_CALL > first / QUADS_PER_CALL)
            gl->Flush();
    }
    return QP_OK;
}
