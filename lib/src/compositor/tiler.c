#include "compositor/tiler.h"

#include <quadproof/canvas.h>
#include <string.h>

typedef enum cut_axis { AXIS_X, AXIS_Y } cut_axis;

/// A tile costs as much time as this many pixels, for its slot, its upload and its quad.
static constexpr int TILE_COST_PX = 384;
static constexpr int MAX_LENGTH_PX[] = {[AXIS_X] = 504, [AXIS_Y] = 48};
/// A piece ends at the first gap after this length, which separates lines of text.
static constexpr int PREFERRED_LENGTH_PX[] = {[AXIS_X] = 504, [AXIS_Y] = 8};
/// The tiler works on ranges of sprites, which are about ten times fewer. These values limit a
/// range's size, and the distance from its bounds to its next sprite.
static constexpr int MAX_RANGE_WIDTH_PX = 96;
static constexpr int MAX_RANGE_HEIGHT_PX = 32;
static constexpr int MAX_RANGE_GAP_PX = 16;
/// A region that already fits a tile is cut again only if it is mostly empty, and at most until
/// this depth.
static constexpr int MAX_DEPTH = 6;
static constexpr int MAX_AREA_PER_INK = 2;
/// A scattered list has at least this many ranges, with at most so many sprites on average.
static constexpr size_t MIN_SCATTERED_RANGES = 256;
static constexpr size_t MAX_SPRITES_PER_SCATTERED_RANGE = 2;

/// One cut of a region along one axis. Positions are relative to the region's first pixel.
typedef struct region_cut {
    cut_axis axis;
    int origin, length;
    int preferred_length, max_length, min_gap;
    /// Bit i is set if a range has pixels on both sides of the position i.
    uint64_t blocked[QP_MAX_VIEW_PX / 64 + 2];
} region_cut;

typedef struct tiling_job {
    qp_context *ctx;
    qp_tiler *tiler;
    const qp_sprite_range *ranges;
    int max_size_px;
    region_cut *cut;
} tiling_job;

typedef struct interval {
    int start, end;
} interval;

void qp_tiler_release(qp_context *ctx, qp_tiler *tiler)
{
    qp_free(ctx, tiler->tiles.items);
    qp_free(ctx, tiler->ranges.items);
    qp_free(ctx, tiler->indices.items);
    qp_free(ctx, tiler->pending_regions.items);
}

static QP_INLINE interval get_interval(qp_ibox box, cut_axis axis)
{
    return axis == AXIS_X ? (interval){box.left, box.right} : (interval){box.top, box.bottom};
}

static QP_INLINE int get_length(qp_ibox box, cut_axis axis)
{
    return get_interval(box, axis).end - get_interval(box, axis).start;
}

/// Returns the positions of the part of `range` that lies in `length` pixels from `origin`.
static QP_INLINE interval project_range(const qp_sprite_range *range, cut_axis axis, int origin,
                                        int length)
{
    const interval pixels = get_interval(range->bounds, axis);
    return (interval){qp_max(pixels.start - origin, 0), qp_min(pixels.end - origin, length)};
}

/// A range that no tile can hold blocks nothing, because it is cut in any case.
static QP_INLINE void mark_blocked_positions(region_cut *cut, cut_axis axis,
                                             const qp_sprite_range *ranges, const uint32_t *indices,
                                             size_t index_count)
{
    memset(cut->blocked, 0, ((size_t)cut->length / 64 + 2) * sizeof *cut->blocked);
    for (size_t i = 0; i < index_count; i++) {
        const interval extent = project_range(&ranges[indices[i]], axis, cut->origin, cut->length);
        if (extent.end - extent.start > cut->max_length)
            continue;
        // A range of one pixel blocks its end, or it would be mistaken for a part of a gap.
        const int end = qp_max(extent.end, extent.start + 2);
        for (unsigned position = (unsigned)extent.start + 1; position < (unsigned)end;
             position += 63) {
            const unsigned bit_count = (unsigned)qp_min(end - (int)position, 63);
            const uint64_t bits = (UINT64_C(1) << bit_count) - 1;
            cut->blocked[position / 64] |= bits << position % 64;
            cut->blocked[position / 64 + 1] |= bits >> 1 >> (63 - position % 64);
        }
    }
}

