// Measures the ink bounds of a finished layout.
#include "base/geometry.h"
#include "layout/layout.h"

qp_rect qp_layout_ink(const qp_layout *layout)
{
    const qp_layout_view *view = &layout->view;
    qp_fbox ink = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const qp_run *run = view->runs; run < view->runs + view->run_count; run++) {
        const float scale = (float)qp_font_get_scale(run->font, run->size_px);
        for (uint32_t i = 0; i < run->glyph_count; i++) {
            const qp_glyph *glyph = &view->glyphs[run->first_glyph + i];
            qp_glyph_extents extents;
            if (!qp_font_get_glyph_extents(run->font, run->size_px, glyph->id, &extents))
                continue;
            const qp_fbox box = {glyph->x + extents.left * scale, glyph->y - extents.top * scale,
                                 glyph->x + extents.right * scale,
                                 glyph->y - extents.bottom * scale};
            ink = qp_fbox_union(ink, box);
        }
    }
    for (size_t i = 0; i < view->decoration_count; i++)
        ink = qp_fbox_union(ink, qp_fbox_from_rect(view->decorations[i].rect));
    return ink.left > ink.right ? (qp_rect){} : qp_rect_from_fbox(ink);
}
