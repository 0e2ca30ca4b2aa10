#include "layout/line_index.h"

#include "base/math.h"
#include "layout/builder.h"

#include <math.h>
#include <string.h>

/// Iterates from left to right over the clusters of a section.
typedef struct cluster_iterator {
    const qp_layout_view *view;
    const qp_line *line;
    uint32_t run_index, next_glyph, end_glyph;
    uint32_t start, end;
    double left, right;
    bool rtl;
} cluster_iterator;

static bool advance_cluster(cluster_iterator *cluster)
{
    if (cluster->next_glyph == cluster->end_glyph)
        return false;
    const qp_run *run = &cluster->view->runs[cluster->run_index];
    const qp_glyph *glyphs = &cluster->view->glyphs[run->first_glyph];
    const uint32_t first = cluster->next_glyph - run->first_glyph;
    uint32_t i = first;
    for (cluster->left = cluster->right;
         i < run->glyph_count && glyphs[i].cluster == glyphs[first].cluster; i++)
        cluster->right += glyphs[i].advance;

    const bool is_leftmost = first == 0, is_rightmost = i == run->glyph_count;
    cluster->rtl = run->level & 1;
    cluster->start =
        (cluster->rtl ? is_rightmost : is_leftmost) ? run->start : glyphs[first].cluster;
    cluster->end = (cluster->rtl ? is_leftmost : is_rightmost)
                       ? run->end
                       : glyphs[cluster->rtl ? first - 1 : i].cluster;
    cluster->run_index += is_rightmost;
    cluster->next_glyph = run->first_glyph + i;
    return true;
}

