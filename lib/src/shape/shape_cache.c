#include "shape/shape_cache.h"

#include "font/face.h"
#include "font/opentype_face.h"

static constexpr int FRACTION_SLASH = 0x2044;
static constexpr int MAX_MERGE_PASSES = 8;
/// The boundary index of a segment that is to be merged with the previous one.
static constexpr uint16_t MERGED_BOUNDARY = UINT16_MAX;
/// In a run with misses, each cached boundary releases this much of the admission reserve.
static constexpr int RESERVE_PER_HIT = 8 * QP_COST_PER_BYTE;
/// The costs that are wasted if a run bypasses the cache after all: of looking up a segment or
/// matching a rule, and of inserting a character that needs no shaping.
static constexpr int LOOKUP_COST = QP_COST_PER_BYTE / 16;
static constexpr int NOMINAL_CHAR_COST = 3 * QP_COST_PER_BYTE;
/// Once consecutive runs of this total cost have bypassed a font cache, the wasted costs are
/// charged, and runs skip even the lookups until the credit reaches RETRY_CREDIT.
static constexpr int MAX_BYPASSED_COST = 2048 * QP_COST_PER_BYTE;
static constexpr int RETRY_CREDIT = 64 * QP_COST_PER_BYTE;

/// The state of one run while it is assembled from cached segments.
typedef struct run_assembler {
    qp_font_shape_cache *font_cache;
    qp_cache_admission *admission;
    qp_slice run;
    qp_segment_ref *refs;
    size_t ref_count;
    size_t matched_rule_count;
    bool has_merges, bypass;
} run_assembler;

static void clear_cache(qp_shape_cache *cache)
{
    while (cache->font_caches.count)
        qp_font_shape_cache_destroy(cache->admission.shaper->ctx,
                                    cache->font_caches.items[--cache->font_caches.count]);
    qp_table_clear(&cache->index_by_params);
    cache->last_font_cache = nullptr;
    cache->admission.used_bytes = 0;
}

void qp_shape_cache_release(qp_shape_cache *cache)
{
    qp_context *ctx = cache->admission.shaper->ctx;
    clear_cache(cache);
    qp_free(ctx, cache->font_caches.items);
    qp_free(ctx, cache->index_by_params.buckets);
    qp_free(ctx, cache->refs.items);
}

void qp_shape_cache_find_font_cache(qp_shape_cache *cache, qp_key key)
{
    const uint32_t index = qp_table_find(&cache->index_by_params, key);
    cache->last_key = key;
    cache->last_font_cache = index == QP_NONE ? nullptr : cache->font_caches.items[index];
}

// Sets `cache->last_font_cache` to the cache for `params`, or to NULL if that is not admitted.
static qp_status select_font_cache(qp_shape_cache *cache, const qp_shape_params *params)
{
    if (!qp_admission_has_memory(&cache->admission))
        clear_cache(cache);
    if (qp_shape_cache_get_font_cache(cache, params))
        return QP_OK;
    qp_context *ctx = cache->admission.shaper->ctx;
    QP_TRY(qp_array_reserve(ctx, &cache->font_caches, 1));
    QP_TRY(qp_font_shape_cache_create(&cache->admission, &cache->last_font_cache));
    if (!cache->last_font_cache)
        return QP_OK;
    qp_array_push(&cache->font_caches) = cache->last_font_cache;
    return qp_table_put(ctx, &cache->index_by_params, cache->last_key,
                        (uint32_t)cache->font_caches.count - 1);
}

// Step 1: split the run into segments.

// Reads the code point at `offset`, and makes the run bypass the cache if the shaping of that code
// point depends on distant text. HarfBuzz relates any number of digits to a fraction slash. It also
// decomposes characters that the font lacks, and all characters in Indic scripts, but recomposes
// them only if there is a mark somewhere in the run.
static qp_code_point_info read_code_point(run_assembler *assembler, uint32_t offset)
{
    const qp_shape_params *params = assembler->admission->params;
    const qp_code_point_info info =
        qp_unicode_read_code_point(assembler->admission->shaper->unicode,
                                   (qp_slice){assembler->run.text, offset, assembler->run.end});
    if ((info.flags & (QP_UNICODE_DECOMPOSABLE | QP_UNICODE_COMBINING)) == QP_UNICODE_DECOMPOSABLE)
        assembler->bypass |= (assembler->font_cache->granularity == QP_GRANULARITY_WORD &&
                              params->script != QP_SCRIPT_ARABIC) ||
                             !qp_font_has_code_point(params->font, info.code_point);
    assembler->bypass |= info.code_point == FRACTION_SLASH;
    return info;
}

