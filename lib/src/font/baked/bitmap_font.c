#include "font/baked/bitmap_font.h"

#include <math.h>
#include <quadproof/layout.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static constexpr int MAX_CODE_POINT = 0x10ffff;
static constexpr int CASE_BIT = 0x20;

void qp_bitmap_font_set_error(const qp_bitmap_font *font, const char *format, ...)
{
    char message[sizeof font->ctx->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (font->line_number)
        qp_set_error(font->ctx, "%s:%u: %s", font->name, font->line_number, message);
    else
        qp_set_error(font->ctx, "%s: %s", font->name, message);
}

qp_status qp_bitmap_font_validate_count(const qp_bitmap_font *font, const char *label, double count,
                                        int limit)
{
    if (count < 0)
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "the count of %s is negative: %.0f", label,
                                   count);
    if (count > limit)
        return qp_bitmap_font_fail(font, QP_ERR_LIMIT, "a count of %.0f %s exceeds the limit of %d",
                                   count, label, limit);
    return QP_OK;
}

static qp_status validate_range(const qp_bitmap_font *font, const char *label, double value,
                                int min, int max)
{
    if (value >= min && value <= max)
        return QP_OK;
    return qp_bitmap_font_fail(font, QP_ERR_FONT, "%s is %.10g, which is not in %d..%d", label,
                               value, min, max);
}

static qp_status validate_offset(const qp_bitmap_font *font, const char *label, double texels)
{
    return validate_range(font, label, texels, -QP_MAX_BAKED_PAGE_PX, QP_MAX_BAKED_PAGE_PX);
}

qp_status qp_bitmap_font_add_page(qp_bitmap_font *font, double width, double height)
{
    if (width < 1 || height < 1)
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "a page of %.0fx%.0f is empty", width,
                                   height);
    if (width > (double)QP_MAX_BAKED_PAGE_PX || height > (double)QP_MAX_BAKED_PAGE_PX)
        return qp_bitmap_font_fail(font, QP_ERR_LIMIT,
                                   "a page of %.0fx%.0f exceeds the limit of %d px per side", width,
                                   height, QP_MAX_BAKED_PAGE_PX);
    double texel_count = width * height;
    for (size_t i = 0; i < font->pages.count; i++)
        texel_count += (double)qp_font_page_get_texel_count(&font->pages.items[i]);
    QP_TRY(qp_bitmap_font_validate_count(font, "texels in all pages", texel_count,
                                         QP_MAX_BAKED_TEXELS));
    QP_TRY(qp_array_reserve(font->ctx, &font->pages, 1));
    qp_array_push(&font->pages) = (qp_font_page){.width = (int)width, .height = (int)height};
    return QP_OK;
}

static qp_status validate_record(const qp_bitmap_font *font, const qp_glyph_record *record)
{
    QP_TRY(validate_range(font, "a glyph's code point", record->code_point, -1, MAX_CODE_POINT));
    QP_TRY(validate_range(font, "a glyph's page", record->page_index, 0, QP_MAX_BAKED_PAGES - 1));
    QP_TRY(validate_range(font, "a glyph's width", record->width, 0, QP_MAX_BAKED_PAGE_PX));
    QP_TRY(validate_range(font, "a glyph's height", record->height, 0, QP_MAX_BAKED_PAGE_PX));
    if (!(fabs(record->x) <= (double)QP_MAX_BAKED_PAGE_PX &&
          fabs(record->y) <= (double)QP_MAX_BAKED_PAGE_PX))
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "glyph %.0f at %g,%g lies outside its page",
                                   record->code_point, record->x, record->y);
    QP_TRY(validate_offset(font, "a glyph's x offset", record->left));
    QP_TRY(validate_offset(font, "a glyph's y offset", record->top));
    return validate_offset(font, "a glyph's advance", record->advance);
}

static int16_t round_to_texel(double value)
{
    return (int16_t)floor(value + 0.5);
}

qp_status qp_bitmap_font_add_glyph(qp_bitmap_font *font, const qp_glyph_record *record)
{
    const uint32_t index = (uint32_t)font->glyphs.count;
    QP_TRY(qp_bitmap_font_validate_count(font, "glyphs", index + 1, QP_MAX_BAKED_GLYPHS));
    QP_TRY(validate_record(font, record));
    QP_TRY(qp_array_reserve(font->ctx, &font->glyphs, 1));
    qp_array_push(&font->glyphs) = (qp_bitmap_glyph){
        .code_point = record->code_point < 0 ? QP_NOTDEF_CODE_POINT : (uint32_t)record->code_point,
        .insertion_index = index,
        .line_number = font->line_number,
        .x = round_to_texel(record->x),
        .y = round_to_texel(record->y),
        .width = round_to_texel(record->width),
        .height = round_to_texel(record->height),
        .left = (float)record->left,
        .top = (float)record->top,
        .advance = (int32_t)lround(record->advance * QP_UNITS_PER_TEXEL),
        .page_index = (uint8_t)record->page_index,
        .channel = record->channel};
    return QP_OK;
}

