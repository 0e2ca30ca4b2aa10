// Basic operations that replace a bitmap with a derived one. The results alternate between the font
// library's two scratch buffers, so each stays valid until the second operation after it.
#ifndef QP_RASTER_BITMAP_OPS_H
#define QP_RASTER_BITMAP_OPS_H

#include "font/bitmap.h"
#include "font/library.h"

/// Rejects a size so large that it can only come from a corrupt font or a mistaken parameter.
qp_status qp_bitmap_validate_size(qp_context *ctx, double width, double height);

/// Gives `bitmap` zeroed texels for its size and format, in the scratch buffer that it does not
/// currently use. `*texels` receives a writable pointer to them.
qp_status qp_bitmap_allocate_texels(qp_font_library *library, qp_bitmap *bitmap, uint8_t **texels);

/// Copies the rows of `bitmap` to `texels` without padding, and returns a view of the copy.
qp_bitmap qp_bitmap_copy_texels(const qp_bitmap *bitmap, uint8_t *texels);

/// Returns `byte_count` uninitialized bytes, which are valid until the next call. On failure it
/// sets the context's error and returns NULL.
void *qp_bitmap_reserve_workspace(qp_font_library *library, size_t byte_count);

/// Converts `source`, which may have any bit depth and row order. `left` and `top` are its
/// bearings, y up. The result may point into `source`, and is empty if `source` has no ink.
qp_status qp_bitmap_import_freetype(qp_font_library *library, const FT_Bitmap *source, int left,
                                    int top, qp_bitmap *bitmap);

/// Draws a hollow box of the size of `bitmap`, which needs no texels on entry.
qp_status qp_bitmap_draw_box(qp_font_library *library, qp_bitmap *bitmap, int thickness_px);

/// Reduces an RGBA `bitmap` to its alpha channel, as coverage.
qp_status qp_bitmap_extract_alpha(qp_font_library *library, qp_bitmap *bitmap);

#endif
