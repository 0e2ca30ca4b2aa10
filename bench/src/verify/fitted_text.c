#include "verify/fitted_text.h"

#include "reference/basic_shapes.h"
#include "verify/glyph_fit.h"

typedef struct text_painter {
    const bench_frame *frame;
    const bench_text_model *model;
    bench_face *face;
    qh_font_cache *fonts;
    qp_font *font;                ///< The library's font, if the model shapes.
    qh_glyph_bitmap *bitmaps;     ///< The cache has one lazily rasterized entry per glyph index.
    QH_ARRAY(bench_glyph) glyphs; ///< The glyphs of the current text.
    qh_surface *surface;
} text_painter;

static const qh_glyph_bitmap *get_glyph_bitmap(text_painter *self, uint32_t glyph)
{
    FT_Face face = bench_face_get_ft_face(self->face);
    qh_glyph_bitmap *cached = &self->bitmaps[glyph];
    if (cached->texels ||
        FT_Load_Glyph(face, glyph,
                      self->model->load_flags | (int)(FT_LOAD_NO_BITMAP | FT_LOAD_RENDER)))
        return cached;
    const FT_Bitmap *source = &face->glyph->bitmap;
    const qh_rect rect = {face->glyph->bitmap_left, -face->glyph->bitmap_top, (int)source->width,
                          (int)source->rows};
    *cached = qh_glyph_bitmap_copy(rect, 1, source->buffer, source->pitch);
    return cached;
}

static qp_color find_color(const bench_frame *frame, const bench_item *item, size_t offset)
{
    for (size_t i = 0; i < item->span_count; i++) {
        const qp_adapter_span *span = &frame->spans.items[item->first_span + i];
        if (offset >= span->start && offset < span->end)
            return span->color;
    }
    return item->color;
}

static void add_glyph(text_painter *self, const bench_item *item, qp_glyph glyph)
{
    const qh_glyph_bitmap *bitmap = get_glyph_bitmap(self, glyph.id);
    if (bitmap->texels)
        *qh_array_push(&self->glyphs) =
            (bench_glyph){bitmap, (int)lroundf(glyph.x), (int)lroundf(glyph.y),
                          find_color(self->frame, item, glyph.cluster)};
}

static float get_kerning_px(const text_painter *self, uint32_t left, uint32_t right)
{
    FT_Vector kerning = {};
    if (self->model->kerns)
        FT_Get_Kerning(bench_face_get_ft_face(self->face), left, right,
                       self->model->rounds_advances ? FT_KERNING_DEFAULT : FT_KERNING_UNFITTED,
                       &kerning);
    return (float)kerning.x / 64;
}

static float round_advance(const text_painter *self, float advance_px)
{
    return self->model->rounds_advances ? roundf(advance_px) : advance_px;
}

static void lay_out_characters(text_painter *self, const bench_item *item)
{
    const char *text = bench_frame_get_item_text(self->frame, item);
    qp_glyph glyph = {};
    for (const char *next = text; *next;) {
        glyph.cluster = (uint32_t)(next - text);
        const bench_character character = bench_face_read_character(self->face, &next);
        glyph.x += get_kerning_px(self, glyph.id, character.glyph);
        glyph.id = character.glyph;
        if (character.has_ink)
            add_glyph(self, item, glyph);
        glyph.x += round_advance(self, character.advance_px);
    }
}

static bool shape_text(text_painter *self, const bench_item *item, qh_error *error)
{
    qp_context *ctx = qh_font_cache_get_context(self->fonts);
    const qp_text text = {.utf8 = bench_frame_get_item_text(self->frame, item),
                          .font = self->font,
                          .size_px = self->frame->params.size_px};
    qp_layout *layout = nullptr;
    if (qp_layout_create(ctx, &text, &layout) != QP_OK)
        return qh_fail(error, "the pixels cannot be checked: %s", qp_context_error(ctx));
    const qp_layout_view *view = qp_layout_get(layout);
    float drift_px = 0;
    for (size_t i = 0; i < view->glyph_count; i++) {
        qp_glyph glyph = view->glyphs[i];
        glyph.x += drift_px;
        drift_px += round_advance(self, glyph.advance) - glyph.advance;
        add_glyph(self, item, glyph);
    }
    qp_layout_destroy(layout);
    return true;
}

