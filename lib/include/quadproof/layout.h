/// Layout converts text to positioned glyphs. It uses no atlas and no renderer, and does not depend
/// on the locale.
///
/// - LF, CR, CRLF, VT, FF, U+0085, U+2028 and U+2029 each end a paragraph. Another line follows,
///   even at the end of the text; empty text has one empty line.
/// - A tab moves to the next stop. A stop less than half a space away is skipped.
/// - A soft hyphen is visible only if a line breaks at it. Other format and control characters are
///   blank glyphs with no advance.
/// - Spaces at the end of a line hang outside it.
#ifndef QUADPROOF_LAYOUT_H
#define QUADPROOF_LAYOUT_H

#include <quadproof/font.h>

enum {
    QP_MAX_SIZE_PX = 4096,       ///< The largest font size, and the largest letter spacing.
    QP_MAX_TEXT_BYTES = 1 << 24, ///< The longest text of one layout.
    QP_MAX_FEATURES = 64,        ///< The maximum number of OpenType features.
    QP_MAX_LINE_SPACING = 1000,
    QP_MAX_LENGTH_PX =
        1 << 16, ///< The largest line height, tab or cell width and inline box metric.
};

/// A wrap width that nothing fits in, so that lines break at every opportunity.
#define QP_WRAP_NARROWEST 1e-30f

typedef enum qp_direction {
    QP_DIRECTION_AUTO, ///< From the first strong character of each paragraph, or else LTR.
    QP_DIRECTION_LTR,
    QP_DIRECTION_RTL,
    QP_DIRECTION_COUNT,
} qp_direction;

/// Lines are aligned between x = 0 and the wrap width or, without one, the longest line's width.
typedef enum qp_align {
    QP_ALIGN_START, ///< Left, but right in a right-to-left paragraph.
    QP_ALIGN_LEFT,
    QP_ALIGN_CENTER, ///< Rounded to a pixel, so that a line looks the same in any width.
    QP_ALIGN_RIGHT,
    /// Widens spaces and the gaps after ideographs. A paragraph's last line, and a line with tabs
    /// or with nothing to widen, is aligned as by QP_ALIGN_START.
    QP_ALIGN_JUSTIFY,
    QP_ALIGN_COUNT,
} qp_align;

/// U+FFFC, the object replacement character, which represents an inline box in the text.
#define QP_INLINE_BOX_UTF8 "\xef\xbf\xbc"

/// The space that layout reserves for an image or a widget. No member may be negative.
typedef struct qp_inline_box_size {
    float width_px;
    float ascent_px, descent_px; ///< The extents above and below the baseline.
} qp_inline_box_size;

/// A style override for a range of bytes. A grapheme takes the style of its first byte. A change
/// of color or decoration breaks only a ligature that spans it, and cursive scripts stay joined.
typedef struct qp_span {
    size_t start, end;
    qp_font *font;  ///< NULL selects the text's font.
    float size_px;  ///< 0 selects the text's size.
    qp_color color; ///< All zero selects the paint's color. Otherwise alpha 0 hides the span.
    bool underline, strike_through;
    /// If `width_px` is not 0, each QP_INLINE_BOX_UTF8 in the span is a blank of this size. It
    /// wraps and is reordered like a character. qp_layout_view.inline_boxes has its position.
    qp_inline_box_size inline_box;
    /// Fills the span's advance, with no gap between lines, over the paint's box and under its
    /// shadow. The spaces at which a line wraps are not filled.
    qp_color background;
} qp_span;

