// The adapter for Pango and Cairo, which draw into an image surface without GL. Retained text is
// stored as layouts, or as paths if it is rotated.
#include <quadproof/adapter.h>

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

static constexpr int CAIRO_FONT_HOLDOVER_COUNT = 256;

/// A retained item has a layout. Consecutive rotated items of one color share the path of the last.
typedef struct retained_item {
    PangoLayout *layout;
    cairo_path_t *path;
} retained_item;

typedef struct renderer {
    const qp_adapter_setup *setup;
    FcConfig *fonts; ///< The configuration has only one font file, so that no other font matches.
    PangoFontDescription *description;
    PangoContext *context;
    PangoLayout *scratch_layout;
    float size_px; ///< The size of `scratch_layout`.
    cairo_t *cairo;
    uint64_t content_id;
    GArray *retained_items;
} renderer;

static PangoFontDescription *create_font_description(FcConfig *fonts, int index)
{
    const FcFontSet *faces = FcConfigGetFonts(fonts, FcSetApplication);
    for (int i = 0, face_index = 0; faces && i < faces->nfont; i++)
        if (FcPatternGetInteger(faces->fonts[i], FC_INDEX, 0, &face_index) == FcResultMatch &&
            face_index == index)
            return pango_fc_font_description_from_pattern(faces->fonts[i], FALSE);
    return nullptr;
}

static void open_font(renderer *self)
{
    PangoFontMap *map = pango_cairo_font_map_new();
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), self->fonts);
    self->context = pango_font_map_create_context(map);
    g_object_unref(map);

    // The text is grayscale and unhinted with unrounded advances, as in the other renderers.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(self->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(self->context, FALSE);
    pango_context_set_font_description(self->context, self->description);
    self->scratch_layout = pango_layout_new(self->context);
    self->size_px = 0;

    // Pango opens a font lazily, and this query forces it to.
    pango_font_metrics_unref(pango_context_get_metrics(self->context, nullptr, nullptr));
}

static void close_font(renderer *self)
{
    g_array_set_size(self->retained_items, 0);
    self->content_id = 0;
    g_clear_object(&self->scratch_layout);
    g_clear_object(&self->context);
    g_clear_pointer(&self->cairo, cairo_destroy);
}

// Cairo retains the glyphs of recently destroyed fonts, which a cold frame would then find cached.
static void evict_holdover_fonts(void)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_matrix_t identity;
    cairo_matrix_init_identity(&identity);
    for (int i = 0; i <= CAIRO_FONT_HOLDOVER_COUNT; i++) {
        cairo_font_face_t *face = cairo_user_font_face_create();
        cairo_scaled_font_destroy(cairo_scaled_font_create(face, &identity, &identity, options));
        cairo_font_face_destroy(face);
    }
    cairo_font_options_destroy(options);
}

static bool reset_renderer(void *opaque)
{
    close_font(opaque);
    evict_holdover_fonts();
    open_font(opaque);
    return true;
}

static void destroy_renderer(void *opaque)
{
    renderer *self = opaque;
    close_font(self);
    g_array_unref(self->retained_items);
    pango_font_description_free(self->description);
    FcConfigDestroy(self->fonts);
    g_free(self);
}

static void clear_retained_item(void *opaque)
{
    retained_item *item = opaque;
    g_clear_object(&item->layout);
    cairo_path_destroy(item->path);
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    renderer *self = g_new0(renderer, 1);
    self->setup = setup;
    self->retained_items = g_array_new(FALSE, TRUE, sizeof(retained_item));
    g_array_set_clear_func(self->retained_items, clear_retained_item);
    self->fonts = FcConfigCreate();
    FcConfigAppFontAddFile(self->fonts, (const FcChar8 *)setup->font_path);
    self->description = create_font_description(self->fonts, setup->font_index);
    if (!self->description) {
        setup->report_unsupported("fontconfig cannot read the font");
        destroy_renderer(self);
        return nullptr;
    }
    pango_font_description_set_absolute_size(self->description, 16 * PANGO_SCALE);
    open_font(self);
    return self;
}

static void add_span_attribute(PangoAttrList *list, const qp_adapter_span *span,
                               PangoAttribute *attribute)
{
    attribute->start_index = span->start;
    attribute->end_index = span->end;
    pango_attr_list_insert(list, attribute);
}

static PangoAttrList *create_attributes(const qp_adapter_item *item)
{
    PangoAttrList *list = item->span_count ? pango_attr_list_new() : nullptr;
    for (size_t i = 0; i < item->span_count; i++) {
        const qp_adapter_span *span = &item->spans[i];
        const qp_color color = span->color;
        add_span_attribute(list, span,
                           pango_attr_foreground_new(color.r * 257, color.g * 257, color.b * 257));
        if (color.a != UINT8_MAX)
            add_span_attribute(list, span, pango_attr_foreground_alpha_new(color.a * 257));
    }
    return list;
}

static PangoLayoutLine *lay_out_item(renderer *self, const qp_adapter_item *item)
{
    PangoLayout *layout = self->scratch_layout;
    if (item->size_px != self->size_px) {
        self->size_px = item->size_px;
        pango_font_description_set_absolute_size(self->description, item->size_px * PANGO_SCALE);
        pango_layout_set_font_description(layout, self->description);
    }
    PangoAttrList *attributes = create_attributes(item);
    pango_layout_set_text(layout, item->utf8, -1);
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    return pango_layout_get_line_readonly(layout, 0);
}