// Returns the end of the word, or of the combining sequence, that starts with `info`. Rules skip
// ignorable characters, so a segment extends past them to include the next character.
static uint32_t find_segment_end(run_assembler *assembler, qp_code_point_info info)
{
    const bool splits_words = assembler->font_cache->granularity == QP_GRANULARITY_WORD;
    for (bool is_skipping = false; info.end < assembler->run.end;) {
        is_skipping = info.flags & (is_skipping ? QP_UNICODE_COMBINING : QP_UNICODE_IGNORABLE);
        const qp_code_point_info next = read_code_point(assembler, info.end);
        if (!is_skipping &&
            (splits_words ? next.code_point == ' ' : !(next.flags & QP_UNICODE_COMBINING)))
            break;
        info = next;
    }
    return info.end;
}

// Splits off one segment at `*offset` that is not a cached character. A combining sequence is
// merged with the previous segment.
static qp_status split_segment(run_assembler *assembler, uint32_t *offset)
{
    const bool splits_words = assembler->font_cache->granularity == QP_GRANULARITY_WORD;
    const qp_code_point_info info = read_code_point(assembler, *offset);
    const bool is_combining = info.flags & QP_UNICODE_COMBINING;
    const bool is_single_char = splits_words ? info.code_point == ' ' : !is_combining;
    qp_slice text = {assembler->run.text, *offset,
                     is_single_char ? info.end : find_segment_end(assembler, info)};
    if (is_combining && assembler->ref_count) {
        text.start = assembler->refs[--assembler->ref_count].start;
        assembler->bypass |= splits_words; // Words can be split only at a space without marks.
    }
    if (assembler->bypass)
        return QP_OK;
    uint32_t segment_index = QP_NOT_CACHED;
    QP_TRY(is_single_char && info.code_point < QP_BMP_SIZE
               ? qp_font_shape_cache_insert_char(assembler->font_cache, assembler->admission,
                                                 info.code_point, text, &segment_index)
               : qp_font_shape_cache_get_segment(assembler->font_cache, assembler->admission, text,
                                                 &segment_index));
    assembler->refs[assembler->ref_count++] =
        (qp_segment_ref){text.start, (uint16_t)segment_index, QP_NOT_CACHED};
    assembler->bypass = segment_index == QP_NOT_CACHED;
    *offset = text.end;
    return QP_OK;
}

// Splits off consecutive cached characters, and returns the offset after them. This loop handles
// most text.
static uint32_t split_cached_chars(run_assembler *assembler, uint32_t offset)
{
    const qp_font_shape_cache *font_cache = assembler->font_cache;
    const uint16_t *ascii_slots = qp_font_shape_cache_get_char_slot(font_cache, 0);
    const uint8_t *text = assembler->run.text;
    const uint32_t end = assembler->run.end;
    qp_segment_ref *ref = assembler->refs + assembler->ref_count;
    for (size_t previous = assembler->ref_count ? ref[-1].segment_index : 0; offset < end; ref++) {
        qp_slice remaining = {text, offset + 1, end};
        size_t segment_index = QP_NOT_CACHED;
        if (__builtin_expect(U8_IS_SINGLE(text[offset]), true)) {
            segment_index = ascii_slots[text[offset]];
        } else {
            remaining.start = offset;
            const uint32_t code_point = qp_slice_pop_code_point(&remaining);
            if (code_point < QP_BMP_SIZE)
                segment_index = *qp_font_shape_cache_get_char_slot(font_cache, code_point);
        }
        if (segment_index == QP_NOT_CACHED)
            break;
        ref->start = offset;
        ref->segment_index = (uint16_t)segment_index;
        ref->boundary_index =
            qp_font_shape_cache_peek_boundary(font_cache, previous, segment_index);
        previous = segment_index;
        offset = remaining.start;
    }
    assembler->ref_count = (size_t)(ref - assembler->refs);
    return offset;
}

