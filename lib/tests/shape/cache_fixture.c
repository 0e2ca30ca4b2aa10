#include "cache_fixture.h"
#include "fixture.h"
#include "layout/layout.h"

#include <hb.h>
#include <stdlib.h>
#include <string.h>

/// The glyph ids of the letters in DejaVu Sans Mono.
enum { A = 68, B, C, D, E, F, G, H, V = 89, W };

typedef struct lookup {
    uint16_t type;
    const uint16_t *subtable;
    size_t word_count;
} lookup;

#define WORDS(...) (const uint16_t[]){__VA_ARGS__}, ARRAY_LENGTH(((const uint16_t[]){__VA_ARGS__}))

static void append_words(font_table *table, const uint16_t *words, size_t word_count)
{
    memcpy(table->words + table->word_count, words, word_count * sizeof *words);
    table->word_count += word_count;
}

/// Builds a table whose default script has the feature "liga". The feature lists every lookup but
/// the first, which the contextual lookups invoke.
static font_table build_table(const char *tag, const lookup *lookups, uint16_t lookup_count)
{
    font_table table = {.tag = tag};
    const uint16_t listed_count = lookup_count - 1;
    append_words(&table, WORDS(1, 0, 10, 30, (uint16_t)(42 + 2 * listed_count)));
    append_words(&table, WORDS(1, 'D' << 8 | 'F', 'L' << 8 | 'T', 8, 4, 0, 0, 0xffff, 1, 0));
    append_words(&table, WORDS(1, 'l' << 8 | 'i', 'g' << 8 | 'a', 8, 0, listed_count));
    for (uint16_t i = 1; i < lookup_count; i++)
        append_words(&table, WORDS(i));
    const size_t list = table.word_count;
    append_words(&table, WORDS(lookup_count));
    table.word_count += lookup_count;
    for (size_t i = 0; i < lookup_count; i++) {
        table.words[list + 1 + i] = (uint16_t)(2 * (table.word_count - list));
        append_words(&table, WORDS(lookups[i].type, 0, 1, 8));
        append_words(&table, lookups[i].subtable, lookups[i].word_count);
    }
    return table;
}

font_table build_gsub_table(void)
{
    const lookup lookups[] = {
        // Any letter becomes a capital.
        {1, WORDS(1, 6, 0xffe0, 2, 1, A, H, 0)},
        // h becomes g, and g becomes "ef".
        {1, WORDS(2, 8, 1, G, 1, 1, H)},
        {2, WORDS(1, 8, 1, 14, 1, 1, G, 2, E, F)},
        // "ab" becomes w.
        {4, WORDS(1, 8, 1, 14, 1, 1, A, 1, 4, W, 2, B)},
        // Contexts in each format: "cd", "de", and f between e and a to c.
        {5, WORDS(1, 8, 1, 14, 1, 1, C, 1, 4, 2, 1, D, 0, 0)},
        {5, WORDS(2, 12, 18, 2, 0, 28, 1, 1, D, 1, D, 2, 1, 2, 1, 4, 2, 1, 2, 1, 0)},
        {6, WORDS(3, 1, 20, 1, 26, 1, 32, 1, 0, 0, 1, 1, E, 1, 1, F, 2, 1, A, C, 0)},
        // An extension holds a reverse chain, in which b between two c becomes v.
        {7, WORDS(1, 8, 0, 8, 1, 16, 1, 22, 1, 22, 1, V, 1, 1, B, 1, 1, C)},
        // f becomes w. Only the glyphs between lookups show that h and g can match "fa" above.
        {1, WORDS(2, 8, 1, W, 1, 1, F)},
    };
    return build_table("GSUB", lookups, ARRAY_LENGTH(lookups));
}

