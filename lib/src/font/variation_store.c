#include "font/variation_store.h"

#include "base/math.h"

/// Bounds the time for one delta. Real fonts use a few dozen regions at most.
static constexpr int MAX_REGIONS_PER_DELTA = 1024;

static double evaluate_axis(qp_ot_table table, size_t record, double coordinate)
{
    const double start = qp_ot_read_signed(table, record, 2);
    const double peak = qp_ot_read_signed(table, record + 2, 2);
    const double end = qp_ot_read_signed(table, record + 4, 2);
    // The specification ignores an axis that has no peak or an invalid range.
    if (peak == 0 || coordinate == peak || start > peak || peak > end || (start < 0 && end > 0))
        return 1;
    if (coordinate <= start || coordinate >= end)
        return 0;
    return coordinate < peak ? (coordinate - start) / (peak - start)
                             : (end - coordinate) / (end - peak);
}

qp_status qp_variation_store_evaluate_regions(qp_context *ctx, qp_variation_store *store,
                                              hb_font_t *hb_font)
{
    constexpr int AXIS_BYTES = 6;
    const qp_ot_table table = store->table;
    unsigned coordinate_count = 0;
    const int *coordinates = hb_font_get_var_coords_normalized(hb_font, &coordinate_count);
    const size_t list = qp_ot_resolve_wide_offset(table, store->offset, store->offset + 2, 4);
    const size_t axis_count = qp_ot_read_u16be(table, list);
    const size_t region_count = qp_ot_read_u16be(table, list + 2);
    if (!coordinate_count || !region_count || region_count * axis_count > table.length / AXIS_BYTES)
        return QP_OK;
    store->region_scalars = qp_alloc(ctx, region_count * sizeof *store->region_scalars);
    if (!store->region_scalars)
        return QP_ERR_NO_MEMORY;
    store->region_count = region_count;
    for (size_t region = 0, record = list + 4; region < region_count; region++) {
        double scalar = 1;
        for (size_t axis = 0; axis < axis_count; axis++, record += AXIS_BYTES)
            scalar *= evaluate_axis(table, record, axis < coordinate_count ? coordinates[axis] : 0);
        store->region_scalars[region] = (float)scalar;
    }
    return QP_OK;
}

/// `outer` selects an ItemVariationData subtable, and `inner` one of its rows.
typedef struct delta_set_index {
    size_t outer, inner;
} delta_set_index;

static delta_set_index map_index(const qp_variation_store *store, size_t variation_index)
{
    const qp_ot_table table = store->table;
    const size_t map = store->index_map_offset;
    const size_t count_bytes = qp_ot_read_unsigned(table, map, 1) ? 4 : 2;
    const size_t entry_count = qp_ot_read_unsigned(table, map + 2, count_bytes);
    if (entry_count == 0)
        return (delta_set_index){variation_index >> 16, variation_index & UINT16_MAX};
    const size_t entry_format = qp_ot_read_unsigned(table, map + 1, 1);
    const size_t entry_bytes = (entry_format >> 4 & 3) + 1, inner_bits = (entry_format & 15) + 1;
    const size_t entry = qp_ot_read_unsigned(
        table, map + 2 + count_bytes + qp_min_size(variation_index, entry_count - 1) * entry_bytes,
        entry_bytes);
    return (delta_set_index){entry >> inner_bits, entry & (((size_t)1 << inner_bits) - 1)};
}

double qp_variation_store_get_delta(const qp_variation_store *store, size_t variation_index)
{
    constexpr size_t LONG_WORDS_FLAG = 0x8000;
    if (!store->region_count)
        return 0;
    const qp_ot_table table = store->table;
    const delta_set_index index = map_index(store, variation_index);
    if (index.outer >= qp_ot_read_u16be(table, store->offset + 6))
        return 0;
    const size_t data =
        qp_ot_resolve_wide_offset(table, store->offset, store->offset + 8 + 4 * index.outer, 4);
    const size_t word_field = qp_ot_read_u16be(table, data + 2);
    const size_t word_count = word_field & ~LONG_WORDS_FLAG;
    const size_t short_bytes = word_field & LONG_WORDS_FLAG ? 2 : 1;
    const size_t column_count = qp_ot_read_u16be(table, data + 4);
    if (index.inner >= qp_ot_read_u16be(table, data) || column_count > MAX_REGIONS_PER_DELTA)
        return 0;

    size_t field =
        data + 6 + 2 * column_count + index.inner * (column_count + word_count) * short_bytes;
    double delta = 0;
    for (size_t column = 0; column < column_count; column++) {
        const size_t region = qp_ot_read_u16be(table, data + 6 + 2 * column);
        const size_t field_bytes = column < word_count ? 2 * short_bytes : short_bytes;
        if (region < store->region_count)
            delta += store->region_scalars[region] * qp_ot_read_signed(table, field, field_bytes);
        field += field_bytes;
    }
    return delta;
}
