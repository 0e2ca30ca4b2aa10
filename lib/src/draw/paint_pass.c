#include "draw/paint_pass.h"

size_t qp_paint_get_passes(const qp_paint *paint, qp_paint_pass passes[QP_MAX_PAINT_PASSES])
{
    const float outline_px = paint->outline_color.a > 0 ? paint->outline_px : 0;
    size_t pass_count = 0;
    if (paint->shadow_color.a > 0)
        passes[pass_count++] = (qp_paint_pass){.color = paint->shadow_color,
                                               .outline_px = outline_px,
                                               .blur_px = paint->shadow_blur_px,
                                               .offset_x_px = paint->shadow_x_px,
                                               .offset_y_px = paint->shadow_y_px};
    if (outline_px > 0)
        passes[pass_count++] = (qp_paint_pass){paint->outline_color, .outline_px = outline_px};
    passes[pass_count++] = (qp_paint_pass){paint->color, .is_fill = true};
    return pass_count;
}
