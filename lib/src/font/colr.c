#include "font/colr.h"

#include <string.h>

static constexpr double ONE_2_14 = 0x4000;
static constexpr double ONE_16_16 = 0x10000;
static constexpr double PI = 3.14159265358979323846;

/// The formats of the table. From FORMAT_SOLID to FORMAT_SWEEP, and from FORMAT_TRANSFORM to
/// FORMAT_SKEW_AROUND_CENTER, the following odd number is the variable form of the same paint.
typedef enum paint_format {
    FORMAT_LAYERS = 1,
    FORMAT_SOLID = 2,
    FORMAT_LINEAR = 4,
    FORMAT_RADIAL = 6,
    FORMAT_SWEEP = 8,
    FORMAT_GLYPH = 10,
    FORMAT_COLR_GLYPH = 11,
    FORMAT_TRANSFORM = 12,
    FORMAT_TRANSLATE = 14,
    FORMAT_SCALE = 16,
    FORMAT_SCALE_AROUND_CENTER = 18,
    FORMAT_SCALE_UNIFORM = 20,
    FORMAT_SCALE_UNIFORM_AROUND_CENTER = 22,
    FORMAT_ROTATE = 24,
    FORMAT_ROTATE_AROUND_CENTER = 26,
    FORMAT_SKEW = 28,
    FORMAT_SKEW_AROUND_CENTER = 30,
    FORMAT_COMPOSITE = 32,
} paint_format;

qp_status qp_colr_open(qp_context *ctx, hb_font_t *hb_font, qp_colr *colr)
{
    colr->blob = hb_face_reference_table(hb_font_get_face(hb_font), HB_TAG('C', 'O', 'L', 'R'));
    const qp_ot_table table = qp_ot_table_from_blob(colr->blob);
    if (qp_ot_read_u16be(table, 0) == 0)
        return QP_OK;
    colr->table = table;
    colr->base_glyph_list = qp_ot_resolve_wide_offset(table, 0, 14, 4);
    colr->layer_list = qp_ot_resolve_wide_offset(table, 0, 18, 4);
    colr->clip_list = qp_ot_resolve_wide_offset(table, 0, 22, 4);
    colr->variations =
        (qp_variation_store){.table = table,
                             .index_map_offset = qp_ot_resolve_wide_offset(table, 0, 26, 4),
                             .offset = qp_ot_resolve_wide_offset(table, 0, 30, 4)};
    return qp_variation_store_evaluate_regions(ctx, &colr->variations, hb_font);
}

void qp_colr_close(qp_context *ctx, qp_colr *colr)
{
    qp_free(ctx, colr->variations.region_scalars);
    hb_blob_destroy(colr->blob);
}

/// Returns the delta of the field at `index` of a record whose varIndexBase is at `base_offset`.
static double get_delta(const qp_colr *colr, size_t base_offset, size_t index)
{
    const size_t base = qp_ot_read_unsigned(colr->table, base_offset, 4);
    return base == UINT32_MAX ? 0 : qp_variation_store_get_delta(&colr->variations, base + index);
}

/// Reads consecutive fields, and adds their deltas if `is_variable`. Each character of `types` is
/// one field: 'w' is an FWORD, 'u' a UFWORD, 'f' an F2DOT14, and 'x' a Fixed, which is never mixed
/// with the others.
static void read_fields(const qp_colr *colr, size_t offset, const char *types, bool is_variable,
                        double *out)
{
    const size_t field_bytes = *types == 'x' ? 4 : 2, count = strlen(types);
    for (size_t i = 0; i < count; i++) {
        const size_t field = offset + i * field_bytes;
        const double value = types[i] == 'u' ? (double)qp_ot_read_u16be(colr->table, field)
                                             : qp_ot_read_signed(colr->table, field, field_bytes);
        const double delta = is_variable ? get_delta(colr, offset + count * field_bytes, i) : 0;
        out[i] = (value + delta) / (types[i] == 'x' ? ONE_16_16 : types[i] == 'f' ? ONE_2_14 : 1);
    }
}

