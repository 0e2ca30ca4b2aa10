// An error in an edge's position changes a pixel in proportion to its contrast, and is as likely to
// add ink as to remove it. A change of color, gamma or position is either one-sided or affects most
// of an edge. Sums over the whole image detect a faint change of all text, and sums over small
// windows detect a change of one word.
#include "compare/edge_changes.h"

#include "compare/color_delta.h"
#include "support/memory.h"

#include <sys/param.h>

static constexpr int CHANNEL_COUNT = 4;
// A window is 2x2 tiles, which is about one word of small text. Adjacent windows overlap by half.
static constexpr int TILE_PX = 16;
static constexpr int MIN_EDGE_CONTRAST = 8;
// Rounding is tolerated only where the contrast is this many times larger, so a haze is not.
static constexpr int MIN_CONTRAST_PER_ROUNDING_DELTA = 4;
// Fixed-point coordinates can move a whole edge by one of these steps.
static constexpr int POSITION_STEPS_PER_PX = 32;
// This term is added to each sum of contrast, so that a few pixels cannot dominate a sparse window.
static constexpr double CONTRAST_SUM_FLOOR = 32 * UINT8_MAX;
// These limits are fractions of the sum of contrast. A quarter-pixel shift changes 7% or more.
static constexpr double MAX_WINDOW_CHANGE = 0.07;
static constexpr double MAX_IMAGE_CHANGE = 0.03;
static constexpr double MAX_IMAGE_NET_CHANGE = 0.0025;

// The class of a failing pixel that is tolerated if the sums around it permit.
static constexpr uint8_t CANDIDATE_CLASS = QH_DIFF_IGNORED + 1;

typedef struct color_range {
    qp_color min, max;
} color_range;

typedef struct change_sums {
    int64_t contrast, edge_count;
    int64_t delta, changed_count;
    bool must_be_unbiased;
    int64_t net_delta[CHANNEL_COUNT];
    int64_t net_count[CHANNEL_COUNT]; ///< The pixels that increased, less those that decreased.
} change_sums;

typedef struct tile_grid {
    int column_count, row_count;
    change_sums *tiles;
} tile_grid;

/// Computes the contrast of one row of an image at a time.
typedef struct contrast_scanner {
    const qh_image *image;
    qp_color *scratch;
    qp_color *min, *max; ///< The extremes of three rows, with one pixel of padding on each side.
    uint8_t *contrasts;
} contrast_scanner;

static qp_color compute_min_color(qp_color a, qp_color b)
{
    return (qp_color){MIN(a.r, b.r), MIN(a.g, b.g), MIN(a.b, b.b), MIN(a.a, b.a)};
}

static qp_color compute_max_color(qp_color a, qp_color b)
{
    return (qp_color){MAX(a.r, b.r), MAX(a.g, b.g), MAX(a.b, b.b), MAX(a.a, b.a)};
}