// Returns the index of the first grapheme that ends after `offset`, or `count`.
static uint32_t search_graphemes(const qp_indexed_grapheme *graphemes, uint32_t count,
                                 uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (graphemes[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static qp_status prepare_graphemes(const qp_layout_index *index, qp_unicode **out)
{
    qp_layout_builder *builder = nullptr;
    QP_TRY(qp_layout_builder_acquire(index->ctx, &builder));
    *out = builder->shaper.unicode;
    return qp_unicode_set_grapheme_text(*out, index->text);
}

// Appends the graphemes of `section` with empty extents, and then the end of `line`.
static qp_status append_graphemes(qp_layout_index *index, const qp_line *line,
                                  const qp_line_section *section)
{
    qp_unicode *unicode = nullptr;
    QP_TRY(prepare_graphemes(index, &unicode));
    uint32_t start = section->start < section->end
                         ? qp_unicode_find_grapheme_start(unicode, section->start)
                         : section->end;
    while (start < section->end) {
        const uint32_t end = qp_unicode_find_grapheme_end(unicode, start);
        QP_TRY(qp_array_reserve(index->ctx, &index->graphemes, 1));
        qp_array_push(&index->graphemes) =
            (qp_indexed_grapheme){INFINITY, -INFINITY, start, end, line->rtl};
        start = end;
    }
    const bool is_last = line + 1 == index->view->lines + index->view->line_count;
    const float x = line->rtl ? qp_line_get_left(line) : qp_line_get_right(line);
    QP_TRY(qp_array_reserve(index->ctx, &index->graphemes, 1));
    qp_array_push(&index->graphemes) = (qp_indexed_grapheme){
        x, x, line->end, is_last ? index->text_length : line[1].start, line->rtl};
    return QP_OK;
}

static qp_status append_entry(qp_layout_index *index, qp_line_section *section,
                              qp_visual_entry entry)
{
    if (section->entry_count &&
        qp_array_last(&index->entries).grapheme_index == entry.grapheme_index)
        return QP_OK;
    QP_TRY(qp_array_reserve(index->ctx, &index->entries, 1));
    qp_array_push(&index->entries) = entry;
    section->entry_count++;
    return QP_OK;
}

// A cluster may contain several graphemes, which share it evenly, and a grapheme may span several
// clusters.
static qp_status add_cluster(qp_layout_index *index, qp_line_section *section,
                             const cluster_iterator *cluster)
{
    qp_indexed_grapheme *graphemes = index->graphemes.items + section->first_grapheme;
    const uint32_t line_end_index = section->grapheme_count - 1;
    const bool has_advance = cluster->right > cluster->left;
    const uint32_t first = cluster->start < cluster->line->end
                               ? search_graphemes(graphemes, line_end_index, cluster->start)
                               : line_end_index;
    if (cluster->start >= cluster->end)
        return has_advance ? append_entry(index, section, (qp_visual_entry){cluster->left, first})
                           : QP_OK;
    uint32_t count = 0;
    while (first + count < line_end_index && graphemes[first + count].start < cluster->end)
        count++;
    for (uint32_t i = 0; i < count; i++) {
        const double width = (cluster->right - cluster->left) / count;
        const qp_visual_entry entry = {cluster->left + width * i,
                                       first + (cluster->rtl ? count - 1 - i : i)};
        qp_indexed_grapheme *grapheme = &graphemes[entry.grapheme_index];
        grapheme->left = qp_min_double(grapheme->left, entry.min_left);
        grapheme->right = qp_max_double(grapheme->right, entry.min_left + width);
        grapheme->rtl = cluster->rtl;
        if (has_advance)
            QP_TRY(append_entry(index, section, entry));
    }
    return QP_OK;
}

// A grapheme without a cluster lies at the end of the line, and no grapheme has a negative width.
static void normalize_extents(qp_layout_index *index, qp_line_section section)
{
    qp_indexed_grapheme *graphemes = index->graphemes.items + section.first_grapheme;
    for (uint32_t i = 0; i < section.grapheme_count; i++) {
        if (!isfinite(graphemes[i].left))
            graphemes[i].left = graphemes[section.grapheme_count - 1].left;
        graphemes[i].right = qp_max_double(graphemes[i].left, graphemes[i].right);
    }
    for (uint32_t i = section.entry_count; i > 1; i--) {
        qp_visual_entry *entry = &index->entries.items[section.first_entry + i - 2];
        entry->min_left = qp_min_double(entry->min_left, entry[1].min_left);
    }
}

// After a failure `*out` is unchanged.
static qp_status index_section(qp_layout_index *index, const qp_line *line, qp_line_section *out)
{
    qp_line_section section = *out;
    section.first_grapheme = (uint32_t)index->graphemes.count;
    section.first_entry = (uint32_t)index->entries.count;
    QP_TRY(append_graphemes(index, line, &section));
    section.grapheme_count = (uint32_t)index->graphemes.count - section.first_grapheme;
    for (cluster_iterator cluster = {index->view, line, section.first_run, section.first_glyph,
                                     section.end_glyph, .right = section.left};
         advance_cluster(&cluster);)
        QP_TRY(add_cluster(index, &section, &cluster));
    normalize_extents(index, section);
    *out = section;
    return QP_OK;
}

static qp_status allocate_line_ranges(qp_layout_index *index)
{
    QP_TRY(qp_array_reserve(index->ctx, &index->lines, index->view->line_count));
    index->lines.count = index->view->line_count;
    memset(index->lines.items, 0, index->lines.count * sizeof *index->lines.items);
    index->sections.count = index->graphemes.count = index->entries.count = 0;
    return QP_OK;
}

void qp_layout_index_reset(qp_layout_index *index, const qp_layout_view *view, qp_slice text,
                           uint32_t text_length)
{
    index->view = view;
    index->text = text;
    index->text_length = text_length;
    index->lines.count = 0;
}

void qp_layout_index_release(qp_layout_index *index)
{
    qp_free(index->ctx, index->lines.items);
    qp_free(index->ctx, index->sections.items);
    qp_free(index->ctx, index->graphemes.items);
    qp_free(index->ctx, index->entries.items);
}

qp_status qp_layout_index_get_sections(qp_layout_index *index, const qp_line *line,
                                       const qp_line_section **sections, uint32_t *count)
{
    if (!index->lines.count)
        QP_TRY(allocate_line_ranges(index));
    qp_section_range *range = &index->lines.items[line - index->view->lines];
    if (!range->count) {
        qp_unicode *unicode = nullptr;
        QP_TRY(prepare_graphemes(index, &unicode));
        range->first = (uint32_t)index->sections.count;
        QP_TRY(qp_divide_line(unicode, index->view, line, &index->sections));
        range->count = (uint32_t)index->sections.count - range->first;
    }
    *sections = index->sections.items + range->first;
    *count = range->count;
    return QP_OK;
}

qp_status qp_layout_index_get_section(qp_layout_index *index, const qp_line *line,
                                      uint32_t section_number, qp_line_index *out)
{
    const qp_section_range range = index->lines.items[line - index->view->lines];
    qp_line_section *section = &index->sections.items[range.first + section_number];
    if (!section->grapheme_count)
        QP_TRY(index_section(index, line, section));
    const qp_indexed_grapheme *graphemes = index->graphemes.items + section->first_grapheme;
    *out = (qp_line_index){line,
                           section_number,
                           range.count,
                           graphemes,
                           graphemes + section->grapheme_count - 1,
                           section->entry_count ? index->entries.items + section->first_entry
                                                : nullptr,
                           section->entry_count};
    return QP_OK;
}

const qp_indexed_grapheme *qp_line_index_find_offset(const qp_line_index *index, uint32_t offset)
{
    if (offset >= index->line->end)
        return index->line_end;
    const uint32_t count = (uint32_t)(index->line_end - index->graphemes);
    return &index->graphemes[search_graphemes(index->graphemes, count, offset)];
}

uint32_t qp_line_index_find_entry(const qp_line_index *index, double x)
{
    uint32_t low = 0;
    for (uint32_t high = index->entry_count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(index->entries[middle].min_left <= x ? &low : &high) = middle;
    }
    return low;
}