font_table build_gpos_table(void)
{
    const lookup lookups[] = {
        // Any letter becomes wider.
        {1, WORDS(1, 8, 4, 50, 2, 1, A, H, 0)},
        // Kerning by glyph ("ac", "ae") and by class (d or e before a or b).
        {2, WORDS(1, 12, 4, 0, 1, 18, 1, 1, A, 2, C, 0xff00, E, 0xff80)},
        {2, WORDS(2, 24, 4, 0, 32, 42, 2, 2, 0, 0, 0, 0xff9c, 1, 2, D, E, 2, 1, D, E, 1, 1, A, 2, 1,
                  1)},
        // e attaches cursively to e, and d attaches to b as a mark.
        {3, WORDS(1, 10, 1, 16, 22, 1, 1, E, 1, 0, 100, 1, 900, 300)},
        {4, WORDS(1, 12, 18, 1, 24, 36, 1, 1, D, 1, 1, B, 1, 0, 6, 1, 0, 0, 1, 4, 1, 300, 500)},
        // The context "ca".
        {8, WORDS(3, 0, 1, 18, 1, 24, 1, 0, 0, 1, 1, C, 1, 1, A)},
    };
    return build_table("GPOS", lookups, ARRAY_LENGTH(lookups));
}

static void add_table(hb_face_t *builder, const char *tag, hb_blob_t *blob)
{
    hb_face_builder_add_table(builder, hb_tag_from_string(tag, 4), blob);
    hb_blob_destroy(blob);
}

qp_font *create_font_with_tables(qp_context *ctx, const font_table *tables, size_t table_count)
{
    static hb_face_t *source;
    if (!source) {
        hb_blob_t *file = hb_blob_create_from_file(find_font_path("DejaVuSansMono.ttf"));
        source = hb_face_create(file, 0);
        hb_blob_destroy(file);
    }
    static const char *const tags[] = {"GDEF", "cmap", "glyf", "head",
                                       "hhea", "hmtx", "loca", "maxp"};
    hb_face_t *builder = hb_face_builder_create();
    for (size_t i = 0; i < ARRAY_LENGTH(tags); i++)
        add_table(builder, tags[i],
                  hb_face_reference_table(source, hb_tag_from_string(tags[i], 4)));
    for (const font_table *table = tables; table < tables + table_count; table++) {
        uint8_t bytes[2 * MAX_TABLE_WORDS] = {};
        for (size_t i = 0; i < 2 * table->word_count; i++)
            bytes[i] = (uint8_t)(table->words[i / 2] >> (i % 2 ? 0 : 8));
        add_table(builder, table->tag,
                  hb_blob_create((const char *)bytes, (unsigned)(2 * table->word_count),
                                 HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
    }
    hb_blob_t *file = hb_face_reference_blob(builder);
    qp_font *font = nullptr;
    qp_font_create(ctx,
                   &(qp_font_desc){.data = (const uint8_t *)hb_blob_get_data(file, nullptr),
                                   .data_bytes = hb_blob_get_length(file)},
                   &font);
    hb_blob_destroy(file);
    hb_face_destroy(builder);
    return font;
}

bool is_cached_layout_equal(qp_context *ctx, qp_font *font, const char *utf8)
{
    const qp_text text = {utf8, .font = font, .size_px = 50};
    qp_layout *uncached = nullptr, *cached = nullptr;
    ctx->no_word_cache = true;
    const qp_status uncached_status = qp_layout_create(ctx, &text, &uncached);
    ctx->no_word_cache = false;
    // Without credit, the cache would soon stop admitting text that never repeats.
    ctx->layout_builder->shape_cache.admission.credit = QP_MAX_CREDIT;
    const qp_status cached_status = qp_layout_create(ctx, &text, &cached);
    const bool is_equal =
        cached_status == uncached_status &&
        (!cached || (cached->view.glyph_count == uncached->view.glyph_count &&
                     (!cached->view.glyph_count ||
                      memcmp((const char *)cached->view.glyphs, uncached->view.glyphs,
                             cached->view.glyph_count * sizeof(qp_glyph)) == 0)));
    qp_layout_destroy(uncached);
    qp_layout_destroy(cached);
    return is_equal;
}

bool are_cached_samples_equal(qp_context *ctx, qp_font *font)
{
    // The first text has every pair of letters.
    static const char *const samples[] = {
        "aabacadaeafagahbbcbdbebfbgbhccdcecfcgchddedfdgdheefegehffgfhgghha", "ha gb efc cbc",
        "acbca dea eee bd", "a\u0301c d\u0301e a\u200db"};
    for (size_t i = 0; i < ARRAY_LENGTH(samples); i++)
        if (!is_cached_layout_equal(ctx, font, samples[i]))
            return false;
    return true;
}