static color_range compute_neighborhood_range(const qh_image *image, int x, int y)
{
    color_range range = {.min = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    for (int row = MAX(y - 1, 0); row <= y + 1 && row < image->height; row++)
        for (int column = MAX(x - 1, 0); column <= x + 1 && column < image->width; column++) {
            const qp_color color = qh_image_get_premultiplied_pixel(image, column, row);
            range = (color_range){compute_min_color(range.min, color),
                                  compute_max_color(range.max, color)};
        }
    return range;
}

int qh_compute_pixel_contrast(const qh_image *image, int x, int y)
{
    const color_range range = compute_neighborhood_range(image, x, y);
    return qh_compute_color_delta(range.min, range.max);
}

// Returns whether a channel that changed from `from` to `to` by more than the default tolerance was
// an extreme of its neighborhood. A change of color is largest there, at the center of a stroke.
static bool is_extreme_changed(color_range range, qp_color from, qp_color to)
{
    const uint8_t channels[CHANNEL_COUNT][4] = {{from.r, to.r, range.min.r, range.max.r},
                                                {from.g, to.g, range.min.g, range.max.g},
                                                {from.b, to.b, range.min.b, range.max.b},
                                                {from.a, to.a, range.min.a, range.max.a}};
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (qh_compute_channel_delta(channels[i][0], channels[i][1]) > QH_DEFAULT_DELTA &&
            (channels[i][0] == channels[i][2] || channels[i][0] == channels[i][3]))
            return true;
    return false;
}

static contrast_scanner create_scanner(const qh_image *image)
{
    const size_t width = (size_t)image->width;
    return (contrast_scanner){image, qh_alloc(width, sizeof(qp_color)),
                              qh_alloc(width + 2, sizeof(qp_color)),
                              qh_alloc(width + 2, sizeof(qp_color)), qh_alloc(width, 1)};
}

static void free_scanner(contrast_scanner *scanner)
{
    free(scanner->scratch);
    free(scanner->min);
    free(scanner->max);
    free(scanner->contrasts);
}

// This is the vectorizable equivalent of qh_compute_pixel_contrast() for a whole row.
static void compute_row_contrasts(const contrast_scanner *scanner, int y)
{
    const size_t width = (size_t)scanner->image->width;
    qp_color *restrict min = scanner->min, *restrict max = scanner->max;
    memset(min, UINT8_MAX, (width + 2) * sizeof *min);
    memset(max, 0, (width + 2) * sizeof *max);
    for (int row = MAX(y - 1, 0); row <= y + 1 && row < scanner->image->height; row++) {
        const qp_color *pixels =
            qh_image_get_premultiplied_row(scanner->image, row, scanner->scratch);
        for (size_t x = 0; x < width; x++) {
            min[x + 1] = compute_min_color(min[x + 1], pixels[x]);
            max[x + 1] = compute_max_color(max[x + 1], pixels[x]);
        }
    }
    uint8_t *restrict contrasts = scanner->contrasts;
    for (size_t x = 0; x < width; x++)
        contrasts[x] = qh_compute_color_delta(
            compute_min_color(min[x], compute_min_color(min[x + 1], min[x + 2])),
            compute_max_color(max[x], compute_max_color(max[x + 1], max[x + 2])));
}

static change_sums *get_tile(const tile_grid *grid, int column, int row)
{
    return &grid->tiles[(size_t)row * (size_t)grid->column_count + (size_t)column];
}

static void add_change(change_sums *sums, qp_color from, qp_color to)
{
    const int changes[CHANNEL_COUNT] = {to.r - from.r, to.g - from.g, to.b - from.b, to.a - from.a};
    sums->delta += qh_compute_color_delta(from, to);
    sums->changed_count++;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        sums->net_delta[channel] += changes[channel];
        sums->net_count[channel] += (changes[channel] > 0) - (changes[channel] < 0);
    }
}

static void add_sums(change_sums *sums, const change_sums *addend)
{
    sums->contrast += addend->contrast;
    sums->edge_count += addend->edge_count;
    sums->must_be_unbiased |= addend->must_be_unbiased;
    sums->delta += addend->delta;
    sums->changed_count += addend->changed_count;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        sums->net_delta[channel] += addend->net_delta[channel];
        sums->net_count[channel] += addend->net_count[channel];
    }
}

static bool is_explained_delta(qh_allowance allowance, int delta, int expected_contrast,
                               int actual_contrast)
{
    if (allowance == QH_ALLOW_ROUNDING)
        return delta <= QH_MAX_ROUNDING_DELTA &&
               delta * MIN_CONTRAST_PER_ROUNDING_DELTA <= MIN(expected_contrast, actual_contrast);
    return expected_contrast > 0 && actual_contrast > 0 &&
           qh_is_antialiasing_delta(delta, MAX(expected_contrast, actual_contrast));
}

// Marks the candidates of row `y`, and adds the row to the sums of its tiles.
static void scan_row(const contrast_scanner *expected, const contrast_scanner *actual, int y,
                     qh_allowance allowance, uint8_t *mask_row, const tile_grid *grid)
{
    compute_row_contrasts(expected, y);
    compute_row_contrasts(actual, y);
    for (int x = 0; x < expected->image->width; x++) {
        const int contrast = MAX(expected->contrasts[x], actual->contrasts[x]);
        if (contrast == 0 || mask_row[x] == QH_DIFF_IGNORED)
            continue;
        change_sums *tile = get_tile(grid, x / TILE_PX, y / TILE_PX);
        tile->contrast += contrast;
        tile->edge_count += contrast > MIN_EDGE_CONTRAST;
        if (mask_row[x] == QH_DIFF_EQUAL)
            continue;
        const qp_color from = qh_image_get_premultiplied_pixel(expected->image, x, y),
                       to = qh_image_get_premultiplied_pixel(actual->image, x, y);
        const int delta = qh_compute_color_delta(from, to);
        if (mask_row[x] == QH_DIFF_FAILING &&
            is_explained_delta(allowance, delta, expected->contrasts[x], actual->contrasts[x])) {
            mask_row[x] = CANDIDATE_CLASS;
            // Truncation has a bias, so small errors of partly covered pixels may have one.
            tile->must_be_unbiased |=
                delta > MAX(QH_MAX_ROUNDING_DELTA, contrast / POSITION_STEPS_PER_PX) ||
                is_extreme_changed(compute_neighborhood_range(expected->image, x, y), from, to);
        }
        // A color change as small as rounding leaves most pixels within their tolerance, so those
        // pixels count too.
        if (mask_row[x] == CANDIDATE_CLASS ||
            (mask_row[x] == QH_DIFF_TOLERATED && allowance == QH_ALLOW_ROUNDING))
            add_change(tile, from, to);
    }
}

