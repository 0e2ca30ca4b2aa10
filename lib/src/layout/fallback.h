// Font fallback: selects the font, of a chain or from the provider, that draws a grapheme.
#ifndef QP_LAYOUT_FALLBACK_H
#define QP_LAYOUT_FALLBACK_H

#include "layout/builder.h"

/// Returns whether qp_select_font() can select any font but the head of `chain`.
static inline bool qp_has_fallback(const qp_layout_builder *builder, const qp_font *chain)
{
    return chain->fallback || builder->ctx->font_provider;
}

/// Returns the key of the grapheme that consists of `code_point`.
static inline qp_key qp_make_fallback_key(const qp_layout_builder *builder, const qp_font *chain,
                                          uint32_t code_point)
{
    return (qp_key){(uint64_t)chain->id << 32 | code_point, builder->options.hash};
}

/// Returns the result that qp_select_font() has cached for `key`, or NULL.
static inline const qp_font_choice *qp_find_font_choice(const qp_layout_builder *builder,
                                                        qp_key key)
{
    const uint32_t index = qp_table_find(&builder->font_choice_table, key);
    return index == QP_NONE ? nullptr : &builder->font_choices.items[index];
}

/// `first` is the first code point of `grapheme`. Selects the head of `chain` if no font covers the
/// grapheme. If it needs several fonts, `grapheme->end` moves back to where the next font starts.
qp_status qp_select_font(qp_layout_builder *builder, qp_font *chain, qp_slice *grapheme,
                         qp_code_point_info first, qp_font **out);

#endif
