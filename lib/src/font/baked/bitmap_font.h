// The format-independent content of a baked font: pages, glyphs and kerning pairs. A reader adds
// them in any order, and qp_bitmap_font_finalize() validates them against each other.
#ifndef QP_FONT_BAKED_BITMAP_FONT_H
#define QP_FONT_BAKED_BITMAP_FONT_H

#include "base/array.h"
#include "font/baked/byte_span.h"
#include "font/baked/page.h"

static constexpr int QP_UNITS_PER_TEXEL = 64; ///< A baked font's font units per texel.
static constexpr int QP_LATIN1_COUNT = 256;

/// The pseudo code point of the glyph that represents missing characters. It sorts last.
static constexpr uint32_t QP_NOTDEF_CODE_POINT = UINT32_MAX;

/// A glyph as a reader parsed it, before validation. Lengths are in texels.
typedef struct qp_glyph_record {
    double code_point; ///< -1 denotes the notdef glyph.
    double x, y, width, height;
    double left, top; ///< The offset from the pen position at the top of the line.
    double advance, page_index;
    qp_channel channel;
} qp_glyph_record;

/// A validated qp_glyph_record.
typedef struct qp_bitmap_glyph {
    uint32_t code_point;
    uint32_t insertion_index, line_number;
    int16_t x, y, width, height;
    float left, top; ///< Finalization rounds these, unless the font is a distance field.
    int32_t advance; ///< The advance in font units.
    uint32_t first_pair, pair_count; ///< The kerning pairs that have this glyph on the left.
    uint8_t page_index;
    qp_channel channel;
} qp_bitmap_glyph;

typedef struct qp_bitmap_kerning_pair {
    uint32_t left_code_point, right_code_point;
    int32_t amount; ///< The adjustment in font units.
    uint32_t insertion_index;
} qp_bitmap_kerning_pair;

/// Both lengths are in texels.
typedef struct qp_distance_encoding {
    float range;  ///< The distance between the values 0 and 255, or 0 if the pages hold coverage.
    float middle; ///< The distance at the value 127.5, which is positive inside the glyph.
} qp_distance_encoding;

typedef struct qp_bitmap_font {
    qp_context *ctx;
    const char *name;
    uint32_t line_number; ///< The line that error messages cite, or 0 for none.

    double size_px, line_height_px, baseline_px;
    bool is_smooth; ///< The file requests linear filtering, regardless of its pages' content.
    qp_distance_encoding distance_encoding;
    QP_ARRAY(qp_font_page) pages;
    /// Finalization sorts `glyphs` and `kerning_pairs` by code point and removes duplicates.
    QP_ARRAY(qp_bitmap_glyph) glyphs;
    QP_ARRAY(qp_bitmap_kerning_pair) kerning_pairs;
} qp_bitmap_font;

static inline bool qp_bitmap_font_is_distance_field(const qp_bitmap_font *font)
{
    return font->distance_encoding.range > 0;
}

/// Sets the context's error message, prefixed with the font's name and line number.
[[gnu::format(printf, 2, 3)]] void qp_bitmap_font_set_error(const qp_bitmap_font *font,
                                                            const char *format, ...);

/// Calls qp_bitmap_font_set_error() and yields `status`, like qp_fail().
#define qp_bitmap_font_fail(font, status, ...)                                                     \
    (qp_bitmap_font_set_error(font, __VA_ARGS__), (status))

static inline qp_status qp_bitmap_font_reject_page(const qp_bitmap_font *font, qp_status status,
                                                   const char *path, const char *reason)
{
    return qp_bitmap_font_fail(font, status, "cannot read the page %s: %s", path, reason);
}

/// Moves `size` bytes from `input` to `*out`, or fails with a truncation error that names `label`.
/// The function is inline so that static analysis sees when `*out` is set.
static inline qp_status qp_bitmap_font_read_bytes(const qp_bitmap_font *font, qp_byte_span *input,
                                                  size_t size, const char *label,
                                                  const uint8_t **out)
{
    if (size > input->size)
        return qp_bitmap_font_fail(
            font, QP_ERR_FONT, "the file is truncated: %zu bytes are needed for %s, but %zu remain",
            size, label, input->size);
    *out = qp_byte_span_take_prefix(input, size).bytes;
    return QP_OK;
}

/// Rejects a `count` that is negative or exceeds `limit`. `label` is the plural noun for messages.
qp_status qp_bitmap_font_validate_count(const qp_bitmap_font *font, const char *label, double count,
                                        int limit);

/// Adds a page without texels, so that the limits are checked before any large allocation.
qp_status qp_bitmap_font_add_page(qp_bitmap_font *font, double width, double height);
qp_status qp_bitmap_font_add_glyph(qp_bitmap_font *font, const qp_glyph_record *record);

/// `left` and `right` are code points, and `amount` is in texels.
qp_status qp_bitmap_font_add_kerning_pair(qp_bitmap_font *font, double left, double right,
                                          double amount);

/// Adds each missing Latin-1 letter as a copy of its other case, if the font has that.
qp_status qp_bitmap_font_add_case_aliases(qp_bitmap_font *font);

/// Validates and sorts the font. Every page must have been added, but needs no texels yet.
qp_status qp_bitmap_font_finalize(qp_bitmap_font *font);
void qp_bitmap_font_release(qp_bitmap_font *font);

// The remaining functions require a finalized font.

/// Returns NULL if the font has no glyph for `code_point`.
const qp_bitmap_glyph *qp_bitmap_font_find_glyph(const qp_bitmap_font *font, uint32_t code_point);

/// Returns the adjustment between `left` and `right` in font units, which is 0 without a pair.
int32_t qp_bitmap_font_get_kerning(const qp_bitmap_font *font, const qp_bitmap_glyph *left,
                                   const qp_bitmap_glyph *right);

/// Returns the trimmed texels of `glyph`, relative to the pen position at the top of the line.
qp_bitmap qp_bitmap_font_get_bitmap(const qp_bitmap_font *font, const qp_bitmap_glyph *glyph);

#endif
