// The state that all fonts of one context share: the FreeType library, and the rasterizers' caches
// and buffers.
#ifndef QP_FONT_LIBRARY_H
#define QP_FONT_LIBRARY_H

#include "font/glyph_cache.h"

#include <ft2build.h>
#include FT_FREETYPE_H

typedef QP_ARRAY(uint8_t) qp_byte_array;

typedef struct qp_font_library {
    qp_resource resource;
    qp_context *ctx;
    /// The context and each font hold a reference, because a canvas that is older than the library
    /// is destroyed after it and may still retain a font.
    size_t reference_count;
    struct FT_MemoryRec_ ft_memory;
    FT_Library ft_library;
    uint32_t last_font_id;
    qp_glyph_cache outline_cache;     ///< Outlines and their stroked borders, for each size.
    qp_glyph_cache strike_cache;      ///< Decoded embedded bitmaps, which serve every size.
    qp_byte_array scratch_texels[2];  ///< Each bitmap operation reads one and writes the other.
    qp_byte_array border_texels;      ///< The bitmap of a stroked border.
    qp_byte_array workspace;          ///< The intermediate values of one bitmap operation.
    qp_byte_array glyph_image_texels; ///< The latest result of qp_font_rasterize_glyph().
} qp_font_library;

/// Gets the context's library, creating it on first use, and adds a reference for the caller.
qp_status qp_font_library_acquire(qp_context *ctx, qp_font_library **out);

/// `library` may be NULL.
void qp_font_library_release(qp_font_library *library);

const char *qp_freetype_get_error_string(FT_Error error);

#endif
