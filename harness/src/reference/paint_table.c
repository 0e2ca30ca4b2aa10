#include "reference/paint_table.h"

#include <hb-ft.h>
#include <hb-ot.h>
#include <math.h>
#include FT_MULTIPLE_MASTERS_H

static constexpr int MAX_AXES = 64;

/// The offsets of the fields of the table's header.
enum { BASE_GLYPH_LIST = 14, CLIP_LIST = 22, INDEX_MAP = 26, VARIATION_STORE = 30 };

static void set_coordinates(hb_font_t *font, FT_Face face, const qp_font_desc *desc)
{
    hb_ot_var_axis_info_t axes[MAX_AXES];
    unsigned axis_count = MAX_AXES;
    hb_ot_var_get_axis_infos(hb_font_get_face(font), 0, &axis_count, axes);
    // FreeType knows a named instance's coordinates, but no axes at all unless the outlines vary.
    FT_Fixed instance[MAX_AXES];
    const bool has_instance = !FT_Get_Var_Design_Coordinates(face, axis_count, instance);
    float values[MAX_AXES];
    for (unsigned i = 0; i < axis_count; i++) {
        values[i] = has_instance ? (float)instance[i] / 0x10000 : axes[i].default_value;
        for (size_t j = 0; j < desc->axis_count; j++)
            if (hb_tag_from_string(desc->axes[j].tag, -1) == axes[i].tag)
                values[i] = desc->axes[j].value;
    }
    hb_font_set_var_coords_design(font, values, axis_count);
}

qh_paint_table qh_paint_table_open(FT_Face face, const qp_font_desc *desc)
{
    if (!FT_IS_SFNT(face) || !FT_IS_SCALABLE(face))
        return (qh_paint_table){};
    hb_face_t *hb_face = hb_ft_face_create(face, nullptr);
    qh_paint_table table = {.font = hb_font_create(hb_face),
                            .blob = hb_face_reference_table(hb_face, HB_TAG('C', 'O', 'L', 'R'))};
    hb_face_destroy(hb_face);
    table.bytes = (const uint8_t *)hb_blob_get_data(table.blob, nullptr);
    table.size = hb_blob_get_length(table.blob);
    if (qh_paint_table_read_integer(&table, 0, 2) == 0)
        table.size = 0;
    else
        set_coordinates(table.font, face, desc);
    return table;
}

void qh_paint_table_close(qh_paint_table *table)
{
    hb_blob_destroy(table->blob);
    hb_font_destroy(table->font);
}

size_t qh_paint_table_read_integer(const qh_paint_table *table, size_t offset, size_t byte_count)
{
    if (byte_count > table->size || offset > table->size - byte_count)
        return 0;
    size_t value = 0;
    for (const uint8_t *byte = table->bytes + offset; byte_count--; byte++)
        value = value * 256 + *byte;
    return value;
}

double qh_paint_table_read_signed(const qh_paint_table *table, size_t offset, size_t byte_count)
{
    const double value = (double)qh_paint_table_read_integer(table, offset, byte_count);
    const double modulus = exp2(8.0 * (double)byte_count);
    return value < modulus / 2 ? value : value - modulus;
}

size_t qh_paint_table_follow_offset(const qh_paint_table *table, size_t base, size_t field,
                                    size_t byte_count)
{
    const size_t offset = qh_paint_table_read_integer(table, field, byte_count);
    return offset ? base + offset : table->size;
}

static size_t read_u16(const qh_paint_table *table, size_t offset)
{
    return qh_paint_table_read_integer(table, offset, 2);
}

