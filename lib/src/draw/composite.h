// A composite is an atlas image of the overlapping elements of a translucent pass. Each element
// replaces the earlier ones in proportion to its coverage, so the pass covers a pixel only once.
// The image lacks the alpha that the elements share, so it serves every step of a fade.
// In a fade, that holds within each pass, and the passes blend over each other.
#ifndef QP_DRAW_COMPOSITE_H
#define QP_DRAW_COMPOSITE_H

#include "draw/overlap_cache.h"

typedef struct qp_composite {
    const qp_pass_grid *grid;
    const qp_overlap_member *members; ///< The members of the overlap cache.
    const qp_overlap_component *component;
    qp_texel_format format; ///< The format is coverage if all members have one color.
    qp_color color;         ///< The premultiplied color of the quads.
    uint8_t max_alpha;      ///< The alpha that an RGBA image lacks, besides the opacity of a fade.
    qp_key colors_hash;     ///< A hash of the members' colors in an RGBA image.
} qp_composite;

/// Returns the largest width and height of one image of a composite.
static inline int qp_get_max_composite_size(const qp_backend_traits *traits)
{
    return qp_max(qp_min(traits->max_texture_px - 2 * QP_GUTTER_PX, QP_MAX_STRIP_TEXELS), 1);
}

qp_composite qp_make_composite(const qp_pass_grid *grid, const qp_overlap_cache *cache,
                               const qp_overlap_component *component);

/// Finds or composes the part of `composite` in `tile`, a box of its grid of at most
/// QP_MAX_STRIP_TEXELS a side. Stores its entry in `*out`, or NULL if no member intersects `tile`.
qp_status qp_composite_get_tile(const qp_composite *composite, qp_atlas *atlas, qp_ibox tile,
                                const qp_atlas_entry **out);

/// Finds or composes all of `composite` as one image of the bitmap cache, and stores its `*index`.
qp_status qp_composite_get_bitmap(const qp_composite *composite, uint32_t *index);

/// Returns the command whose one glyph, at its origin, is the image of `tile`.
qp_draw_command qp_composite_make_command(const qp_composite *composite, const qp_view *view,
                                          qp_ibox tile);

#endif
