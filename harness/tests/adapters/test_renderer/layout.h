// Turns an item into quads.
#ifndef TEST_RENDERER_LAYOUT_H
#define TEST_RENDERER_LAYOUT_H

#include "glyph_cache.h"

/// Adds the quads of all the frame's items to the batch of `cache->atlas`.
void add_frame_quads(glyph_cache *cache, const qp_adapter_frame *frame);

#endif
