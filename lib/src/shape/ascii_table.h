// The shape cache's entries for pairs of printable ASCII characters, in a form that needs one
// lookup for each character. It describes only characters that are one glyph without an offset, and
// pairs that interact at most by changing the advance of the first.
#ifndef QP_SHAPE_ASCII_TABLE_H
#define QP_SHAPE_ASCII_TABLE_H

#include "shape/unicode.h"

static constexpr int QP_ASCII_COUNT = 128;

typedef struct qp_ascii_table {
    uint16_t glyph_ids[QP_ASCII_COUNT];
    // The advances are in font units, and 0 if the table does not describe the case.
    uint16_t final_advances[QP_ASCII_COUNT];                ///< At the end of a run.
    uint16_t pair_advances[QP_ASCII_COUNT][QP_ASCII_COUNT]; ///< Before the second index.
} qp_ascii_table;

/// Writes one glyph for each byte of the non-empty `run` to `glyphs`, starting at (`x`, `y`), with
/// `scale` pixels per font unit. Returns the total advance in font units, or 0 if `table` does not
/// describe all of `run`.
static inline double qp_ascii_table_place_run(const qp_ascii_table *table, qp_slice run, double x,
                                              float y, double scale, qp_glyph *glyphs)
{
    size_t current = run.text[run.start];
    if (current >= QP_ASCII_COUNT)
        return 0;
    double pen = 0;
    for (size_t offset = run.start; offset < (size_t)run.end - 1; offset++) {
        const size_t next = run.text[offset + 1];
        if (next >= QP_ASCII_COUNT || !table->pair_advances[current][next])
            return 0;
        const double advance = table->pair_advances[current][next];
        *glyphs++ = (qp_glyph){table->glyph_ids[current], (uint32_t)offset,
                               (float)(x + pen * scale), y, (float)(advance * scale)};
        pen += advance;
        current = next;
    }
    const double advance = table->final_advances[current];
    *glyphs = (qp_glyph){table->glyph_ids[current], run.end - 1, (float)(x + pen * scale), y,
                         (float)(advance * scale)};
    return advance == 0 ? 0 : pen + advance;
}

#endif
