/// The caret and the selection of a text editor, in the coordinates of a layout's glyphs.
///
/// The first query of a line, here or by qp_layout_hit() or qp_layout_locate(), sums the advances
/// of that line. Until the layout is set again, hit tests and carets then take logarithmic time.
#ifndef QUADPROOF_CARET_H
#define QUADPROOF_CARET_H

#include <quadproof/layout.h>

typedef enum qp_motion {
    QP_MOTION_NONE, ///< Only computes the caret's position.
    /// One grapheme in the order of the text, which is also the range that Delete or Backspace
    /// removes.
    QP_MOTION_NEXT_GRAPHEME,
    QP_MOTION_PREVIOUS_GRAPHEME,
    /// One grapheme on the screen, also in bidirectional text. At the edge of a line the caret
    /// continues on the next or the previous line, as the direction of its paragraph selects.
    QP_MOTION_LEFT,
    QP_MOTION_RIGHT,
    /// To the next end or the previous start of a word, by Unicode's rules and, for scripts without
    /// spaces, by dictionary. Spaces and punctuation are not words; an emoji is one.
    QP_MOTION_NEXT_WORD,
    QP_MOTION_PREVIOUS_WORD,
    /// To the position nearest to `goal_x` on the adjacent line or, if there is no such line, to
    /// the start or the end of the text.
    QP_MOTION_UP,
    QP_MOTION_DOWN,
    QP_MOTION_LINE_START,
    QP_MOTION_LINE_END,
    QP_MOTION_COUNT,
} qp_motion;

/// To create a caret, set `offset` and optionally `affinity`, and leave the other members zero.
typedef struct qp_caret {
    size_t offset; ///< A byte offset. Inside a grapheme it moves to an edge, as `affinity` selects.
    qp_affinity affinity;
    /// The x that consecutive vertical motions return to after a shorter line. QP_MOTION_NONE keeps
    /// it, and the other motions clear `has_goal_x`.
    float goal_x;
    bool has_goal_x;

    // The remaining members are results.
    bool rtl; ///< The direction of the grapheme that the caret is attached to.
    uint32_t line;
    qp_rect rect; ///< The width is 0. The height is the line's ascent and descent.
} qp_caret;

/// Moves `caret`, and computes its position. It does not enter text that `max_lines` truncated.
/// After a failure `caret` is unchanged.
///
/// Errors: QP_ERR_ARGUMENT, for example for an offset past the end.
QP_API qp_status qp_layout_move_caret(const qp_layout *layout, qp_motion motion, qp_caret *caret);

/// Computes the rectangles that highlight the graphemes between the byte offsets `anchor` and
/// `focus`, which may be in either order. They run from top to bottom and from left to right; a
/// line of bidirectional text may have several. Adjacent lines touch, and a selected newline is a
/// quarter of its line's height wide.
///
/// Sets `*count` to the number of rectangles, and writes at most `capacity` of them to `rects`,
/// which may be NULL if `capacity` is 0.
///
/// Errors: QP_ERR_ARGUMENT, for an offset past the end.
QP_API qp_status qp_layout_get_selection(const qp_layout *layout, size_t anchor, size_t focus,
                                         qp_rect *rects, size_t capacity, size_t *count);

#endif
