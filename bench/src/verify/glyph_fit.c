// The fit is a Viterbi search, whose state is each glyph's drift from its nominal position.
#include "verify/glyph_fit.h"

#include "support/memory.h"

#include <math.h>

// Kerning changes an advance by up to about this fraction of the em.
static constexpr float MAX_KERNING_EM = 0.17F;
static constexpr int MAX_ROUNDING_PX = 2;
// Rounded advances change the width of a line of narrow glyphs by about 10%.
static constexpr float MAX_RELATIVE_DRIFT = 0.12F;
// Changing the drift by N px costs N * N times this many pixels of full coverage.
static constexpr float DRIFT_COST = 0.5F;
// A glyph is present if this fraction of its ink lies within 1 px of ink in the image, apart from
// an absolute tolerance for the glyphs that hinting shrinks to a dot.
static constexpr float MIN_PRESENT_FRACTION = 0.7F;
static constexpr float PRESENCE_TOLERANCE_INK = 1.5F;

/// The coverage that a glyph's color has in the image around that glyph.
typedef struct coverage_patch {
    float *values; ///< A value is NAN outside the image.
    int width;
} coverage_patch;

static int dot_colors(qp_color origin, qp_color a, qp_color b)
{
    return (a.r - origin.r) * (b.r - origin.r) + (a.g - origin.g) * (b.g - origin.g) +
           (a.b - origin.b) * (b.b - origin.b);
}

// The patch is the glyph's rectangle, moved by `drift` and grown by `margin_x` and 1 px in y.
static void read_patch(const bench_drawn_line *line, const bench_glyph *glyph, int drift,
                       int margin_x, coverage_patch *patch)
{
    const qh_image *image = line->image;
    const qh_rect rect = glyph->bitmap->rect;
    const int left = line->x + glyph->x + rect.x + drift - margin_x,
              top = line->y + glyph->y + rect.y - 1, height = rect.height + 2;
    const float contrast = (float)dot_colors(line->background, glyph->color, glyph->color) *
                           (float)glyph->color.a / UINT8_MAX;
    patch->width = rect.width + 2 * margin_x;
    patch->values = qh_realloc(patch->values, (size_t)patch->width * (size_t)height, sizeof(float));
    float *value = patch->values;
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + patch->width; x++, value++) {
            *value = NAN;
            if (x < 0 || y < 0 || x >= image->width || y >= image->height)
                continue;
            const float coverage =
                (float)dot_colors(line->background, glyph->color, qh_image_get_row(image, y)[x]) /
                contrast;
            *value = coverage > 1 ? 1 : coverage > 0 ? coverage : 0;
        }
    }
}

// Returns by how much the glyph, at column `offset` of the patch, reduces the squared error.
static float compute_score(const qh_glyph_bitmap *bitmap, const coverage_patch *patch, int offset)
{
    const uint8_t *texel = bitmap->texels;
    float score = 0;
    for (int y = 0; y < bitmap->rect.height; y++) {
        const float *actual = patch->values + (y + 1) * patch->width + offset;
        for (int x = 0; x < bitmap->rect.width; x++, texel++) {
            const float expected = (float)*texel * (1.0F / UINT8_MAX);
            if (*texel && !isnan(actual[x]))
                score += expected * (2 * actual[x] - expected);
        }
    }
    return score;
}

static int find_best_state(const float *scores, int state_count)
{
    int best = 0;
    for (int state = 1; state < state_count; state++)
        best = scores[state] > scores[best] ? state : best;
    return best;
}

// Each glyph's states are the drifts within `radius` of the best drift of the glyph before it.
static void search_drifts(const bench_drawn_line *line, bench_glyph *glyphs, size_t count,
                          coverage_patch *patch)
{
    const int max_step = MAX_ROUNDING_PX + (int)(MAX_KERNING_EM * line->size_px);
    const int radius = 2 * max_step + MAX_ROUNDING_PX, state_count = 2 * radius + 1;
    const size_t stride = (size_t)state_count;
    // Row 0 is the origin, and row i + 1 is glyph i.
    float *scores = qh_alloc((count + 1) * stride, sizeof *scores);
    int *previous_states = qh_alloc((count + 1) * stride, sizeof *previous_states);
    int *centers = qh_alloc(count + 1, sizeof *centers);
    for (int state = 0; state < state_count; state++)
        scores[state] = state == radius ? 0 : -INFINITY;

    for (size_t row = 1; row <= count; row++) {
        const bench_glyph *glyph = &glyphs[row - 1];
        const float *previous_scores = scores + (row - 1) * stride;
        const int center_shift = find_best_state(previous_scores, state_count) - radius;
        const int max_drift =
            MAX_ROUNDING_PX + max_step + (int)(MAX_RELATIVE_DRIFT * (float)abs(glyph->x));
        centers[row] = centers[row - 1] + center_shift;
        read_patch(line, glyph, centers[row], radius, patch);
        for (int state = 0; state < state_count; state++) {
            float best = -INFINITY;
            for (int previous = 0; previous < state_count; previous++) {
                const int step = abs(state + center_shift - previous);
                const float score = previous_scores[previous] - DRIFT_COST * (float)(step * step);
                if (step <= max_step && score > best) {
                    best = score;
                    previous_states[row * stride + (size_t)state] = previous;
                }
            }
            scores[row * stride + (size_t)state] =
                abs(centers[row] + state - radius) <= max_drift
                    ? best + compute_score(glyph->bitmap, patch, state)
                    : -INFINITY;
        }
    }
    int state = find_best_state(scores + count * stride, state_count);
    for (size_t row = count; row > 0; row--) {
        glyphs[row - 1].x += centers[row] + state - radius;
        state = previous_states[row * stride + (size_t)state];
    }
    free(centers);
    free(previous_states);
    free(scores);
}

// Returns the coverage of the 3x3 pixels from (`x`, `y`), or NAN at the edge of the image.
static float sum_neighborhood(const coverage_patch *patch, int x, int y)
{
    float sum = 0;
    for (int i = 0; i < 9; i++)
        sum += patch->values[(y + i / 3) * patch->width + x + i % 3];
    return sum;
}

static bool check_presence(const bench_drawn_line *line, const bench_glyph *glyph,
                           coverage_patch *patch, qh_error *error)
{
    const qh_rect rect = glyph->bitmap->rect;
    read_patch(line, glyph, 0, 1, patch);
    float expected_ink = 0, present_ink = 0;
    for (int y = 0; y < rect.height; y++) {
        for (int x = 0; x < rect.width; x++) {
            const float expected = (float)glyph->bitmap->texels[y * rect.width + x] / UINT8_MAX;
            expected_ink += expected;
            // fminf() ignores a NAN, so a pixel outside the image counts as present.
            present_ink += expected > 0 ? fminf(expected, sum_neighborhood(patch, x, y)) : 0;
        }
    }
    return present_ink >= MIN_PRESENT_FRACTION * expected_ink - PRESENCE_TOLERANCE_INK ||
           qh_fail(error, "the glyph at (%d, %d) is missing or wrong: %.0f%% of its ink was found",
                   line->x + glyph->x, line->y + glyph->y, 100.0 * present_ink / expected_ink);
}

bool bench_fit_glyphs(const bench_drawn_line *line, bench_glyph *glyphs, size_t count,
                      qh_error *error)
{
    coverage_patch patch = {};
    search_drifts(line, glyphs, count, &patch);
    bool is_present = true;
    for (size_t i = 0; is_present && i < count; i++)
        is_present = check_presence(line, &glyphs[i], &patch, error);
    free(patch.values);
    return is_present;
}
