#include "render/solid_geometry.h"

static void push_quad(qh_solid_geometry *geometry, const qp_quad *quad, qp_batch state)
{
    const size_t batch_count = geometry->batches.count;
    qp_batch *batch = batch_count ? &geometry->batches.items[batch_count - 1] : nullptr;
    if (!batch || batch->sampling != state.sampling || batch->depth_test != state.depth_test ||
        batch->depth_write != state.depth_write) {
        batch = qh_array_push(&geometry->batches);
        *batch = state;
        batch->blend_destination = QP_BLEND_ONE_MINUS_SRC_ALPHA;
        batch->first_quad = geometry->quads.count;
    }
    batch->quad_count++;
    *qh_array_push(&geometry->quads) = *quad;
}

static void push_occluder(qh_solid_geometry *geometry, const qp_quad *quad)
{
    push_quad(geometry, quad,
              (qp_batch){.sampling = QP_SAMPLING_NEAREST, .depth_test = true, .depth_write = true});
}

void qh_solid_geometry_add_quad(qh_solid_geometry *geometry, const qp_quad *quad, bool depth_test)
{
    const qp_sampling sampling = quad->across.y == 0 ? QP_SAMPLING_NEAREST : QP_SAMPLING_BILINEAR;
    push_quad(geometry, quad, (qp_batch){.sampling = sampling, .depth_test = depth_test});
}

void qh_solid_geometry_add_cubes(qh_solid_geometry *geometry, const qh_scene *scene,
                                 const qh_frame *frame)
{
    for (size_t i = 0; scene->has_cubes && i < frame->items.count; i++) {
        const qh_item *item = qh_scene_get_frame_item(scene, frame, i);
        for (int face = 0; item->kind == QH_ITEM_CUBE && face < QH_CUBE_FACE_COUNT; face++) {
            const qp_quad quad =
                qh_cube_project_face(qh_scene_get_frame_view(scene, frame), &item->cube, face);
            push_occluder(geometry, &quad);
        }
    }
}

qh_occluder_bounds qh_solid_geometry_get_bounds(const qh_solid_geometry *geometry,
                                                const qp_view *view)
{
    const qh_box view_box = {0, 0, view->width_px, view->height_px};
    qh_occluder_bounds bounds = {QH_EMPTY_BOX, INFINITY, -INFINITY};
    for (size_t i = 0; i < 4 * geometry->quads.count; i++) {
        const qp_quad *quad = &geometry->quads.items[i / 4];
        const float s = (float)(i & 1), t = (float)(i >> 1 & 1);
        const float w = quad->origin.w + s * quad->across.w + t * quad->down.w;
        if (w <= 0) // The corner is behind the eye.
            return (qh_occluder_bounds){view_box, -1, 1};
        const float depth = (quad->origin.z + s * quad->across.z + t * quad->down.z) / w;
        bounds.box = qh_box_include_point(
            bounds.box, (quad->origin.x + s * quad->across.x + t * quad->down.x) / w,
            (quad->origin.y + s * quad->across.y + t * quad->down.y) / w);
        bounds.min_depth = fminf(bounds.min_depth, depth);
        bounds.max_depth = fmaxf(bounds.max_depth, depth);
    }
    bounds.box = qh_intersect_boxes(bounds.box, view_box);
    return bounds;
}

void qh_solid_geometry_add_depth_plane(qh_solid_geometry *geometry, qh_box box, float depth)
{
    const qh_rect rect = qh_box_round_out(box);
    push_occluder(geometry, &(qp_quad){.origin = {(float)rect.x, (float)rect.y, depth, 1},
                                       .across.x = (float)rect.width,
                                       .down.y = (float)rect.height,
                                       .width = 1,
                                       .height = 1,
                                       .page = QP_SOLID});
}

// A current program that has been deleted ceases to exist when another one is used, so it could not
// be restored.
static void release_deleted_program(const qh_gl_api *gl)
{
    GLint program = 0, is_deleted = GL_FALSE;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &program);
    if (program)
        gl->GetProgramiv((GLuint)program, GL_DELETE_STATUS, &is_deleted);
    if (is_deleted)
        gl->UseProgram(0);
}

bool qh_solid_geometry_flush(qh_solid_geometry *geometry, qh_render_context *context,
                             const qp_view *view, qh_error *error)
{
    const qp_draw_list list = {
        .width_px = view->width_px,
        .height_px = view->height_px,
        .batches = geometry->batches.items,
        .batch_count = geometry->batches.count,
        .quads = geometry->quads.items,
        .quad_count = geometry->quads.count,
    };
    geometry->batches.count = geometry->quads.count = 0;
    if (!list.quad_count)
        return true;
    release_deleted_program(qh_offscreen_get_gl_api(context->offscreen));
    qp_gl *gl = qh_render_context_get_renderer(context, QP_PIPELINE_GPU, error);
    return gl && (qp_gl_renderer(gl)->draw(qp_gl_renderer(gl), &list) == QP_OK ||
                  qh_fail(error, "%s", qp_context_error(context->ctx)));
}

void qh_solid_geometry_free(qh_solid_geometry *geometry)
{
    free(geometry->quads.items);
    free(geometry->batches.items);
}