/// Returns the first position from `position` on whose bit equals `is_blocked`, or else `limit`.
static int find_position(const region_cut *cut, int position, bool is_blocked, int limit)
{
    for (; position < limit; position += 64 - position % 64) {
        const uint64_t word = cut->blocked[position / 64];
        const uint64_t matches = (is_blocked ? word : ~word) >> position % 64;
        if (matches)
            return qp_min(position + __builtin_ctzll(matches), limit);
    }
    return limit;
}

/// Returns the end of the piece that begins at `start`. A wide gap becomes a piece of its own, and
/// a narrow one ends the piece before it, so that the next piece begins at a sprite.
static int find_piece_end(const region_cut *cut, int start)
{
    const int limit = qp_min(start + cut->max_length, cut->length);
    for (int position = start; position < limit;) {
        const int gap_start = find_position(cut, position, false, limit);
        position = find_position(cut, gap_start, true, cut->length + 1);
        const int gap_end = qp_min(position - 1, limit);
        if (position - 1 - gap_start >= cut->min_gap)
            return gap_start > start ? gap_start : gap_end;
        if (gap_end - start >= cut->preferred_length && cut->length - gap_end >= cut->min_gap)
            return gap_end;
    }
    return limit;
}

/// Appends a pending region for each piece of `region`, without ranges and with its whole area.
static qp_status add_pieces(const tiling_job *job, const qp_region *region)
{
    region_cut *cut = job->cut;
    for (int start = 0, end = 0; start < cut->length; start = end) {
        end = find_piece_end(cut, start);
        qp_ibox box = region->bounds;
        *(cut->axis == AXIS_X ? &box.left : &box.top) = cut->origin + start;
        *(cut->axis == AXIS_X ? &box.right : &box.bottom) = cut->origin + end;
        QP_TRY(qp_array_reserve(job->ctx, &job->tiler->pending_regions, 1));
        qp_array_push(&job->tiler->pending_regions) = (qp_region){.bounds = box};
    }
    return QP_OK;
}

/// Returns the indices of those `pieces` that `range` intersects. It must intersect one.
static QP_INLINE interval find_pieces(const qp_region *pieces, size_t piece_count, cut_axis axis,
                                      const qp_sprite_range *range)
{
    const interval pixels = get_interval(range->bounds, axis);
    size_t first = 0;
    for (size_t count = piece_count; count > 1; count -= count / 2)
        first += get_interval(pieces[first + count / 2].bounds, axis).start <= pixels.start
                     ? count / 2
                     : 0;
    size_t end = first + 1;
    while (end < piece_count && get_interval(pieces[end].bounds, axis).start < pixels.end)
        end++;
    return (interval){(int)first, (int)end};
}

/// Distributes the ranges of `region` to `pieces`, with a counting sort.
static QP_INLINE qp_status fill_pieces(const tiling_job *job, const qp_region *region,
                                       cut_axis axis, qp_region *pieces, size_t piece_count)
{
    qp_tiler *tiler = job->tiler;
    const size_t first = region->first_index, end = first + region->index_count;
    for (size_t i = first; i < end; i++) {
        const interval found =
            find_pieces(pieces, piece_count, axis, &job->ranges[tiler->indices.items[i]]);
        for (int j = found.start; j < found.end; j++)
            pieces[j].index_count++;
    }
    size_t index_count = 0;
    for (size_t j = 0; j < piece_count; j++) {
        pieces[j].first_index = (uint32_t)(tiler->indices.count + index_count);
        index_count += pieces[j].index_count;
        pieces[j].index_count = 0;
    }
    if (tiler->indices.count + index_count > UINT32_MAX)
        return qp_fail(job->ctx, QP_ERR_LIMIT, "the frame has too many overlapping glyphs");
    QP_TRY(qp_array_reserve(job->ctx, &tiler->indices, index_count));
    tiler->indices.count += index_count;
    uint32_t *indices = tiler->indices.items;
    for (size_t i = first; i < end; i++) {
        const uint32_t index = indices[i];
        const interval found = find_pieces(pieces, piece_count, axis, &job->ranges[index]);
        for (int j = found.start; j < found.end; j++)
            indices[pieces[j].first_index + pieces[j].index_count++] = index;
    }
    return QP_OK;
}