typedef struct qp_text {
    const char *utf8; ///< Invalid bytes become U+FFFD.
    const char *end;  ///< One past the last byte. NULL if `utf8` ends with a NUL.
    qp_font *font;
    float size_px; ///< Pixels per em.
    qp_direction direction;

    const qp_span *spans; ///< In the order of the text, and not overlapping.
    size_t span_count;
    const char *language; ///< A BCP 47 tag such as "sr" or "zh-Hant", which selects letter forms.
    const char *features; ///< OpenType features, such as "tnum, -liga, salt=2".

    qp_align align;
    float wrap_px; ///< The maximum line width; lines break by Unicode's rules. 0 disables wrapping.
    /// Multiplies the distance between baselines, which is ascent + descent + line gap, each the
    /// largest among the text's font and those on the line. 0 selects 1.
    float line_spacing;
    /// The space added between clusters, except in cursive scripts such as Arabic. It may be
    /// negative. It disables optional ligatures, unless `features` enables them.
    float letter_spacing_px;
    int max_lines;    ///< Text beyond this many lines is truncated. 0 selects no limit.
    bool no_ellipsis; ///< Do not end the last line with an ellipsis when text is truncated.
    bool keep_words;  ///< A word wider than `wrap_px` overflows instead of being broken.
    /// The height of every line, regardless of the fonts, spans and inline boxes on it. As in CSS,
    /// the text's font is centered in it. `line_spacing` still applies. 0 fits each line's content.
    float line_height_px;
    float tab_width_px; ///< The distance between tab stops. 0 selects 8 spaces of the text's font.
    /// If not 0, the text lies on a terminal's grid of cells of this width. A character is centered
    /// in one cell, and a wide character or an emoji sequence in two; a mark takes none. A fallback
    /// glyph that is too wide is scaled down, unless it is cursive. Every line has the height of
    /// `font`, or `line_height_px`. Kerning and optional ligatures are off, unless `features`
    /// enables them. U+2500 to U+259F become decorations that fill their cells, in any font.
    float cell_width_px;
} qp_text;

/// Positions are in pixels from the left end of the first baseline, y down. Alignment moves lines
/// along their baselines, and leaves that origin where it is.
typedef struct qp_glyph {
    uint32_t id;      ///< The index in its run's font. 0 is the box for a missing character.
    uint32_t cluster; ///< Byte offset of the first character that the glyph represents.
    float x, y;
    float advance; ///< Includes spacing and justification.
} qp_glyph;

/// One or more adjacent glyphs of one line that share a font, a size, a direction and a color.
typedef struct qp_run {
    qp_font *font; ///< The member of the fallback chain that has the glyphs.
    float size_px;
    uint32_t first_glyph, glyph_count;
    uint32_t start, end; ///< The run's byte range, which is empty for an ellipsis.
    uint8_t level;       ///< The bidi embedding level. An odd level is right-to-left.
    bool has_color;      ///< Whether a span's `color` replaces the paint's.
    qp_color color;
} qp_run;

typedef struct qp_line {
    float x, baseline;
    float width;           ///< The advance, without trailing spaces.
    float ascent, descent; ///< Both positive.
    uint32_t first_run, run_count;
    uint32_t start, end; ///< The byte range, with trailing spaces and without the newline.
    float trailing;      ///< The advance of the trailing spaces, which lie to the left if `rtl`.
    bool rtl;            ///< The direction of the line's paragraph.
} qp_line;

/// An underline, a strike-through, a span's background, or a box-drawing character in a cell. The
/// thickness of the first two, which is at least 1, and their distance from the baseline are
/// integer numbers of pixels.
typedef struct qp_decoration {
    qp_rect rect;
    bool has_color; ///< Whether a span's `color` replaces the paint's.
    qp_color color;
    bool strike_through; ///< A strike-through is drawn over the glyphs, an underline beneath them.
    bool background;     ///< A background is drawn in `color`, and has no outline and no shadow.
    uint32_t code_point; ///< If not 0, the character that fills `rect`, drawn beneath the glyphs.
    float stroke_px;     ///< The unrounded thickness of that character's light lines.
} qp_decoration;

typedef struct qp_decoration_raster_desc {
    double scale; ///< Framebuffer pixels per layout pixel.
    /// The position of the layout's origin relative to the nearest pixel corner, in framebuffer
    /// pixels. With it, the cells of separate texts join too.
    double offset_x_px, offset_y_px;
    qp_color color;
    /// Receives each rectangle, in layout pixels from that corner. Its color is `color` with the
    /// alpha scaled by the coverage. It returns false to stop.
    bool (*fill_rect)(void *user_data, qp_rect rect, qp_color color);
    void *user_data;
} qp_decoration_raster_desc;

