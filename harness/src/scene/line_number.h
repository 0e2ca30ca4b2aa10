// Converts byte offsets to line numbers, for error messages.
#ifndef QH_SCENE_LINE_NUMBER_H
#define QH_SCENE_LINE_NUMBER_H

#include "support/files.h"

/// Returns the 1-based number of the line that contains `offset`, which is clamped to the end.
static inline size_t qh_compute_line_number(const qh_bytes *text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text->count; i++)
        line += text->data[i] == '\n';
    return line;
}

#endif
