#include "shape/options.h"

#include "base/table.h"

#include <string.h>

static constexpr int MAX_LANGUAGE_BYTES = 63;
static constexpr int MAX_FEATURE_BYTES = 32;

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static uint64_t hash_implicit_features(const qp_text *text)
{
    return text->cell_width_px != 0 ? 2 : text->letter_spacing_px != 0;
}

static uint64_t hash_request(const qp_text *text)
{
    uint64_t hash = hash_implicit_features(text);
    if (text->language)
        hash ^= qp_hash_bytes(text->language, strlen(text->language)).low;
    if (text->features)
        hash ^= qp_hash_bytes(text->features, strlen(text->features)).high;
    return hash;
}

static qp_status parse_language(qp_context *ctx, qp_shape_options *options, const char *tag)
{
    const size_t length = strspn(tag, ALPHANUMERIC "-_");
    if (tag[length] || length > MAX_LANGUAGE_BYTES)
        return qp_fail(ctx, QP_ERR_ARGUMENT,
                       "language \"%.64s\" is not a BCP 47 tag such as \"en\" or \"zh-Hant\"", tag);
    options->language = hb_language_from_string(tag, -1);
    return QP_OK;
}

// hb_feature_from_string() alone would pad a short tag, and would accept a cluster range.
static bool parse_feature(const char *token, size_t length, hb_feature_t *out)
{
    const char *tag = token + (*token == '-' || *token == '+');
    return length <= MAX_FEATURE_BYTES && strspn(tag, ALPHANUMERIC) == 4 && tag[4] != '[' &&
           hb_feature_from_string(token, (int)length, out);
}

static qp_status parse_features(qp_context *ctx, qp_shape_options *options, const char *list)
{
    static const char separators[] = ", \t\r\n";
    for (int count = 1; *(list += strspn(list, separators)); count++) {
        if (count > QP_MAX_FEATURES)
            return qp_fail(ctx, QP_ERR_LIMIT, "features has more than %d entries", QP_MAX_FEATURES);
        const size_t length = strcspn(list, separators);
        if (!parse_feature(list, length, &options->features[options->feature_count++]))
            return qp_fail(ctx, QP_ERR_ARGUMENT,
                           "feature \"%.*s\" is not a four-letter tag, as in tnum, -liga or salt=2",
                           length > MAX_FEATURE_BYTES ? MAX_FEATURE_BYTES : (int)length, list);
        list += length;
    }
    return QP_OK;
}

// This is not inlined, so that a text without options does not pay for its stack frame.
[[gnu::noinline]] static qp_status parse_request(qp_context *ctx, qp_shape_options *options,
                                                 const qp_text *text)
{
    const uint64_t hash = hash_request(text);
    if (hash == options->hash)
        return QP_OK;
    qp_shape_options parsed = {.hash = hash};
    if (text->letter_spacing_px != 0 || text->cell_width_px != 0)
        QP_TRY(parse_features(ctx, &parsed, "-liga -clig"));
    if (text->cell_width_px != 0)
        QP_TRY(parse_features(ctx, &parsed, "-kern"));
    if (text->features)
        QP_TRY(parse_features(ctx, &parsed, text->features));
    if (text->language)
        QP_TRY(parse_language(ctx, &parsed, text->language));
    *options = parsed;
    return QP_OK;
}

qp_status qp_shape_options_parse(qp_context *ctx, qp_shape_options *options, const qp_text *text)
{
    return !text->language && !text->features && options->hash == hash_implicit_features(text)
               ? QP_OK
               : parse_request(ctx, options, text);
}