qp_status qp_bitmap_font_add_kerning_pair(qp_bitmap_font *font, double left, double right,
                                          double amount)
{
    const uint32_t index = (uint32_t)font->kerning_pairs.count;
    QP_TRY(qp_bitmap_font_validate_count(font, "kerning pairs", index + 1, QP_MAX_BAKED_PAIRS));
    QP_TRY(validate_range(font, "a kerning pair's first code point", left, -1, MAX_CODE_POINT));
    QP_TRY(validate_range(font, "a kerning pair's second code point", right, -1, MAX_CODE_POINT));
    QP_TRY(validate_offset(font, "a kerning pair's amount", amount));
    QP_TRY(qp_array_reserve(font->ctx, &font->kerning_pairs, 1));
    qp_array_push(&font->kerning_pairs) =
        (qp_bitmap_kerning_pair){.left_code_point = (uint32_t)(int32_t)left,
                                 .right_code_point = (uint32_t)(int32_t)right,
                                 .amount = (int32_t)lround(amount * QP_UNITS_PER_TEXEL),
                                 .insertion_index = index};
    return QP_OK;
}

static bool is_cased_latin1_letter(uint32_t code_point)
{
    const uint32_t upper = code_point & ~(uint32_t)CASE_BIT;
    return (upper >= 'A' && upper <= 'Z') || (upper >= 0xc0 && upper <= 0xde && upper != 0xd7);
}

qp_status qp_bitmap_font_add_case_aliases(qp_bitmap_font *font)
{
    QP_TRY(qp_array_reserve(font->ctx, &font->glyphs, QP_LATIN1_COUNT));
    const qp_bitmap_glyph *letters[QP_LATIN1_COUNT] = {};
    for (size_t i = 0; i < font->glyphs.count; i++)
        if (is_cased_latin1_letter(font->glyphs.items[i].code_point))
            letters[font->glyphs.items[i].code_point] = &font->glyphs.items[i];
    for (uint32_t code_point = 0; code_point < QP_LATIN1_COUNT; code_point++) {
        if (letters[code_point] || !letters[code_point ^ CASE_BIT])
            continue;
        qp_array_push(&font->glyphs) = *letters[code_point ^ CASE_BIT];
        qp_array_last(&font->glyphs).code_point = code_point;
    }
    return QP_OK;
}

static qp_status validate_glyph_rect(qp_bitmap_font *font, const qp_bitmap_glyph *glyph)
{
    if (!glyph->width || !glyph->height)
        return QP_OK;
    font->line_number = glyph->line_number;
    if (glyph->page_index >= font->pages.count)
        return qp_bitmap_font_fail(
            font, QP_ERR_FONT, "glyph %d is on page %d, which is missing: the last page is %zu",
            (int32_t)glyph->code_point, glyph->page_index, font->pages.count - 1);
    const qp_font_page *page = &font->pages.items[glyph->page_index];
    if (glyph->x < 0 || glyph->y < 0 || glyph->x + glyph->width > page->width ||
        glyph->y + glyph->height > page->height)
        return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                   "glyph %d, %dx%d at %d,%d, lies outside its page of %dx%d",
                                   (int32_t)glyph->code_point, glyph->width, glyph->height,
                                   glyph->x, glyph->y, page->width, page->height);
    return QP_OK;
}

static int compare_u32(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_glyphs(const void *first, const void *second)
{
    const qp_bitmap_glyph *a = first, *b = second;
    if (a->code_point != b->code_point)
        return compare_u32(a->code_point, b->code_point);
    return compare_u32(a->insertion_index, b->insertion_index);
}

static int compare_pairs(const void *first, const void *second)
{
    const qp_bitmap_kerning_pair *a = first, *b = second;
    if (a->left_code_point != b->left_code_point)
        return compare_u32(a->left_code_point, b->left_code_point);
    if (a->right_code_point != b->right_code_point)
        return compare_u32(a->right_code_point, b->right_code_point);
    return compare_u32(a->insertion_index, b->insertion_index);
}

/// Sorts the glyphs. Among duplicates of a code point, the last one added wins.
static void sort_glyphs(qp_bitmap_font *font)
{
    qp_bitmap_glyph *glyphs = font->glyphs.items;
    qsort(glyphs, font->glyphs.count, sizeof *glyphs, compare_glyphs);
    size_t unique_count = 0;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        if (unique_count == 0 || glyphs[unique_count - 1].code_point != glyphs[i].code_point)
            unique_count++;
        glyphs[unique_count - 1] = glyphs[i];
    }
    font->glyphs.count = unique_count;
}

