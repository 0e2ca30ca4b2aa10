// Checks the three packers against a map of the texels that they have allocated.
#include "atlas/packer.h"
#include "fixture.h"

#include <string.h>

static constexpr int MAX_SIZE_PX = 256;
static constexpr int CELL_PX = 30;
static constexpr int MAX_LIVE_RECTS = MAX_SIZE_PX * MAX_SIZE_PX;

static const qp_packer_ops *const PACKERS[] = {&qp_packer_grid, &qp_packer_shelf,
                                               &qp_packer_skyline};

/// A packer, and a record of the rectangles and texels that it has allocated.
typedef struct tracked_packer {
    const qp_packer_ops *ops;
    qp_packer *packer;
    bool is_occupied[MAX_SIZE_PX][MAX_SIZE_PX];
    qp_irect live_rects[MAX_LIVE_RECTS];
    uint32_t live_count;
    int live_texel_count;
} tracked_packer;

static tracked_packer *create_tracker(fixture *f, const qp_packer_ops *ops, int size_px)
{
    static tracked_packer tracker;
    memset(&tracker, 0, sizeof tracker);
    tracker.ops = ops;
    tracker.packer = ops->create(f->ctx, size_px, CELL_PX);
    assert_non_null(tracker.packer);
    return &tracker;
}

static void set_occupancy(tracked_packer *tracker, qp_irect rect, bool is_occupied)
{
    assert_true(rect.x >= 0 && rect.x + rect.width <= tracker->packer->size_px);
    assert_true(rect.y >= 0 && rect.y + rect.height <= tracker->packer->size_px);
    bool has_conflict = false;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            // NOLINTNEXTLINE(*ArrayBound): The bounds are asserted above.
            has_conflict |= tracker->is_occupied[y][x] == is_occupied;
            tracker->is_occupied[y][x] = is_occupied;
        }
    }
    assert_false(has_conflict);
    tracker->live_texel_count += (is_occupied ? 1 : -1) * rect.width * rect.height;
}

static bool insert_rect(tracked_packer *tracker, int width, int height)
{
    qp_irect rect = {.width = width, .height = height};
    if (!tracker->ops->insert_rect(tracker->packer, &rect))
        return false;
    set_occupancy(tracker, rect, true);
    tracker->live_rects[tracker->live_count++] = rect;
    return true;
}

static void remove_rect(tracked_packer *tracker, uint32_t index)
{
    set_occupancy(tracker, tracker->live_rects[index], false);
    if (tracker->ops->remove_rect)
        tracker->ops->remove_rect(tracker->packer, tracker->live_rects[index]);
    tracker->live_rects[index] = tracker->live_rects[--tracker->live_count];
}

static void remove_all_rects(tracked_packer *tracker)
{
    while (tracker->live_count > 0)
        remove_rect(tracker, 0);
    if (tracker->ops->clear_rects)
        tracker->ops->clear_rects(tracker->packer);
}

static uint32_t fill_with_cells(tracked_packer *tracker)
{
    while (insert_rect(tracker, CELL_PX, CELL_PX))
        continue;
    return tracker->live_count;
}

static void insert_random_rects(tracked_packer *tracker, uint64_t *seed, uint32_t min_px,
                                uint32_t max_px, int step_count)
{
    for (int step = 0; step < step_count; step++) {
        const int width = (int)(min_px + generate_random_below(seed, max_px - min_px + 1));
        const int height = (int)(min_px + generate_random_below(seed, max_px - min_px + 1));
        while (!insert_rect(tracker, width, height)) {
            assert_true(tracker->live_count > 0);
            if (tracker->ops->remove_rect)
                remove_rect(tracker, generate_random_below(seed, tracker->live_count));
            else
                remove_all_rects(tracker);
        }
    }
}

static void slots_never_overlap_and_no_space_is_lost(void **state)
{
    fixture *f = *state;
    static const int sizes_px[] = {CELL_PX, 63, 64, 65, 127, 190, MAX_SIZE_PX};
    uint64_t seed = 1;
    const size_t packer_count = sizeof PACKERS / sizeof PACKERS[0]; // NOLINT(bugprone-sizeof-*)
    for (size_t packer_index = 0; packer_index < packer_count; packer_index++) {
        for (size_t size_index = 0; size_index < sizeof sizes_px / sizeof *sizes_px; size_index++) {
            tracked_packer *tracker =
                create_tracker(f, PACKERS[packer_index], sizes_px[size_index]);
            const uint32_t capacity = fill_with_cells(tracker);
            assert_true(capacity > 0);
            insert_random_rects(tracker, &seed, 1, CELL_PX, 3000);
            remove_all_rects(tracker);
            assert_int_equal(fill_with_cells(tracker), capacity);
            remove_all_rects(tracker);
            assert_false(insert_rect(tracker, sizes_px[size_index] + 1, 1));
            assert_false(insert_rect(tracker, 1, sizes_px[size_index] + 1));
            assert_true(tracker->ops == &qp_packer_grid ||
                        insert_rect(tracker, sizes_px[size_index], sizes_px[size_index]));
            qp_free(f->ctx, tracker->packer);
        }
    }
}

static void shelves_merge_adjacent_free_gaps(void **state)
{
    fixture *f = *state;
    tracked_packer *tracker = create_tracker(f, &qp_packer_shelf, 64);
    while (insert_rect(tracker, 8, 16))
        continue;
    assert_int_equal(tracker->live_count, 32);
    remove_rect(tracker, 2);
    assert_false(insert_rect(tracker, 16, 16));
    remove_rect(tracker, 3);
    assert_true(insert_rect(tracker, 16, 16));
    qp_free(f->ctx, tracker->packer);
}

static void a_skyline_packs_sorted_rectangles_tightly(void **state)
{
    fixture *f = *state;
    tracked_packer *tracker = create_tracker(f, &qp_packer_skyline, MAX_SIZE_PX);
    uint64_t seed = 1;
    for (int i = 0; insert_rect(tracker, 5 + (int)generate_random_below(&seed, 10), 20 - i / 50);
         i++)
        continue;
    assert_true(tracker->live_texel_count > MAX_SIZE_PX * MAX_SIZE_PX * 85 / 100);
    qp_free(f->ctx, tracker->packer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(slots_never_overlap_and_no_space_is_lost),
        fixture_test(shelves_merge_adjacent_free_gaps),
        fixture_test(a_skyline_packs_sorted_rectangles_tightly),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
