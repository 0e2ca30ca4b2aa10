// Implements qp_font_rasterize_glyph(), the public entry to the rasterizers.
#include "font/font.h"
#include "raster/bitmap_ops.h"
#include "raster/rasterize.h"
#include "raster/sdf.h"

#include <assert.h>

static qp_status validate_desc(const qp_font *font, const qp_glyph_image_desc *desc)
{
    qp_context *ctx = font->ctx;
    if (!desc)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "the glyph image descriptor is NULL");
    if (desc->glyph_id >= font->glyph_count)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "%s: glyph_id %u is not below the glyph count, %u",
                       font->name, desc->glyph_id, font->glyph_count);
    QP_TRY(qp_font_validate_size(font, desc->size_px));
    if ((unsigned)desc->format >= QP_GLYPH_FORMAT_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown glyph image format %d", (int)desc->format);
    if (desc->subpixel_phase < 0 || desc->subpixel_phase >= QP_SUBPIXEL_PHASES)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "subpixel_phase %d is not in 0..%d",
                       desc->subpixel_phase, QP_SUBPIXEL_PHASES - 1);
    if (desc->format != QP_GLYPH_FORMAT_SDF)
        return QP_OK;
    if (desc->subpixel_phase != 0)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "subpixel_phase is %d, but must be 0 for an SDF",
                       desc->subpixel_phase);
    if (!qp_font_has_plain_outlines(font))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "%s: an SDF requires outlines without color",
                       font->name);
    return QP_OK;
}

/// Copies `bitmap` into `out`, because layout and drawing overwrite the rasterizers' buffers.
static qp_status copy_bitmap(qp_font_library *library, const qp_bitmap *bitmap, qp_glyph_image *out)
{
    *out = (qp_glyph_image){.channel_count = (int)bitmap->format};
    if (bitmap->width == 0)
        return QP_OK;
    const size_t row_bytes = (size_t)bitmap->width * bitmap->format;
    qp_byte_array *texels = &library->glyph_image_texels;
    QP_TRY(qp_array_reserve(library->ctx, texels, row_bytes * (size_t)bitmap->height));
    out->texels = qp_bitmap_copy_texels(bitmap, texels->items).texels;
    out->width = bitmap->width;
    out->height = bitmap->height;
    out->stride = row_bytes;
    out->left = bitmap->left;
    out->top = bitmap->top;
    return QP_OK;
}

static qp_status rasterize_image(qp_font *font, const qp_glyph_image_desc *desc,
                                 qp_sdf_scratch *scratch, qp_glyph_image *out)
{
    const bool is_sdf = desc->format == QP_GLYPH_FORMAT_SDF;
    const qp_raster_params params = {.font = font, .size_px = desc->size_px};
    qp_bitmap bitmap;
    int32_t advance = 0;
    // The advance comes first, since reading it may reload the glyph that `bitmap` points into.
    QP_TRY(font->ops->get_glyph_advance(font, desc->glyph_id, &advance));
    QP_TRY(qp_font_apply_strike_advance(font, desc->size_px, desc->glyph_id, &advance));
    QP_TRY(is_sdf ? qp_rasterize_sdf(font->ctx, scratch, font, desc->glyph_id, &bitmap)
                  : qp_rasterize_bitmap(&params, desc->glyph_id, desc->subpixel_phase, &bitmap));
    QP_TRY(copy_bitmap(font->library, &bitmap, out));
    out->texel_size_px = is_sdf ? desc->size_px / QP_SDF_SIZE_PX : 1;
    out->advance_px = (float)(advance * qp_font_get_scale(font, desc->size_px));
    return QP_OK;
}

qp_status qp_font_rasterize_glyph(qp_font *font, const qp_glyph_image_desc *desc,
                                  qp_glyph_image *out)
{
    assert(font && out);
    *out = (qp_glyph_image){};
    QP_TRY(validate_desc(font, desc));
    qp_sdf_scratch scratch = {};
    const qp_status status = rasterize_image(font, desc, &scratch, out);
    qp_sdf_scratch_release(font->ctx, &scratch);
    if (status != QP_OK)
        *out = (qp_glyph_image){};
    return status;
}