static QP_INLINE qp_status cut_region(const tiling_job *job, const qp_region *region, cut_axis axis)
{
    region_cut *cut = job->cut;
    const int cross_length = get_length(region->bounds, axis == AXIS_X ? AXIS_Y : AXIS_X);
    cut->axis = axis;
    cut->origin = get_interval(region->bounds, axis).start;
    cut->length = get_length(region->bounds, axis);
    cut->max_length = qp_min(MAX_LENGTH_PX[axis], job->max_size_px);
    cut->min_gap = TILE_COST_PX / cross_length + 1;
    cut->preferred_length = qp_max(PREFERRED_LENGTH_PX[axis], 2 * cut->min_gap);
    qp_tiler *tiler = job->tiler;
    mark_blocked_positions(cut, axis, job->ranges, tiler->indices.items + region->first_index,
                           region->index_count);
    const size_t first_piece = tiler->pending_regions.count;
    QP_TRY(add_pieces(job, region));
    return fill_pieces(job, region, axis, tiler->pending_regions.items + first_piece,
                       tiler->pending_regions.count - first_piece);
}

/// Shrinks `region` to the bounds of its ranges.
static void crop_region(const tiling_job *job, qp_region *region)
{
    const uint32_t *indices = job->tiler->indices.items + region->first_index;
    qp_ibox bounds = job->ranges[*indices].bounds;
    for (size_t i = 1; i < region->index_count; i++)
        bounds = qp_ibox_union(bounds, job->ranges[indices[i]].bounds);
    region->bounds = qp_ibox_intersect(region->bounds, bounds);
}

static bool is_mostly_empty(const tiling_job *job, const qp_region *region)
{
    const uint32_t *indices = job->tiler->indices.items + region->first_index;
    const uint64_t area = qp_ibox_get_area(region->bounds);
    uint64_t accounted_area = 2 * (uint64_t)TILE_COST_PX;
    for (size_t i = 0; i < region->index_count && accounted_area < area; i++)
        accounted_area += MAX_AREA_PER_INK * qp_ibox_get_area(job->ranges[indices[i]].bounds);
    return accounted_area < area;
}

/// Cuts `region` into rows at even depths and into columns at odd ones, until it is a tile.
// NOLINTNEXTLINE(misc-no-recursion): The depth is at most MAX_DEPTH.
static qp_status divide_region(const tiling_job *job, qp_region region, int depth)
{
    qp_tiler *tiler = job->tiler;
    crop_region(job, &region);
    const bool fits =
        get_length(region.bounds, AXIS_X) <= qp_min(MAX_LENGTH_PX[AXIS_X], job->max_size_px) &&
        get_length(region.bounds, AXIS_Y) <= qp_min(MAX_LENGTH_PX[AXIS_Y], job->max_size_px);
    if (fits && (depth == MAX_DEPTH || !is_mostly_empty(job, &region))) {
        QP_TRY(qp_array_reserve(job->ctx, &tiler->tiles, 1));
        qp_array_push(&tiler->tiles) = region;
        return QP_OK;
    }
    const size_t first_piece = tiler->pending_regions.count;
    QP_TRY(depth % 2 ? cut_region(job, &region, AXIS_X) : cut_region(job, &region, AXIS_Y));
    for (size_t i = first_piece, end = tiler->pending_regions.count; i < end; i++)
        if (tiler->pending_regions.items[i].index_count > 0)
            QP_TRY(divide_region(job, tiler->pending_regions.items[i], depth + 1));
    tiler->pending_regions.count = first_piece;
    return QP_OK;
}

