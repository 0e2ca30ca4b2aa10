#include "scene/text_item.h"

#include "scene/camera_reader.h"
#include "scene/fonts.h"
#include "scene/glyph_placement.h"
#include "scene/labels.h"
#include "scene/loader.h"
#include "scene/matrix.h"
#include "scene/text_segments.h"

/// The destination of every key that a text item or a sequence part can have.
typedef struct text_spec {
    qh_sequence_part part;
    qp_placement placement;
    qp_span decorations; ///< The underline and strike-through of the whole text.
    const qh_node *sequence;
    uint32_t label_id;
    bool uses_default_size; ///< No `size` key has been read, so the size depends on the font.
} text_spec;

QH_DEFINE_ENUM_NAMES(get_anchor_name, QP_ANCHOR_COUNT, "baseline-left", "baseline",
                     "baseline-right", "top-left", "top", "top-right", "left", "center", "right",
                     "bottom-left", "bottom", "bottom-right")
QH_DEFINE_ENUM_NAMES(get_mode_name, QP_MODE_COUNT, "bitmap", "lod", "sdf", "curves", "solid")
QH_DEFINE_ENUM_NAMES(get_align_name, QP_ALIGN_COUNT, "start", "left", "center", "right", "justify")
QH_DEFINE_ENUM_NAMES(get_direction_name, QP_DIRECTION_COUNT, "auto", "ltr", "rtl")

static bool read_text(qh_reader *reader, const qh_node *node, const qh_field *, void *out)
{
    text_spec *spec = out;
    return qh_read_text_segments(reader, node, spec->decorations, &spec->part.text);
}

// Validates the list and stores its node. read_sequence_parts() reads it after the item's own keys.
static bool read_sequence(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    *(const qh_node **)out = node;
    return (node->kind == QH_NODE_LIST && node->count > 0) ||
           qh_reject_type(reader, node, field->key, "a list of texts");
}

static bool read_wrap_width(qh_reader *reader, const qh_node *node, const qh_field *field,
                            void *out)
{
    float *width = out;
    const bool ok = qh_read_float(reader, node, field, width);
    if (*width == 0)
        *width = QP_WRAP_NARROWEST;
    return ok;
}

static bool read_negated_bool(qh_reader *reader, const qh_node *node, const qh_field *field,
                              void *out)
{
    bool value = false;
    const bool ok = qh_read_bool(reader, node, field, &value);
    *(bool *)out = !value;
    return ok;
}

// Two coordinates select screen space and three select world space, unless the text is on a
// billboard or a plane.
static bool read_position(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    float position[3] = {};
    if (!qh_read_floats(reader, node, field, 2, 3, position))
        return false;
    qp_placement *placement = out;
    if (placement->space == QP_SPACE_BILLBOARD && node->count == 2)
        return qh_reject_type(reader, node, field->key, "three numbers for a billboard");
    if (placement->space == QP_SPACE_SCREEN || placement->space == QP_SPACE_WORLD)
        placement->space = node->count == 3 ? QP_SPACE_WORLD : QP_SPACE_SCREEN;
    placement->x = position[0];
    placement->y = position[1];
    placement->z = position[2];
    return true;
}

static bool read_billboard(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qp_space *space = out;
    bool is_billboard = false;
    const bool ok = qh_read_bool(reader, node, field, &is_billboard);
    if (is_billboard || *space == QP_SPACE_BILLBOARD)
        *space = is_billboard ? QP_SPACE_BILLBOARD : QP_SPACE_WORLD;
    return ok;
}

static bool read_plane(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qp_placement *placement = out;
    placement->space = QP_SPACE_PLANE;
    return qh_read_matrix(reader, node, field, placement->matrix);
}

static const qh_field clip_fields[] = {
    {"at", qh_read_vec2, offsetof(qp_rect, x), QH_COORDINATE_RANGE},
    {"size", qh_read_vec2, offsetof(qp_rect, width), .max = QH_MAX_COORDINATE, .required = true},
    {},
};

static bool read_clip(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qp_placement *placement = out;
    placement->clipped = true;
    return qh_read_fields(reader, node, field->key, clip_fields, &placement->clip);
}

