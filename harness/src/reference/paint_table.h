// The reference renderer's own reader of the COLRv1 table.
#ifndef QH_REFERENCE_PAINT_TABLE_H
#define QH_REFERENCE_PAINT_TABLE_H

#include <quadproof/font.h>

#include <ft2build.h>
#include <hb.h>
#include FT_FREETYPE_H

/// A font without COLRv1 has a `size` of 0. Every offset is from the start of the table.
typedef struct qh_paint_table {
    hb_font_t *font; ///< This holds the palettes and the variation coordinates.
    hb_blob_t *blob;
    const uint8_t *bytes;
    size_t size;
} qh_paint_table;

/// `face` must have its variation axes set, and must outlive the table.
qh_paint_table qh_paint_table_open(FT_Face face, const qp_font_desc *desc);
void qh_paint_table_close(qh_paint_table *table);

/// Reads a big-endian integer, or 0 beyond the table.
size_t qh_paint_table_read_integer(const qh_paint_table *table, size_t offset, size_t byte_count);

/// Returns `base` plus the offset in `field`, or the end of the table if that offset is null.
size_t qh_paint_table_follow_offset(const qh_paint_table *table, size_t base, size_t field,
                                    size_t byte_count);

/// Returns the delta of value `index` of a record whose varIndexBase is at `field`.
double qh_paint_table_get_delta(const qh_paint_table *table, size_t field, size_t index);

/// Reads a signed integer of `byte_count` bytes.
double qh_paint_table_read_signed(const qh_paint_table *table, size_t offset, size_t byte_count);

/// Reads `count` signed values, and adds their deltas if `is_variable`.
void qh_paint_table_read_values(const qh_paint_table *table, size_t offset, size_t count,
                                size_t byte_count, bool is_variable, double *out);

/// Returns the offset of the root paint of `glyph_id`, or the end of the table.
size_t qh_paint_table_find_root(const qh_paint_table *table, size_t glyph_id);

/// Returns the offset of the ClipBox of `glyph_id`, or the end of the table.
size_t qh_paint_table_find_clip_box(const qh_paint_table *table, size_t glyph_id);

#endif