static double compute_region_weight(const qh_paint_table *table, size_t store, size_t region)
{
    unsigned coordinate_count = 0;
    const int *coordinates = hb_font_get_var_coords_normalized(table->font, &coordinate_count);
    const size_t list = qh_paint_table_follow_offset(table, store, store + 2, 4);
    double weight = region < read_u16(table, list + 2);
    for (size_t axis = 0; axis < read_u16(table, list) && axis < coordinate_count; axis++) {
        const size_t record = list + 4 + 6 * (region * read_u16(table, list) + axis);
        const double start = qh_paint_table_read_signed(table, record, 2),
                     peak = qh_paint_table_read_signed(table, record + 2, 2),
                     end = qh_paint_table_read_signed(table, record + 4, 2);
        const double value = coordinates[axis];
        if (peak != 0 && value != peak && start <= peak && peak <= end && start * end >= 0)
            weight *= fmax(1 - fabs(value - peak) / (value < peak ? peak - start : end - peak), 0);
    }
    return weight;
}

double qh_paint_table_get_delta(const qh_paint_table *table, size_t field, size_t index)
{
    const size_t base = qh_paint_table_read_integer(table, field, 4);
    if (base == UINT32_MAX)
        return 0;
    size_t entry = base + index, inner_limit = 0x10000;
    const size_t map = qh_paint_table_follow_offset(table, 0, INDEX_MAP, 4);
    const size_t count_bytes = read_u16(table, map) >> 8 ? 4 : 2, format = read_u16(table, map);
    const size_t count = qh_paint_table_read_integer(table, map + 2, count_bytes);
    if (count > 0) {
        const size_t bytes = format / 16 % 4 + 1;
        entry = qh_paint_table_read_integer(
            table, map + 2 + count_bytes + bytes * (entry < count ? entry : count - 1), bytes);
        inner_limit = (size_t)2 << format % 16;
    }
    const size_t store = qh_paint_table_follow_offset(table, 0, VARIATION_STORE, 4);
    const size_t outer = entry / inner_limit, row = entry % inner_limit;
    const size_t data = qh_paint_table_follow_offset(table, store, store + 8 + 4 * outer, 4);
    if (outer >= read_u16(table, store + 6) || row >= read_u16(table, data))
        return 0;
    const size_t unit = 1 + read_u16(table, data + 2) / 0x8000;
    const size_t wide_count = read_u16(table, data + 2) % 0x8000;
    const size_t region_count = read_u16(table, data + 4);
    const size_t deltas = data + 6 + 2 * region_count + row * unit * (region_count + wide_count);
    double sum = 0;
    for (size_t i = 0; i < region_count; i++)
        sum += (float)compute_region_weight(table, store, read_u16(table, data + 6 + 2 * i)) *
               (i < wide_count
                    ? qh_paint_table_read_signed(table, deltas + 2 * unit * i, 2 * unit)
                    : qh_paint_table_read_signed(table, deltas + unit * (wide_count + i), unit));
    return sum;
}

size_t qh_paint_table_find_root(const qh_paint_table *table, size_t glyph_id)
{
    const size_t list = qh_paint_table_follow_offset(table, 0, BASE_GLYPH_LIST, 4);
    const size_t end = list + 4 + 6 * qh_paint_table_read_integer(table, list, 4);
    for (size_t record = list + 4; record < end && record < table->size; record += 6)
        if (read_u16(table, record) == glyph_id)
            return qh_paint_table_follow_offset(table, list, record + 2, 4);
    return table->size;
}

size_t qh_paint_table_find_clip_box(const qh_paint_table *table, size_t glyph_id)
{
    const size_t list = qh_paint_table_follow_offset(table, 0, CLIP_LIST, 4);
    const size_t end = list + 5 + 7 * qh_paint_table_read_integer(table, list + 1, 4);
    for (size_t record = list + 5; record < end && record < table->size; record += 7)
        if (read_u16(table, record) <= glyph_id && glyph_id <= read_u16(table, record + 2))
            return qh_paint_table_follow_offset(table, list, record + 4, 3);
    return table->size;
}

void qh_paint_table_read_values(const qh_paint_table *table, size_t offset, size_t count,
                                size_t byte_count, bool is_variable, double *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] =
            qh_paint_table_read_signed(table, offset + i * byte_count, byte_count) +
            (is_variable ? qh_paint_table_get_delta(table, offset + count * byte_count, i) : 0);
}
