// Compares qp_sampler_sample_box() with the shaders' formulas in double precision.
#include "fixture.h"
#include "raster/sampler.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static constexpr size_t READABLE_SLACK_BYTES = 32;
static constexpr uint8_t GUARD_BYTE = 0xA5;
static constexpr int MAX_BOX_PX = 300;
/// The sampler may treat a pixel center this near the quad's edge as inside or as outside.
static constexpr double EDGE_TOLERANCE_TEXELS = 2e-3;

typedef enum image_kind { IMAGE_COVERAGE, IMAGE_RGBA, IMAGE_DISTANCE, IMAGE_SOLID } image_kind;

typedef struct test_case {
    qp_sampler sampler;
    qp_texel_map map;
    qp_ibox box;
    uint8_t *storage; ///< The allocation has the minimum size, so that ASan detects a stray read.
} test_case;

static int generate_int(uint64_t *seed, int min, int max)
{
    return min + (int)generate_random_below(seed, (uint32_t)(max - min + 1));
}

static double generate_real(uint64_t *seed, double min, double max)
{
    return min + (max - min) * generate_random_below(seed, 1 << 24) / (1 << 24);
}

/// Returns a texel of the distance field of concentric rings, which a margin surrounds.
static uint8_t compute_field_texel(const qp_bitmap *image, int x, int y)
{
    const int inset = qp_min(qp_min(x + 1, image->width - x), qp_min(y + 1, image->height - y));
    const double distance = fmin(3 * sin(hypot(x - 11.3, y - 7.9) / 3), inset - QP_FIELD_SPREAD);
    return (uint8_t)(128 +
                     127.5 * copysign(sqrt(fabs(distance) / (double)QP_FIELD_SPREAD), distance));
}

static void generate_image(uint64_t *seed, image_kind kind, test_case *test)
{
    const int min_size = kind == IMAGE_DISTANCE ? 2 * QP_FIELD_SPREAD : 1;
    const int max_size = generate_int(seed, 0, 9) ? min_size + 24 : 200;
    qp_bitmap *image = &test->sampler.image;
    *image = (qp_bitmap){.format = kind == IMAGE_RGBA ? QP_TEXEL_RGBA : QP_TEXEL_COVERAGE};
    image->width = generate_int(seed, min_size, max_size);
    image->height = generate_int(seed, min_size, max_size);
    if (kind == IMAGE_SOLID)
        return;
    const int row_bytes = image->width * (int)image->format;
    image->stride = row_bytes + (int)image->format;
    test->storage = calloc(
        (size_t)(image->stride * (image->height + 2)) + image->format + READABLE_SLACK_BYTES, 1);
    assert_non_null(test->storage);
    uint8_t *texels = test->storage + image->stride + image->format;
    image->texels = texels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < row_bytes; x++)
            texels[y * image->stride + x] =
                kind == IMAGE_DISTANCE
                    ? compute_field_texel(image, x, y)
                    : (uint8_t)qp_min(qp_max(generate_int(seed, -99, 354), 0), 255);
}

static void generate_quad(uint64_t *seed, qp_sampler *sampler)
{
    const float margin = sampler->sampling == QP_SAMPLING_BILINEAR ? 0.5F : 0;
    const float width = (float)sampler->image.width, height = (float)sampler->image.height;
    sampler->quad = (qp_fbox){-margin, -margin, width + margin, height + margin};
    float *const edges[] = {&sampler->quad.left, &sampler->quad.top, &sampler->quad.right,
                            &sampler->quad.bottom};
    for (size_t i = 0; i < ARRAY_LENGTH(edges); i++)
        if (generate_int(seed, 0, 5) == 0)
            *edges[i] += (float)generate_real(seed, -0.2, 0.6) * (i % 2 ? height : width) *
                         (i < 2 ? 1.0F : -1.0F);
}

/// Most maps are axis-aligned or rotated, and the others are mirrored or have perspective.
static void generate_map_and_box(uint64_t *seed, test_case *test)
{
    const qp_bitmap *image = &test->sampler.image;
    const double angle = generate_int(seed, 0, 1) ? generate_real(seed, 0, 6.3) : 0;
    const double x_step = generate_int(seed, 0, 9) ? exp2(generate_real(seed, -3, 2)) : 2;
    const double y_step = x_step * (generate_int(seed, 0, 3) ? 1 : generate_real(seed, -2, 2));
    const double x = generate_real(seed, -4000, 4000), y = generate_real(seed, -4000, 4000);
    const double w = generate_real(seed, 0.5, 2), c = cos(angle) * w, s = sin(angle) * w;
    const double perspective = generate_int(seed, 0, 9) ? 0 : generate_real(seed, -0.1, 0.1);
    test->map =
        (qp_texel_map){{c * x_step, s * x_step, w * image->width / 2 - (c * x + s * y) * x_step},
                       {-s * y_step, c * y_step, w * image->height / 2 - (c * y - s * x) * y_step},
                       {perspective, 0, w - perspective * x}};
    const int radius =
        qp_min((int)(qp_max(image->width, image->height) * 0.7 / x_step) + 4, MAX_BOX_PX / 2);
    test->box = (qp_ibox){(int)x - generate_int(seed, radius / 3, radius),
                          (int)y - generate_int(seed, radius / 3, radius),
                          (int)x + generate_int(seed, radius / 3, radius),
                          (int)y + generate_int(seed, radius / 3, radius)};
}

