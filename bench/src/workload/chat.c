// The `chat` workload: scrolling, fading messages with shadows, spans and emoji, on translucent
// boxes.
#include "corpus/prose.h"
#include "workload/items.h"

#include <string.h>

static constexpr int ROW_COUNT = 50;
static constexpr int MESSAGE_COUNT = 2 * ROW_COUNT;
static constexpr int COLUMN_WIDTH_PX = BENCH_WIDTH_PX / 2;
static constexpr int ROW_HEIGHT_PX = 21;
static constexpr int MARGIN_PX = 24;
static constexpr int MIN_TEXT_WIDTH_PX = 240;
static constexpr int MAX_TEXT_WIDTH_PX = 840;
static constexpr int EMOJI_GAP_PX = 12;
static constexpr int AUTHOR_COUNT = 12;
static constexpr int MIN_ALPHA = 104;

// The boxes change only the blue channel, so that the ink comparison verifies the text separately.
static const qp_color BACKGROUND_COLOR = {40, 44, 52, 255}, BOX_COLOR = {40, 44, 140, 128},
                      TEXT_COLOR = {240, 236, 228, 255}, LINK_COLOR = {120, 200, 255, 255},
                      SHADOW_COLOR = {0, 0, 0, 200};

static const char *const EMOJI[] = {"\U0001F600", "\U0001F602", "\U0001F44D", "\U0001F389",
                                    "\U0001F525", "\U0001F680", "\U0001F60E", "\U0001F914"};

static qp_color fade_color(qp_color color, uint8_t alpha)
{
    color.a = (uint8_t)(color.a * alpha / UINT8_MAX);
    return color;
}

// The first word has its author's color, and the last one is a link.
static void add_message_spans(const bench_buffer *text, size_t author, bench_item *item,
                              bench_frame *frame)
{
    const char *last_space = strrchr(text->bytes, ' ');
    bench_frame_add_span(frame, item, 0, strcspn(text->bytes, " "),
                         fade_color(bench_get_palette_color(author), item->color.a));
    if (last_space)
        bench_frame_add_span(frame, item, (size_t)(last_space - text->bytes), text->length,
                             fade_color(LINK_COLOR, item->color.a));
}

static void add_message(const bench_workload_data *data, size_t message_index, size_t slot,
                        bench_frame *frame)
{
    bench_rng rng = {message_index};
    const size_t column = slot / ROW_COUNT;
    const uint8_t alpha = (uint8_t)(MIN_ALPHA + (UINT8_MAX - MIN_ALPHA) * slot / MESSAGE_COUNT);
    bench_item item = {.x = (float)(MARGIN_PX + column * COLUMN_WIDTH_PX),
                       .y = (float)(MARGIN_PX + slot % ROW_COUNT * ROW_HEIGHT_PX),
                       .color = fade_color(TEXT_COLOR, alpha),
                       .shadow_color = fade_color(SHADOW_COLOR, alpha),
                       .shadow_x_px = 1,
                       .shadow_y_px = 1};
    bench_buffer text = {};
    frame->glyph_count += bench_append_within_width(
        data->face, bench_line_generator_get_line(data->lines, message_index).text,
        (float)(MIN_TEXT_WIDTH_PX +
                bench_rng_get_index(&rng, MAX_TEXT_WIDTH_PX - MIN_TEXT_WIDTH_PX)),
        &text);
    const float width_px = roundf(bench_measure_width(data->face, text.bytes, text.length));
    const bench_item emoji_item = {
        .x = item.x + width_px + EMOJI_GAP_PX, .y = item.y, .color = item.color, .font = 1};
    bench_frame_add_box(frame, (qp_rect){item.x - 6, item.y - 15, width_px + 48, ROW_HEIGHT_PX - 1},
                        fade_color(BOX_COLOR, alpha));
    add_message_spans(&text, bench_rng_get_index(&rng, AUTHOR_COUNT), &item, frame);
    bench_frame_add_item(frame, item, text.bytes, text.length);
    free(text.bytes);

    const size_t emoji_index = bench_rng_get_index(&rng, 2 * QH_COUNT(EMOJI));
    if (emoji_index >= QH_COUNT(EMOJI))
        return;
    if (data->emoji_font.path[0])
        bench_frame_add_item(frame, emoji_item, EMOJI[emoji_index], strlen(EMOJI[emoji_index]));
    else
        bench_frame_add_emoticon(data, emoji_item, frame);
    frame->glyph_count++;
}

// One message arrives in each frame. Each of the others moves up by one slot, and fades further.
static void build_chat_frame(const bench_workload_data *data, bench_frame *frame)
{
    const bench_frame_spec spec = frame->params.spec;
    frame->params.background = BACKGROUND_COLOR;
    for (size_t i = 0; i < spec.unit_count; i++)
        add_message(data, spec.first_unit / MESSAGE_COUNT + i, i % MESSAGE_COUNT, frame);
}

const bench_workload bench_chat_workload = {
    .name = "chat",
    .summary = "100 fading messages with shadows, spans and emoji, on translucent boxes",
    .font = "DejaVuSans.ttf",
    .emoji_font = "NotoColorEmoji.ttf",
    .traits.size_px = 14,
    .line_width_px = MAX_TEXT_WIDTH_PX,
    .unit_count = MESSAGE_COUNT,
    .warmup_frame_count = 4,
    .measurements.submission = true,
    .generate_text = bench_generate_prose,
    .build_frame = build_chat_frame,
};
