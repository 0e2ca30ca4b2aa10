// Interprets the tags that BMFont's text, XML and JSON encodings share.
#ifndef QP_FONT_BAKED_BMFONT_TAGS_H
#define QP_FONT_BAKED_BMFONT_TAGS_H

#include "font/baked/bmfont_descriptor.h"

/// Further attributes of a tag are ignored. No standard tag has even half this many.
static constexpr int QP_MAX_BMFONT_ATTRIBUTES = 32;

typedef struct qp_bmfont_attribute {
    qp_byte_span key, value;
    bool is_number; ///< If this is set, `number` replaces `value`.
    double number;
} qp_bmfont_attribute;

typedef struct qp_bmfont_tag {
    qp_byte_span name;
    qp_bmfont_attribute attributes[QP_MAX_BMFONT_ATTRIBUTES];
    size_t attribute_count;
} qp_bmfont_tag;

/// Applies `tag` to `descriptor`. Unknown tags and attributes are ignored.
qp_status qp_bmfont_handle_tag(qp_bmfont_descriptor *descriptor, const qp_bmfont_tag *tag);

#endif
