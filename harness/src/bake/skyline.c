#include "bake/skyline.h"

#include "support/memory.h"

qh_skyline qh_skyline_create(int size_px)
{
    return (qh_skyline){size_px, qh_alloc((size_t)size_px, sizeof(int))};
}

void qh_skyline_free(qh_skyline *skyline)
{
    free(skyline->column_heights);
}

static int find_max_height(const int *heights, int count)
{
    int max_height = 0;
    for (int i = 0; i < count; i++)
        if (heights[i] > max_height)
            max_height = heights[i];
    return max_height;
}

bool qh_skyline_insert_rect(qh_skyline *skyline, qh_rect *rect)
{
    int *heights = skyline->column_heights;
    int best_x = -1, best_y = skyline->size_px - rect->height + 1;
    for (int x = 0; x + rect->width <= skyline->size_px; x++) {
        // Only the first column of a level segment can improve on the positions to its left.
        if (heights[x] >= best_y || (x > 0 && heights[x] == heights[x - 1]))
            continue;
        const int y = find_max_height(heights + x, rect->width);
        if (y < best_y) {
            best_x = x;
            best_y = y;
        }
    }
    if (best_x < 0)
        return false;
    rect->x = best_x;
    rect->y = best_y;
    for (int x = best_x; x < best_x + rect->width; x++)
        heights[x] = best_y + rect->height;
    return true;
}
