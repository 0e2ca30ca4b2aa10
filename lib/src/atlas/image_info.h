// Describes an image, which is a glyph or a run bitmap, independently of where it is stored.
#ifndef QP_ATLAS_IMAGE_INFO_H
#define QP_ATLAS_IMAGE_INFO_H

#include <quadproof/draw_list.h>

/// A slot has this many transparent texels on each side of its image, for filtering.
static constexpr int QP_GUTTER_PX = 1;

typedef struct qp_image_info {
    qp_texel_format format;
    /// The bounds relative to the image's origin, without the gutter.
    int left, top, width, height;
    /// For a curve table, this is the size of the glyph; `width` and `height` are the table's.
    int ink_width, ink_height;
    bool has_ink;       ///< The bitmap cache also holds blank glyphs, for which this is false.
    bool is_run_bitmap; ///< A run bitmap is never filtered, so its slot needs no gutter.
    bool is_composite;  ///< The image holds overlapping glyphs, so it cannot be preloaded.
} qp_image_info;

static inline int qp_image_get_gutter_px(const qp_image_info *image)
{
    return image->is_run_bitmap ? 0 : QP_GUTTER_PX;
}

#endif
