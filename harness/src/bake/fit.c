#include "bake/fit.h"

typedef struct fit_search {
    qh_baked_font *font;
    const qh_bake_format *format;
    qh_error *error;
} fit_search;

/// Sets the error on overflow too, in case this attempt is the last one.
static qh_pack_status try_packing(const fit_search *search, float size_px, int page_px,
                                  int max_pages)
{
    const int max_loadable_pages = QP_MAX_BAKED_TEXELS / page_px / page_px;
    if (!qh_baked_font_set_size(search->font, size_px, search->error))
        return QH_PACK_ERROR;
    const qh_pack_status status = search->format->pack_glyphs(
        search->font, page_px, max_pages < max_loadable_pages ? max_pages : max_loadable_pages,
        search->error);
    if (status == QH_PACK_OVERFLOW)
        qh_error_set(search->error, "%zu glyphs of %g px do not fit %s %s of %dx%d",
                     search->font->glyphs.count, size_px, search->format->name,
                     max_pages > 1 ? "pages" : "on a single page", page_px, page_px);
    return status;
}

static bool search_page_size(const fit_search *search, float size_px)
{
    const qh_bake_format *format = search->format;
    qh_pack_status status = QH_PACK_OVERFLOW;
    for (int page_px = format->min_page_px;
         status == QH_PACK_OVERFLOW && page_px <= format->max_page_px; page_px *= 2)
        status = try_packing(search, size_px, page_px,
                             page_px < format->multi_page_px ? 1 : format->max_pages);
    return status == QH_PACK_OK;
}

static bool search_font_size(const fit_search *search, int page_px)
{
    int fitting_px = 1, overflowing_px = QP_MAX_SIZE_PX + 1;
    while (overflowing_px - fitting_px > 1) {
        const int middle_px = fitting_px + (overflowing_px - fitting_px) / 2;
        const qh_pack_status status = try_packing(search, (float)middle_px, page_px, 1);
        if (status == QH_PACK_ERROR)
            return false;
        if (status == QH_PACK_OK)
            fitting_px = middle_px;
        else
            overflowing_px = middle_px;
    }
    return try_packing(search, (float)fitting_px, page_px, 1) == QH_PACK_OK;
}

static bool validate_page_size(const qh_bake_format *format, int page_px, qh_error *error)
{
    if (format->allows_any_page_size)
        return page_px <= format->max_page_px ||
               qh_fail(error, "the %s page size is %d px, but must be at most %d", format->name,
                       page_px, format->max_page_px);
    const bool is_power_of_two = !(page_px & (page_px - 1));
    return (is_power_of_two && page_px >= format->min_page_px && page_px <= format->max_page_px) ||
           qh_fail(error, "the %s page size is %d px, but must be a power of two from %d to %d",
                   format->name, page_px, format->min_page_px, format->max_page_px);
}

bool qh_baked_font_fit_pages(qh_baked_font *font, const qh_bake_format *format, float size_px,
                             int page_px, qh_error *error)
{
    const fit_search search = {font, format, error};
    if (!page_px)
        return search_page_size(&search, size_px);
    if (!validate_page_size(format, page_px, error))
        return false;
    return size_px > 0 ? try_packing(&search, size_px, page_px, format->max_pages) == QH_PACK_OK
                       : search_font_size(&search, page_px);
}
