#include "layout/cells.h"

#include "layout/text.h"

#include <math.h>

static constexpr int ZERO_WIDTH_JOINER = 0x200d;
static constexpr int CELLS_PER_EMOJI = 2;

int qp_count_cells(const qp_layout_builder *builder, uint32_t start, uint32_t end)
{
    if (end == start + 1 && qp_is_printable_ascii(builder->bytes.text[start]))
        return 1;
    int total = 0, emoji_cell_count = 0; // The latter is 0 unless the last base is an emoji.
    for (uint32_t previous = 0; start < end;) {
        const qp_code_point_info info = qp_read_code_point(builder, start);
        const uint32_t code_point = info.code_point;
        const bool is_emoji = info.flags & QP_UNICODE_EMOJI;
        const bool extends_emoji = code_point == QP_EMOJI_SELECTOR ||
                                   (previous == ZERO_WIDTH_JOINER && is_emoji) ||
                                   qp_is_skin_tone(code_point);
        const int cell_count = qp_unicode_get_cell_count(builder->shaper.unicode, code_point);
        if (emoji_cell_count && extends_emoji) {
            total += CELLS_PER_EMOJI - emoji_cell_count;
            emoji_cell_count = CELLS_PER_EMOJI;
        } else if (cell_count) {
            total += cell_count;
            emoji_cell_count = is_emoji ? cell_count : 0;
        }
        previous = code_point;
        start = info.end;
    }
    return total;
}

// Returns the number of cells of the glyphs from `first` up to `end`, which are one cluster of
// `run` and have a total of `advance_px`.
static double count_cluster_cells(const qp_layout_builder *builder, const qp_run *run,
                                  uint32_t first, uint32_t end, double advance_px)
{
    if (run->start == run->end)
        return end - first; // An ellipsis is one glyph, or three periods.
    const qp_glyph *glyphs = builder->glyphs.items;
    const uint32_t start_offset = glyphs[first].cluster;
    if (builder->inline_boxes.count &&
        qp_read_code_point(builder, start_offset).code_point == QP_OBJECT_REPLACEMENT &&
        qp_text_get_style(builder->text, start_offset).inline_box.width_px > 0)
        return ceil(advance_px / builder->text->cell_width_px * (1 - 1e-6));
    uint32_t end_offset =
        end < run->first_glyph + run->glyph_count ? glyphs[end].cluster : run->end;
    if (run->level & 1)
        end_offset = first > run->first_glyph ? glyphs[first - 1].cluster : run->end;
    const int cell_count = qp_count_cells(builder, start_offset, end_offset);
    // A soft hyphen at a line break, or a mark on a dotted circle, is visible and needs a cell.
    return cell_count ? cell_count : advance_px > 0;
}

/// The state of the iteration over the clusters of a line.
typedef struct grid_cursor {
    double column;
    double shaped_pen_px; ///< The sum of the advances before snapping.
    double shift_px;      ///< The distance by which the last cluster with a cell has moved.
} grid_cursor;

static inline void snap_cluster(grid_cursor *cursor, qp_glyph *glyphs, uint32_t glyph_count,
                                double advance_px, double cell_count, double cell_width_px)
{
    // A mark in another font than its base is a cluster with no cell. It moves with its base.
    if (cell_count > 0)
        cursor->shift_px = (cursor->column + cell_count / 2) * cell_width_px - advance_px / 2 -
                           cursor->shaped_pen_px;
    for (uint32_t i = 0; i < glyph_count; i++) {
        glyphs[i].x = (float)(glyphs[i].x + cursor->shift_px);
        glyphs[i].advance = i == 0 ? (float)(cell_count * cell_width_px) : 0;
    }
    cursor->column += cell_count;
    cursor->shaped_pen_px += advance_px;
}

double qp_snap_line_to_cells(qp_layout_builder *builder)
{
    const qp_line *line = qp_get_last_line(builder);
    qp_glyph *glyphs = builder->glyphs.items;
    const uint8_t *text = builder->bytes.text;
    const double cell_width_px = builder->text->cell_width_px;
    grid_cursor cursor = {};
    for (uint32_t run_index = 0; run_index < line->run_count; run_index++) {
        const qp_run *run = &builder->runs.items[line->first_run + run_index];
        const uint32_t run_end = run->first_glyph + run->glyph_count;
        for (uint32_t first = run->first_glyph, end = 0; first < run_end; first = end) {
            // Fast path: a left-to-right glyph that represents one printable ASCII character.
            for (; first + 1 < run_end && glyphs[first + 1].cluster == glyphs[first].cluster + 1 &&
                   qp_is_printable_ascii(text[glyphs[first].cluster]);
                 first++)
                snap_cluster(&cursor, glyphs + first, 1, glyphs[first].advance, 1, cell_width_px);
            double advance_px = 0;
            for (end = first; end < run_end && glyphs[end].cluster == glyphs[first].cluster; end++)
                advance_px += glyphs[end].advance;
            snap_cluster(&cursor, glyphs + first, end - first, advance_px,
                         count_cluster_cells(builder, run, first, end, advance_px), cell_width_px);
        }
    }
    return cursor.column * cell_width_px;
}
