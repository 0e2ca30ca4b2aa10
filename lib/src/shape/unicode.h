// Unicode support: UTF-8 decoding, character properties, bidi levels, and text segmentation.
// No other module of the library uses ICU.
#ifndef QP_SHAPE_UNICODE_H
#define QP_SHAPE_UNICODE_H

#include "base/array.h"

#include <quadproof/layout.h>
#include <string.h>
#include <unicode/utf8.h>

/// An ISO 15924 tag, such as 'L', 'a', 't', 'n', with its first letter in the high byte.
typedef uint32_t qp_script;

#define QP_SCRIPT(a, b, c, d) ((a) << 24 | (b) << 16 | (c) << 8 | (d))

/// Common also stands for Inherited, the script of marks that take the script of their base.
static constexpr int QP_SCRIPT_COMMON = QP_SCRIPT('Z', 'y', 'y', 'y');
static constexpr int QP_SCRIPT_LATIN = QP_SCRIPT('L', 'a', 't', 'n');
/// Han also stands for Hiragana and Katakana, which are shaped in the same run.
static constexpr int QP_SCRIPT_HAN = QP_SCRIPT('H', 'a', 'n', 'i');
static constexpr int QP_SCRIPT_ARABIC = QP_SCRIPT('A', 'r', 'a', 'b');

static constexpr int QP_EMOJI_SELECTOR = 0xfe0f;
static constexpr int QP_OBJECT_REPLACEMENT = 0xfffc;

typedef enum qp_unicode_flag {
    QP_UNICODE_RTL = 1 << 0,       ///< Can introduce right-to-left order into a paragraph.
    QP_UNICODE_COMBINING = 1 << 1, ///< Can form one grapheme or cluster with a neighbor.
    QP_UNICODE_IGNORABLE = 1 << 2, ///< A format or control character. Implies QP_UNICODE_COMBINING.
    QP_UNICODE_SPACE = 1 << 3,     ///< White space, which hangs at the end of a line.
    QP_UNICODE_BRACKET = 1 << 4,   ///< An opening or closing paired bracket.
    QP_UNICODE_EMOJI = 1 << 5,     ///< Has an emoji presentation.
    QP_UNICODE_DECOMPOSABLE = 1 << 6, ///< Has a canonical decomposition.
} qp_unicode_flag;

typedef struct qp_code_point_info {
    uint32_t code_point;
    uint32_t end; ///< The byte offset of the next code point.
    qp_script script;
    uint32_t flags; ///< A mask of qp_unicode_flag.
} qp_code_point_info;

/// The byte range [`start`, `end`) of `text`. All offsets are relative to `text`.
typedef struct qp_slice {
    const uint8_t *text;
    uint32_t start, end;
} qp_slice;

static inline qp_slice qp_slice_from_string(const char *string)
{
    return (qp_slice){(const uint8_t *)string, 0, (uint32_t)strlen(string)};
}

/// The number of code points in the Basic Multilingual Plane (BMP).
static constexpr int QP_BMP_SIZE = 0x10000;
static constexpr int QP_SCRIPT_CODE_COUNT = 256;

/// The cached properties of a code point. `flags` is 0 only if they have not been looked up.
typedef struct qp_unicode_properties {
    uint8_t flags;
    uint8_t script_code; ///< ICU's script code, which indexes qp_unicode.scripts.
} qp_unicode_properties;

/// The tables and ICU objects that are expensive to create. All are filled in on first use.
typedef struct qp_unicode {
    qp_context *ctx;
    struct UBiDi *bidi;
    struct UBreakIterator *line_iterator, *grapheme_iterator, *word_iterator;
    qp_slice grapheme_text;
    QP_ARRAY(UChar) utf16;
    qp_script scripts[QP_SCRIPT_CODE_COUNT];
    qp_unicode_properties bmp_properties[QP_BMP_SIZE];
    /// Two bits for each code point: 0 until it is looked up, and then 1 plus its cell count.
    uint8_t bmp_cell_counts[QP_BMP_SIZE / 4];
} qp_unicode;

qp_status qp_unicode_create(qp_context *ctx, qp_unicode **out);
void qp_unicode_destroy(qp_unicode *unicode);

/// Frees the memory whose size depends on the longest paragraph so far.
void qp_unicode_release_scratch(qp_unicode *unicode);

/// Decodes the first code point of a non-empty `slice`, and advances `slice->start` past it. An
/// ill-formed sequence decodes to one U+FFFD.
static inline uint32_t qp_slice_pop_code_point(qp_slice *slice)
{
    UChar32 code_point = 0;
    U8_NEXT_OR_FFFD(slice->text, slice->start, slice->end, code_point);
    return (uint32_t)code_point;
}

/// Returns the offset of the last code point of a non-empty `slice`.
uint32_t qp_slice_find_last_code_point(qp_slice slice);

