#include "font/font.h"

#include "font/baked/baked_open.h"
#include "font/opentype_open.h"

#include <assert.h>
#include <math.h>
#include <quadproof/layout.h>
#include <string.h>

static qp_status validate_fallback(qp_context *ctx, const qp_font *fallback)
{
    if (fallback && fallback->ctx != ctx)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "the fallback font belongs to another context");
    for (int chain_length = 2; fallback; fallback = fallback->fallback, chain_length++)
        if (chain_length > QP_MAX_CHAIN_FONTS)
            return qp_fail(ctx, QP_ERR_LIMIT, "the fallback chain has more than %d fonts",
                           QP_MAX_CHAIN_FONTS);
    return QP_OK;
}

static qp_status validate_filter(qp_context *ctx, qp_filter filter)
{
    if ((unsigned)filter >= QP_FILTER_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown filter %d", (int)filter);
    return QP_OK;
}

static qp_status validate_transform(qp_context *ctx, const qp_font_desc *desc)
{
    const double min_stretch = 1 / (double)QP_MAX_STRETCH;
    if (desc->stretch != 0 &&
        !(desc->stretch >= min_stretch && desc->stretch <= (float)QP_MAX_STRETCH))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "stretch %g is not in %g..%d", desc->stretch,
                       min_stretch, QP_MAX_STRETCH);
    if (!(fabsf(desc->slant_deg) <= (float)QP_MAX_SLANT_DEG))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "slant_deg %g is not in %d..%d", desc->slant_deg,
                       -QP_MAX_SLANT_DEG, QP_MAX_SLANT_DEG);
    if (!(desc->embolden_em >= 0 && desc->embolden_em <= QP_MAX_EMBOLDEN_EM))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "embolden_em %g is not in 0..%g", desc->embolden_em,
                       QP_MAX_EMBOLDEN_EM);
    return QP_OK;
}

static qp_status validate_desc(qp_context *ctx, const qp_font_desc *desc)
{
    if (!desc || !desc->path == !desc->data)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "a font requires either path or data, but not both");
    if (desc->index < 0)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "font index %d is negative", desc->index);
    if (desc->axis_count && !desc->axes)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "axis_count is %zu, but axes is NULL",
                       desc->axis_count);
    if ((unsigned)desc->hinting >= QP_HINTING_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown hinting %d", (int)desc->hinting);
    QP_TRY(validate_filter(ctx, desc->filter));
    QP_TRY(validate_transform(ctx, desc));
    return validate_fallback(ctx, desc->fallback);
}

/// Allocates a face struct of `face_bytes`. The caller must release `*out` even after a failure.
static qp_status allocate_font(qp_context *ctx, size_t face_bytes, const char *name, qp_font **out)
{
    qp_font *font = *out = qp_alloc(ctx, face_bytes);
    if (!font)
        return QP_ERR_NO_MEMORY;
    font->ctx = ctx;
    font->reference_count = 1;
    QP_TRY(qp_font_library_acquire(ctx, &font->library));
    font->id = ++font->library->last_font_id;

    const size_t name_bytes = strlen(name) + 1;
    font->name = qp_alloc(ctx, name_bytes);
    if (!font->name)
        return QP_ERR_NO_MEMORY;
    memcpy(font->name, name, name_bytes);
    return QP_OK;
}

static void destroy_resource(qp_resource *resource)
{
    qp_font_destroy((qp_font *)resource);
}

/// Completes `font` and stores it in `*out` if `open_status` is QP_OK, and otherwise releases it.
static qp_status publish_font(qp_status open_status, qp_font *font, qp_font *fallback,
                              qp_font **out)
{
    if (open_status != QP_OK) {
        qp_font_release(font);
        return open_status;
    }
    // A baked font of colored digits is meant to draw digits, unlike an emoji font that has some.
    font->is_emoji =
        font->has_color && !qp_font_has_code_point(font, 'A') && font->kind != QP_FONT_KIND_BAKED;
    font->has_ascii = true;
    for (uint32_t code_point = ' '; code_point <= '~' && font->has_ascii; code_point++)
        font->has_ascii = qp_font_has_code_point(font, code_point);
    font->fallback = fallback;
    if (fallback)
        qp_font_retain(fallback);
    qp_context_register(font->ctx, &font->resource, destroy_resource);
    *out = font;
    return QP_OK;
}

