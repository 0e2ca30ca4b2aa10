// Records the glyphs of a text or a sequence in the form that their mode and their font need.
#ifndef QP_DRAW_GLYPH_RECORDER_H
#define QP_DRAW_GLYPH_RECORDER_H

#include "draw/frame.h"
#include "draw/paint_pass.h"
#include "draw/sequence.h"

/// Solid text is traversed once for each of these values, in order, and other text only for its
/// ink.
typedef enum qp_traversal {
    QP_TRAVERSAL_SIDE_FACES,
    QP_TRAVERSAL_CAP_DEPTH,
    QP_TRAVERSAL_INK
} qp_traversal;

/// The state of one traversal of the glyphs of a text or a sequence.
typedef struct qp_glyph_recorder {
    qp_frame *frame;
    const qp_placement *placement;
    qp_traversal traversal;
} qp_glyph_recorder;

/// Returns whether a font of `layout` is drawn from bitmaps of another size than its own.
bool qp_layout_needs_level_of_detail(const qp_draw_state *state, const qp_layout_view *layout);

/// Records all runs of `layout` in one paint pass.
qp_status qp_record_runs(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                         const qp_layout_view *layout, const qp_paint_pass *pass);

/// `state` is that of the whole sequence.
qp_status qp_record_sequence_glyph(const qp_glyph_recorder *recorder, const qp_draw_state *state,
                                   const qp_sequence_glyph *glyph);

#endif
