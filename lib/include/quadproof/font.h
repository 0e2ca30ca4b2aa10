/// Fonts: TrueType, CFF, collections, variable, color, bitmap and baked fonts, and fallback chains.
#ifndef QUADPROOF_FONT_H
#define QUADPROOF_FONT_H

#include <quadproof/context.h>

enum { QP_MAX_CHAIN_FONTS = 256 }; ///< The maximum number of fonts in a fallback chain.

/// Limits on a baked font. QP_MAX_BAKED_TEXELS applies to the sum over all its pages.
enum {
    QP_MAX_BAKED_FILE_BYTES = 1 << 27,
    QP_MAX_BAKED_GLYPHS = 1 << 18,
    QP_MAX_BAKED_PAIRS = 1 << 20,
    QP_MAX_BAKED_PAGES = 256,
    QP_MAX_BAKED_PAGE_PX = 16384,
    QP_MAX_BAKED_TEXELS = 1 << 27,
};

enum { QP_MAX_STRETCH = 8, QP_MAX_SLANT_DEG = 60 };
#define QP_MAX_EMBOLDEN_EM 0.25f

typedef struct qp_font qp_font;

/// A position on one axis of a variable font, such as {"wght", 700}. A short tag is padded with
/// spaces.
typedef struct qp_axis {
    char tag[5];
    float value;
} qp_axis;

/// Hinting changes bitmaps only, never a layout.
typedef enum qp_hinting {
    QP_HINTING_NONE,  ///< Every version of FreeType produces the same pixels.
    QP_HINTING_LIGHT, ///< Stems snap to pixel rows; an embedded bitmap of that size is preferred.
    QP_HINTING_COUNT,
} qp_hinting;

/// Selects how a baked font is sampled at other sizes than its own, or when scaled or rotated.
typedef enum qp_filter {
    QP_FILTER_AUTO, ///< Selects nearest if no texel is translucent, unless a BMFont has `smooth=1`.
    QP_FILTER_NEAREST,
    QP_FILTER_LINEAR,
    QP_FILTER_COUNT,
} qp_filter;

typedef struct qp_font_desc {
    /// The font file. Set either `path` or `data`. The file is memory-mapped, so while the font
    /// exists the file may be deleted or replaced, but not written to.
    const char *path;
    const uint8_t *data; ///< A font file in memory. The font copies it.
    size_t data_bytes;
    int index; ///< The face index in a collection. Bits 16 and up select a named instance.
    const qp_axis *axes; ///< Each entry must name an axis of the font and lie within its range.
    size_t axis_count;
    qp_hinting hinting;
    /// The font for characters that this font is missing; it may have a fallback of its own. The
    /// new font retains `fallback`, so the caller may destroy it immediately.
    ///
    /// Each grapheme uses the first font of the chain that covers all of it. Color fonts have the
    /// highest priority for graphemes with emoji presentation, and emoji fonts the lowest for all
    /// others. A character that no font covers is drawn as a box.
    qp_font *fallback;
    /// The factor for widths and advances, from 1 / QP_MAX_STRETCH to QP_MAX_STRETCH. 0 selects 1.
    /// `stretch` and `slant_deg` require TrueType or CFF outlines.
    float stretch;
    float slant_deg;  ///< A positive angle slants glyphs to the right.
    qp_filter filter; ///< Only baked fonts use `filter`.
    /// Synthetic bold: the width that is added to every stem, from 0 to QP_MAX_EMBOLDEN_EM. About
    /// 0.04 resembles a bold face. Advances and color glyphs do not change, and with hinting
    /// neither do heights. It requires TrueType or CFF outlines.
    float embolden_em;
} qp_font_desc;

typedef struct qp_font_request {
    const qp_font *font;  ///< The font of the text or span, for example to match its weight.
    const char *language; ///< qp_text.language, which may be NULL.
    uint32_t code_point;
    bool prefers_color; ///< The character has emoji presentation.
} qp_font_request;

/// A fallback callback, for qp_context_desc.font_provider. To give it state, make it the first
/// member of your own struct.
typedef struct qp_font_provider {
    /// Layout calls this for a character that the fallback chain is missing, and for an emoji that
    /// the chain has only without color. It sets `*out` to a font of the context, whose own
    /// fallbacks are ignored, or leaves it NULL. Any status but QP_OK fails the layout.
    ///
    /// The result is cached for equal requests, and the context retains the font until it is
    /// destroyed, so return the same qp_font for the same file. The function may create fonts; it
    /// must not lay out, query or draw text, or destroy anything.
    qp_status (*find_font)(struct qp_font_provider *self, const qp_font_request *request,
                           qp_font **out);
} qp_font_provider;

/// A glyph's rectangle in an image, in texels from the image's top left corner.
typedef struct qp_image_glyph {
    uint32_t code; ///< The Unicode code point. If several glyphs have the same one, the last wins.
    int x, y, width, height;
    int left, top;    ///< The rectangle's offset from the pen position at the top of the line.
    float advance_px; ///< 0 selects `left + width`.
} qp_image_glyph;

typedef struct qp_kerning_pair {
    uint32_t left, right; ///< Unicode code points.
    float amount_px;      ///< The amount added to the distance between the two glyphs.
} qp_kerning_pair;

/// Lengths are in texels, which are pixels at `size_px`.
typedef struct qp_image_font_desc {
    const uint8_t *texels; ///< Rows from the top. A texel is one byte of coverage, unless `rgba`.
    int width, height;
    size_t stride; ///< Bytes from one row to the next. 0 selects tightly packed rows.
    bool rgba;     ///< A texel is four bytes, with straight alpha.
    const qp_image_glyph *glyphs;
    size_t glyph_count;
    const qp_kerning_pair *pairs;
    size_t pair_count;
    float line_height_px;    ///< 0 selects the bottom of the lowest glyph.
    int baseline_px;         ///< The distance from the top of the line. 0 selects the line height.
    float size_px;           ///< The font's native size. 0 selects the line height.
    float letter_spacing_px; ///< The amount added to the advance of each entry of `glyphs`.
    float space_px;          ///< The total advance of a space. 0 selects its glyph's, or 0.3 em.
    qp_filter filter;
    qp_font *fallback; ///< See qp_font_desc.fallback.
} qp_image_font_desc;

