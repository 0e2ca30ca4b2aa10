#include "layout/font_provider.h"

#include <string.h>

/// The cache is cleared at this size, which also drops the entries of destroyed fonts.
static constexpr size_t MAX_CACHED_RESULTS = 1 << 16;

void qp_provided_fonts_release(qp_context *ctx, qp_provided_fonts *provided)
{
    for (size_t i = 0; i < provided->fonts.count; i++)
        qp_font_release(provided->fonts.items[i]);
    qp_free(ctx, (void *)provided->fonts.items);
    qp_free(ctx, provided->results.buckets);
}

static qp_key make_key(const qp_font_request *request)
{
    const char *language = request->language;
    return (qp_key){(uint64_t)request->font->id << 32 | request->code_point << 1 |
                        request->prefers_color,
                    language ? qp_hash_bytes(language, strlen(language)).low : 0};
}

// Returns 1 + the index of `font`, which is added if necessary. The capacity must be reserved.
static uint32_t intern_font(qp_provided_fonts *provided, qp_font *font)
{
    uint32_t index = 0;
    while (index < provided->fonts.count && provided->fonts.items[index] != font)
        index++;
    if (index == provided->fonts.count) {
        qp_font_retain(font);
        qp_array_push(&provided->fonts) = font;
    }
    return index + 1;
}

static qp_status call_provider(qp_context *ctx, qp_provided_fonts *provided,
                               const qp_font_request *request, uint32_t *result)
{
    QP_TRY(qp_array_reserve(ctx, &provided->fonts, 1));
    qp_font *font = nullptr;
    provided->is_in_callback = true;
    const qp_status status = ctx->font_provider->find_font(ctx->font_provider, request, &font);
    provided->is_in_callback = false;
    if (status != QP_OK)
        return status;
    if (font && font->ctx != ctx)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "%s: find_font returned a font of another context",
                       font->name);
    *result = font ? intern_font(provided, font) : 0;
    return QP_OK;
}

qp_status qp_provided_fonts_find(qp_context *ctx, qp_provided_fonts *provided,
                                 const qp_font_request *request, qp_font **out)
{
    const qp_key key = make_key(request);
    uint32_t result = qp_table_find(&provided->results, key);
    if (result == QP_NONE) {
        if (provided->results.count == MAX_CACHED_RESULTS)
            qp_table_clear(&provided->results);
        QP_TRY(call_provider(ctx, provided, request, &result));
        QP_TRY(qp_table_put(ctx, &provided->results, key, result));
    }
    *out = result ? provided->fonts.items[result - 1] : nullptr;
    return QP_OK;
}
