#include "font/baked/bmfont_tags.h"

#include "font/baked/bmfont_charset.h"
#include "font/baked/decimal.h"

#include <math.h>

static constexpr int MAX_QUOTED_BYTES = 40;
static constexpr int MAX_CODE_POINT = 0x10ffff;

/// Binds a numeric attribute to the variable that receives its value.
typedef struct attribute_binding {
    const char *key;
    double *value;
    bool is_optional;
} attribute_binding;

static bool has_name(const qp_bmfont_tag *tag, const char *name)
{
    return qp_byte_span_equals_ignoring_case(tag->name, name);
}

/// Returns an attribute with an empty value if `tag` has none named `key`.
static qp_bmfont_attribute find_attribute(const qp_bmfont_tag *tag, const char *key)
{
    for (size_t i = 0; i < tag->attribute_count; i++)
        if (qp_byte_span_equals_ignoring_case(tag->attributes[i].key, key))
            return tag->attributes[i];
    return (qp_bmfont_attribute){.value = {tag->name.bytes, 0}};
}

static bool has_attribute(const qp_bmfont_tag *tag, const char *key)
{
    const qp_bmfont_attribute attribute = find_attribute(tag, key);
    return attribute.is_number || attribute.value.size;
}

/// Reads a flag or an enumeration, for which an invalid or absent value selects `default_value`.
static double get_setting(const qp_bmfont_tag *tag, const char *key, double default_value)
{
    qp_bmfont_attribute attribute = find_attribute(tag, key);
    if (attribute.is_number || qp_parse_decimal(attribute.value, &attribute.number))
        return attribute.number;
    if (qp_byte_span_equals_ignoring_case(attribute.value, "true"))
        return 1;
    return qp_byte_span_equals_ignoring_case(attribute.value, "false") ? 0 : default_value;
}

/// `bindings` is terminated by a zeroed entry.
static qp_status read_numbers(const qp_bitmap_font *font, const qp_bmfont_tag *tag,
                              const attribute_binding *bindings)
{
    for (const attribute_binding *binding = bindings; binding->key; binding++) {
        const qp_bmfont_attribute attribute = find_attribute(tag, binding->key);
        const qp_byte_span text = attribute.value;
        if (attribute.is_number)
            *binding->value = attribute.number;
        else if (!text.size && !binding->is_optional)
            return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                       "%.*s has no %s; the file may be truncated",
                                       (int)tag->name.size, tag->name.bytes, binding->key);
        if (text.size && !qp_parse_decimal(text, binding->value))
            return qp_bitmap_font_fail(font, QP_ERR_FONT, "%s is \"%.*s\", which is not a number",
                                       binding->key, (int)fmin((double)text.size, MAX_QUOTED_BYTES),
                                       text.bytes);
    }
    return QP_OK;
}

/// Keeps the larger of the old and the new count. This also ignores the negative count that some
/// exporters write when there are no records.
static qp_status read_declared_count(const qp_bitmap_font *font, const qp_bmfont_tag *tag,
                                     const char *label, int limit, qp_declared_count *declared)
{
    double count = 0;
    QP_TRY(
        read_numbers(font, tag, (attribute_binding[]){{"count", &count, .is_optional = true}, {}}));
    *declared = (qp_declared_count){fmax(count, declared->count), font->line_number};
    return qp_bitmap_font_validate_count(font, label, declared->count, limit);
}

static qp_status handle_info_tag(qp_bmfont_descriptor *descriptor, const qp_bmfont_tag *tag)
{
    qp_bitmap_font *font = descriptor->font;
    double size = 0;
    const attribute_binding bindings[] = {{"size", &size, .is_optional = true}, {}};
    QP_TRY(read_numbers(font, tag, bindings));
    font->size_px = fabs(size); // The sign only records how the exporter chose the size.
    font->is_smooth = get_setting(tag, "smooth", 0) == 1;
    descriptor->has_zero_outline = get_setting(tag, "outline", -1) == 0;
    if (get_setting(tag, "unicode", 1) == 0)
        descriptor->charset = qp_bmfont_find_charset_by_name(find_attribute(tag, "charset").value);
    return QP_OK;
}