static inline bool qp_is_printable_ascii(uint32_t code_point)
{
    return code_point - ' ' <= '~' - ' ';
}

static inline bool qp_slice_has_ascii_letter(qp_slice slice)
{
    for (uint32_t offset = slice.start; offset < slice.end; offset++)
        if ((uint8_t)((slice.text[offset] | ('a' - 'A')) - 'a') <= 'z' - 'a')
            return true;
    return false;
}

static inline bool qp_is_skin_tone(uint32_t code_point)
{
    return code_point >= 0x1f3fb && code_point <= 0x1f3ff;
}

/// Returns the offset of the first byte of `slice` that is not printable ASCII, or `slice.end`.
uint32_t qp_slice_skip_printable_ascii(qp_slice slice);

/// The slow path of qp_unicode_get_properties(), which queries ICU and caches the result.
qp_unicode_properties qp_unicode_load_properties(qp_unicode *unicode, uint32_t code_point);

static inline qp_unicode_properties qp_unicode_get_properties(qp_unicode *unicode,
                                                              uint32_t code_point)
{
    return code_point < QP_BMP_SIZE && unicode->bmp_properties[code_point].flags
               ? unicode->bmp_properties[code_point]
               : qp_unicode_load_properties(unicode, code_point);
}

/// Decodes the first code point of a non-empty `slice`, with its properties.
static inline qp_code_point_info qp_unicode_read_code_point(qp_unicode *unicode, qp_slice slice)
{
    const uint32_t code_point = qp_slice_pop_code_point(&slice);
    const qp_unicode_properties properties = qp_unicode_get_properties(unicode, code_point);
    return (qp_code_point_info){code_point, slice.start, unicode->scripts[properties.script_code],
                                properties.flags};
}

/// Returns whether `code_point` is presented as an emoji when no variation selector follows it.
bool qp_unicode_has_emoji_presentation(uint32_t code_point);

/// Returns the number of terminal cells that `code_point` occupies: 0, 1 or 2.
int qp_unicode_get_cell_count(qp_unicode *unicode, uint32_t code_point);

/// Returns the first code point of the canonical decomposition of `code_point`, without recursion,
/// or 0 if it has none.
uint32_t qp_unicode_get_decomposition_base(uint32_t code_point);

/// Returns the bracket that closes `code_point`, or 0 if that is not an opening bracket.
uint32_t qp_unicode_get_closing_bracket(uint32_t code_point);

static inline qp_script qp_script_from_tag(const char tag[4])
{
    return (qp_script)QP_SCRIPT(tag[0], tag[1], tag[2], tag[3]);
}

bool qp_script_is_rtl(qp_script script);

/// Returns whether the letters of `script` join, as those of Arabic do.
bool qp_script_is_cursive(qp_script script);

/// The groups of bidi classes, as bits of a mask. Weak and neutral characters are in none.
typedef enum qp_bidi_class {
    QP_BIDI_NEUTRAL = 0,
    QP_BIDI_LTR = 1 << 0,
    QP_BIDI_RTL = 1 << 1,
    QP_BIDI_EXPLICIT = 1 << 2, ///< Starts an embedding, an override or an isolate.
} qp_bidi_class;

qp_bidi_class qp_unicode_get_bidi_class(uint32_t code_point);

/// Writes the bidi embedding level of each byte of `paragraph` to `levels`, and its base direction
/// to `rtl`.
qp_status qp_unicode_compute_bidi_levels(qp_unicode *unicode, qp_slice paragraph,
                                         qp_direction direction, uint8_t *levels, bool *rtl);

/// Writes to `order`, for each visual position from the left, the logical index into `levels`.
void qp_unicode_compute_visual_order(const uint8_t *levels, size_t count, int32_t *order);

/// Writes to `may_break`, for each byte of `paragraph`, whether a line may start at that byte.
qp_status qp_unicode_find_line_breaks(qp_unicode *unicode, qp_slice paragraph, bool *may_break);

/// Sets the text of the grapheme queries below. `slice.text` must stay valid while they are used.
qp_status qp_unicode_set_grapheme_text(qp_unicode *unicode, qp_slice slice);

/// These return the start and the end of the grapheme that contains the byte at `offset`.
uint32_t qp_unicode_find_grapheme_start(qp_unicode *unicode, uint32_t offset);
uint32_t qp_unicode_find_grapheme_end(qp_unicode *unicode, uint32_t offset);

/// Moves `*offset` to the next end of a word if `forward` is set, and otherwise to the previous
/// start of one. If there is no such word, it moves to that edge of `text`, which starts at 0.
qp_status qp_unicode_find_word_edge(qp_unicode *unicode, qp_slice text, bool forward,
                                    uint32_t *offset);

#endif
