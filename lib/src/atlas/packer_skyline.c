// The skyline packer: stores only the boundary of the filled region, which grows from y = 0, and
// gives each rectangle the smallest y at which it fits.
#include "atlas/packer.h"
#include "base/math.h"

#include <string.h>

/// A horizontal segment of the skyline, which ends at the x of the next segment.
typedef struct segment {
    int x, y;
} segment;

typedef struct skyline_packer {
    qp_packer packer;
    int segment_count;
    segment segments[]; ///< A sentinel at the right edge follows the last segment.
} skyline_packer;

static void clear_rects(qp_packer *packer)
{
    skyline_packer *self = (skyline_packer *)packer;
    self->segment_count = 1;
    self->segments[0] = (segment){0, 0};
    self->segments[1] = (segment){packer->size_px, INT32_MAX};
}

static qp_packer *create_packer(qp_context *ctx, int size_px, int)
{
    skyline_packer *self = qp_alloc(ctx, sizeof *self + ((size_t)size_px + 1) * sizeof(segment));
    if (!self)
        return nullptr;
    self->packer.size_px = size_px;
    clear_rects(&self->packer);
    return &self->packer;
}

/// Returns the smallest y at which a rectangle of `width` fits, starting at the x of `first`.
static int find_fit_y(const segment *first, int width)
{
    int y = 0;
    for (const segment *covered = first; covered->x < first->x + width; covered++)
        y = qp_max(y, covered->y);
    return y;
}

/// Replaces the segments that `rect` covers, from index `first` on, and merges equal neighbors.
static void raise_skyline(skyline_packer *self, int first, qp_irect rect)
{
    const int right = rect.x + rect.width, bottom = rect.y + rect.height;
    int end = first + 1;
    while (self->segments[end].x < right)
        end++;

    segment new_segments[2];
    int new_count = 0;
    if (first == 0 || self->segments[first - 1].y != bottom)
        new_segments[new_count++] = (segment){rect.x, bottom};
    if (self->segments[end].x > right)
        new_segments[new_count++] = (segment){right, self->segments[end - 1].y};
    else if (self->segments[end].y == bottom)
        end++;

    memmove(self->segments + first + new_count, self->segments + end,
            (size_t)(self->segment_count + 1 - end) * sizeof(segment));
    memcpy(self->segments + first, new_segments, (size_t)new_count * sizeof(segment));
    self->segment_count += new_count - (end - first);
}

static bool insert_rect(qp_packer *packer, qp_irect *rect)
{
    skyline_packer *self = (skyline_packer *)packer;
    int best_index = -1, best_y = packer->size_px - rect->height + 1;
    for (int i = 0; self->segments[i].x + rect->width <= packer->size_px; i++) {
        if (self->segments[i].y >= best_y)
            continue;
        const int y = find_fit_y(&self->segments[i], rect->width);
        if (y < best_y) {
            best_index = i;
            best_y = y;
        }
    }
    if (best_index < 0)
        return false;
    rect->x = self->segments[best_index].x;
    rect->y = best_y;
    raise_skyline(self, best_index, *rect);
    return true;
}

const qp_packer_ops qp_packer_skyline = {
    .create = create_packer, .insert_rect = insert_rect, .clear_rects = clear_rects};
