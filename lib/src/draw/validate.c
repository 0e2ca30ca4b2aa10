#include "draw/validate.h"
#include "layout/layout.h"

#include <float.h>
#include <math.h>

/// Fails unless `value` is in `min`..`max`, which also rejects NaN.
static qp_status validate_range(qp_context *ctx, const char *name, float value, float min,
                                float max)
{
    if (value >= min && value <= max)
        return QP_OK;
    return qp_fail(ctx, QP_ERR_ARGUMENT, "%s %g is not in %g..%g", name, (double)value, (double)min,
                   (double)max);
}

qp_status qp_validate_finite(qp_context *ctx, const char *name, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return qp_fail(ctx, QP_ERR_ARGUMENT, "%s contains %g, which is not a finite number",
                           name, (double)values[i]);
    return QP_OK;
}

qp_status qp_validate_rect(qp_context *ctx, const char *name, qp_rect rect)
{
    QP_TRY(qp_validate_finite(ctx, name, (float[]){rect.x, rect.y, rect.width, rect.height}, 4));
    if (rect.width < 0 || rect.height < 0)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "%s has a negative size, %gx%g", name,
                       (double)rect.width, (double)rect.height);
    return QP_OK;
}

qp_status qp_validate_placement(qp_context *ctx, const qp_placement *placement)
{
    if (!placement)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "placement is NULL");
    if ((unsigned)placement->space >= QP_SPACE_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown space %d", (int)placement->space);
    if ((unsigned)placement->anchor >= QP_ANCHOR_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown anchor %d", (int)placement->anchor);
    if ((unsigned)placement->mode >= QP_MODE_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown mode %d", (int)placement->mode);
    if (placement->mode == QP_MODE_SOLID &&
        (placement->space < QP_SPACE_BILLBOARD || placement->clipped || placement->on_top))
        return qp_fail(ctx, QP_ERR_ARGUMENT,
                       "solid text must be a billboard or lie in a plane, and be neither clipped "
                       "nor on top");
    QP_TRY(validate_range(ctx, "transparency", placement->transparency, 0, 1));
    if (placement->mode == QP_MODE_SOLID && placement->transparency > 0 &&
        placement->transparency < 1)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "solid text cannot be partly transparent");
    if (placement->collide) {
        QP_TRY(qp_validate_finite(ctx, "priority", &placement->priority, 1));
        QP_TRY(validate_range(ctx, "collision_padding_px", placement->collision_padding_px, 0,
                              QP_MAX_PADDING_PX));
    }
    QP_TRY(validate_range(ctx, "depth_px", placement->depth_px, 0, FLT_MAX));
    const float position[] = {placement->x, placement->y, placement->z};
    QP_TRY(qp_validate_finite(ctx, "the position", position, 3));
    QP_TRY(qp_validate_finite(ctx, "rotate_deg", &placement->rotate_deg, 1));
    const float offset[] = {placement->offset_x_px, placement->offset_y_px};
    QP_TRY(qp_validate_finite(ctx, "the offset", offset, 2));
    if (placement->clipped)
        QP_TRY(qp_validate_rect(ctx, "the clip rectangle", placement->clip));
    if (placement->space == QP_SPACE_PLANE)
        QP_TRY(qp_validate_finite(ctx, "the plane's matrix", placement->matrix, 16));
    QP_TRY(validate_range(ctx, "pull", placement->pull, 0, FLT_MAX));
    return validate_range(ctx, "scale", placement->scale, 0, QP_MAX_SCALE);
}

qp_status qp_validate_paint(qp_context *ctx, const qp_paint *paint)
{
    if (!paint)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "paint is NULL");
    const float shadow_offset[] = {paint->shadow_x_px, paint->shadow_y_px};
    QP_TRY(qp_validate_finite(ctx, "the shadow's offset", shadow_offset, 2));
    QP_TRY(validate_range(ctx, "shadow_blur_px", paint->shadow_blur_px, 0, QP_MAX_OUTLINE_PX));
    QP_TRY(validate_range(ctx, "outline_px", paint->outline_px, 0, QP_MAX_OUTLINE_PX));
    return validate_range(ctx, "box_padding_px", paint->box_padding_px, 0, QP_MAX_PADDING_PX);
}

qp_status qp_validate_layout(qp_context *ctx, const qp_layout *layout)
{
    // The atlas identifies a glyph by its font's id, which is unique only within one context.
    if (!layout || layout->ctx != ctx)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "layout is NULL or belongs to another context");
    return QP_OK;
}

qp_status qp_resolve_view(qp_context *ctx, const qp_view *view, qp_view *out)
{
    QP_TRY(validate_range(ctx, "width_px", (float)view->width_px, 1, QP_MAX_VIEW_PX));
    QP_TRY(validate_range(ctx, "height_px", (float)view->height_px, 1, QP_MAX_VIEW_PX));
    QP_TRY(qp_validate_finite(ctx, "the view matrix", view->view, 16));
    QP_TRY(qp_validate_finite(ctx, "the projection matrix", view->projection, 16));
    QP_TRY(qp_validate_finite(ctx, "the light direction", view->light, 3));
    if ((unsigned)view->depth_range >= QP_DEPTH_RANGE_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown depth range %d", (int)view->depth_range);
    *out = *view;
    out->pixel_ratio = view->pixel_ratio == 0 ? 1 : view->pixel_ratio;
    return validate_range(ctx, "pixel_ratio", out->pixel_ratio, 1 / (float)QP_MAX_PIXEL_RATIO,
                          QP_MAX_PIXEL_RATIO);
}