qp_status qp_font_create(qp_context *ctx, const qp_font_desc *desc, qp_font **out)
{
    assert(ctx && out);
    *out = nullptr;
    QP_TRY(validate_desc(ctx, desc));
    const bool is_baked = qp_font_desc_is_baked(desc);
    qp_font *font = nullptr;
    qp_status status =
        allocate_font(ctx, is_baked ? sizeof(qp_baked_face) : sizeof(qp_opentype_face),
                      desc->path ? desc->path : "font in memory", &font);
    if (status == QP_OK)
        status = is_baked ? qp_baked_open_face((qp_baked_face *)font, desc)
                          : qp_opentype_open_face((qp_opentype_face *)font, desc);
    return publish_font(status, font, desc->fallback, out);
}

qp_status qp_font_create_from_image(qp_context *ctx, const qp_image_font_desc *desc, qp_font **out)
{
    assert(ctx && out);
    *out = nullptr;
    if (!desc)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "the image font descriptor is NULL");
    QP_TRY(validate_filter(ctx, desc->filter));
    QP_TRY(validate_fallback(ctx, desc->fallback));
    qp_font *font = nullptr;
    qp_status status = allocate_font(ctx, sizeof(qp_baked_face), "font from an image", &font);
    if (status == QP_OK)
        status = qp_baked_open_image((qp_baked_face *)font, desc);
    return publish_font(status, font, desc->fallback, out);
}

bool qp_font_is_distance_field(const qp_font *font)
{
    assert(font);
    return font->baked_info.is_distance_field;
}

float qp_font_own_size(const qp_font *font)
{
    assert(font);
    return font->baked_info.native_size_px;
}

float qp_font_snap_size(const qp_font *font, float size_px)
{
    assert(font);
    if (font->kind == QP_FONT_KIND_BAKED)
        return font->baked_info.native_size_px;
    if (font->has_outlines || font->has_color)
        return size_px;
    FT_Face ft_face = ((const qp_opentype_face *)font)->ft_face;
    float nearest_px = 0;
    for (int i = 0; i < ft_face->num_fixed_sizes; i++) {
        const float strike_px =
            (float)qp_get_strike_size_26_6(&ft_face->available_sizes[i]) / QP_ONE_26_6;
        if (i == 0 || fabsf(strike_px - size_px) < fabsf(nearest_px - size_px))
            nearest_px = strike_px;
    }
    return nearest_px;
}

qp_status qp_font_validate_size(const qp_font *font, float size_px)
{
    if (size_px > 0 && size_px <= (float)QP_MAX_SIZE_PX)
        return QP_OK;
    return qp_fail(font->ctx, QP_ERR_ARGUMENT, "size_px %g is not above 0 and at most %d", size_px,
                   QP_MAX_SIZE_PX);
}

qp_status qp_font_get_metrics(const qp_font *font, float size_px, qp_font_metrics *out)
{
    assert(font && out);
    *out = (qp_font_metrics){};
    QP_TRY(qp_font_validate_size(font, size_px));
    const qp_face_metrics *metrics = qp_font_select_metrics(font, size_px);
    const double scale = qp_font_get_scale(font, size_px);
    const double ascent = metrics->ascent * scale, descent = metrics->descent * scale;
    const double line_gap = metrics->line_gap * scale;
    *out = (qp_font_metrics){
        .ascent_px = (float)ascent,
        .descent_px = (float)descent,
        .line_gap_px = (float)line_gap,
        .line_height_px = (float)(descent + line_gap + ascent), // Layout sums in this order.
        .space_advance_px = (float)(metrics->space_advance * scale),
        .underline_offset_px = (float)(-metrics->underline.top * scale),
        .underline_thickness_px = (float)(metrics->underline.thickness * scale),
        .strike_through_offset_px = (float)(-metrics->strike_through.top * scale),
        .strike_through_thickness_px = (float)(metrics->strike_through.thickness * scale)};
    return QP_OK;
}

void qp_font_destroy(qp_font *font)
{
    if (!font)
        return;
    qp_context_unregister(&font->resource);
    qp_font_release(font);
}

uint32_t qp_font_get_id(const qp_font *font)
{
    return font->id;
}
