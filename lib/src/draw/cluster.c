#include "draw/cluster.h"

static size_t clamp_offset(size_t offset, size_t min, size_t max)
{
    return offset < min ? min : offset > max ? max : offset;
}

qp_cluster qp_run_get_cluster(const qp_layout_view *layout, const qp_run *run, uint32_t index)
{
    const qp_glyph *glyphs = layout->glyphs + run->first_glyph;
    uint32_t end_index = index + 1;
    while (end_index < run->glyph_count && glyphs[end_index].cluster == glyphs[index].cluster)
        end_index++;

    // Glyphs are in visual order, so in a right-to-left run the next bytes lie to the left.
    const bool is_rtl = run->level % 2;
    size_t end = run->end;
    if (is_rtl ? index > 0 : end_index < run->glyph_count)
        end = glyphs[is_rtl ? index - 1 : end_index].cluster;
    const size_t start = clamp_offset(glyphs[index].cluster, run->start, run->end);
    return (qp_cluster){
        glyphs + index, end_index - index, {start, clamp_offset(end, start, run->end)}};
}
