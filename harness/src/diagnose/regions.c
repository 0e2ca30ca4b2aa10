// The image is divided into cells, and adjacent cells with failing pixels form one region. This
// joins the letters of a word, and usually the words of a line.
#include "diagnose/regions.h"

#include "support/memory.h"

#include <string.h>
#include <sys/param.h>

static constexpr int CELL_PX = 4;
// Text is horizontal, so a region bridges one empty cell in that direction.
static constexpr int MAX_CELL_STEP = 2;

/// Bit y * CELL_PX + x is set if that pixel of the cell fails.
typedef uint16_t cell_bits;

typedef struct cell_position {
    int column, row;
} cell_position;

typedef struct cell_run {
    int row, first, last;
} cell_run;

typedef struct cell_grid {
    int column_count, row_count;
    cell_bits *cells;
    QH_ARRAY(cell_run) pending; ///< Runs whose neighbors above and below are not yet visited.
} cell_grid;

static cell_bits *get_cell(const cell_grid *grid, cell_position position)
{
    return &grid->cells[(size_t)position.row * (size_t)grid->column_count +
                        (size_t)position.column];
}

// Returns one bit for each of four consecutive pixels, which is set if the pixel fails.
static unsigned get_failing_bits(const uint8_t *classes)
{
    return (unsigned)((classes[0] == QH_DIFF_FAILING) | (classes[1] == QH_DIFF_FAILING) << 1 |
                      (classes[2] == QH_DIFF_FAILING) << 2 | (classes[3] == QH_DIFF_FAILING) << 3);
}

static cell_grid build_grid(const qh_diff_mask *mask)
{
    const size_t column_count = ((size_t)mask->width + CELL_PX - 1) / CELL_PX;
    cell_grid grid = {.column_count = (int)column_count,
                      .row_count = (mask->height + CELL_PX - 1) / CELL_PX};
    grid.cells = qh_alloc(column_count * (size_t)grid.row_count, sizeof *grid.cells);
    uint8_t *padded = qh_alloc(column_count, CELL_PX);
    for (int y = 0; y < mask->height; y++) {
        if (!memchr(qh_diff_mask_get_row(mask, y), QH_DIFF_FAILING, (size_t)mask->width))
            continue;
        memcpy(padded, qh_diff_mask_get_row(mask, y), (size_t)mask->width);
        cell_bits *cells = get_cell(&grid, (cell_position){0, y / CELL_PX});
        for (size_t i = 0; i < column_count; i++)
            cells[i] |=
                (cell_bits)(get_failing_bits(padded + i * CELL_PX) << y % CELL_PX * CELL_PX);
    }
    free(padded);
    return grid;
}

static unsigned get_column_bits(cell_bits bits)
{
    return (bits | bits >> 4 | bits >> 8 | bits >> 12) & 0xfU;
}

static int find_lowest_bit(unsigned bits)
{
    return __builtin_ctz(bits);
}

static int find_highest_bit(unsigned bits)
{
    return 31 - __builtin_clz(bits);
}

// Moves the horizontal run of cells through the non-empty cell at `position` into `region`.
static void take_run(cell_grid *grid, cell_position position, qh_diff_region *region)
{
    cell_bits *cells = get_cell(grid, (cell_position){0, position.row});
    cell_run run = {position.row, position.column, position.column};
    for (int i = run.first; i >= MAX(run.first - MAX_CELL_STEP, 0); i--)
        run.first = cells[i] ? i : run.first;
    for (int i = run.last; i <= MIN(run.last + MAX_CELL_STEP, grid->column_count - 1); i++)
        run.last = cells[i] ? i : run.last;

    const int left = run.first * CELL_PX + find_lowest_bit(get_column_bits(cells[run.first]));
    const int right = run.last * CELL_PX + find_highest_bit(get_column_bits(cells[run.last]));
    unsigned run_bits = 0;
    size_t pixel_count = 0;
    for (int i = run.first; i <= run.last; i++) {
        run_bits |= cells[i];
        pixel_count += (size_t)__builtin_popcount(cells[i]);
        cells[i] = 0;
    }
    const int top = find_lowest_bit(run_bits) / CELL_PX,
              bottom = find_highest_bit(run_bits) / CELL_PX;
    const qh_rect bounds = {left, position.row * CELL_PX + top, right - left + 1, bottom - top + 1};
    region->bounds = qh_union_rects(region->bounds, bounds);
    region->pixel_count += pixel_count;
    *qh_array_push(&grid->pending) = run;
}

static qh_diff_region flood_fill_region(cell_grid *grid, cell_position start)
{
    qh_diff_region region = {};
    take_run(grid, start, &region);
    while (grid->pending.count) {
        const cell_run run = grid->pending.items[--grid->pending.count];
        const int first = MAX(run.first - MAX_CELL_STEP, 0),
                  last = MIN(run.last + MAX_CELL_STEP, grid->column_count - 1);
        for (int row = run.row - 1; row <= run.row + 1; row += 2)
            for (cell_position position = {first, row};
                 row >= 0 && row < grid->row_count && position.column <= last; position.column++)
                if (*get_cell(grid, position))
                    take_run(grid, position, &region);
    }
    return region;
}

void qh_insert_region(qh_diagnosis *diagnosis, qh_diff_region region)
{
    diagnosis->bounds = qh_union_rects(diagnosis->bounds, region.bounds);
    diagnosis->total_region_count++;
    size_t i = diagnosis->region_count;
    diagnosis->region_count += diagnosis->region_count < QH_MAX_REGIONS;
    for (; i > 0 && diagnosis->regions[i - 1].pixel_count < region.pixel_count; i--)
        if (i < QH_MAX_REGIONS)
            diagnosis->regions[i] = diagnosis->regions[i - 1];
    if (i < QH_MAX_REGIONS)
        diagnosis->regions[i] = region;
}

void qh_find_regions(const qh_diff_mask *mask, qh_diagnosis *diagnosis)
{
    cell_grid grid = build_grid(mask);
    for (cell_position position = {}; position.row < grid.row_count; position.row++)
        for (position.column = 0; position.column < grid.column_count; position.column++)
            if (*get_cell(&grid, position))
                qh_insert_region(diagnosis, flood_fill_region(&grid, position));
    free(grid.cells);
    free(grid.pending.items);
}
