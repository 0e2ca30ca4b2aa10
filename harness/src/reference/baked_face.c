#include "reference/face.h"

/// A texel is gray if its color channels differ by at most this many levels.
static constexpr int MAX_GRAY_DEVIATION = 2;

static qp_status rasterize_with_library(const qh_face *face, uint32_t glyph_id, int phase,
                                        float size_px, qp_glyph_image *out)
{
    const qp_glyph_image_desc desc = {glyph_id, size_px, .subpixel_phase = phase};
    return qp_font_rasterize_glyph(face->font, &desc, out);
}

static bool has_chromatic_texel(const qp_glyph_image *image)
{
    for (int y = 0; image->channel_count == 4 && y < image->height; y++) {
        const uint8_t *texel = image->texels + (size_t)y * image->stride;
        for (int x = 0; x < image->width; x++, texel += 4)
            if (abs(texel[0] - texel[1]) > MAX_GRAY_DEVIATION ||
                abs(texel[1] - texel[2]) > MAX_GRAY_DEVIATION ||
                abs(texel[0] - texel[2]) > MAX_GRAY_DEVIATION)
                return true;
    }
    return false;
}

// The default filter depends on a flag in the font's file, which the library does not expose. It
// is the nearest filter if scaling and shifting a glyph adds no partly covered column.
static bool detect_nearest_filter(const qh_face *face, uint32_t glyph_id, int native_width)
{
    const float scale = 2 * face->native_size_px <= (float)QP_MAX_SIZE_PX ? 2 : 0.5F;
    qp_glyph_image image;
    return rasterize_with_library(face, glyph_id, 1, scale * face->native_size_px, &image) ==
               QP_OK &&
           (float)image.width <= scale * (float)native_width;
}

void qh_face_open_baked(qh_face *face, const qp_font_desc *desc)
{
    face->native_size_px = qp_font_own_size(face->font);
    face->is_distance_field = qp_font_is_distance_field(face->font);
    face->use_nearest_filter = desc->filter == QP_FILTER_NEAREST && !face->is_distance_field;
    face->is_tinted = true;
    bool is_filter_known = desc->filter != QP_FILTER_AUTO || face->is_distance_field;
    qp_glyph_image image;
    // Glyph ids are consecutive, so the first one that fails is the glyph count.
    for (uint32_t id = 0;
         rasterize_with_library(face, id, 0, face->native_size_px, &image) == QP_OK; id++) {
        const double extent_px =
            fmax(abs(image.left) + image.width, abs(image.top) + image.height) + 1;
        face->max_extent_em = fmax(face->max_extent_em, extent_px / face->native_size_px);
        face->is_tinted = face->is_tinted && !has_chromatic_texel(&image);
        if (!is_filter_known && image.width > 0) {
            face->use_nearest_filter = detect_nearest_filter(face, id, image.width);
            is_filter_known = true;
        }
    }
}

static void scale_texels(const qh_face *face, const qh_glyph_request *request,
                         qh_glyph_bitmap *bitmap)
{
    const double scale = (double)request->size_px / face->native_size_px;
    const double shift_px = (double)request->phase / QH_SUBPIXEL_PHASE_COUNT;
    const bool snaps = face->use_nearest_filter || scale == 1;
    qh_glyph_bitmap_resample(bitmap, scale, snaps ? 0 : shift_px,
                             face->use_nearest_filter ? QH_RESAMPLE_NEAREST : QH_RESAMPLE_LINEAR);
    if (snaps)
        bitmap->rect.x += (int)qh_round_half_up(shift_px);
}

qp_status qh_face_rasterize_baked(const qh_face *face, const qh_glyph_request *request,
                                  qh_glyph_bitmap *out)
{
    qp_glyph_image image;
    const qp_status status =
        face->is_distance_field
            ? rasterize_with_library(face, request->glyph_id, request->phase, request->size_px,
                                     &image)
            : rasterize_with_library(face, request->glyph_id, 0, face->native_size_px, &image);
    if (status != QP_OK)
        return status;
    *out = qh_glyph_bitmap_copy((qh_rect){image.left, image.top, image.width, image.height},
                                image.channel_count, image.texels, (ptrdiff_t)image.stride);
    if (!face->is_distance_field)
        scale_texels(face, request, out);
    if (request->outline_px > 0)
        qh_glyph_bitmap_dilate(out, request->outline_px);
    return QP_OK;
}