/// The position of an inline box, which the caller fills.
typedef struct qp_inline_box {
    uint32_t offset;      ///< The byte offset of its QP_INLINE_BOX_UTF8.
    uint32_t glyph_index; ///< The blank glyph that has its advance.
    qp_rect rect;
} qp_inline_box;

/// Lines run from top to bottom; runs and glyphs are in visual order.
typedef struct qp_layout_view {
    const qp_glyph *glyphs;
    const qp_run *runs;
    const qp_line *lines;
    size_t glyph_count, run_count, line_count;
    /// The box of the lines, which anchors and background boxes refer to. It fits the lines
    /// tightly, but spans the whole wrap width if any line is centered or right-aligned.
    qp_rect bounds;
    const qp_decoration *decorations;
    size_t decoration_count;
    size_t missing_count; ///< Glyphs that are boxes, because no font has their character.
    bool truncated;       ///< `max_lines` truncated the text.
    const qp_inline_box *inline_boxes; ///< In visual order, without those that were truncated.
    size_t inline_box_count;
} qp_layout_view;

/// A user-perceived character and its position. A ligature is divided evenly among its graphemes.
typedef struct qp_grapheme {
    uint32_t start, end; ///< The byte range.
    uint32_t line;
    qp_rect box; ///< The grapheme's advance by its line's ascent and descent.
    bool rtl;    ///< A caret before the grapheme is at the right edge of `box`.
} qp_grapheme;

/// Selects the position of a caret at an offset that has two: where a line wraps, and where the
/// direction changes.
typedef enum qp_affinity {
    QP_AFFINITY_DOWNSTREAM, ///< The caret is attached to the grapheme after its offset.
    QP_AFFINITY_UPSTREAM,   ///< The caret is attached to the grapheme before its offset.
    QP_AFFINITY_COUNT,
} qp_affinity;

typedef struct qp_hit {
    qp_grapheme grapheme; ///< The nearest grapheme, on the nearest line.
    uint32_t caret;       ///< The grapheme's `start` or `end`, whichever is nearer.
    bool inside;          ///< The point is in the grapheme's box.
    qp_affinity affinity; ///< Attaches `caret` to `grapheme`. See qp_layout_move_caret().
} qp_hit;

typedef struct qp_layout qp_layout;

/// Keeps no pointer into `text`. Its fonts must belong to `ctx`.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_LIMIT.
QP_API qp_status qp_layout_create(qp_context *ctx, const qp_text *text, qp_layout **out);

/// Lays out other text in the same memory. After a failure the layout is unchanged.
///
/// Errors: as qp_layout_create().
QP_API qp_status qp_layout_set(qp_layout *layout, const qp_text *text);

/// The view is valid until the layout is set again or destroyed.
QP_API const qp_layout_view *qp_layout_get(const qp_layout *layout);

/// Returns the bounds of the glyphs' unhinted outlines and of the decorations, or all zero if there
/// is no ink. Each call measures them again, without rasterizing.
QP_API qp_rect qp_layout_ink(const qp_layout *layout);

/// Finds the grapheme nearest to (`x`, `y`), which is in the coordinates of the glyphs.
///
/// Errors: QP_ERR_ARGUMENT.
QP_API qp_status qp_layout_hit(const qp_layout *layout, float x, float y, qp_hit *out);

/// Finds the grapheme that contains the byte at `offset`. A newline, the end of the text and
/// truncated text have a zero-width box at the end of their line.
///
/// Errors: QP_ERR_ARGUMENT, for an offset past the end.
QP_API qp_status qp_layout_locate(const qp_layout *layout, size_t offset, qp_grapheme *out);

/// Converts `decoration` to the disjoint rectangles that a canvas draws for it, for callers that
/// draw a layout themselves. Their edges are to be rounded to framebuffer pixels. Returns false if
/// `desc->fill_rect` does.
QP_API bool qp_decoration_rasterize(const qp_decoration *decoration,
                                    const qp_decoration_raster_desc *desc);

QP_API void qp_layout_destroy(qp_layout *layout);

#endif