// Rotated text is drawn as a path, because Cairo caches bitmaps per angle and few angles repeat.
static bool is_rotated(const qp_adapter_frame *frame, const qp_adapter_item *item)
{
    return frame->rotate_deg != 0 || item->rotate_deg != 0;
}

static void append_item_path(renderer *self, const qp_adapter_item *item)
{
    cairo_save(self->cairo);
    cairo_translate(self->cairo, item->x, item->y);
    cairo_rotate(self->cairo, item->rotate_deg * G_PI / 180);
    cairo_move_to(self->cairo, 0, 0);
    pango_cairo_layout_line_path(self->cairo, lay_out_item(self, item));
    cairo_restore(self->cairo);
}

static void retain_items(renderer *self, const qp_adapter_frame *frame)
{
    self->content_id = frame->content_id;
    g_array_set_size(self->retained_items, 0);
    g_array_set_size(self->retained_items, frame->content_id ? (guint)frame->item_count : 0);
    cairo_new_path(self->cairo);
    for (size_t i = 0; i < self->retained_items->len; i++) {
        const qp_adapter_item *item = &frame->items[i], *next = item + 1;
        retained_item *retained = &g_array_index(self->retained_items, retained_item, i);
        if (!is_rotated(frame, item)) {
            lay_out_item(self, item);
            retained->layout = pango_layout_copy(self->scratch_layout);
            continue;
        }
        append_item_path(self, item);
        if (i + 1 == frame->item_count || !is_rotated(frame, next) ||
            memcmp(&item->color, &next->color, sizeof item->color) != 0) {
            retained->path = cairo_copy_path_flat(self->cairo);
            cairo_new_path(self->cairo);
        }
    }
}

static void set_color(cairo_t *cairo, qp_color color)
{
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                          color.a / 255.0);
}

static void show_line(cairo_t *cairo, const qp_adapter_item *item, PangoLayoutLine *line)
{
    set_color(cairo, item->color);
    cairo_move_to(cairo, item->x, item->y);
    pango_cairo_show_layout_line(cairo, line);
}

static void fill_path(cairo_t *cairo, qp_color color)
{
    set_color(cairo, color);
    cairo_fill(cairo);
}

static void draw_item(renderer *self, const qp_adapter_frame *frame, size_t index)
{
    cairo_t *cairo = self->cairo;
    const qp_adapter_item *item = &frame->items[index];
    if (item->box_color.a) {
        cairo_rectangle(cairo, item->x + item->box.x, item->y + item->box.y, item->box.width,
                        item->box.height);
        fill_path(cairo, item->box_color);
    }
    if (self->retained_items->len) {
        const retained_item *retained = &g_array_index(self->retained_items, retained_item, index);
        if (retained->layout)
            show_line(cairo, item, pango_layout_get_line_readonly(retained->layout, 0));
        if (retained->path) {
            cairo_append_path(cairo, retained->path);
            fill_path(cairo, item->color);
        }
    } else if (is_rotated(frame, item)) {
        append_item_path(self, item);
        fill_path(cairo, item->color);
    } else if (item->utf8[0]) {
        show_line(cairo, item, lay_out_item(self, item));
    }
}

// The surface is reused while the frames have the same pixels.
static void bind_surface(renderer *self, const qp_adapter_frame *frame)
{
    unsigned char *bytes = (unsigned char *)frame->pixels;
    if (!self->cairo || cairo_image_surface_get_data(cairo_get_target(self->cairo)) != bytes) {
        cairo_destroy(self->cairo);
        cairo_surface_t *surface = cairo_image_surface_create_for_data(
            bytes, CAIRO_FORMAT_RGB24, frame->width_px, frame->height_px, 4 * frame->width_px);
        self->cairo = cairo_create(surface);
        cairo_surface_destroy(surface);
    }
    cairo_surface_mark_dirty(cairo_get_target(self->cairo));
    cairo_identity_matrix(self->cairo);
}

static bool draw_frame(void *opaque, const qp_adapter_frame *frame)
{
    renderer *self = opaque;
    bind_surface(self, frame);
    cairo_translate(self->cairo, frame->offset_x_px, frame->offset_y_px);
    cairo_rotate(self->cairo, frame->rotate_deg * G_PI / 180);
    // The transform comes first, because Cairo omits the glyphs of a path that are off the surface.
    if (frame->content_id != self->content_id)
        retain_items(self, frame);
    for (size_t i = 0; i < frame->item_count; i++)
        draw_item(self, frame, i);
    cairo_surface_flush(cairo_get_target(self->cairo));
    const cairo_status_t status = cairo_status(self->cairo);
    if (status)
        self->setup->report_error(cairo_status_to_string(status));
    return !status;
}

const qp_adapter *qp_get_adapter(void)
{
    static qp_adapter adapter = {
        .version = QP_ADAPTER_VERSION,
        .name = "pango",
        .features = QP_ADAPTER_UNICODE | QP_ADAPTER_ROTATION | QP_ADAPTER_UNHINTED |
                    QP_ADAPTER_KERNING | QP_ADAPTER_SHAPING | QP_ADAPTER_BOXES | QP_ADAPTER_SPANS |
                    QP_ADAPTER_TRANSFORM | QP_ADAPTER_NO_GL,
        .create = create_renderer,
        .draw_frame = draw_frame,
        .destroy = destroy_renderer,
        .reset = reset_renderer,
    };
    adapter.renderer_version = pango_version_string();
    return &adapter;
}