static bool read_opacity(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    float opacity = 1;
    const bool ok = qh_read_float(reader, node, field, &opacity);
    *(float *)out = 1 - opacity;
    return ok;
}

static const qh_field collision_fields[] = {
    {"padding", qh_read_float, offsetof(qp_placement, collision_padding_px),
     .max = QP_MAX_PADDING_PX},
    {},
};

static bool read_collision(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qp_placement *placement = out;
    placement->collide = true;
    placement->collision_padding_px = 0;
    return node->kind == QH_NODE_MAP
               ? qh_read_fields(reader, node, field->key, collision_fields, placement)
               : qh_read_bool(reader, node, field, &placement->collide);
}

static const qh_field box_fields[] = {
    {"color", qh_read_color, offsetof(qp_paint, box_color), .required = true},
    {"padding", qh_read_float, offsetof(qp_paint, box_padding_px), .max = QP_MAX_PADDING_PX},
    {},
};

static const qh_field outline_fields[] = {
    {"color", qh_read_color, offsetof(qp_paint, outline_color), .required = true},
    {"width", qh_read_float, offsetof(qp_paint, outline_px), .max = QP_MAX_OUTLINE_PX,
     .required = true},
    {},
};

static const qh_field shadow_fields[] = {
    {"color", qh_read_color, offsetof(qp_paint, shadow_color), .required = true},
    {"offset", qh_read_vec2, offsetof(qp_paint, shadow_x_px), QH_COORDINATE_RANGE},
    {"blur", qh_read_float, offsetof(qp_paint, shadow_blur_px), .max = QP_MAX_OUTLINE_PX},
    {},
};

/// The tags of `text_fields`, which determine where a key is allowed.
enum : unsigned {
    TAG_LAYOUT = 1 << 0,        ///< The key affects the layout.
    TAG_PAINT = 1 << 1,         ///< The key affects the paint.
    TAG_ITEM_ONLY = 1 << 2,     ///< The key is not allowed in a part of a sequence.
    TAG_STRAIGHT_ONLY = 1 << 3, ///< The key is not allowed with `path` or `glyphs`.
    TAG_REQUIRES_TEXT = 1 << 4, ///< The key takes effect only when the text is read.
};

#define LAYOUT_MEMBER(member) .offset = offsetof(text_spec, part.text.member), .tags = TAG_LAYOUT
#define PLACEMENT_MEMBER(member)                                                                   \
    .offset = offsetof(text_spec, placement.member), .tags = TAG_ITEM_ONLY
#define SPEC_MEMBER(member, field_tags) .offset = offsetof(text_spec, member), .tags = (field_tags)