static qp_status handle_common_tag(qp_bmfont_descriptor *descriptor, const qp_bmfont_tag *tag)
{
    qp_bitmap_font *font = descriptor->font;
    descriptor->has_common_record = true;
    descriptor->has_baseline = has_attribute(tag, "base");
    descriptor->is_packed = get_setting(tag, "packed", 0) == 1;
    static const char *const channel_keys[] = {"redChnl", "greenChnl", "blueChnl", "alphaChnl"};
    for (int i = 0; i < 4; i++)
        descriptor->channel_contents[i] =
            qp_bmfont_decode_channel_content(get_setting(tag, channel_keys[i], 0));
    const attribute_binding bindings[] = {
        {"lineHeight", &font->line_height_px, .is_optional = true},
        {"base", &font->baseline_px, .is_optional = true},
        {}};
    return read_numbers(font, tag, bindings);
}

static qp_status handle_distance_field_tag(qp_bmfont_descriptor *descriptor,
                                           const qp_bmfont_tag *tag)
{
    double range = 0;
    const attribute_binding bindings[] = {{"distanceRange", &range, .is_optional = true}, {}};
    QP_TRY(read_numbers(descriptor->font, tag, bindings));
    return qp_bmfont_set_distance_field(descriptor, find_attribute(tag, "fieldType").value, range,
                                        0);
}

static qp_status handle_page_tag(qp_bmfont_descriptor *descriptor, const qp_bmfont_tag *tag)
{
    double id = descriptor->page_count;
    const attribute_binding bindings[] = {{"id", &id, .is_optional = true}, {}};
    QP_TRY(read_numbers(descriptor->font, tag, bindings));
    return qp_bmfont_set_page_file(descriptor, id, find_attribute(tag, "file").value);
}

static qp_status handle_char_tag(const qp_bmfont_descriptor *descriptor, const qp_bmfont_tag *tag)
{
    qp_glyph_record record = {};
    double channel_mask = 0;
    const bool is_blank = !has_attribute(tag, "x") && !has_attribute(tag, "width");
    const attribute_binding bindings[] = {
        {"id", .value = &record.code_point},
        {"x", &record.x, .is_optional = is_blank},
        {"y", &record.y, .is_optional = is_blank},
        {"width", &record.width, .is_optional = is_blank},
        {"height", &record.height, .is_optional = is_blank},
        {"xoffset", &record.left, .is_optional = true},
        {"yoffset", &record.top, .is_optional = true},
        {"xadvance", .value = &record.advance},
        {"page", &record.page_index, .is_optional = true},
        {"chnl", &channel_mask, .is_optional = !descriptor->is_packed},
        {}};
    QP_TRY(read_numbers(descriptor->font, tag, bindings));
    if (record.code_point == QP_NOTDEF_CODE_POINT) // The exporter printed -1 as unsigned.
        record.code_point = -1;
    if (record.width <= 0 || record.height <= 0) // Negative padding makes a space's size negative.
        record.x = record.y = record.width = record.height = record.page_index = 0;
    record.channel = qp_bmfont_decode_channel(channel_mask);
    return qp_bitmap_font_add_glyph(descriptor->font, &record);
}

static qp_status handle_kerning_tag(qp_bitmap_font *font, const qp_bmfont_tag *tag)
{
    double first = 0, second = 0, amount = 0;
    const attribute_binding bindings[] = {
        {"first", .value = &first}, {"second", .value = &second}, {"amount", .value = &amount}, {}};
    QP_TRY(read_numbers(font, tag, bindings));
    if (fmin(first, second) < -1 || fmax(first, second) > MAX_CODE_POINT)
        return QP_OK; // The pair is ignored, like any other that refers to no glyph.
    return qp_bitmap_font_add_kerning_pair(font, first, second, amount);
}

qp_status qp_bmfont_handle_tag(qp_bmfont_descriptor *descriptor, const qp_bmfont_tag *tag)
{
    qp_bitmap_font *font = descriptor->font;
    if (has_name(tag, "kerning"))
        return handle_kerning_tag(font, tag);
    if (has_name(tag, "char"))
        return handle_char_tag(descriptor, tag);
    if (has_name(tag, "page"))
        return handle_page_tag(descriptor, tag);
    if (has_name(tag, "info"))
        return handle_info_tag(descriptor, tag);
    if (has_name(tag, "distanceField"))
        return handle_distance_field_tag(descriptor, tag);
    if (has_name(tag, "common"))
        return handle_common_tag(descriptor, tag);
    if (has_name(tag, "chars"))
        return read_declared_count(font, tag, "glyphs", QP_MAX_BAKED_GLYPHS,
                                   &descriptor->declared_glyphs);
    if (has_name(tag, "kernings"))
        return read_declared_count(font, tag, "kerning pairs", QP_MAX_BAKED_PAIRS,
                                   &descriptor->declared_pairs);
    return QP_OK;
}