/// The caller frees the result's `storage`.
static test_case generate_case(uint64_t *seed, image_kind kind)
{
    test_case test = {.sampler.sampling =
                          kind == IMAGE_DISTANCE ? QP_SAMPLING_DISTANCE : QP_SAMPLING_BILINEAR};
    if (kind == IMAGE_DISTANCE && generate_int(seed, 0, 1))
        test.sampler.edge = (qp_field_edge){
            (float)generate_real(seed, 0, 3),
            generate_int(seed, 0, 1) ? (float)exp2(generate_real(seed, -3, 4.5)) : 0};
    generate_image(seed, kind, &test);
    generate_quad(seed, &test.sampler);
    generate_map_and_box(seed, &test);
    return test;
}

static double read_texel(const qp_sampler *sampler, int x, int y, int channel)
{
    const qp_bitmap *image = &sampler->image;
    const bool is_inside = x >= 0 && y >= 0 && x < image->width && y < image->height;
    const double level =
        is_inside ? qp_bitmap_get_row(image, y)[x * (int)image->format + channel] : 0;
    const double encoded = 2 * level / UINT8_MAX - 1;
    return sampler->sampling == QP_SAMPLING_DISTANCE
               ? encoded * fabs(encoded) * (double)QP_FIELD_SPREAD
               : level;
}

static qp_dvec2 map_point(const qp_texel_map *map, double x, double y)
{
    const double w = map->w[0] * x + map->w[1] * y + map->w[2];
    if (w <= 0)
        return (qp_dvec2){INFINITY, INFINITY};
    return (qp_dvec2){(map->u[0] * x + map->u[1] * y + map->u[2]) / w,
                      (map->v[0] * x + map->v[1] * y + map->v[2]) / w};
}

/// Returns the unrounded level of the pixel (`x`, `y`), or NaN if its center is on the quad's edge.
static double compute_expected_level(const test_case *test, int x, int y, int channel)
{
    const qp_sampler *sampler = &test->sampler;
    const qp_dvec2 point = map_point(&test->map, x + 0.5, y + 0.5);
    const double x_inset = fmin(point.x - sampler->quad.left, sampler->quad.right - point.x);
    const double y_inset = fmin(point.y - sampler->quad.top, sampler->quad.bottom - point.y);
    if (fmin(x_inset, y_inset) < EDGE_TOLERANCE_TEXELS)
        return fmin(x_inset, y_inset) < -EDGE_TOLERANCE_TEXELS ? 0 : NAN;
    if (!sampler->image.texels)
        return fmin(x_inset, 1) * fmin(y_inset, 1) * UINT8_MAX;

    double value = 0;
    for (int tap = 0; tap < 4; tap++) {
        const int column = (int)floor(point.x - 0.5) + tap % 2;
        const int row = (int)floor(point.y - 0.5) + tap / 2;
        value += read_texel(sampler, column, row, channel) * (1 - fabs(column + 0.5 - point.x)) *
                 (1 - fabs(row + 0.5 - point.y));
    }
    if (sampler->sampling != QP_SAMPLING_DISTANCE)
        return value;
    constexpr double DELTA = 1e-4;
    const qp_dvec2 right = map_point(&test->map, x + 0.5 + DELTA, y + 0.5);
    const qp_dvec2 below = map_point(&test->map, x + 0.5, y + 0.5 + DELTA);
    const double texels_per_pixel = hypot(hypot(right.x - point.x, right.y - point.y),
                                          hypot(below.x - point.x, below.y - point.y)) /
                                    (DELTA * sqrt(2));
    const double t = fmin(
        fmax(0.5 + (value + sampler->edge.grow) / (texels_per_pixel + 2 * sampler->edge.blur), 0),
        1);
    return (sampler->edge.blur > 0 ? t * t * (3 - 2 * t) : t) * UINT8_MAX;
}

static size_t get_row_bytes(const test_case *test, qp_ibox box)
{
    return (size_t)(box.right - box.left) * qp_sampler_get_format(&test->sampler);
}

/// Returns the samples of `box`, which the caller frees. Checks that only the slack is overwritten.
static uint8_t *sample_with_guards(const test_case *test, qp_ibox box, size_t stride)
{
    const size_t row_count = (size_t)(box.bottom - box.top);
    const size_t writable_bytes = get_row_bytes(test, box) + QP_SAMPLER_SLACK_BYTES;
    uint8_t *samples = malloc((row_count - 1) * stride + writable_bytes);
    assert_non_null(samples);
    memset(samples, GUARD_BYTE, (row_count - 1) * stride + writable_bytes);
    qp_sampler_sample_box(&test->sampler, &test->map, box, samples, stride);
    for (size_t row = 0; row + 1 < row_count; row++)
        for (size_t i = writable_bytes; i < stride; i++)
            assert_int_equal(samples[row * stride + i], GUARD_BYTE);
    return samples;
}

