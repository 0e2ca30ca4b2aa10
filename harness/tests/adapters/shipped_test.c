// Checks that the shipped adapters translate an item's position, size and color correctly.
#include "adapter_fixture.h"
#include "support/files.h"

typedef struct ink_bounds {
    int left, top, right, bottom;
} ink_bounds;

// Returns the bounds of the pixels that red text covers by more than half.
static ink_bounds measure_ink(adapter_fixture *fixture, const qp_adapter_item *item,
                              bool depth_test)
{
    qh_image image = draw_item(fixture, item, depth_test);
    ink_bounds ink = {image.width, image.height, 0, 0};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const qp_color pixel = qh_image_get_row(&image, y)[x];
            assert_int_equal(pixel.g + pixel.b, 0);
            if (pixel.r > 127)
                ink = (ink_bounds){x < ink.left ? x : ink.left, y < ink.top ? y : ink.top,
                                   x < ink.right ? ink.right : x + 1, y + 1};
        }
    }
    qh_image_free(&image);
    return ink;
}

static void assert_ink_near(ink_bounds actual, ink_bounds expected)
{
    assert_in_range(actual.left, expected.left - 1, expected.left + 1);
    assert_in_range(actual.top, expected.top - 1, expected.top + 1);
    assert_in_range(actual.right, expected.right - 1, expected.right + 1);
    assert_in_range(actual.bottom, expected.bottom - 1, expected.bottom + 1);
}

// At 40 px, the "H" of DejaVu Sans spans x = 4 to 26, and is 29 px tall.
static void check_adapter(const char *specifier)
{
    adapter_fixture fixture;
    open_adapter(&fixture, specifier);
    create_instance(&fixture);
    qp_adapter_item item = {"H", .x = 30, .y = 50, .size_px = 40, .color = {255, 0, 0, 255}};
    assert_ink_near(measure_ink(&fixture, &item, false), (ink_bounds){34, 21, 56, 50});
    if (qh_adapter_has_features(&fixture.adapter, QP_ADAPTER_DEPTH))
        assert_ink_near(measure_ink(&fixture, &item, true), (ink_bounds){34, 21, 56, 50});
    item.rotate_deg = 90;
    if (qh_adapter_has_features(&fixture.adapter, QP_ADAPTER_ROTATION))
        assert_ink_near(measure_ink(&fixture, &item, false), (ink_bounds){30, 54, 59, 76});
    close_adapter(&fixture);
}

static void every_variant_of_quadproof_draws_the_item(void **)
{
    qh_adapter adapter;
    assert_succeeds(qh_adapter_load(SHIPPED_ADAPTER_DIRECTORY "/quadproof.so", &adapter, &error));
    check_adapter(adapter.path);
    for (const char *const *variant = adapter.api.variants; *variant; variant++) {
        char *specifier = qh_format_string("%s:%s", adapter.path, *variant);
        check_adapter(specifier);
        free(specifier);
    }
    qh_adapter_free(&adapter);
}

static void the_optional_adapters_draw_the_item(void **)
{
    static const char *const paths[] = {SHIPPED_ADAPTER_DIRECTORY "/stb.so",
                                        SHIPPED_ADAPTER_DIRECTORY "/ftgl.so",
                                        SHIPPED_ADAPTER_DIRECTORY "/imgui.so"};
    for (size_t i = 0; i < QH_COUNT(paths); i++)
        if (qh_is_file(paths[i]))
            check_adapter(paths[i]);
}

static void the_test_renderer_draws_the_item(void **)
{
    check_adapter(TEST_ADAPTER_DIRECTORY "/test_renderer.so");
    check_adapter(TEST_ADAPTER_DIRECTORY "/test_renderer.so:correct-oversampled");
}

static void the_depth_test_does_not_move_text_at_a_fractional_position(void **)
{
    adapter_fixture fixture;
    open_adapter(&fixture, SHIPPED_ADAPTER_DIRECTORY "/quadproof.so");
    create_instance(&fixture);
    const qp_adapter_item item = {"Depth", 10.3F, 50.7F, 20, .color = {255, 255, 255, 255}};
    qh_image expected = draw_item(&fixture, &item, false),
             actual = draw_item(&fixture, &item, true);
    assert_memory_equal(actual.pixels, expected.pixels,
                        qh_image_get_pixel_count(&actual) * sizeof(qp_color));
    qh_image_free(&expected);
    qh_image_free(&actual);
    close_adapter(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_of_quadproof_draws_the_item),
        cmocka_unit_test(the_optional_adapters_draw_the_item),
        cmocka_unit_test(the_test_renderer_draws_the_item),
        cmocka_unit_test(the_depth_test_does_not_move_text_at_a_fractional_position),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
