// A bottom-left skyline packer for one square page. It is independent of the library's atlas, so
// that changes to the atlas do not change baked files.
#ifndef QH_BAKE_SKYLINE_H
#define QH_BAKE_SKYLINE_H

#include "support/geometry.h"

typedef struct qh_skyline {
    int size_px;
    int *column_heights; ///< For each column, the first row that is free.
} qh_skyline;

qh_skyline qh_skyline_create(int size_px);
void qh_skyline_free(qh_skyline *skyline);

/// Sets `rect->x` and `rect->y` to the topmost, and then leftmost, free position for the size of
/// `rect`. Returns false, changing nothing, if `rect` does not fit.
bool qh_skyline_insert_rect(qh_skyline *skyline, qh_rect *rect);

#endif