/// Checks that a random part of the box, at a random stride, has the same `samples` as the whole.
static void check_random_part(uint64_t *seed, const test_case *test, const uint8_t *samples)
{
    const qp_ibox box = test->box;
    qp_ibox part = {.left = generate_int(seed, box.left, box.right - 1)};
    part.top = generate_int(seed, box.top, box.bottom - 1);
    part.right = generate_int(seed, part.left + 1, box.right);
    part.bottom = generate_int(seed, part.top + 1, box.bottom);
    const size_t row_bytes = get_row_bytes(test, part);
    const size_t stride = row_bytes + (size_t)qp_max(generate_int(seed, -99, 99), 0);
    uint8_t *actual = sample_with_guards(test, part, stride);
    const size_t x_offset = get_row_bytes(test, (qp_ibox){box.left, .right = part.left});
    for (int y = part.top; y < part.bottom; y++)
        assert_memory_equal(actual + (size_t)(y - part.top) * stride,
                            samples + (size_t)(y - box.top) * get_row_bytes(test, box) + x_offset,
                            row_bytes);
    free(actual);
}

static void check_random_cases(image_kind kind, int case_count)
{
    uint64_t seed = kind + 1;
    double error_sum = 0;
    int partial_count = 0;
    for (int i = 0; i < case_count; i++) {
        const test_case test = generate_case(&seed, kind);
        const qp_ibox box = test.box;
        uint8_t *samples = sample_with_guards(&test, box, get_row_bytes(&test, box));
        const uint8_t *actual = samples;
        const int channel_count = (int)test.sampler.image.format;
        for (int y = box.top; y < box.bottom; y++) {
            for (int column = 0; column < (box.right - box.left) * channel_count;
                 column++, actual++) {
                const int x = box.left + column / channel_count;
                const double expected = compute_expected_level(&test, x, y, column % channel_count);
                if (fabs(*actual - expected) >= 1)
                    fail_msg("case %d: pixel (%d, %d) is %d, expected %g", i, x, y, *actual,
                             expected);
                if (expected > 0.5 && expected < UINT8_MAX - 0.5) {
                    error_sum += *actual - expected;
                    partial_count++;
                }
            }
        }
        for (int j = 0; j < 4; j++)
            check_random_part(&seed, &test, samples);
        free(samples);
        free(test.storage);
    }
    assert_true(partial_count > 10000);
    assert_float_equal((float)(error_sum / partial_count), 0, 0.02F);
}

static void coverage_matches_reference(void **)
{
    check_random_cases(IMAGE_COVERAGE, 500);
}

static void rgba_matches_reference(void **)
{
    check_random_cases(IMAGE_RGBA, 150);
}

static void distance_matches_reference(void **)
{
    check_random_cases(IMAGE_DISTANCE, 200);
}

static void solid_box_matches_reference(void **)
{
    check_random_cases(IMAGE_SOLID, 300);
}

static void unfiltered_solid_box_has_hard_edges(void **)
{
    const qp_sampler sampler = {QP_EMPTY_BITMAP, QP_SAMPLING_NEAREST, .quad = {1.25F, 0, 2.75F, 1}};
    uint8_t samples[4 + QP_SAMPLER_SLACK_BYTES];
    qp_sampler_sample_box(&sampler, &(qp_texel_map){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                          (qp_ibox){0, 0, 4, 1}, samples, 4);
    assert_memory_equal(samples, ((uint8_t[]){0, 255, 255, 0}), 4);
}

/// ASan and UBSan detect the other faults that an extreme coefficient could cause.
static void extreme_maps_do_not_depend_on_box(void **)
{
    static const double EXTREMES[] = {0,   1e-300, 1e-9,    1e-3,     1e3,
                                      1e9, 1e30,   DBL_MAX, INFINITY, NAN};
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        test_case test = generate_case(&seed, (image_kind)(i % 4));
        if (i % 5 == 0)
            test.sampler.sampling = QP_SAMPLING_NEAREST;
        double *const rows[] = {test.map.u, test.map.v, test.map.w};
        for (int j = generate_int(&seed, 1, 4); j > 0; j--) {
            const double value = EXTREMES[generate_random_below(&seed, ARRAY_LENGTH(EXTREMES))];
            double *row = rows[generate_int(&seed, 0, 2)];
            row[generate_int(&seed, 0, 2)] = generate_int(&seed, 0, 1) ? value : -value;
        }
        uint8_t *samples = sample_with_guards(&test, test.box, get_row_bytes(&test, test.box));
        check_random_part(&seed, &test, samples);
        free(samples);
        free(test.storage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_matches_reference),
        cmocka_unit_test(rgba_matches_reference),
        cmocka_unit_test(distance_matches_reference),
        cmocka_unit_test(solid_box_matches_reference),
        cmocka_unit_test(unfiltered_solid_box_has_hard_edges),
        cmocka_unit_test(extreme_maps_do_not_depend_on_box),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