static double find_max_magnitude(const int64_t values[static CHANNEL_COUNT])
{
    int64_t max = 0;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        max = MAX(max, MAX(values[channel], -values[channel]));
    return (double)max;
}

// A change of color or gamma moves about a third of the edge pixels, all in one direction. The
// count must also be 4 standard deviations from zero, because a page has thousands of windows.
static bool is_one_sided(const change_sums *sums)
{
    const double net_count = find_max_magnitude(sums->net_count);
    return net_count * net_count >= 16 * (double)sums->changed_count &&
           net_count > 0.18 * (double)sums->edge_count &&
           net_count > 0.75 * (double)sums->changed_count;
}

static bool is_window_noise(const tile_grid *grid, int first_column, int first_row)
{
    change_sums sums = {};
    for (int row = first_row; row <= first_row + 1 && row < grid->row_count; row++)
        for (int column = first_column; column <= first_column + 1 && column < grid->column_count;
             column++)
            add_sums(&sums, get_tile(grid, column, row));
    return !(sums.must_be_unbiased && is_one_sided(&sums)) &&
           (double)sums.delta <= MAX_WINDOW_CHANGE * ((double)sums.contrast + CONTRAST_SUM_FLOOR);
}

static bool is_image_noise(const tile_grid *grid)
{
    change_sums sums = {};
    for (int row = 0; row < grid->row_count; row++)
        for (int column = 0; column < grid->column_count; column++)
            add_sums(&sums, get_tile(grid, column, row));
    const double contrast = (double)sums.contrast + CONTRAST_SUM_FLOOR;
    return (double)sums.delta <= MAX_IMAGE_CHANGE * contrast &&
           find_max_magnitude(sums.net_delta) <= MAX_IMAGE_NET_CHANGE * contrast;
}

// Returns whether every window that contains the tile is noise.
static bool is_tile_noise(const tile_grid *grid, int tile_column, int tile_row)
{
    for (int row = MAX(tile_row - 1, 0); row <= tile_row; row++)
        for (int column = MAX(tile_column - 1, 0); column <= tile_column; column++)
            if (!is_window_noise(grid, column, row))
                return false;
    return true;
}

static void resolve_candidates(const qh_diff_mask *mask, int column, int row, qh_diff_class result)
{
    for (int y = row * TILE_PX; y < MIN((row + 1) * TILE_PX, mask->height); y++) {
        uint8_t *mask_row = qh_diff_mask_get_row(mask, y);
        for (int x = column * TILE_PX; x < MIN((column + 1) * TILE_PX, mask->width); x++)
            mask_row[x] = mask_row[x] == CANDIDATE_CLASS ? (uint8_t)result : mask_row[x];
    }
}

void qh_tolerate_edge_changes(const qh_image *expected, const qh_image *actual,
                              qh_allowance allowance, qh_diff_mask *mask)
{
    tile_grid grid = {(mask->width + TILE_PX - 1) / TILE_PX, (mask->height + TILE_PX - 1) / TILE_PX,
                      nullptr};
    grid.tiles = qh_alloc((size_t)grid.column_count * (size_t)grid.row_count, sizeof *grid.tiles);
    contrast_scanner expected_scanner = create_scanner(expected),
                     actual_scanner = create_scanner(actual);
    for (int y = 0; y < mask->height; y++)
        scan_row(&expected_scanner, &actual_scanner, y, allowance, qh_diff_mask_get_row(mask, y),
                 &grid);
    free_scanner(&expected_scanner);
    free_scanner(&actual_scanner);

    const bool may_tolerate = is_image_noise(&grid);
    for (int row = 0; row < grid.row_count; row++)
        for (int column = 0; column < grid.column_count; column++)
            if (get_tile(&grid, column, row)->changed_count)
                resolve_candidates(mask, column, row,
                                   may_tolerate && is_tile_noise(&grid, column, row)
                                       ? QH_DIFF_TOLERATED
                                       : QH_DIFF_FAILING);
    free(grid.tiles);
}
