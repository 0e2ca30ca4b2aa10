// A cache of loaded fonts, which all scenes of a run share.
#ifndef QH_SUPPORT_FONTS_CACHE_H
#define QH_SUPPORT_FONTS_CACHE_H

#include "support/fonts/finder.h"

#include <quadproof/font.h>

typedef struct qh_font_cache qh_font_cache;

/// Creates the cache and the qp_context that owns its fonts.
qh_font_cache *qh_font_cache_create(void);
void qh_font_cache_destroy(qh_font_cache *cache);

qp_context *qh_font_cache_get_context(const qh_font_cache *cache);

/// Loads the font that qh_font_finder_find_file() finds for `name` and `directory`. A negative
/// `index` selects the face that matches `name`. The font lives as long as the cache.
bool qh_font_cache_load(qh_font_cache *cache, const char *name, const char *directory, int index,
                        qp_font **out, qh_error *error);

/// Loads a font like qh_font_cache_load(), with the index, axes, hinting, filter and fallback of
/// `style`.
bool qh_font_cache_load_styled(qh_font_cache *cache, const char *name, const char *directory,
                               qp_font_desc style, qp_font **out, qh_error *error);

/// Returns the descriptor of a font of this cache. Its path is valid until the next font is loaded.
qp_font_desc qh_font_cache_get_desc(const qh_font_cache *cache, const qp_font *font);

/// Returns the file of `font`, or NULL if this cache did not load it.
const qh_font_file *qh_font_cache_get_file(const qh_font_cache *cache, const qp_font *font);

#endif