/// Searches the records that follow the 32-bit count at `count_offset`, which are sorted by the
/// glyph ID at their start. Returns the offset of the last one at or below `glyph_id`, or 0.
static size_t find_record(qp_ot_table table, size_t count_offset, size_t record_bytes,
                          uint32_t glyph_id)
{
    const size_t records = count_offset + 4;
    size_t low = 0, high = qp_ot_read_unsigned(table, count_offset, 4);
    if (high > table.length / record_bytes)
        return 0;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (qp_ot_read_u16be(table, records + middle * record_bytes) <= glyph_id)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? records + (low - 1) * record_bytes : 0;
}

size_t qp_colr_find_root_paint(const qp_colr *colr, uint32_t glyph_id)
{
    const size_t record = find_record(colr->table, colr->base_glyph_list, 6, glyph_id);
    return record && qp_ot_read_u16be(colr->table, record) == glyph_id
               ? qp_ot_resolve_wide_offset(colr->table, colr->base_glyph_list, record + 2, 4)
               : 0;
}

bool qp_colr_find_clip_box(const qp_colr *colr, uint32_t glyph_id, qp_dbox *out)
{
    const size_t record = find_record(colr->table, colr->clip_list + 1, 7, glyph_id);
    if (!record || qp_ot_read_u16be(colr->table, record + 2) < glyph_id)
        return false;
    const size_t box = qp_ot_resolve_wide_offset(colr->table, colr->clip_list, record + 4, 3);
    const size_t format = qp_ot_read_unsigned(colr->table, box, 1);
    double edges[4];
    read_fields(colr, box + 1, "wwww", format == 2, edges);
    *out = (qp_dbox){edges[0], edges[1], edges[2], edges[3]};
    return format == 1 || format == 2;
}

size_t qp_colr_find_layer_paint(const qp_colr *colr, size_t index)
{
    const size_t list = colr->layer_list;
    return index < qp_ot_read_unsigned(colr->table, list, 4)
               ? qp_ot_resolve_wide_offset(colr->table, list, list + 4 + 4 * index, 4)
               : colr->table.length;
}

/// Reads one of the formats from FORMAT_TRANSLATE to FORMAT_SKEW_AROUND_CENTER.
static qp_affine read_simple_transform(const qp_colr *colr, size_t offset, paint_format format,
                                       bool is_variable)
{
    static const char *const FIELD_TYPES[] = {"ww", "ff",  "ffww", "f",   "fww",
                                              "f",  "fww", "ff",   "ffww"};
    const char *types = FIELD_TYPES[(format - FORMAT_TRANSLATE) / 2];
    double values[4] = {};
    read_fields(colr, offset + 4, types, is_variable, values);
    const double first = values[0], second = values[1];
    if (format == FORMAT_TRANSLATE)
        return (qp_affine){1, 0, 0, 1, first, second};

    qp_affine linear = {.xx = first, .yy = format < FORMAT_SCALE_UNIFORM ? second : first};
    if (format >= FORMAT_SKEW)
        linear = (qp_affine){.xx = 1, .yx = tan(second * PI), .xy = -tan(first * PI), .yy = 1};
    else if (format >= FORMAT_ROTATE)
        linear =
            (qp_affine){cos(first * PI), sin(first * PI), -sin(first * PI), cos(first * PI), 0, 0};
    // The center follows the other fields, and is (0, 0) if the format has none.
    const double *center = values + strspn(types, "f");
    const qp_dvec2 moved_center = qp_affine_apply(linear, center[0], center[1]);
    linear.dx = center[0] - moved_center.x;
    linear.dy = center[1] - moved_center.y;
    return linear;
}

static qp_colr_paint read_gradient(const qp_colr *colr, size_t offset, qp_colr_paint_kind kind,
                                   const char *field_types, bool is_variable)
{
    const size_t line = qp_ot_resolve_wide_offset(colr->table, offset, offset + 1, 3);
    const size_t extend = qp_ot_read_unsigned(colr->table, line, 1);
    qp_colr_paint paint = {
        .kind = kind,
        .stops = {line + 3, qp_ot_read_u16be(colr->table, line + 1), is_variable,
                  extend <= QP_COLR_EXTEND_REFLECT ? (qp_colr_extend)extend : QP_COLR_EXTEND_PAD}};
    read_fields(colr, offset + 4, field_types, is_variable, paint.geometry);
    // The table stores a sweep's angles in half turns, minus one half turn.
    for (int i = 2; kind == QP_COLR_SWEEP && i < 4; i++)
        paint.geometry[i] = (paint.geometry[i] + 1) / 2;
    return paint;
}