static qp_status split_into_segments(run_assembler *assembler)
{
    for (uint32_t offset = assembler->run.start;
         !assembler->bypass &&
         (offset = split_cached_chars(assembler, offset)) < assembler->run.end;)
        QP_TRY(split_segment(assembler, &offset));
    return QP_OK;
}

static qp_status use_single_segment(run_assembler *assembler)
{
    uint32_t segment_index = QP_NOT_CACHED;
    QP_TRY(qp_font_shape_cache_get_segment(assembler->font_cache, assembler->admission,
                                           assembler->run, &segment_index));
    assembler->refs[assembler->ref_count++] =
        (qp_segment_ref){assembler->run.start, (uint16_t)segment_index, QP_NOT_CACHED};
    assembler->bypass = segment_index == QP_NOT_CACHED;
    return QP_OK;
}

static qp_status split_run(run_assembler *assembler)
{
    QP_TRY(assembler->font_cache->granularity == QP_GRANULARITY_RUN
               ? use_single_segment(assembler)
               : split_into_segments(assembler));
    assembler->refs[0].boundary_index = QP_NEUTRAL_BOUNDARY;
    assembler->refs[assembler->ref_count] =
        (qp_segment_ref){assembler->run.end, QP_NOT_CACHED, QP_NEUTRAL_BOUNDARY};
    return QP_OK;
}

// Step 2: merge the segments that interact.

static qp_slice get_segment_text(const run_assembler *assembler, size_t first_ref, size_t end_ref)
{
    return (qp_slice){assembler->run.text, assembler->refs[first_ref].start,
                      assembler->refs[end_ref].start};
}

static int collect_contexts(const run_assembler *assembler, size_t first_ref,
                            qp_match_direction direction, const qp_boundary_context **contexts)
{
    int count = 0;
    for (size_t i = first_ref;
         i < assembler->ref_count && count < assembler->font_cache->lookups.max_rule_length;
         i += (size_t)direction)
        contexts[count++] =
            &assembler->font_cache->contexts.items[assembler->refs[i].segment_index];
    return count;
}

static void flag_merge(run_assembler *assembler, qp_segment_ref *ref)
{
    ref->boundary_index = MERGED_BOUNDARY;
    assembler->has_merges = true;
}

// Matches the rules of `range`, which are anchored in the segment at `ref_index`, and flags the
// segments that a match spans for merging.
static void match_rules(run_assembler *assembler, size_t ref_index, qp_ot_rule_range range)
{
    const qp_ot_lookups *lookups = &assembler->font_cache->lookups;
    if (!range.count)
        return;
    assembler->matched_rule_count += range.count;
    const qp_boundary_context *before[QP_MAX_RULE_LENGTH], *after[QP_MAX_RULE_LENGTH];
    const int before_count = collect_contexts(assembler, ref_index, QP_MATCH_BACKWARD, before);
    const int after_count = collect_contexts(assembler, ref_index, QP_MATCH_FORWARD, after);
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t rule_index = assembler->font_cache->rule_indices.items[range.first + i];
        const int backward_span =
            qp_ot_match_rule(lookups, rule_index, QP_MATCH_BACKWARD, before, before_count);
        const int forward_span =
            backward_span < 0
                ? -1
                : qp_ot_match_rule(lookups, rule_index, QP_MATCH_FORWARD, after, after_count);
        for (int offset = 1 - backward_span; forward_span >= 0 && offset <= forward_span; offset++)
            flag_merge(assembler, assembler->refs + ref_index + offset);
    }
}

// Looks up the boundary before the segment at `ref_index`, which follows `hit_count` boundaries
// that were cached.
static qp_status look_up_boundary(run_assembler *assembler, size_t ref_index, size_t hit_count)
{
    qp_segment_ref *right = &assembler->refs[ref_index], *left = right - 1;
    const qp_segment_pair pair = {left->segment_index, right->segment_index,
                                  get_segment_text(assembler, ref_index - 1, ref_index + 1),
                                  right->start - left->start};
    if (hit_count && assembler->admission->credit < QP_MAX_CREDIT / 16)
        qp_admission_use_reserve(assembler->admission, (int64_t)hit_count * RESERVE_PER_HIT);
    uint32_t boundary_index = QP_NOT_CACHED;
    QP_TRY(qp_font_shape_cache_get_boundary(assembler->font_cache, assembler->admission, pair,
                                            &boundary_index));
    right->boundary_index = (uint16_t)boundary_index;
    assembler->bypass = boundary_index == QP_NOT_CACHED;
    return QP_OK;
}

