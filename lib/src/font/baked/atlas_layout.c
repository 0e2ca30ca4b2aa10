#include "font/baked/atlas_layout.h"

#include <math.h>
#include <stdio.h>

static constexpr int MAX_FILE_NAME_BYTES = 256;

typedef struct layout_reader {
    qp_bitmap_font *font;
    double texels_per_unit; ///< The scale of metrics, advances and plane bounds.
    bool is_y_up;
    double page_height;
} layout_reader;

/// Returns 0 if `object` has no number named `key`.
static double get_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static qp_byte_span get_string(const json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    return qp_byte_span_from_string(string ? string : "");
}

bool qp_is_atlas_layout(const json_t *root)
{
    return json_is_object(json_object_get(root, "atlas")) && !json_object_get(root, "chars");
}

/// The bounds run through texel centers, so the rectangle is extended to whole texels.
static void read_bounds(const layout_reader *reader, const json_t *glyph, qp_glyph_record *record)
{
    const json_t *atlas = json_object_get(glyph, "atlasBounds");
    const json_t *plane = json_object_get(glyph, "planeBounds");
    if (!atlas || !plane)
        return;
    const double y_sign = reader->is_y_up ? -1 : 1;
    const double y_origin = reader->is_y_up ? reader->page_height : 0;
    const double left = get_number(atlas, "left");
    const double top = y_origin + y_sign * get_number(atlas, "top");
    record->x = floor(left);
    record->y = floor(top);
    record->width = ceil(get_number(atlas, "right")) - record->x;
    record->height = ceil(y_origin + y_sign * get_number(atlas, "bottom")) - record->y;
    record->left = get_number(plane, "left") * reader->texels_per_unit + record->x - left;
    record->top = y_sign * get_number(plane, "top") * reader->texels_per_unit + record->y - top +
                  reader->font->baseline_px;
}

static qp_status read_glyphs(const layout_reader *reader, const json_t *glyphs)
{
    for (size_t i = 0; i < json_array_size(glyphs); i++) {
        const json_t *glyph = json_array_get(glyphs, i);
        if (!json_is_number(json_object_get(glyph, "unicode")))
            return qp_bitmap_font_fail(
                reader->font, QP_ERR_FONT,
                "glyphs[%zu] has no \"unicode\"; export a charset instead of a glyph set", i);
        qp_glyph_record record = {.code_point = get_number(glyph, "unicode"),
                                  .advance =
                                      get_number(glyph, "advance") * reader->texels_per_unit};
        read_bounds(reader, glyph, &record);
        QP_TRY(qp_bitmap_font_add_glyph(reader->font, &record));
    }
    return QP_OK;
}

static qp_status read_kerning_pairs(const layout_reader *reader, const json_t *pairs)
{
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        QP_TRY(qp_bitmap_font_add_kerning_pair(
            reader->font, get_number(pair, "unicode1"), get_number(pair, "unicode2"),
            get_number(pair, "advance") * reader->texels_per_unit));
    }
    return QP_OK;
}

static qp_status set_page_file(qp_bmfont_descriptor *descriptor)
{
    const char *path = descriptor->path ? descriptor->path : "";
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    char page_name[MAX_FILE_NAME_BYTES + sizeof ".png"];
    snprintf(page_name, sizeof page_name, "%.*s.png", dot ? (int)(dot - name) : MAX_FILE_NAME_BYTES,
             name);
    return qp_bmfont_set_page_file(descriptor, 0, qp_byte_span_from_string(page_name));
}

qp_status qp_read_atlas_layout(qp_bmfont_descriptor *descriptor, const json_t *root)
{
    qp_bitmap_font *font = descriptor->font;
    const json_t *atlas = json_object_get(root, "atlas");
    const json_t *first_variant = json_array_get(json_object_get(root, "variants"), 0);
    const json_t *face = first_variant ? first_variant : root;
    const json_t *metrics = json_object_get(face, "metrics");
    const double units_per_em = get_number(metrics, "emSize");
    const layout_reader reader = {
        .font = font,
        .texels_per_unit = get_number(atlas, "size"),
        .is_y_up = !qp_byte_span_equals_ignoring_case(get_string(atlas, "yOrigin"), "top"),
        .page_height = get_number(atlas, "height")};
    if (reader.texels_per_unit <= 0 || reader.page_height <= 0 || !metrics)
        return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                   "the layout needs atlas.size, atlas.height and metrics");
    descriptor->has_common_record = descriptor->has_baseline = true;
    font->size_px = reader.texels_per_unit * (units_per_em > 0 ? units_per_em : 1);
    font->line_height_px = get_number(metrics, "lineHeight") * reader.texels_per_unit;
    font->baseline_px = fabs(get_number(metrics, "ascender")) * reader.texels_per_unit;
    QP_TRY(qp_bmfont_set_distance_field(descriptor, get_string(atlas, "type"),
                                        get_number(atlas, "distanceRange"),
                                        get_number(atlas, "distanceRangeMiddle")));
    if (!qp_bitmap_font_is_distance_field(font)) // The offsets of coverage are rounded from this.
        font->baseline_px = round(font->baseline_px);
    QP_TRY(read_glyphs(&reader, json_object_get(face, "glyphs")));
    QP_TRY(read_kerning_pairs(&reader, json_object_get(face, "kerning")));
    return set_page_file(descriptor);
}