/// Sorts the pairs and gives each glyph its range of them. Among duplicates the last one added
/// wins, and a pair without a left glyph is dropped.
static void index_kerning_pairs(qp_bitmap_font *font)
{
    qp_bitmap_kerning_pair *pairs = font->kerning_pairs.items;
    if (!pairs)
        return;
    qsort(pairs, font->kerning_pairs.count, sizeof *pairs, compare_pairs);
    uint32_t unique_count = 0;
    qp_bitmap_glyph *glyph = font->glyphs.items;
    for (size_t i = 0; i < font->kerning_pairs.count; i++) {
        while (glyph < &qp_array_last(&font->glyphs) &&
               glyph->code_point < pairs[i].left_code_point)
            glyph++;
        if (glyph->code_point != pairs[i].left_code_point)
            continue;
        if (!glyph->pair_count)
            glyph->first_pair = unique_count;
        if (!glyph->pair_count ||
            pairs[unique_count - 1].right_code_point != pairs[i].right_code_point) {
            glyph->pair_count++;
            unique_count++;
        }
        pairs[unique_count - 1] = pairs[i];
    }
    font->kerning_pairs.count = unique_count;
}

/// Coverage is drawn texel for texel, so its offsets must be integers.
static void round_offsets(qp_bitmap_font *font)
{
    font->baseline_px = round_to_texel(font->baseline_px);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        qp_bitmap_glyph *glyph = &font->glyphs.items[i];
        glyph->left = round_to_texel(glyph->left);
        glyph->top = round_to_texel(glyph->top);
    }
}

qp_status qp_bitmap_font_finalize(qp_bitmap_font *font)
{
    for (size_t i = 0; i < font->glyphs.count; i++)
        QP_TRY(validate_glyph_rect(font, &font->glyphs.items[i]));
    font->line_number = 0;
    if (!font->glyphs.count)
        return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                   "the font has no glyphs; it may be truncated");
    QP_TRY(validate_range(font, "the line height", font->line_height_px, 1, QP_MAX_BAKED_PAGE_PX));
    QP_TRY(validate_range(font, "the font's size", font->size_px, 1, QP_MAX_SIZE_PX));
    QP_TRY(validate_offset(font, "the baseline", font->baseline_px));
    if (!qp_bitmap_font_is_distance_field(font))
        round_offsets(font);
    sort_glyphs(font);
    index_kerning_pairs(font);
    return QP_OK;
}

void qp_bitmap_font_release(qp_bitmap_font *font)
{
    for (size_t i = 0; i < font->pages.count; i++)
        qp_font_page_release(font->ctx, &font->pages.items[i]);
    qp_free(font->ctx, font->pages.items);
    qp_free(font->ctx, font->glyphs.items);
    qp_free(font->ctx, font->kerning_pairs.items);
}

static int compare_code_point_to_glyph(const void *code_point, const void *glyph)
{
    return compare_u32(*(const uint32_t *)code_point, ((const qp_bitmap_glyph *)glyph)->code_point);
}

const qp_bitmap_glyph *qp_bitmap_font_find_glyph(const qp_bitmap_font *font, uint32_t code_point)
{
    return bsearch(&code_point, font->glyphs.items, font->glyphs.count, sizeof(qp_bitmap_glyph),
                   compare_code_point_to_glyph);
}

static int compare_code_point_to_pair(const void *code_point, const void *pair)
{
    return compare_u32(*(const uint32_t *)code_point,
                       ((const qp_bitmap_kerning_pair *)pair)->right_code_point);
}

int32_t qp_bitmap_font_get_kerning(const qp_bitmap_font *font, const qp_bitmap_glyph *left,
                                   const qp_bitmap_glyph *right)
{
    if (!left->pair_count)
        return 0;
    const qp_bitmap_kerning_pair *pair =
        bsearch(&right->code_point, font->kerning_pairs.items + left->first_pair, left->pair_count,
                sizeof *pair, compare_code_point_to_pair);
    return pair ? pair->amount : 0;
}

qp_bitmap qp_bitmap_font_get_bitmap(const qp_bitmap_font *font, const qp_bitmap_glyph *glyph)
{
    if (!glyph->width || !glyph->height)
        return QP_EMPTY_BITMAP;
    qp_bitmap bitmap = qp_font_page_get_trimmed_bitmap(
        &font->pages.items[glyph->page_index], glyph->channel,
        (qp_irect){glyph->x, glyph->y, glyph->width, glyph->height});
    bitmap.left += (int)glyph->left;
    bitmap.top += (int)glyph->top;
    return bitmap;
}
