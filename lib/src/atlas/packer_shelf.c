// The shelf packer: rows of bucketed heights. Each shelf has a bit for every column, so adjacent
// free gaps merge implicitly. An empty shelf merges with its empty neighbors and can take any
// height.
#include "atlas/packer.h"
#include "base/math.h"

/// The square is divided into horizontal bands of this height. A shelf spans consecutive bands.
static constexpr int BAND_PX = 2;

typedef struct shelf {
    int band_count;
    int rect_count; ///< A shelf with 0 is free space, from which a new shelf can be split.
    int max_gap_px; ///< An upper bound on the width of the gaps, which each search tightens.
} shelf;

typedef struct shelf_packer {
    qp_packer packer;
    int band_count, words_per_shelf;
    int recent_band; ///< The shelf of the last insertion, which is the likeliest to have space.
    shelf *shelves;  ///< Each shelf is stored at the index of its first band.
    uint64_t column_bits[]; ///< Each band has a bit set, in which a used column is 1.
} shelf_packer;

static qp_packer *create_packer(qp_context *ctx, int size_px, int)
{
    const int band_count = qp_round_up(size_px, BAND_PX) / BAND_PX;
    const int words_per_shelf = qp_round_up(size_px, 64) / 64;
    const size_t word_count = (size_t)band_count * (size_t)words_per_shelf;
    shelf_packer *self = qp_alloc(ctx, sizeof *self + word_count * sizeof(uint64_t) +
                                           (size_t)band_count * sizeof(shelf));
    if (!self)
        return nullptr;
    *self = (shelf_packer){{size_px},
                           band_count,
                           words_per_shelf,
                           .shelves = (shelf *)(self->column_bits + word_count)};
    self->shelves[0].band_count = band_count;
    return &self->packer;
}

static void toggle_columns(shelf_packer *self, qp_irect rect)
{
    uint64_t *words = self->column_bits + rect.y / BAND_PX * self->words_per_shelf;
    const int end = rect.x + rect.width;
    for (int x = rect.x, bit_count = 0; x < end; x += bit_count) {
        bit_count = qp_min(64 - x % 64, end - x);
        words[x / 64] ^= (bit_count < 64 ? (UINT64_C(1) << bit_count) - 1 : UINT64_MAX) << x % 64;
    }
}

/// Returns the first column from `x` on whose state equals `is_used`, or `size_px` if none does.
static int find_column(const shelf_packer *self, int band, int x, bool is_used)
{
    const uint64_t *words = self->column_bits + band * self->words_per_shelf;
    for (; x < self->packer.size_px; x += 64 - x % 64) {
        const uint64_t matches = (is_used ? words[x / 64] : ~words[x / 64]) >> x % 64;
        if (matches)
            return qp_min(x + __builtin_ctzll(matches), self->packer.size_px);
    }
    return self->packer.size_px;
}

/// Returns the left edge of the narrowest gap that can hold `width`, or -1 if none can.
static int find_gap(shelf_packer *self, int band, int width)
{
    int best_x = -1, best_width = INT32_MAX, max_gap_px = 0;
    for (int x = find_column(self, band, 0, false), end = 0; x < self->packer.size_px;
         x = find_column(self, band, end, false)) {
        end = find_column(self, band, x, true);
        max_gap_px = qp_max(max_gap_px, end - x);
        if (end - x >= width && end - x < best_width) {
            best_x = x;
            best_width = end - x;
        }
    }
    self->shelves[band].max_gap_px = max_gap_px;
    return best_x;
}

static bool is_tall_enough(const shelf_packer *self, int band, int height)
{
    const int bottom =
        qp_min((band + self->shelves[band].band_count) * BAND_PX, self->packer.size_px);
    return bottom - band * BAND_PX >= height;
}

static bool is_tight_fit(const shelf *candidate, int band_count)
{
    return candidate->band_count <= band_count + band_count / 32 + 1;
}

/// Always returns true, so that insert_rect() can return its result.
static bool allocate_on_shelf(shelf_packer *self, int band, int x, qp_irect *rect)
{
    rect->x = x;
    rect->y = band * BAND_PX;
    toggle_columns(self, *rect);
    self->shelves[band].rect_count++;
    self->recent_band = band;
    return true;
}

static bool start_shelf(shelf_packer *self, int band, int band_count, qp_irect *rect)
{
    const int free_band_count = self->shelves[band].band_count;
    if (free_band_count > band_count)
        self->shelves[band + band_count] = (shelf){.band_count = free_band_count - band_count};
    self->shelves[band] = (shelf){.band_count = band_count, .max_gap_px = self->packer.size_px};
    return allocate_on_shelf(self, band, 0, rect);
}

/// Free shelves are merged lazily, during insertion, so that removal needs no search.
static void merge_free_shelves(shelf_packer *self, int band)
{
    shelf *free_shelf = &self->shelves[band];
    while (free_shelf->rect_count == 0 && band + free_shelf->band_count < self->band_count &&
           free_shelf[free_shelf->band_count].rect_count == 0)
        free_shelf->band_count += free_shelf[free_shelf->band_count].band_count;
}

/// Prefers a shelf that fits tightly, then a new shelf, then one that wastes up to half its height.
static bool insert_rect(qp_packer *packer, qp_irect *rect)
{
    shelf_packer *self = (shelf_packer *)packer;
    if (rect->width > packer->size_px)
        return false;
    const int band_count = qp_round_up(rect->height, BAND_PX) / BAND_PX;
    const shelf *recent = &self->shelves[self->recent_band];
    if (recent->rect_count > 0 && recent->max_gap_px >= rect->width &&
        is_tight_fit(recent, band_count) && is_tall_enough(self, self->recent_band, rect->height)) {
        const int x = find_gap(self, self->recent_band, rect->width);
        if (x >= 0)
            return allocate_on_shelf(self, self->recent_band, x, rect);
    }
    int free_band = -1, fallback_band = -1, fallback_x = -1;
    for (int band = 0; band < self->band_count; band += self->shelves[band].band_count) {
        merge_free_shelves(self, band);
        const shelf *candidate = &self->shelves[band];
        if ((candidate->rect_count > 0 && candidate->max_gap_px < rect->width) ||
            !is_tall_enough(self, band, rect->height))
            continue;
        if (candidate->rect_count == 0) {
            free_band = free_band < 0 ? band : free_band;
        } else if (is_tight_fit(candidate, band_count)) {
            const int x = find_gap(self, band, rect->width);
            if (x >= 0)
                return allocate_on_shelf(self, band, x, rect);
        } else if (fallback_x < 0 && candidate->band_count <= 2 * band_count + 2) {
            fallback_band = band;
            fallback_x = find_gap(self, band, rect->width);
        }
    }
    if (free_band >= 0)
        return start_shelf(self, free_band, band_count, rect);
    return fallback_x >= 0 && allocate_on_shelf(self, fallback_band, fallback_x, rect);
}

static void remove_rect(qp_packer *packer, qp_irect rect)
{
    shelf_packer *self = (shelf_packer *)packer;
    shelf *owner = &self->shelves[rect.y / BAND_PX];
    toggle_columns(self, rect);
    owner->max_gap_px = packer->size_px;
    owner->rect_count--;
}

const qp_packer_ops qp_packer_shelf = {
    .create = create_packer, .insert_rect = insert_rect, .remove_rect = remove_rect};
