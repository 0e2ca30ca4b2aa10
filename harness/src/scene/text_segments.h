// Reads the value of a `text` key: a string, or segments that each have a source and a style.
#ifndef QH_SCENE_TEXT_SEGMENTS_H
#define QH_SCENE_TEXT_SEGMENTS_H

#include "scene/fields.h"

#include <quadproof/layout.h>

/// Sets the characters and spans of `text`. Each segment's style starts as `default_style`.
bool qh_read_text_segments(qh_reader *reader, const qh_node *node, qp_span default_style,
                           qp_text *text);

#endif