// Returns the index of the first segment from `ref_index` on whose boundary is not known to be safe
// and is not flagged, or `ref_count`.
static size_t skip_safe_boundaries(const run_assembler *assembler, size_t ref_index)
{
    const qp_segment_boundary *boundaries = assembler->font_cache->boundaries.items;
    for (; ref_index < assembler->ref_count; ref_index++) {
        const size_t index = assembler->refs[ref_index].boundary_index;
        if (index != MERGED_BOUNDARY && boundaries[index].safety != QP_CONCAT_SAFE)
            break;
    }
    return ref_index;
}

static qp_status flag_merges(run_assembler *assembler)
{
    const qp_font_shape_cache *font_cache = assembler->font_cache;
    for (size_t previous = 0, i = 0;
         !assembler->bypass && (i = skip_safe_boundaries(assembler, i + 1)) < assembler->ref_count;
         previous = i) {
        qp_segment_ref *ref = &assembler->refs[i];
        if (ref->boundary_index == QP_NOT_CACHED)
            QP_TRY(look_up_boundary(assembler, i, i - previous - 1));
        const qp_segment_boundary *boundary = &font_cache->boundaries.items[ref->boundary_index];
        if (boundary->safety == QP_CONCAT_UNSAFE) {
            flag_merge(assembler, ref);
        } else if (boundary->safety == QP_CONCAT_CONTEXTUAL) {
            match_rules(assembler, i - 1, boundary->left_rules);
            match_rules(assembler, i, boundary->right_rules);
        }
    }
    return QP_OK;
}

// Both boundaries of a merged segment become unknown, unless they are the ends of the run.
static qp_status merge_flagged_segments(run_assembler *assembler)
{
    qp_segment_ref *refs = assembler->refs;
    size_t merged_count = 0;
    for (size_t first = 0, end = 1; first < assembler->ref_count && !assembler->bypass;
         first = end++) {
        if (refs[end].boundary_index == MERGED_BOUNDARY) {
            while (refs[end].boundary_index == MERGED_BOUNDARY)
                end++;
            uint32_t segment_index = QP_NOT_CACHED;
            QP_TRY(qp_font_shape_cache_get_segment(assembler->font_cache, assembler->admission,
                                                   get_segment_text(assembler, first, end),
                                                   &segment_index));
            assembler->bypass = segment_index == QP_NOT_CACHED;
            refs[first].segment_index = (uint16_t)segment_index;
            refs[first].boundary_index = refs[end].boundary_index = QP_NOT_CACHED;
        }
        refs[merged_count++] = refs[first];
    }
    assembler->ref_count = merged_count;
    refs[0].boundary_index = QP_NEUTRAL_BOUNDARY;
    refs[merged_count] = (qp_segment_ref){assembler->run.end, QP_NOT_CACHED, QP_NEUTRAL_BOUNDARY};
    return QP_OK;
}

static qp_status merge_segments(run_assembler *assembler)
{
    for (int pass = 0; pass < MAX_MERGE_PASSES && !assembler->bypass; pass++) {
        assembler->has_merges = false;
        QP_TRY(flag_merges(assembler));
        if (!assembler->has_merges)
            return QP_OK;
        assembler->bypass |= assembler->font_cache->lookups.separator_ligates;
        QP_TRY(merge_flagged_segments(assembler));
    }
    assembler->bypass = true;
    return QP_OK;
}

// Step 3: copy the glyphs to the output.

static qp_shaped_glyph adjust_glyph(const qp_shaped_glyph *glyph, uint32_t cluster, int32_t advance,
                                    int32_t dx)
{
    return (qp_shaped_glyph){glyph->id, glyph->cluster + cluster, glyph->advance + advance,
                             glyph->dx + dx, glyph->dy};
}

