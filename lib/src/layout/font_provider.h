// Calls the context's qp_font_provider, and caches its results.
#ifndef QP_LAYOUT_FONT_PROVIDER_H
#define QP_LAYOUT_FONT_PROVIDER_H

#include "base/table.h"
#include "font/face.h"

typedef struct qp_provided_fonts {
    QP_ARRAY(qp_font *) fonts; ///< Each distinct result, with a reference.
    qp_table results;          ///< Maps a request to 1 + its index in `fonts`, or to 0 for no font.
    bool is_in_callback;
} qp_provided_fonts;

void qp_provided_fonts_release(qp_context *ctx, qp_provided_fonts *provided);

/// Sets `*out` to the provider's font for `request`, or to NULL. The font stays valid until
/// `provided` is released.
qp_status qp_provided_fonts_find(qp_context *ctx, qp_provided_fonts *provided,
                                 const qp_font_request *request, qp_font **out);

#endif
