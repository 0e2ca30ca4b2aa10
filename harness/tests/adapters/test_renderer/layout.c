#include "layout.h"

#include FT_ADVANCES_H
#include <math.h>
#include <unistd.h>

static constexpr uint32_t REPLACEMENT_CHARACTER = 0xFFFD;
static constexpr size_t QUAD_BUFFER_CAPACITY = 65536;
static constexpr ptrdiff_t STRING_BUFFER_BYTES = 1024;

// One item, with the bugs that affect a whole item applied.
typedef struct line {
    glyph_cache *cache;
    const qp_adapter_frame *frame;
    double x, y, em_px, cosine, sine;
    bool is_rotated;
    float depth;
    qp_color color;
} line;

static uint32_t decode_utf8(const unsigned char **cursor, bug active_bug)
{
    static const uint32_t MIN_CODE_POINTS[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t lead = *(*cursor)++;
    if (lead < 0x80 || active_bug == BUG_BYTES_AS_LATIN1)
        return lead;
    const int length = lead >= 0xF8 ? 0 : lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC0;
    uint32_t code = lead & (0x3FU >> length);
    int count = 0;
    for (; count < length && (**cursor & 0xC0) == 0x80; count++)
        code = code << 6 | (*(*cursor)++ & 0x3FU);
    if (length && count == length && code >= MIN_CODE_POINTS[length])
        return active_bug == BUG_16_BIT_CODE_POINTS ? code & 0xFFFF : code;
    if (active_bug == BUG_HANGS_ON_INVALID_UTF8)
        for (;;)
            pause();
    return REPLACEMENT_CHARACTER;
}

static double round_position(double value, bug active_bug)
{
    return active_bug == BUG_CAST_TO_INT ? trunc(value + 0.5) : floor(value + 0.5);
}

static line begin_line(glyph_cache *cache, const qp_adapter_frame *frame,
                       const qp_adapter_item *item)
{
    const bug active_bug = cache->settings->bug;
    const double radians =
        (active_bug == BUG_ROTATES_COUNTERCLOCKWISE ? -item->rotate_deg : item->rotate_deg) *
        (M_PI / 180);
    line result = {.cache = cache,
                   .frame = frame,
                   .x = item->x,
                   .y = item->y,
                   .em_px = item->size_px,
                   .cosine = cos(radians),
                   .sine = sin(radians),
                   .is_rotated = item->rotate_deg != 0,
                   .depth = active_bug == BUG_DEPTH_REVERSED ? -item->depth : item->depth,
                   .color = (active_bug == BUG_COLOR_OF_FIRST_ITEM ? frame->items : item)->color};
    if (cache->settings->line_box)
        result.em_px *=
            (double)cache->face->units_per_EM / (cache->face->ascender - cache->face->descender);
    if (active_bug == BUG_RED_AND_BLUE_SWAPPED)
        result.color = (qp_color){item->color.b, item->color.g, item->color.r, item->color.a};
    if (active_bug == BUG_ALPHA_IGNORED)
        result.color.a = 255;
    return result;
}

// The quad extends half a texel into the gutter, where the filtered ink ends. (x, y) is the pen's
// offset from the item's position, before rotation.
static void add_glyph_quad(const line *text, const cached_glyph *glyph, double x, double y)
{
    const glyph_atlas *atlas = text->cache->atlas;
    const bug active_bug = atlas->settings->bug;
    const atlas_slot *slot = &glyph->slot;
    const double pivot_x = active_bug == BUG_ROTATES_EACH_GLYPH ? x : 0;
    const double left = x - pivot_x + glyph->left - glyph->texel_width_px / 2;
    const double top = y + glyph->top - 0.5;
    const double width = (slot->width + 1.0) * glyph->texel_width_px, height = slot->height + 1;
    const float shift = active_bug == BUG_HALF_TEXEL_OFFSET ? 0 : -0.5F;
    const float u = (float)slot->x + shift, v = (float)slot->y + shift;
    const float size = (float)atlas->size_px;
    add_quad(
        atlas->batch,
        &(quad){.origin = {(float)(text->x + pivot_x + left * text->cosine - top * text->sine),
                           (float)(text->y + left * text->sine + top * text->cosine), text->depth},
                .across = {(float)(width * text->cosine), (float)(width * text->sine)},
                .down = {(float)(-height * text->sine), (float)(height * text->cosine)},
                .uv = {u / size, v / size, (u + (float)slot->width + 1) / size,
                       (v + (float)slot->height + 1) / size},
                .color =
                    active_bug == BUG_COLOR_CACHED_WITH_GLYPH ? glyph->first_color : text->color});
}

// Returns whether a glyph was added.
static bool add_glyph(const line *text, uint32_t glyph_index, double pen_x)
{
    const options *settings = text->cache->settings;
    const FT_FaceRec *face = text->cache->face;
    // Upright text snaps to the framebuffer's pixels, and rotated text to a grid of its own.
    const double grid_x = text->is_rotated ? 0 : text->x, grid_y = text->is_rotated ? 0 : text->y;
    const double ascent_px = round(text->em_px * face->ascender / face->units_per_EM);
    const double y = round_position(grid_y, settings->bug) + (settings->line_box ? ascent_px : 0);
    double x = grid_x + pen_x;
    glyph_key key = {glyph_index, (int)fmax(round(text->em_px * 64), 1), 0};
    if (settings->positioning == POSITIONING_SNAPPED) {
        x = round_position(x, settings->bug);
    } else if (settings->positioning == POSITIONING_PHASES) {
        const double phases = floor(x * PHASE_COUNT + 0.5);
        x = floor(phases / PHASE_COUNT);
        key.phase = (int)(phases - x * PHASE_COUNT);
    }
    if (settings->bug == BUG_CULLS_BY_ORIGIN && !text->is_rotated &&
        (x < 0 || y < 0 || x > text->frame->width_px || y > text->frame->height_px))
        return false;
    const cached_glyph *glyph = get_glyph(text->cache, key, text->color);
    if (glyph)
        add_glyph_quad(text, glyph, x - grid_x, y - grid_y);
    return glyph;
}

static double get_kerning_px(const line *text, uint32_t left, uint32_t right)
{
    const options *settings = text->cache->settings;
    FT_Face face = text->cache->face;
    FT_Vector kerning;
    if (!left || settings->no_kerning || settings->bug == BUG_KERNING_IGNORED ||
        FT_Get_Kerning(face, left, right, FT_KERNING_UNSCALED, &kerning))
        return 0;
    const double kerning_px = (double)kerning.x * text->em_px / face->units_per_EM;
    if (settings->bug == BUG_KERNING_TRUNCATED)
        return trunc(kerning_px);
    return settings->rounded_advances ? round(kerning_px) : kerning_px;
}

static double get_advance_px(const line *text, uint32_t glyph_index)
{
    const options *settings = text->cache->settings;
    FT_Face face = text->cache->face;
    FT_Fixed advance = 0;
    FT_Get_Advance(face, glyph_index, FT_LOAD_NO_SCALE, &advance);
    const double advance_px = (double)advance * text->em_px / face->units_per_EM;
    if (settings->bug == BUG_ADVANCES_TRUNCATED)
        return trunc(advance_px);
    return settings->rounded_advances ? round(advance_px) : advance_px;
}

static void add_line_quads(const line *text, const char *utf8, size_t *quad_count)
{
    const bug active_bug = text->cache->settings->bug;
    double pen_x = 0;
    uint32_t previous_index = 0;
    for (const unsigned char *cursor = (const unsigned char *)utf8; *cursor;) {
        const uint32_t index =
            FT_Get_Char_Index(text->cache->face, decode_utf8(&cursor, active_bug));
        if ((active_bug == BUG_STOPS_AT_MISSING_CHARACTER && !index) ||
            (active_bug == BUG_FIXED_QUAD_BUFFER && *quad_count == QUAD_BUFFER_CAPACITY) ||
            (active_bug == BUG_LONG_STRING_TRUNCATED &&
             (const char *)cursor - utf8 >= STRING_BUFFER_BYTES))
            return;
        pen_x += get_kerning_px(text, previous_index, index);
        *quad_count += add_glyph(text, index, pen_x);
        pen_x += get_advance_px(text, index);
        previous_index = index;
    }
}

void add_frame_quads(glyph_cache *cache, const qp_adapter_frame *frame)
{
    size_t quad_count = 0;
    cache->frame_index++;
    for (size_t i = 0; i < frame->item_count; i++) {
        const line text = begin_line(cache, frame, &frame->items[i]);
        add_line_quads(&text, frame->items[i].utf8, &quad_count);
    }
}
