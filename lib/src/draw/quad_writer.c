#include "draw/quad_writer.h"

#include <string.h>

typedef float float_vector __attribute__((vector_size(16)));
typedef int32_t int_vector __attribute__((vector_size(16)));

/// The transform of a command. Each vector holds a qp_point.
typedef struct quad_transform {
    float_vector origin, x_axis, y_axis;
} quad_transform;

static QP_INLINE quad_transform load_transform(const qp_draw_command *command)
{
    quad_transform transform;
    memcpy(&transform.origin, &command->origin, sizeof transform.origin);
    memcpy(&transform.x_axis, &command->x_axis, sizeof transform.x_axis);
    memcpy(&transform.y_axis, &command->y_axis, sizeof transform.y_axis);
    return transform;
}

/// `rect` holds x, y, width and height in texel space, and `texels` the same in the atlas.
static QP_INLINE void write_geometry(qp_quad *quad, const quad_transform *transform,
                                     float_vector rect, float_vector texels)
{
    const float_vector vectors[] = {
        transform->origin + (transform->x_axis * rect[0] + transform->y_axis * rect[1]),
        transform->x_axis * rect[2], transform->y_axis * rect[3], texels};
    static_assert(offsetof(qp_quad, page) == sizeof vectors);
    memcpy(quad, vectors, sizeof vectors);
}

/// Returns the value whose addition enlarges a rectangle by `margin` on each side.
static QP_INLINE float_vector make_margin_vector(float margin)
{
    return (float_vector){-1, -1, 2, 2} * margin;
}

void qp_write_box_quad(qp_quad *out, const qp_draw_command *command)
{
    const quad_transform transform = load_transform(command);
    const float_vector rect = (float_vector){0, 0, command->clip.right, command->clip.bottom} +
                              make_margin_vector(command->paint.margin);
    write_geometry(out, &transform, rect, rect);
    out->page = QP_SOLID;
    out->color = command->paint.color;
    out->edge = command->paint.edge;
}

/// `clip_edges` holds the left and top edges, and the negated right and bottom ones.
static QP_INLINE bool is_inside_clip(float_vector rect, float_vector clip_edges)
{
    typedef uint64_t mask_pair __attribute__((vector_size(16)));
    const float_vector edges = rect + __builtin_shufflevector((float_vector){}, rect, 0, 1, 4, 5);
    const mask_pair is_outside = (mask_pair)(edges * (float_vector){1, 1, -1, -1} < clip_edges);
    return (is_outside[0] | is_outside[1]) == 0;
}

/// Returns the value whose addition shrinks `rect` to its part inside `clip`.
static float_vector compute_clip_vector(float_vector rect, const qp_fbox *clip)
{
    const qp_dbox box = {rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]};
    const qp_dbox part = qp_dbox_intersect(box, qp_dbox_from_fbox(*clip));
    const float left = (float)(part.left - box.left), top = (float)(part.top - box.top);
    return (float_vector){left, top, (float)(part.right - box.right) - left,
                          (float)(part.bottom - box.bottom) - top};
}

static QP_INLINE int_vector get_slot_rect(const qp_slot *slot)
{
    typedef uint16_t short_vector __attribute__((vector_size(8)));
    short_vector rect;
    memcpy(&rect, (const char *)slot + offsetof(qp_slot, x), sizeof rect);
    return __builtin_convertvector(rect, int_vector);
}

static QP_INLINE size_t write_glyph_quads(qp_quad *restrict out, const qp_draw_command *command,
                                          const qp_atlas_entry *const *entries,
                                          const qp_glyph_instance *glyphs, size_t glyph_count,
                                          bool is_curve_table)
{
    const quad_transform transform = load_transform(command);
    const float_vector margin = make_margin_vector(command->paint.margin);
    const qp_fbox clip = command->clip;
    const float_vector clip_edges = {clip.left, clip.top, -clip.right, -clip.bottom};
    const qp_field_edge edge = command->paint.edge;
    qp_quad *quad = out;
    for (size_t i = 0; i < glyph_count; i++) {
        const qp_image_info *image = &entries[i]->image;
        const qp_slot *slot = &entries[i]->slot;
        int_vector bounds = {image->left, image->top, image->width, image->height};
        int_vector source = get_slot_rect(slot) + (int_vector){1, 1, -2, -2} * QP_GUTTER_PX;
        quad->edge = edge;
        if (is_curve_table) {
            quad->table = (qp_table_origin){(float)source[0], (float)source[1]};
            source = (int_vector){0, 0, image->ink_width, image->ink_height};
            bounds = source + (int_vector){image->left, image->top};
        }
        bounds += (int_vector){qp_glyph_instance_get_x_px(glyphs[i]), glyphs[i].y_px};
        float_vector rect = __builtin_convertvector(bounds, float_vector) + margin;
        float_vector texels = __builtin_convertvector(source, float_vector) + margin;
        if (__builtin_expect(!is_inside_clip(rect, clip_edges), false)) {
            const float_vector change = compute_clip_vector(rect, &command->clip);
            rect += change;
            texels += change;
            if (!(rect[2] > 0 && rect[3] > 0))
                continue;
        }
        write_geometry(quad, &transform, rect, texels);
        quad->page = slot->page;
        quad->color = qp_command_get_glyph_color(command, &glyphs[i]);
        quad++;
    }
    return (size_t)(quad - out);
}

size_t qp_write_glyph_quads(qp_quad *out, const qp_draw_command *command,
                            const qp_atlas_entry *const *entries, const qp_glyph_instance *glyphs,
                            size_t glyph_count, bool tint_rgba)
{
    if (command->sampling == QP_SAMPLING_CURVES)
        return write_glyph_quads(out, command, entries, glyphs, glyph_count, true);
    const size_t quad_count = write_glyph_quads(out, command, entries, glyphs, glyph_count, false);
    const uint8_t alpha = command->paint.color.a;
    for (size_t i = 0; entries[0]->image.format == QP_TEXEL_RGBA && !tint_rgba && i < quad_count;
         i++)
        out[i].color = (qp_color){alpha, alpha, alpha, alpha};
    return quad_count;
}
