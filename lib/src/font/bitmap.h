// A non-owning view of a glyph's texels, shared by baked font pages and the rasterizers.
#ifndef QP_FONT_BITMAP_H
#define QP_FONT_BITMAP_H

#include <quadproof/draw_list.h>

typedef struct qp_bitmap {
    qp_texel_format format;
    int width, height;     ///< Both are 0 for a glyph with no ink.
    int left, top;         ///< The offset of the top left corner from the glyph's origin, y down.
    ptrdiff_t stride;      ///< Bytes from a row to the row below it; may be negative.
    const uint8_t *texels; ///< The top row.
} qp_bitmap;

static constexpr qp_bitmap QP_EMPTY_BITMAP = {.format = QP_TEXEL_COVERAGE};

static inline const uint8_t *qp_bitmap_get_row(const qp_bitmap *bitmap, int y)
{
    return bitmap->texels + y * bitmap->stride;
}

#endif