/// Returns the longest range from the sprite `first` on.
static qp_sprite_range collect_range(const qp_sprite_list *list, uint32_t first)
{
    qp_sprite_range range = {qp_sprite_get_bounds(&list->sprites.items[first]), first, first + 1};
    for (; range.end < list->sprites.count; range.end++) {
        const qp_ibox box = qp_sprite_get_bounds(&list->sprites.items[range.end]);
        const qp_ibox common = qp_ibox_intersect(range.bounds, box);
        const qp_ibox bounds = qp_ibox_union(range.bounds, box);
        if (get_length(bounds, AXIS_X) > MAX_RANGE_WIDTH_PX ||
            get_length(bounds, AXIS_Y) > MAX_RANGE_HEIGHT_PX ||
            get_length(common, AXIS_X) < -MAX_RANGE_GAP_PX || get_length(common, AXIS_Y) <= 0)
            break;
        range.bounds = bounds;
    }
    return range;
}

/// Returns whether `list` has many isolated glyphs. A tile that joins a few of them saves little
/// and seldom recurs, whereas that of one unfiltered glyph does. Overlapping tiles round
/// differently, so the result must not depend on the atlas. The sprites of a group must share their
/// tiles.
static bool is_scattered(const qp_tiler *tiler, const qp_sprite_list *list)
{
    if (list->group_count > 0 || list->filters.count > 0 ||
        tiler->ranges.count < MIN_SCATTERED_RANGES ||
        list->sprites.count > MAX_SPRITES_PER_SCATTERED_RANGE * tiler->ranges.count)
        return false;
    qp_ibox bounds = tiler->ranges.items->bounds;
    uint64_t cost_px = 0;
    for (size_t i = 0; i < tiler->ranges.count; i++) {
        bounds = qp_ibox_union(bounds, tiler->ranges.items[i].bounds);
        cost_px += TILE_COST_PX + qp_ibox_get_area(tiler->ranges.items[i].bounds);
    }
    return cost_px < qp_ibox_get_area(bounds);
}

qp_status qp_tiler_divide_sprites(qp_context *ctx, qp_tiler *tiler, const qp_sprite_list *list,
                                  int max_size_px)
{
    tiler->tiles.count = tiler->ranges.count = 0;
    tiler->indices.count = tiler->pending_regions.count = 0;
    for (uint32_t first = 0; first < list->sprites.count;
         first = qp_array_last(&tiler->ranges).end) {
        QP_TRY(qp_array_reserve(ctx, &tiler->ranges, 1));
        QP_TRY(qp_array_reserve(ctx, &tiler->indices, 1));
        qp_array_push(&tiler->indices) = (uint32_t)tiler->ranges.count;
        qp_array_push(&tiler->ranges) = collect_range(list, first);
    }
    region_cut cut; // An initializer would clear the large array for every label.
    const tiling_job job = {ctx, tiler, tiler->ranges.items, max_size_px, &cut};
    const qp_ibox everything = {0, 0, QP_MAX_VIEW_PX, QP_MAX_VIEW_PX};
    const uint32_t range_count = (uint32_t)tiler->ranges.count;
    const uint32_t ranges_per_region = is_scattered(tiler, list) ? 1 : range_count;
    for (uint32_t first = 0; first < range_count; first += ranges_per_region)
        QP_TRY(divide_region(&job, (qp_region){everything, first, ranges_per_region}, 0));
    return QP_OK;
}
