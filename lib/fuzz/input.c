#include "input.h"
#include "fixture.h"
#include "require.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define CONSUME_ONE_OF(input, values)                                                              \
    (values)[consume_byte(input) % (sizeof(values) / sizeof *(values))]

uint8_t consume_byte(fuzz_input *input)
{
    return input->end > input->start ? *--input->end : 0;
}

bool consume_bool(fuzz_input *input)
{
    return consume_byte(input) % 4 == 1;
}

qp_color consume_color(fuzz_input *input)
{
    static const qp_color colors[] = {
        {0, 0, 0, 255}, {255, 9, 9, 255}, {9, 9, 255, 99}, {1, 0, 0, 0}};
    return CONSUME_ONE_OF(input, colors);
}

int consume_choice(fuzz_input *input, int count)
{
    const int byte = consume_byte(input);
    return byte == 255 ? -1 : byte == 254 ? count : byte % count;
}

float consume_float(fuzz_input *input, float typical_max)
{
    static const float extremes[] = {
        FLT_TRUE_MIN, FLT_MIN, 1e-20F,  1e-6F, 1.0F / 64, 1.0F / 16, 1,
        16,           90,      256,     1000,  4096,      10000,     16384,
        1e6F,         0x1p27F, 0x1p31F, 1e20F, FLT_MAX,   INFINITY,  NAN};
    const uint8_t kind = consume_byte(input);
    if (kind < 48)
        return 0;
    const float sign = kind >= 240 && kind % 2 ? -1 : 1;
    if (kind < 208 || (kind >= 240 && kind < 244))
        return sign * typical_max * (float)consume_byte(input) / 256;
    if (kind < 252)
        return sign * CONSUME_ONE_OF(input, extremes);
    uint8_t bytes[sizeof(float)];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = consume_byte(input);
    float value = 0;
    memcpy(&value, bytes, sizeof value);
    return value;
}

/// Large blocks always fail, because a few huge glyphs would otherwise use up a fuzzing run.
static void *resize_block(qp_allocator *self, void *block, size_t bytes)
{
    fuzz_context *context = (fuzz_context *)self;
    if (bytes == 0) {
        free(block);
        return nullptr;
    }
    if (context->allocations_until_failure > 0 && --context->allocations_until_failure == 0)
        return nullptr;
    return bytes <= 4 << 20 ? realloc(block, bytes) : nullptr;
}

static qp_font *open_font(const fuzz_context *context, qp_font_desc desc)
{
    qp_font *font = nullptr;
    require(qp_font_create(context->ctx, &desc, &font) == QP_OK);
    return font;
}

void fuzz_context_init(fuzz_context *context, bool no_word_cache)
{
    if (context->ctx)
        return;
    context->allocator.resize = resize_block;
    const qp_context_desc desc = {&context->allocator, .no_word_cache = no_word_cache};
    require(qp_context_create(&desc, &context->ctx) == QP_OK);

    static const char *const fallbacks_reversed[] = {
        "NotoColorEmoji.ttf",         "NotoSansCJK-Regular.ttc",
        "NotoSansThai-Regular.ttf",   "NotoSansDevanagari-Regular.ttf",
        "NotoSansHebrew-Regular.ttf", "NotoNaskhArabic-Regular.ttf",
        "NotoSans-Regular.ttf"};
    qp_font *chain = nullptr;
    for (size_t i = 0; i < sizeof fallbacks_reversed / sizeof *fallbacks_reversed; i++)
        chain = open_font(context,
                          (qp_font_desc){find_font_path(fallbacks_reversed[i]), .fallback = chain});
    qp_font **font = context->fonts;
    *font++ = chain;
    *font++ = open_font(context, (qp_font_desc){.path = find_font_path("DejaVuSans.ttf")});
    *font++ = open_font(context, (qp_font_desc){find_font_path("Inter.var.ttf"), .slant_deg = 12,
                                                .hinting = QP_HINTING_LIGHT, .fallback = chain});
    *font++ = open_font(context, (qp_font_desc){.path = find_font_path("NotoColorEmoji.ttf")});
    *font++ = open_font(context, (qp_font_desc){.path = BAKED_FONTS "/pixel.txf"});
    *font++ = open_font(context, (qp_font_desc){BAKED_FONTS "/outlined.fnt", .fallback = chain});
}

bool fuzz_check_status(const fuzz_context *context, qp_status status)
{
    require(status == QP_OK || *qp_context_error(context->ctx));
    return status == QP_OK;
}

static void consume_spans(fuzz_input *input, const fuzz_context *context, qp_span *spans,
                          size_t count)
{
    for (size_t i = 0, offset = 0; i < count; offset = spans[i++].end) {
        qp_span *span = &spans[i];
        *span = (qp_span){.start = offset + consume_byte(input) % 8U};
        span->end = span->start + consume_byte(input) % 8U;
        span->font =
            consume_bool(input) ? context->fonts[consume_byte(input) % FUZZ_FONT_COUNT] : nullptr;
        span->size_px = consume_float(input, 64);
        span->color = consume_bool(input) ? consume_color(input) : (qp_color){};
        span->background = consume_bool(input) ? consume_color(input) : (qp_color){};
        span->underline = consume_bool(input);
        span->strike_through = consume_bool(input);
    }
}

qp_text consume_text(fuzz_input *input, const fuzz_context *context, size_t max_bytes,
                     qp_span spans[FUZZ_SPAN_COUNT])
{
    static const char *const languages[] = {nullptr, nullptr,   "sr", "tr",
                                            "ja",    "zh-Hant", "th", ""};
    static const char *const features[] = {nullptr,        nullptr,      "-liga, -kern", "", "frac",
                                           "smcp, salt=2", "dlig, tnum", "aalt=9, -ccmp"};
    qp_text text = {.font = context->fonts[consume_byte(input) % FUZZ_FONT_COUNT], .spans = spans};
    text.size_px = consume_bool(input) ? consume_float(input, 128) : 16;
    if (consume_bool(input)) {
        text.direction = (qp_direction)consume_choice(input, QP_DIRECTION_COUNT);
        text.language = CONSUME_ONE_OF(input, languages);
        text.features = CONSUME_ONE_OF(input, features);
        text.line_spacing = consume_float(input, 4);
        text.letter_spacing_px = consume_float(input, 8);
        text.cell_width_px = consume_bool(input) ? consume_float(input, 16) : 0;
    }
    if (consume_bool(input)) {
        text.align = (qp_align)consume_choice(input, QP_ALIGN_COUNT);
        text.wrap_px = consume_float(input, 256);
        text.max_lines = consume_choice(input, 5);
        text.no_ellipsis = consume_bool(input);
        text.keep_words = consume_bool(input);
    }
    text.span_count = consume_bool(input) ? FUZZ_SPAN_COUNT : 0;
    consume_spans(input, context, spans, text.span_count);

    const size_t remaining_bytes = (size_t)(input->end - input->start);
    text.utf8 = (const char *)input->start;
    input->start += remaining_bytes < max_bytes ? remaining_bytes : max_bytes;
    text.end = (const char *)input->start;
    return text;
}