// A neutral boundary adds zeros, which is cheaper than a mispredicted branch on kerned pairs.
static qp_status copy_glyphs(const run_assembler *assembler, qp_shaped_glyphs *out)
{
    qp_context *ctx = assembler->admission->shaper->ctx;
    const qp_segment *segments = assembler->font_cache->segments.items;
    const qp_segment_boundary *boundaries = assembler->font_cache->boundaries.items;
    const qp_shaped_glyph *glyphs = assembler->font_cache->glyphs.items;
    QP_TRY(qp_array_reserve(ctx, out, assembler->ref_count));
    qp_shaped_glyph *next = out->items;
    const qp_segment_boundary *before = &boundaries[QP_NEUTRAL_BOUNDARY];
    for (const qp_segment_ref *ref = assembler->refs, *end = ref + assembler->ref_count; ref < end;
         ref++) {
        const qp_segment *segment = &segments[ref->segment_index];
        const qp_segment_boundary *after = &boundaries[ref[1].boundary_index];
        const qp_shaped_glyph *cached = glyphs + segment->first_glyph;
        int32_t advance = before->right_advance, dx = before->right_dx;
        if (__builtin_expect(segment->glyph_count > 1, false)) {
            out->count = (size_t)(next - out->items);
            QP_TRY(qp_array_reserve(ctx, out, (size_t)(end - ref) + segment->glyph_count));
            next = out->items + out->count;
            for (int i = 1; i < segment->glyph_count; i++, advance = dx = 0)
                *next++ = adjust_glyph(cached++, ref->start, advance, dx);
        }
        *next++ =
            adjust_glyph(cached, ref->start, advance + after->left_advance, dx + after->left_dx);
        before = after;
    }
    out->count = (size_t)(next - out->items);
    return QP_OK;
}

// Returns whether cursive joining can cross `offset`. Printable ASCII never joins.
static bool may_join_across(qp_slice paragraph, uint32_t offset)
{
    return offset > paragraph.start && offset < paragraph.end &&
           !qp_is_printable_ascii(paragraph.text[offset - 1]) &&
           !qp_is_printable_ascii(paragraph.text[offset]);
}

static bool is_worth_trying(const qp_font_shape_cache *font_cache, qp_cache_admission *admission,
                            qp_slice run, qp_slice paragraph)
{
    if (font_cache->granularity != QP_GRANULARITY_CHAR &&
        (may_join_across(paragraph, run.start) || may_join_across(paragraph, run.end)))
        return false;
    if (font_cache->bypassed_cost < MAX_BYPASSED_COST)
        return true;
    qp_admission_credit_miss(admission);
    return admission->credit >= RETRY_CREDIT;
}

qp_status qp_shape_cache_shape_run(qp_shape_cache *cache, const qp_shape_params *params,
                                   qp_slice run, qp_slice paragraph, qp_shaped_glyphs *out)
{
    if (((const qp_opentype_face *)params->font)->has_legacy_kerning)
        return QP_OK;
    qp_cache_admission *admission = &cache->admission;
    admission->params = params;
    admission->uncredited_text = run;
    QP_TRY(select_font_cache(cache, params));
    qp_font_shape_cache *font_cache = cache->last_font_cache;
    if (font_cache && is_worth_trying(font_cache, admission, run, paragraph)) {
        QP_TRY(qp_array_reserve(params->font->ctx, &cache->refs, (size_t)run.end - run.start + 1));
        run_assembler assembler = {font_cache, admission, run, .refs = cache->refs.items};
        const size_t old_segment_count = font_cache->segments.count;
        QP_TRY(split_run(&assembler));
        QP_TRY(merge_segments(&assembler));
        if (!assembler.bypass) {
            font_cache->bypassed_cost = 0;
            qp_admission_credit_hit(admission, run);
            return copy_glyphs(&assembler, out);
        }
        font_cache->bypassed_cost += qp_get_shaping_cost(run);
        if (font_cache->bypassed_cost >= MAX_BYPASSED_COST)
            admission->credit -=
                (int64_t)((assembler.ref_count + assembler.matched_rule_count) * LOOKUP_COST +
                          (font_cache->segments.count - old_segment_count) * NOMINAL_CHAR_COST);
    }
    qp_admission_credit_miss(admission);
    return QP_OK;
}
