// Damages a font's GSUB and GPOS tables. Text must be the same with and without the shape cache.
#include "cache_fixture.h"
#include "require.h"

// Each four bytes of the input are an edit: a selector, the index of a word, and a 16-bit value.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    font_table tables[] = {build_gsub_table(), build_gpos_table()};
    for (size_t i = 0; i + 4 <= size; i += 4) {
        const uint8_t selector = data[i], index = data[i + 1];
        font_table *table = &tables[selector & 1];
        // Most valid values are small, so most edits write only the low byte.
        table->words[index] = (uint16_t)(data[i + 3] | (selector & 6 ? 0 : data[i + 2] << 8));
        if (selector >= 0xf8)
            table->word_count = index;
    }
    qp_context *ctx = nullptr;
    require(qp_context_create(nullptr, &ctx) == QP_OK);
    qp_font *font = create_font_with_tables(ctx, tables, 2);
    require(!font || are_cached_samples_equal(ctx, font));
    qp_context_destroy(ctx);
    return 0;
}
