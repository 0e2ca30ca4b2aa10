/// A label retains laid-out text from frame to frame.
#ifndef QUADPROOF_LABEL_H
#define QUADPROOF_LABEL_H

#include <quadproof/layout.h>
#include <quadproof/style.h>

/// Laid-out text with its placement and paint. A label holds no atlas state, so any canvas of its
/// context can draw it.
typedef struct qp_label qp_label;

/// Lays out `text`, and copies `placement` and `paint`. On failure `*out` is NULL.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_LIMIT.
QP_API qp_status qp_label_create(qp_context *ctx, const qp_text *text,
                                 const qp_placement *placement, const qp_paint *paint,
                                 qp_label **out);

/// Replaces each of `text`, `placement` and `paint` that is not NULL. Only a new `text` causes a
/// layout. After a failure the label is unchanged.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_LIMIT.
QP_API qp_status qp_label_set(qp_label *label, const qp_text *text, const qp_placement *placement,
                              const qp_paint *paint);

/// Changes the position, and keeps the rest of the placement. After a failure the label is
/// unchanged.
///
/// Errors: QP_ERR_ARGUMENT.
QP_API qp_status qp_label_set_position(qp_label *label, float x, float y, float z);

/// Returns a copy of the placement, in which to change another field for qp_label_set().
QP_API qp_placement qp_label_get_placement(const qp_label *label);

/// The result is valid until the label's text is set again or the label is destroyed.
QP_API const qp_layout *qp_label_layout(const qp_label *label);

/// A label may be destroyed at any time. An open frame still shows it as it was drawn.
QP_API void qp_label_destroy(qp_label *label);

static inline void qp_label_cleanup(qp_label **label)
{
    qp_label_destroy(*label);
}

/// Declares a label that is destroyed when its scope ends. The context must outlive that scope.
/// Write `QP_SCOPED_LABEL(title);`, then `qp_label_create(..., &title)`.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define QP_SCOPED_LABEL(name) __attribute__((cleanup(qp_label_cleanup))) qp_label *name = NULL

#endif