static const qh_field text_fields[] = {
    {"underline", qh_read_bool,
     SPEC_MEMBER(decorations.underline, TAG_REQUIRES_TEXT | TAG_STRAIGHT_ONLY)},
    {"strike_through", qh_read_bool,
     SPEC_MEMBER(decorations.strike_through, TAG_REQUIRES_TEXT | TAG_STRAIGHT_ONLY)},
    {"text", .read = read_text},
    {"sequence", read_sequence, SPEC_MEMBER(sequence, TAG_ITEM_ONLY)},
    {"path", qh_read_text_path, SPEC_MEMBER(part, TAG_REQUIRES_TEXT)},
    {"glyphs", qh_read_glyph_styles, SPEC_MEMBER(part, TAG_REQUIRES_TEXT)},
    {"keep", qh_read_label_id, SPEC_MEMBER(label_id, TAG_ITEM_ONLY)},

    {"font", qh_read_font_name, LAYOUT_MEMBER(font)},
    {"size", qh_read_float, LAYOUT_MEMBER(size_px), QH_FONT_SIZE_RANGE},
    {"language", qh_read_string, LAYOUT_MEMBER(language)},
    {"features", qh_read_string, LAYOUT_MEMBER(features)},
    {"direction", qh_read_enum, LAYOUT_MEMBER(direction), .get_name = get_direction_name},
    {"width", read_wrap_width, LAYOUT_MEMBER(wrap_px), .max = QH_MAX_COORDINATE},
    {"break_words", read_negated_bool, LAYOUT_MEMBER(keep_words)},
    {"align", qh_read_enum, LAYOUT_MEMBER(align), .get_name = get_align_name},
    {"line_spacing", qh_read_float, LAYOUT_MEMBER(line_spacing), .min = 0.001,
     .max = QP_MAX_LINE_SPACING},
    {"line_height", qh_read_float, LAYOUT_MEMBER(line_height_px), .max = QP_MAX_LENGTH_PX},
    {"tab_width", qh_read_float, LAYOUT_MEMBER(tab_width_px), .max = QP_MAX_LENGTH_PX},
    {"cell_width", qh_read_float,
     SPEC_MEMBER(part.text.cell_width_px, TAG_LAYOUT | TAG_STRAIGHT_ONLY), .max = QP_MAX_LENGTH_PX},
    {"letter_spacing", qh_read_float, LAYOUT_MEMBER(letter_spacing_px), .min = -QP_MAX_SIZE_PX,
     .max = QP_MAX_SIZE_PX},
    {"max_lines", qh_read_int, LAYOUT_MEMBER(max_lines), .min = 1, .max = QH_MAX_COORDINATE},
    {"ellipsis", read_negated_bool, LAYOUT_MEMBER(no_ellipsis)},

    {"color", qh_read_color, SPEC_MEMBER(part.paint.color, TAG_PAINT)},
    {"box", qh_read_struct, SPEC_MEMBER(part.paint, TAG_PAINT | TAG_STRAIGHT_ONLY),
     .fields = box_fields},
    {"outline", qh_read_struct, SPEC_MEMBER(part.paint, TAG_PAINT), .fields = outline_fields},
    {"shadow", qh_read_struct, SPEC_MEMBER(part.paint, TAG_PAINT), .fields = shadow_fields},

    {"billboard", read_billboard, PLACEMENT_MEMBER(space)},
    {"plane", read_plane, SPEC_MEMBER(placement, TAG_ITEM_ONLY)},
    {"at", read_position, SPEC_MEMBER(placement, TAG_ITEM_ONLY), QH_COORDINATE_RANGE},
    {"anchor", qh_read_enum, SPEC_MEMBER(placement.anchor, TAG_ITEM_ONLY | TAG_STRAIGHT_ONLY),
     .get_name = get_anchor_name},
    {"clip", read_clip, SPEC_MEMBER(placement, TAG_ITEM_ONLY | TAG_STRAIGHT_ONLY)},
    {"offset", qh_read_vec2, PLACEMENT_MEMBER(offset_x_px), QH_COORDINATE_RANGE},
    {"rotate", qh_read_float, PLACEMENT_MEMBER(rotate_deg), QH_COORDINATE_RANGE},
    {"scale", qh_read_float, PLACEMENT_MEMBER(scale), .min = 1e-6, .max = QP_MAX_SCALE},
    {"pull", qh_read_float, PLACEMENT_MEMBER(pull), .max = QH_MAX_COORDINATE},
    {"on_top", qh_read_bool, PLACEMENT_MEMBER(on_top)},
    {"mode", qh_read_enum, PLACEMENT_MEMBER(mode), .get_name = get_mode_name},
    {"depth", qh_read_float, PLACEMENT_MEMBER(depth_px), .max = QH_MAX_COORDINATE},
    {"opacity", read_opacity, PLACEMENT_MEMBER(transparency), .max = 1},
    {"collide", read_collision, SPEC_MEMBER(placement, TAG_ITEM_ONLY)},
    {"priority", qh_read_float, PLACEMENT_MEMBER(priority), QH_COORDINATE_RANGE},
    {},
};

static const qh_field preload_fields[] = {
    {"text", read_text, .required = true},
    {"font", qh_read_font_name, LAYOUT_MEMBER(font)},
    {"size", qh_read_float, LAYOUT_MEMBER(size_px), QH_FONT_SIZE_RANGE},
    {},
};

// Fails if `map` has a key with any of `tags`. The message is the key followed by `reason`.
static bool reject_tagged_keys(qh_reader *reader, const qh_node *map, unsigned tags,
                               const char *reason)
{
    const qh_node *key = qh_find_tagged_key(map, text_fields, tags);
    return !key || qh_reject_node(reader, key, "\"%s\" %s", key->text, reason);
}