qp_colr_paint qp_colr_read_paint(const qp_colr *colr, size_t offset)
{
    const qp_ot_table table = colr->table;
    const size_t number = qp_ot_read_unsigned(table, offset, 1);
    const bool is_variable = number % 2 && number != FORMAT_LAYERS && number != FORMAT_COLR_GLYPH;
    if (number == 0 || number > FORMAT_COMPOSITE)
        return (qp_colr_paint){.kind = QP_COLR_INVALID};
    const paint_format format = (paint_format)(number - is_variable);
    const size_t child = qp_ot_resolve_wide_offset(table, offset, offset + 1, 3);
    switch (format) {
    case FORMAT_LAYERS:
        return (qp_colr_paint){QP_COLR_LAYERS,
                               .first_layer = qp_ot_read_unsigned(table, offset + 2, 4),
                               .layer_count = qp_ot_read_unsigned(table, offset + 1, 1)};
    case FORMAT_SOLID:
        return (qp_colr_paint){QP_COLR_SOLID,
                               .stops = {offset + 1, 1, is_variable, QP_COLR_EXTEND_PAD}};
    case FORMAT_LINEAR:
        return read_gradient(colr, offset, QP_COLR_LINEAR, "wwwwww", is_variable);
    case FORMAT_RADIAL:
        return read_gradient(colr, offset, QP_COLR_RADIAL, "wwuwwu", is_variable);
    case FORMAT_SWEEP:
        return read_gradient(colr, offset, QP_COLR_SWEEP, "wwff", is_variable);
    case FORMAT_GLYPH:
        return (qp_colr_paint){QP_COLR_OUTLINE, child,
                               .glyph_id = (uint32_t)qp_ot_read_u16be(table, offset + 4)};
    case FORMAT_COLR_GLYPH:
        return (qp_colr_paint){QP_COLR_BASE_GLYPH,
                               .glyph_id = (uint32_t)qp_ot_read_u16be(table, offset + 1)};
    case FORMAT_COMPOSITE:
        return (qp_colr_paint){QP_COLR_COMPOSITE, child,
                               qp_ot_resolve_wide_offset(table, offset, offset + 5, 3),
                               .mode = (qp_colr_mode)qp_ot_read_unsigned(table, offset + 4, 1)};
    case FORMAT_TRANSFORM: {
        double m[6];
        read_fields(colr, qp_ot_resolve_wide_offset(table, offset, offset + 4, 3), "xxxxxx",
                    is_variable, m);
        return (qp_colr_paint){QP_COLR_TRANSFORM, child,
                               .transform = {m[0], m[1], m[2], m[3], m[4], m[5]}};
    }
    default:
        return (qp_colr_paint){QP_COLR_TRANSFORM, child,
                               .transform =
                                   read_simple_transform(colr, offset, format, is_variable)};
    }
}

qp_colr_stop qp_colr_read_stop(const qp_colr *colr, const qp_colr_paint *paint, size_t index)
{
    // A solid paint is laid out like a color stop that has no position.
    const bool has_position = paint->kind != QP_COLR_SOLID, is_variable = paint->stops.is_variable;
    const size_t record = paint->stops.offset + index * (is_variable ? 10 : 6);
    const size_t color = record + (has_position ? 2 : 0);
    double position = has_position ? qp_ot_read_signed(colr->table, record, 2) : 0;
    double alpha = qp_ot_read_signed(colr->table, color + 2, 2);
    if (is_variable) {
        position += has_position ? get_delta(colr, color + 4, 0) : 0;
        alpha += get_delta(colr, color + 4, has_position);
    }
    return (qp_colr_stop){position / ONE_2_14, fmin(fmax(alpha / ONE_2_14, 0), 1),
                          (unsigned)qp_ot_read_u16be(colr->table, color)};
}