static bool lay_out_item(text_painter *self, const bench_screen_position *position, bool fits,
                         qh_error *error)
{
    const bench_frame *frame = self->frame;
    const bench_item *item = &frame->items[position->item_index];
    self->glyphs.count = 0;
    // The main font has no emoji.
    if (item->font)
        return true;
    if (!self->model->shapes)
        lay_out_characters(self, item);
    else if (!shape_text(self, item, error))
        return false;
    const bench_drawn_line line = {self->model->actual, frame->params.background,
                                   (int)lroundf(position->x), (int)lroundf(position->y),
                                   frame->params.size_px};
    return !fits || position->rotate_deg != 0 ||
           bench_fit_glyphs(&line, self->glyphs.items, self->glyphs.count, error);
}

static void draw_box(qh_surface *surface, const qh_transform *origin, qp_rect box, qp_color color)
{
    if (color.a)
        qh_surface_blend_box(surface, origin,
                             (qh_box){box.x, box.y, box.x + box.width, box.y + box.height}, color);
}

static void draw_item(const text_painter *self, const bench_screen_position *position)
{
    const bench_item *item = &self->frame->items[position->item_index];
    const qh_transform origin =
        qh_make_screen_transform(position->x, position->y, 1, position->rotate_deg * M_PI / 180);
    draw_box(self->surface, &origin, item->box, item->box_color);
    for (size_t i = 0; i < self->glyphs.count; i++) {
        const bench_glyph *glyph = &self->glyphs.items[i];
        const qh_transform pen = qh_transform_translate(origin, glyph->x, glyph->y);
        qh_bitmap_shape shape = qh_make_bitmap_shape(&pen, glyph->bitmap, false,
                                                     item->span_count ? glyph->color : item->color);
        qh_surface_blend_shape(self->surface, &shape.shape);
    }
}

// The copies that replace an effect share their text with the item after them, and take its fit.
static bool draw_items(text_painter *self, const bench_screen_position *positions, size_t count,
                       bool fits, qh_error *error)
{
    const bench_item *items = self->frame->items;
    for (size_t i = 0; i < count;) {
        size_t last = i;
        while (last + 1 < count && items[positions[last + 1].item_index].offset ==
                                       items[positions[i].item_index].offset)
            last++;
        if (!lay_out_item(self, &positions[last], fits, error))
            return false;
        for (; i <= last; i++)
            draw_item(self, &positions[i]);
    }
    return true;
}

bool bench_draw_fitted_items(const bench_workload_data *data, const bench_frame *frame,
                             const bench_text_model *model, const bench_screen_position *positions,
                             size_t count, qh_surface *surface, qh_error *error)
{
    text_painter self = {frame, model, bench_face_open(&data->font, frame->params.size_px, error),
                         .surface = surface};
    if (!self.face)
        return false;
    const size_t glyph_count = (size_t)bench_face_get_ft_face(self.face)->num_glyphs;
    self.bitmaps = qh_alloc(glyph_count, sizeof *self.bitmaps);
    self.fonts = qh_font_cache_create();
    const qh_transform identity = qh_make_screen_transform(0, 0, 1, 0);
    for (size_t i = 0; i < frame->boxes.count; i++)
        draw_box(surface, &identity, frame->boxes.items[i].rect, frame->boxes.items[i].color);
    const bool drawn =
        (!model->shapes || qh_font_cache_load(self.fonts, data->font.path, nullptr,
                                              data->font.index, &self.font, error)) &&
        draw_items(&self, positions, count, data->workload.traits.item_kind != BENCH_ITEM_LABEL,
                   error);
    for (size_t i = 0; i < glyph_count; i++)
        qh_glyph_bitmap_free(&self.bitmaps[i]);
    free(self.bitmaps);
    free(self.glyphs.items);
    qh_font_cache_destroy(self.fonts);
    bench_face_close(self.face);
    return drawn;
}