static bool check_exclusive_keys(qh_reader *reader, const qh_node *map, const char *key,
                                 const char *other_key)
{
    return !qh_node_has_key(map, key) || !qh_node_has_key(map, other_key) ||
           qh_reject_node(reader, map, "\"%s\" and \"%s\" are mutually exclusive", key, other_key);
}

static bool read_spec_fields(qh_reader *reader, const qh_node *node, const char *map_name,
                             const qh_field *fields, text_spec *spec)
{
    if (!qh_read_fields(reader, node, map_name, fields, spec))
        return false;
    spec->uses_default_size &= !qh_node_has_key(node, "size");
    if (spec->uses_default_size)
        spec->part.text.size_px = qh_get_default_size_px(spec->part.text.font);
    return true;
}

static bool read_text_spec(qh_reader *reader, const qh_node *node, text_spec *spec)
{
    spec->part.line = node->line;
    return read_spec_fields(reader, node, "a text item", text_fields, spec) &&
           check_exclusive_keys(reader, node, "text", "sequence") &&
           check_exclusive_keys(reader, node, "path", "glyphs") &&
           check_exclusive_keys(reader, node, "billboard", "plane");
}

static bool init_text_spec(qh_reader *reader, const qh_node *node, text_spec *spec)
{
    const qh_loader *loader = qh_get_loader(reader);
    if (loader->fonts.count == 0)
        return qh_reject_node(
            reader, node,
            "text requires a font; define one at the top level of the scene, as in "
            "fonts: {sans: DejaVuSans.ttf}");
    *spec = (text_spec){.part = {.text = {.utf8 = "", .font = loader->fonts.items[0]},
                                 .paint.color = {0, 0, 0, 255}},
                        .placement.scale = 1,
                        .uses_default_size = true};
    return true;
}

static bool append_sequence_part(qh_reader *reader, const qh_node *node,
                                 const qh_sequence_part *part)
{
    if (!part->text_path && !part->style_count)
        return qh_reject_node(reader, node, "text in a sequence requires \"path\" or \"glyphs\"");
    if (!part->text_path && (part->paint.outline_color.a || part->paint.shadow_color.a))
        return qh_reject_node(reader, node,
                              "text with \"glyphs\" cannot have an outline or a shadow");
    for (size_t i = 0; i < part->text.span_count; i++) {
        if (part->text.spans[i].background.a)
            return qh_reject_node(reader, node, "a segment's background requires straight text");
        if (part->text.spans[i].underline || part->text.spans[i].strike_through)
            return qh_reject_node(reader, node,
                                  "an underline or a strike-through requires straight text");
    }
    qh_scene *scene = qh_get_loader(reader)->scene;
    if (scene->parts.count == QH_MAX_PARTS)
        return qh_reject_node(reader, node, "the number of sequence parts exceeds the limit of %d",
                              QH_MAX_PARTS);
    *qh_array_push(&scene->parts) = *part;
    return true;
}

static const char straight_only_reason[] = "requires straight text, without \"path\" or \"glyphs\"";

// Each part inherits the keys of `item_spec`, and the path of the previous part.
static bool read_sequence_parts(qh_reader *reader, const text_spec *item_spec)
{
    const qh_text_path *text_path = item_spec->part.text_path;
    for (size_t i = 0; i < item_spec->sequence->count; i++) {
        const qh_node *node = &item_spec->sequence->children[i];
        text_spec spec = *item_spec;
        spec.part.text_path = text_path;
        if (!qh_node_has_key(node, "text"))
            return qh_reject_type(reader, node, "sequence", "a mapping with the key \"text\"");
        if (!reject_tagged_keys(reader, node, TAG_STRAIGHT_ONLY, straight_only_reason) ||
            !reject_tagged_keys(
                reader, node, TAG_ITEM_ONLY,
                "applies to the whole sequence, so it must be a sibling of \"sequence\"") ||
            !read_text_spec(reader, node, &spec) || !append_sequence_part(reader, node, &spec.part))
            return false;
        text_path = spec.part.text_path;
    }
    return true;
}

