// Fills test cases with many different glyphs.
#ifndef QH_CONFORM_GLYPH_SETS_H
#define QH_CONFORM_GLYPH_SETS_H

#include "conform/session.h"

/// Returns the font's visible ASCII characters, followed by at most `max_other_count` others if the
/// renderer declares QP_ADAPTER_UNICODE. The caller frees the items.
qh_character_list qh_list_characters(const qh_session *session, size_t max_other_count);

/// Draws every ASCII character at each of `size_count` sizes from 10 px up to `max_size_px`, and
/// `other_count` other characters at the smallest size. The lines are visible but overlap. When the
/// last frame is full, the function adds a frame if `add_frames` is true, and otherwise stops.
void qh_add_dense_glyphs(const qh_session *session, qh_test_case *test_case, int max_size_px,
                         int size_count, size_t other_count, bool add_frames);

/// Enlarges the frames, and fills the last one with more glyphs than an atlas of 4096x4096 holds.
void qh_add_large_atlas_glyphs(const qh_session *session, qh_test_case *test_case);

/// Returns whether the renderer starts with one texture that may exceed 2048x2048 texels. Only such
/// a renderer needs the expensive cases of qh_add_large_atlas_glyphs().
bool qh_has_large_atlas(qh_session *session);

#endif
