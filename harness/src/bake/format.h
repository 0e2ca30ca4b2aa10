// The output formats of `quadproof bake`. Each is defined in the file of its name.
#ifndef QH_BAKE_FORMAT_H
#define QH_BAKE_FORMAT_H

#include "bake/output_set.h"
#include "bake/pack.h"

typedef struct qh_bake_format {
    const char *name, *extension;
    uint32_t max_default_code_point, max_code_point;
    /// The search for a page size tries each power of two from `min_page_px` to `max_page_px`. It
    /// allows up to `max_pages` pages from `multi_page_px` upward, and one page below that.
    int min_page_px, multi_page_px, max_page_px, max_pages;
    bool allows_any_page_size; ///< A requested page size need not be one of those powers of two.
    bool supports_kerning;
    /// This has the contract of qh_baked_font_pack_glyphs().
    qh_pack_status (*pack_glyphs)(qh_baked_font *font, int page_px, int max_pages, qh_error *error);
    /// Adds the font's files to `outputs`. `face_name` must not contain quotes.
    bool (*write_files)(const qh_baked_font *font, const char *face_name, const char *path,
                        qh_output_set *outputs, qh_error *error);
} qh_bake_format;

extern const qh_bake_format qh_bmfont_format, qh_ftx_format;

#endif