static void copy_spec_to_item(const text_spec *spec, qh_text_item *item)
{
    item->text = spec->part.text;
    item->paint = spec->part.paint;
    item->placement = spec->placement;
    item->label_id = spec->label_id;
}

static bool read_new_text(qh_reader *reader, const qh_node *node, qh_text_item *item)
{
    const qh_scene *scene = qh_get_loader(reader)->scene;
    text_spec spec;
    if (!init_text_spec(reader, node, &spec) || !read_text_spec(reader, node, &spec))
        return false;
    copy_spec_to_item(&spec, item);
    item->revision = item->layout_revision = (uint32_t)scene->items.count;
    if (!spec.sequence && !spec.part.text_path && !spec.part.style_count)
        return true;
    item->first_part = (uint32_t)scene->parts.count;
    item->part_count = spec.sequence ? spec.sequence->count : 1;
    return reject_tagged_keys(reader, node, TAG_STRAIGHT_ONLY, straight_only_reason) &&
           (spec.sequence ? read_sequence_parts(reader, &spec)
                          : append_sequence_part(reader, node, &spec.part));
}

// Reads an item that has `keep` but no text. It inherits the state in which the label was last
// drawn.
static bool read_label_update(qh_reader *reader, const qh_node *node, qh_text_item *item)
{
    const qh_text_item *latest = qh_find_label(reader, qh_node_find_value(node, "keep"));
    if (!latest)
        return false;
    *item = *latest;
    const unsigned immutable_tags =
        TAG_REQUIRES_TEXT | (item->part_count ? TAG_LAYOUT | TAG_PAINT : 0);
    text_spec spec = {.part = {.text = item->text, .paint = item->paint},
                      .placement = item->placement};
    if ((item->part_count &&
         !reject_tagged_keys(reader, node, TAG_STRAIGHT_ONLY, straight_only_reason)) ||
        !reject_tagged_keys(reader, node, immutable_tags,
                            "can change only in an item that specifies the text again") ||
        !read_text_spec(reader, node, &spec))
        return false;
    copy_spec_to_item(&spec, item);
    const uint32_t item_index = (uint32_t)qh_get_loader(reader)->scene->items.count;
    if (node->count > 2) // The item has a key other than `keep`.
        item->revision = item_index;
    if (qh_find_tagged_key(node, text_fields, TAG_LAYOUT))
        item->layout_revision = item_index;
    return true;
}

bool qh_is_text_item(const qh_node *node)
{
    return qh_node_has_key(node, "text") || qh_node_has_key(node, "sequence") ||
           qh_node_has_key(node, "keep");
}

bool qh_read_text_item(qh_reader *reader, const qh_node *node, qh_text_item *item)
{
    const bool is_new = qh_node_has_key(node, "text") || qh_node_has_key(node, "sequence");
    if (!(is_new ? read_new_text : read_label_update)(reader, node, item))
        return false;
    const bool is_solid = item->placement.mode == QP_MODE_SOLID;
    if (!is_solid && qh_node_has_key(node, "depth"))
        return qh_reject_node(reader, qh_node_find_value(node, "depth"),
                              "\"depth\" requires mode: solid");
    qh_get_loader(reader)->scene->has_solid_text |= is_solid;
    return item->placement.space == QP_SPACE_SCREEN ||
           qh_require_camera(reader, node, "text with a 3D position, a billboard or a plane");
}

bool qh_read_preloads(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_scene *scene = qh_get_loader(reader)->scene;
    const bool is_list = node->kind == QH_NODE_LIST;
    const qh_array_range range = {scene->items.count, is_list ? node->count : 1};
    for (size_t i = 0; i < range.count; i++) {
        const qh_node *entry = is_list ? &node->children[i] : node;
        text_spec spec;
        if (!init_text_spec(reader, entry, &spec) ||
            !read_spec_fields(reader, entry, field->key, preload_fields, &spec))
            return false;
        *qh_array_push(&scene->items) = (qh_item){.line = entry->line, .text.text = spec.part.text};
    }
    *(qh_array_range *)out = range;
    return true;
}
