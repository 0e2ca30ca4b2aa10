// The shape cache. It shapes a run by concatenating cached segments, and its result is identical to
// that of shaping the whole run:
//
//   1. Split the run into segments, and look up each. In most scripts a segment is a base character
//      with its marks, so a new word or number costs no more than a repeated one. In other scripts,
//      such as Arabic, a segment is a word or a space. Where no split is known to be safe, as in a
//      number within Arabic, a short run is one segment.
//   2. Look up the boundary between each pair of adjacent segments. Where a rule of the font, such
//      as a ligature, matches across segments, merge them into one segment and repeat this step.
//   3. Copy the segments' glyphs to the output, and add the boundaries' kerning.
//
// This is correct because a rule that matches across no boundary sees the same glyphs in an
// isolated segment as in the run. If correctness is in doubt, or the admission budget is exhausted,
// the run bypasses the cache.
#ifndef QP_SHAPE_SHAPE_CACHE_H
#define QP_SHAPE_SHAPE_CACHE_H

#include "font/face.h"
#include "shape/font_shape_cache.h"

/// An occurrence of a cached segment in a run.
typedef struct qp_segment_ref {
    uint32_t start; ///< The byte offset in the text.
    uint16_t segment_index;
    /// The boundary with the previous segment, or QP_NOT_CACHED if that has not been looked up.
    uint16_t boundary_index;
} qp_segment_ref;

/// An empty cache is zeroed, except for `admission.shaper`.
typedef struct qp_shape_cache {
    qp_cache_admission admission;
    QP_ARRAY(qp_font_shape_cache *) font_caches;
    qp_table index_by_params; ///< Maps a qp_shape_params to an index into `font_caches`.
    qp_key last_key;          ///< The key of the latest lookup, whose result is `last_font_cache`.
    qp_font_shape_cache *last_font_cache;
    /// The segments of the current run, followed by a sentinel whose `start` is the end of the run.
    QP_ARRAY(qp_segment_ref) refs;
} qp_shape_cache;

void qp_shape_cache_release(qp_shape_cache *cache);

/// The slow path of qp_shape_cache_get_font_cache(), which sets `last_key` and `last_font_cache`.
void qp_shape_cache_find_font_cache(qp_shape_cache *cache, qp_key key);

/// Returns the entries for `params`, or NULL if there are none.
static inline qp_font_shape_cache *qp_shape_cache_get_font_cache(qp_shape_cache *cache,
                                                                 const qp_shape_params *params)
{
    const qp_key key = {(uint64_t)params->font->id << 32 | params->script << 1 | params->rtl,
                        params->options->hash};
    if (!qp_key_equals(key, cache->last_key))
        qp_shape_cache_find_font_cache(cache, key);
    return cache->last_font_cache;
}

/// Shapes `run` as qp_shaper_shape_run() does. `params->font` must be of QP_FONT_KIND_OPENTYPE.
/// `out` must be empty, and stays empty if the run bypasses the cache.
qp_status qp_shape_cache_shape_run(qp_shape_cache *cache, const qp_shape_params *params,
                                   qp_slice run, qp_slice paragraph, qp_shaped_glyphs *out);

#endif
