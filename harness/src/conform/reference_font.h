// The font under test as FreeType and HarfBuzz see it: its glyph images, advances and kerning.
#ifndef QH_CONFORM_REFERENCE_FONT_H
#define QH_CONFORM_REFERENCE_FONT_H

#include "support/image/image.h"
#include "support/memory.h"

#include <quadproof/adapter.h>

/// The ways in which FreeType can load a glyph.
typedef enum qh_hinting {
    QH_HINTING_NONE,
    QH_HINTING_LIGHT,
    QH_HINTING_NORMAL,
    QH_HINTING_AUTO,
    QH_HINTING_FULL, ///< Hints in both directions, as for a monochrome target.
    QH_HINTING_COUNT,
} qh_hinting;

/// One character as NUL-terminated UTF-8.
typedef struct qh_character {
    char utf8[5];
} qh_character;

typedef QH_ARRAY(qh_character) qh_character_list;

qh_character qh_encode_character(uint32_t code_point);

typedef struct qh_reference_font qh_reference_font;

/// Fails unless the font has outlines for the ASCII letters and digits.
bool qh_reference_font_open(qp_adapter_font file, qh_reference_font **out, qh_error *error);
void qh_reference_font_close(qh_reference_font *font);

/// Returns whether the font has a glyph for every character of `utf8`.
bool qh_reference_font_has_text(const qh_reference_font *font, const char *utf8);

/// Returns whether shaping `utf8` gives each character its own glyph and its unadjusted advance,
/// with no kerning from either table. Every renderer lays such text out alike.
bool qh_reference_font_is_plain_text(const qh_reference_font *font, const char *utf8);

/// Appends at most `max_count` characters from `first` to `last`, evenly spaced. Each has an
/// outline, is neither a mark nor right-to-left, and can be drawn without shaping.
void qh_reference_font_list_characters(const qh_reference_font *font, uint32_t first, uint32_t last,
                                       size_t max_count, qh_character_list *out);

/// Returns the sum of the unkerned advances of `utf8` in pixels. With `round_each`, every advance
/// is rounded to an integer first.
double qh_reference_font_get_advance(const qh_reference_font *font, const char *utf8,
                                     double size_px, qh_hinting hinting, bool round_each);

/// The kerning of a text in ems, from each of the two sources that renderers read.
typedef struct qh_kerning {
    double shaped_em; ///< The change of the total advance by OpenType shaping.
    double table_em;  ///< The sum of the pairs in the `kern` table.
} qh_kerning;

qh_kerning qh_reference_font_get_kerning(const qh_reference_font *font, const char *utf8);

/// Returns the unhinted ink bounds of the shaped, unrotated `item`.
qh_box qh_reference_font_get_bounds(const qh_reference_font *font, const qp_adapter_item *item);

/// Shapes `item`, and draws it unrotated in white over the gray `image`.
void qh_reference_font_draw_item(const qh_reference_font *font, const qp_adapter_item *item,
                                 qh_hinting hinting, qh_image *image);

#endif
