// The state that the parsers of BMFont's encodings fill. Glyphs and kerning pairs go directly
// into the bitmap font.
#ifndef QP_FONT_BAKED_BMFONT_DESCRIPTOR_H
#define QP_FONT_BAKED_BMFONT_DESCRIPTOR_H

#include "font/baked/bitmap_font.h"

#include <quadproof/font.h>

typedef struct qp_bmfont_page_file {
    char *path; ///< The path is NULL until the descriptor names the page.
    uint32_t line_number;
} qp_bmfont_page_file;

/// A count that the descriptor declares, which may differ from the number of records that it has.
typedef struct qp_declared_count {
    double count;
    uint32_t line_number;
} qp_declared_count;

/// The values of `alphaChnl`, `redChnl`, `greenChnl` and `blueChnl`.
typedef enum qp_channel_content {
    QP_CONTENT_GLYPH,
    QP_CONTENT_OUTLINE, ///< The coverage of the glyph and its outline together.
    QP_CONTENT_ENCODED, ///< See qp_font_page.has_encoded_outline.
    QP_CONTENT_ZERO,
    QP_CONTENT_ONE,
} qp_channel_content;

typedef struct qp_bmfont_descriptor {
    qp_bitmap_font *font;
    const char *path; ///< The descriptor's own path, or NULL for a font in memory.
    bool has_common_record, has_baseline;
    bool is_packed; ///< Each channel of a page holds different glyphs.
    bool is_multi_channel_field;
    bool has_zero_outline;                  ///< The descriptor states an outline thickness of 0.
    qp_channel_content channel_contents[4]; ///< The order is red, green, blue and alpha.
    const char *charset; ///< The ICU converter for the glyph ids, or NULL if they are Unicode.
    qp_declared_count declared_glyphs, declared_pairs;
    int page_count; ///< The highest page id that has a file, plus 1.
    qp_bmfont_page_file page_files[QP_MAX_BAKED_PAGES];
} qp_bmfont_descriptor;

/// Resolves `file_name` against the descriptor's directory and stores it as the path of `page_id`.
qp_status qp_bmfont_set_page_file(qp_bmfont_descriptor *descriptor, double page_id,
                                  qp_byte_span file_name);

/// Converts the `chnl` bit mask of a glyph.
qp_channel qp_bmfont_decode_channel(double mask);

/// An unknown `value` selects QP_CONTENT_GLYPH, the default.
qp_channel_content qp_bmfont_decode_channel_content(double value);

/// Declares what the pages hold. `range` and `middle` are in texels; a `range` of 0 is the default.
qp_status qp_bmfont_set_distance_field(qp_bmfont_descriptor *descriptor, qp_byte_span type,
                                       double range, double middle);

void qp_bmfont_descriptor_release(qp_bmfont_descriptor *descriptor);

#endif
