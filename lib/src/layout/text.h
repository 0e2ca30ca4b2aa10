// Validates a qp_text, and resolves the style of each of its bytes.
#ifndef QP_LAYOUT_TEXT_H
#define QP_LAYOUT_TEXT_H

#include "shape/unicode.h"

/// What the spans of a text change besides its color.
typedef struct qp_span_summary {
    bool changes_metrics; ///< Some span has a font, a size or an inline box.
    bool has_decorations; ///< Some span has an underline, a strike-through or a background.
} qp_span_summary;

/// Validates every field of `text` except `language` and `features`, and sets `bytes` to its UTF-8.
qp_status qp_text_validate(qp_context *ctx, const qp_text *text, qp_slice *bytes,
                           qp_span_summary *summary);

/// Returns the index of the first span that ends after `offset`, or the number of spans.
size_t qp_text_find_span(const qp_text *text, uint32_t offset);

/// Returns the span, or the gap between spans, that contains `offset`. Its `font` and `size_px` are
/// resolved.
qp_span qp_text_get_style(const qp_text *text, uint32_t offset);

#endif
