#include "reference/blurred_bitmap.h"

/// Ink and background each count only if they make up this fraction of a texel.
static constexpr double MIN_FRACTION = 0.125;

/// A texel near the edge. Its `fraction` is its alpha relative to the peak.
typedef struct edge_texel {
    int x, y;
    double fraction;
} edge_texel;

/// The source with each alpha moved by `error_sign` times its error.
typedef struct blur_source {
    const qh_glyph_bitmap *bitmap;
    int error_sign;
    double peak;
} blur_source;

static double get_fraction(const blur_source *source, int x, int y)
{
    const qh_glyph_bitmap *bitmap = source->bitmap;
    const qh_rect rect = bitmap->rect;
    if (x < rect.x || y < rect.y || x >= rect.x + rect.width || y >= rect.y + rect.height)
        return 0;
    const int index = (y - rect.y) * rect.width + x - rect.x;
    const int error = bitmap->errors ? bitmap->errors[index] : 0;
    return qh_clamp((bitmap->texels[index] + source->error_sign * error) / source->peak, 0, 1);
}

// Lowers the magnitudes in `distances`, which are positive inside the glyph, near `texel`.
static void apply_edge_texel(edge_texel texel, int range, qh_rect rect, double *distances)
{
    for (int dy = -range; dy <= range; dy++) {
        double *row =
            distances + (ptrdiff_t)(texel.y + dy - rect.y) * rect.width + texel.x - rect.x;
        for (int dx = -range; dx <= range; dx++) {
            const bool is_inside = !signbit(row[dx]);
            const double opposite_fraction = is_inside ? 1 - texel.fraction : texel.fraction;
            if (opposite_fraction < MIN_FRACTION)
                continue;
            const double distance = sqrt(dx * dx + dy * dy) + 0.5 - opposite_fraction;
            if (distance < fabs(row[dx]))
                row[dx] = copysign(distance, row[dx]);
        }
    }
}

// Returns the blurred alpha of each texel of `rect`. The caller frees the result.
static double *compute_blurred_alphas(const blur_source *source, qh_rect rect, double radius_px)
{
    const size_t texel_count = qh_rect_get_area(rect);
    double *values = qh_alloc(texel_count, sizeof *values);
    for (int y = 0, i = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++)
            values[i++] =
                get_fraction(source, rect.x + x, rect.y + y) >= 0.5 ? INFINITY : -INFINITY;
    const qh_rect ink = source->bitmap->rect;
    for (int y = ink.y - 1; y <= ink.y + ink.height; y++) {
        for (int x = ink.x - 1; x <= ink.x + ink.width; x++) {
            int inside_count = 0;
            for (int i = 0; i < 9; i++)
                inside_count += get_fraction(source, x + i / 3 - 1, y + i % 3 - 1) >= 0.5;
            const edge_texel texel = {x, y, get_fraction(source, x, y)};
            if (inside_count < 9 && (inside_count > 0 || texel.fraction >= MIN_FRACTION))
                apply_edge_texel(texel, (int)ceil(radius_px), rect, values);
        }
    }
    for (size_t i = 0; i < texel_count; i++) {
        const double t = qh_clamp(0.5 + values[i] / (1 + 2 * radius_px), 0, 1);
        values[i] = source->peak * t * t * (3 - 2 * t);
    }
    return values;
}

void qh_glyph_bitmap_blur(qh_glyph_bitmap *bitmap, double radius_px)
{
    if (!bitmap->texels)
        return;
    blur_source source = {bitmap, .peak = 1};
    for (size_t i = 0; i < qh_rect_get_area(bitmap->rect); i++)
        source.peak = fmax(source.peak, bitmap->texels[i]);
    const int padding = (int)ceil(radius_px) + 1;
    const qh_rect rect = {bitmap->rect.x - padding, bitmap->rect.y - padding,
                          bitmap->rect.width + 2 * padding, bitmap->rect.height + 2 * padding};
    qh_glyph_bitmap blurred = qh_glyph_bitmap_create(rect, 1);
    const size_t texel_count = qh_rect_get_area(rect);
    blurred.errors = qh_alloc(texel_count, 1);
    double *alphas = compute_blurred_alphas(&source, rect, radius_px);
    for (size_t i = 0; i < texel_count; i++) {
        blurred.texels[i] = (uint8_t)qh_round_half_up(alphas[i]);
        blurred.errors[i] = alphas[i] > 0;
    }
    free(alphas);
    // The blur is monotonic in the source, so the extreme sources bound its error.
    for (source.error_sign = -1; bitmap->errors && source.error_sign <= 1; source.error_sign += 2) {
        alphas = compute_blurred_alphas(&source, rect, radius_px);
        for (size_t i = 0; i < texel_count; i++)
            blurred.errors[i] = (uint8_t)qh_clamp(ceil(fabs(alphas[i] - blurred.texels[i])),
                                                  blurred.errors[i], UINT8_MAX);
        free(alphas);
    }
    qh_glyph_bitmap_free(bitmap);
    *bitmap = blurred;
}
