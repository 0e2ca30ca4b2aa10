// Helpers that the tests and the fuzz target of the shape cache share.
#ifndef QP_TESTS_SHAPE_CACHE_FIXTURE_H
#define QP_TESTS_SHAPE_CACHE_FIXTURE_H

#include <quadproof/quadproof.h>

static constexpr int MAX_TABLE_WORDS = 256;

/// An OpenType table as 16-bit values in the byte order of the machine.
typedef struct font_table {
    const char *tag;
    uint16_t words[MAX_TABLE_WORDS];
    size_t word_count;
} font_table;

/// These tables have lookups of every structure that the cache reads, for the letters a to h.
font_table build_gsub_table(void);
font_table build_gpos_table(void);

/// Creates DejaVu Sans Mono with `tables` instead of its own GSUB and GPOS. Returns NULL if the
/// library rejects the font.
qp_font *create_font_with_tables(qp_context *ctx, const font_table *tables, size_t table_count);

/// Returns whether `utf8` gets the same glyphs and positions with and without the shape cache.
bool is_cached_layout_equal(qp_context *ctx, qp_font *font, const char *utf8);

/// Works like is_cached_layout_equal(), for fixed texts made of the letters a to h.
bool are_cached_samples_equal(qp_context *ctx, qp_font *font);

#endif
