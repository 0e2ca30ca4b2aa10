// The working memory that all layouts of one context share. The stages that layout.h lists read and
// write it, and the result is then copied into a qp_layout.
#ifndef QP_LAYOUT_BUILDER_H
#define QP_LAYOUT_BUILDER_H

#include "font/face.h"
#include "layout/font_provider.h"
#include "layout/text.h"
#include "shape/shape_cache.h"

/// A byte range of a paragraph with one font, size, script and bidi level, shaped as one run.
typedef struct qp_item {
    qp_font *font;
    float size_px;
    uint32_t start, end;
    qp_script script;
    uint8_t level;
    bool is_tab, is_inline_box;
    const char *replacement; ///< If not NULL, this text is shown instead of the byte range.
} qp_item;

typedef struct qp_paragraph {
    qp_slice text;       ///< Excludes the newline.
    uint32_t next_start; ///< The offset after the newline, or `text.end` if there is no newline.
    /// If `text` is only the start of the paragraph, the advances and line breaks after this offset
    /// may differ from those of the whole paragraph. Otherwise it is UINT32_MAX.
    uint32_t reliable_end;
    uint32_t examined_end; ///< The last offset that the choice of line breaks has depended on.
    qp_script script;      ///< The first script that is not Common.
    uint32_t flags;        ///< The union of the flags of all characters except printable ASCII.
    bool rtl, has_tabs, has_mixed_scripts, is_printable_ascii;
    bool has_levels; ///< Bidi levels were computed. Otherwise every level is 0.
} qp_paragraph;

/// The fallback font of a grapheme. The chain or the provided fonts retain `font`, and the ID of a
/// destroyed chain is never reused.
typedef struct qp_font_choice {
    qp_font *font;
    uint32_t excluded_bytes; ///< The length of the grapheme's suffix that needs another font.
} qp_font_choice;

typedef QP_ARRAY(qp_item) qp_items;
typedef QP_ARRAY(qp_run) qp_runs;

typedef struct qp_layout_builder {
    qp_resource resource;
    qp_context *ctx;
    qp_shaper shaper;
    qp_shape_cache shape_cache;
    QP_ARRAY(qp_font_choice) font_choices;
    qp_table font_choice_table; ///< Maps a chain and a grapheme to an index into `font_choices`.
    qp_provided_fonts provided_fonts;

    // The current text.
    const qp_text *text;
    qp_slice bytes;
    qp_span_summary spans;
    bool has_box_drawing; ///< Some character of a cell grid is drawn as a decoration.
    qp_shape_options options;

    // The current paragraph. `levels`, `may_break` and `advances` have one entry per byte.
    qp_paragraph paragraph;
    qp_items items;
    QP_ARRAY(uint8_t) levels;
    QP_ARRAY(bool) may_break;
    QP_ARRAY(float) advances;

    // The current line.
    qp_items line_items; ///< The paragraph's items, clipped to the line.
    QP_ARRAY(uint8_t) line_item_levels;
    QP_ARRAY(int32_t) line_item_order; ///< Indices into `line_items`, in visual order.
    qp_shaped_glyphs shaped_glyphs;
    QP_ARRAY(float) extra_advances; ///< The spacing to add to each glyph.
    uint32_t line_first_glyph;
    uint32_t line_visible_end; ///< The offset at which the line's trailing spaces start.
    bool line_has_shaped_item; ///< If not set, each glyph of the line represents one byte.

    // The result.
    QP_ARRAY(qp_glyph) glyphs;
    qp_runs runs;
    qp_runs colored_runs; ///< `runs` split at color changes. Empty if the text has no spans.
    QP_ARRAY(qp_line) lines;
    QP_ARRAY(qp_decoration) decorations;
    QP_ARRAY(qp_inline_box) inline_boxes;
    double line_bottom; ///< The y at which the next line's ascent starts, before line spacing.
    qp_rect bounds;
    size_t missing_count;
    bool truncated;
} qp_layout_builder;

/// Gets the context's builder, which is created on first use.
qp_status qp_layout_builder_acquire(qp_context *ctx, qp_layout_builder **out);

/// Validates `text`, makes it the current text, and clears the result.
qp_status qp_layout_builder_begin_text(qp_layout_builder *builder, const qp_text *text);

/// Frees the memory whose size depends on the longest text so far, which includes the result.
void qp_layout_builder_release_scratch(qp_layout_builder *builder);

/// Decodes the code point at byte `offset` of the current text.
static inline qp_code_point_info qp_read_code_point(const qp_layout_builder *builder,
                                                    uint32_t offset)
{
    return qp_unicode_read_code_point(builder->shaper.unicode,
                                      (qp_slice){builder->bytes.text, offset, builder->bytes.end});
}

/// Returns the bidi level of the byte at `offset` of the current paragraph.
static inline uint8_t qp_get_level(const qp_layout_builder *builder, uint32_t offset)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    return paragraph->has_levels ? builder->levels.items[offset - paragraph->text.start] : 0;
}

static inline qp_line *qp_get_last_line(const qp_layout_builder *builder)
{
    return &qp_array_last(&builder->lines);
}

#endif
