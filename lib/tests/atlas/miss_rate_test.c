// Compares the miss counts of strategies on streams of ideographs. The counts are deterministic.
#include "spy.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static constexpr int COLUMN_COUNT = 50;
static constexpr int ROW_COUNT = 38;
static constexpr int SIZE_PX = 12;

typedef struct glyph_stream {
    const char *name;
    uint32_t alphabet_size;
    double skew; ///< The Zipf exponent. With 0, all ideographs are equally likely.
    int frame_count;
    int frames_per_working_set; ///< Each working set ranks different ideographs highest.
    uint32_t shared_count;      ///< This many top ranks are the same in all working sets.
} glyph_stream;

static uint32_t sample_rank(const double *cumulative_weights, uint32_t count, uint64_t *seed)
{
    const double target =
        cumulative_weights[count - 1] * generate_random_below(seed, 1U << 30) / (1U << 30);
    uint32_t low = 0, high = count - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (cumulative_weights[middle] < target)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double count_misses(fixture *f, qp_font *font, const glyph_stream *stream,
                           qp_strategy strategy, qp_eviction eviction)
{
    static double cumulative_weights[20000];
    for (uint32_t i = 0; i < stream->alphabet_size; i++)
        cumulative_weights[i] = (i ? cumulative_weights[i - 1] : 0) + pow(i + 1, -stream->skew);

    // The page holds about 1,800 glyphs, and a frame has about 930 different ones.
    spy *s = nullptr;
    qp_canvas *canvas =
        spy_create_canvas(f, (qp_atlas_desc){strategy, eviction, 620, .pages = 1}, &s);
    uint64_t seed = 1;
    for (int frame = 0; frame < stream->frame_count; frame++) {
        const uint32_t rank_offset = (uint32_t)(frame / stream->frames_per_working_set) * 3001;
        spy_begin_frame(f, s, canvas);
        for (int row = 1; row <= ROW_COUNT; row++) {
            char line[3 * COLUMN_COUNT + 1], *end = line;
            for (int column = 0; column < COLUMN_COUNT; column++) {
                const uint32_t rank = sample_rank(cumulative_weights, stream->alphabet_size, &seed);
                end = append_ideograph(
                    end, rank < stream->shared_count ? rank : (rank + rank_offset) % 20000);
            }
            draw_black_text(f, canvas, (qp_text){.utf8 = line, .font = font, .size_px = SIZE_PX}, 0,
                            (float)(row * SIZE_PX));
        }
        assert_ok(f, qp_frame_end(canvas));
    }
    const uint64_t miss_count = qp_canvas_stats(canvas).misses;
    assert_true(miss_count > 0);
    qp_canvas_destroy(canvas);
    return (double)miss_count;
}

static void the_default_policy_has_the_fewest_misses_on_a_skewed_stream(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, "NotoSansCJK-Regular.ttc");
    const glyph_stream stream = {"steady", 20000, 1, .frame_count = 120,
                                 .frames_per_working_set = 120};
    const double default_misses = count_misses(f, font, &stream, QP_STRATEGY_SHELF, 0);
    const double lru_misses = count_misses(f, font, &stream, QP_STRATEGY_SHELF, QP_EVICTION_LRU);
    const double reset_misses = count_misses(f, font, &stream, QP_STRATEGY_RESET, 0);
    print_message("%s: %.0f misses, %.3f of LRU's, %.3f of reset's\n", stream.name, default_misses,
                  default_misses / lru_misses, default_misses / reset_misses);
    assert_true(default_misses <= 0.72 * reset_misses);
    assert_true(default_misses <= 0.9 * lru_misses);
}

static void the_default_policy_is_close_to_lru_when_the_working_set_changes(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, "NotoSansCJK-Regular.ttc");
    static const glyph_stream streams[] = {
        {"a new working set every 30 frames", 20000, 1, 60, 30, 0},
        {"a new working set every 3 frames", 20000, 1, 30, 3, 0},
        {"working sets that share their top ranks", 20000, 1, 60, 15, 200},
        {"working sets that each fit", 1500, 0, 60, 30, 0},
        {"working sets that each fit, and overlap", 1500, 0, 60, 30, 1000},
        {"skewed working sets that each fit", 1600, 1, 60, 30, 0},
    };
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        const double default_misses = count_misses(f, font, &streams[i], QP_STRATEGY_SHELF, 0);
        const double lru_misses =
            count_misses(f, font, &streams[i], QP_STRATEGY_SHELF, QP_EVICTION_LRU);
        print_message("%s: %.0f misses, %.3f of LRU's\n", streams[i].name, default_misses,
                      default_misses / lru_misses);
        assert_true(default_misses <= 1.1 * lru_misses);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_default_policy_has_the_fewest_misses_on_a_skewed_stream),
        fixture_test(the_default_policy_is_close_to_lru_when_the_working_set_changes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