/// A font's metrics at one size, unrounded. Offsets run from the baseline to the top edge of the
/// decoration, y down. Layout rounds decorations to whole pixels.
typedef struct qp_font_metrics {
    float ascent_px, descent_px, line_gap_px; ///< These three are never negative.
    float line_height_px;                     ///< Their sum: the distance between baselines.
    float space_advance_px;
    float underline_offset_px, underline_thickness_px;
    float strike_through_offset_px, strike_through_thickness_px;
} qp_font_metrics;

typedef enum qp_glyph_format {
    /// Coverage, or premultiplied RGBA for a color glyph, as QP_MODE_BITMAP draws it.
    QP_GLYPH_FORMAT_BITMAP,
    /// The signed distance field that QP_MODE_SDF draws, encoded as QP_SAMPLING_DISTANCE describes.
    /// Its texels do not depend on `size_px`. The font must have outlines and no color.
    QP_GLYPH_FORMAT_SDF,
    QP_GLYPH_FORMAT_COUNT,
} qp_glyph_format;

typedef struct qp_glyph_image_desc {
    uint32_t glyph_id; ///< A qp_glyph.id of a run in this font. Fallback fonts are not searched.
    float size_px;     ///< Pixels per em, above 0 and at most QP_MAX_SIZE_PX.
    qp_glyph_format format; ///< 0 is QP_GLYPH_FORMAT_BITMAP.
    int subpixel_phase;     ///< A shift to the right in quarter pixels, 0 to 3. An SDF requires 0.
} qp_glyph_image_desc;

/// A glyph's image, without a gutter. If the glyph has no ink, `texels` is NULL and the size and
/// the bearing are 0.
typedef struct qp_glyph_image {
    const uint8_t *texels; ///< Rows from the top.
    int width, height;
    size_t stride;       ///< Bytes from one row to the next.
    int channel_count;   ///< Bytes per texel: 4 for RGBA, otherwise 1.
    int left, top;       ///< The bearing: texels from the origin to the top left corner, y down.
    float texel_size_px; ///< The size of a texel when drawn at `size_px`. It is 1 for a bitmap.
    float advance_px;    ///< The glyph's unhinted advance, before shaping adjusts it.
} qp_glyph_image;

/// Loads a font, which serves every size. A bitmap font is scaled from its nearest larger strike.
/// Color comes from CBDT, sbix, COLRv0 and COLRv1, with the first palette. A glyph that has only an
/// SVG document or an invalid paint graph is drawn from its plain outline, and counts as missing if
/// it has none. A Type 1 font is kerned by the AFM or PFM file that has the same base name as
/// `path`.
///
/// FTX, TXF and BMFont files are baked fonts, which are detected by content and read completely
/// during the call. A BMFont requires `path`, because its pages are separate files. White,
/// black and gray glyphs take the text color; a font with other colors keeps them.
///
/// The caller releases `*out` with qp_font_destroy(). On failure it is NULL.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_FILE, QP_ERR_FONT, QP_ERR_LIMIT.
QP_API qp_status qp_font_create(qp_context *ctx, const qp_font_desc *desc, qp_font **out);

/// Creates a baked font from the caller's image. `desc` is read only during the call.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_LIMIT.
QP_API qp_status qp_font_create_from_image(qp_context *ctx, const qp_image_font_desc *desc,
                                           qp_font **out);

/// Returns a baked font's native size, at which one texel is one pixel, or 0 for any other font.
QP_API float qp_font_own_size(const qp_font *font);

/// Returns the size nearest to `size_px` at which `font` is not resampled: the native size of a
/// baked font, or a strike of a bitmap font without color. Other fonts return `size_px`.
QP_API float qp_font_snap_size(const qp_font *font, float size_px);

/// Returns whether `font` is a baked font whose pages hold an SDF, MSDF or MTSDF. Such a font is
/// sharp at any size, ignores `filter`, and draws scaled or rotated text as QP_MODE_LOD does.
QP_API bool qp_font_is_distance_field(const qp_font *font);

/// Gets the metrics that layout uses for `font` at `size_px`, ignoring its fallbacks. `size_px`
/// must be above 0 and at most QP_MAX_SIZE_PX. On failure `*out` is all zero.
///
/// Errors: QP_ERR_ARGUMENT.
/// Threads: one at a time per context. Needs no GL context.
QP_API qp_status qp_font_get_metrics(const qp_font *font, float size_px, qp_font_metrics *out);

/// Rasterizes one glyph into the texels that a canvas would upload for it. The result is not
/// cached, and `desc` is read only during the call.
///
/// The font's context owns `out->texels`, which stay valid until the next call of this function
/// with any font of that context, or until the context is destroyed. On failure `*out` is all zero.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_FONT, QP_ERR_LIMIT, QP_ERR_NO_MEMORY.
/// Threads: one at a time per context. Needs no GL context.
QP_API qp_status qp_font_rasterize_glyph(qp_font *font, const qp_glyph_image_desc *desc,
                                         qp_glyph_image *out);

/// Releases the caller's reference, which is safe at any time: layouts, labels and open frames
/// retain their fonts. A canvas retains the fonts of the labels in its last frame until it has
/// drawn a frame without them.
QP_API void qp_font_destroy(qp_font *font);

#endif
