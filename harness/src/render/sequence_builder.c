#include "render/sequence_builder.h"

#include <string.h>

// Returns the matrix of `style` followed by a translation to the glyph's position in the layout.
static qp_glyph_pose compute_glyph_pose(const qh_glyph_style *style, const qp_glyph *glyph,
                                        qp_color default_color)
{
    qp_glyph_pose pose = {.color = style->has_color ? style->color : default_color};
    memcpy(pose.matrix, style->matrix, sizeof pose.matrix);
    for (float *column = pose.matrix; column < pose.matrix + 16; column += 4) {
        column[0] += glyph->x * column[3];
        column[1] += glyph->y * column[3];
    }
    return pose;
}

static qp_status add_styled_glyphs(qp_sequence *sequence, const qp_layout *layout,
                                   const qh_sequence_part *part)
{
    const qp_layout_view *view = qp_layout_get(layout);
    qp_glyph_pose *poses = qh_alloc(view->glyph_count, sizeof *poses);
    for (size_t run_index = 0; run_index < view->run_count; run_index++) {
        const qp_run *run = &view->runs[run_index];
        for (size_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++)
            poses[i] = compute_glyph_pose(&part->styles[i % part->style_count], &view->glyphs[i],
                                          run->has_color ? run->color : part->paint.color);
    }
    const qp_status status = qp_sequence_add_glyphs(sequence, layout, poses);
    free(poses);
    return status;
}

static qp_status add_part(qp_context *ctx, qp_sequence *sequence, const qh_sequence_part *part,
                          double *distance_px)
{
    qp_layout *layout = nullptr;
    qp_status status = qp_layout_create(ctx, &part->text, &layout);
    if (status == QP_OK)
        status = part->text_path ? qp_sequence_add_on_path(sequence, layout, &part->paint,
                                                           &part->text_path->path,
                                                           part->text_path->align, distance_px)
                                 : add_styled_glyphs(sequence, layout, part);
    qp_layout_destroy(layout);
    return status;
}

qp_status qh_build_sequence(const qh_scene *scene, const qh_text_item *item, qp_sequence **out,
                            uint32_t *error_line)
{
    qp_context *ctx = qh_font_cache_get_context(scene->fonts);
    qp_status status = qp_sequence_create(ctx, out);
    double distance_px = 0;
    for (size_t i = 0; status == QP_OK && i < item->part_count; i++) {
        const qh_sequence_part *part = qh_scene_get_sequence_part(scene, item, i);
        if (qh_part_starts_path(part, i))
            distance_px = part->text_path->from_px;
        status = add_part(ctx, *out, part, &distance_px);
        if (status != QP_OK) {
            *error_line = part->line;
            qp_sequence_destroy(*out);
            *out = nullptr;
        }
    }
    return status;
}
