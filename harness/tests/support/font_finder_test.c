// Tests the resolution of font names to installed fonts and to local files.
#include "support/files.h"
#include "support/fonts/cache.h"
#include "support/fonts/finder.h"
#include "test_fixture.h"

#include <quadproof/layout.h>

static qh_font_finder *finder;

static void assert_resolves_to(const char *name, const char *file_name, int index)
{
    qh_font_file file;
    assert_succeeds(qh_font_finder_find_file(finder, name, "scenes", &file, &error));
    assert_string_equal(qh_path_get_basename(file.path), file_name);
    assert_int_equal(file.index, index);
}

static void finds_by_file_name_family_and_full_name(void **)
{
    assert_resolves_to("DejaVuSerif-Bold.ttf", "DejaVuSerif-Bold.ttf", 0);
    assert_resolves_to("dejavu sans", "DejaVuSans.ttf", 0);
    assert_resolves_to("DejaVu Sans Bold", "DejaVuSans-Bold.ttf", 0);
    assert_resolves_to("Noto Sans CJK SC", "NotoSansCJK-Regular.ttc", 2);
}

static void prefers_a_file_in_the_scene_directory(void **)
{
    write_text("scenes/DejaVuSans.ttf", "");
    qh_font_file file;
    assert_succeeds(qh_font_finder_find_file(finder, "DejaVuSans.ttf", "scenes", &file, &error));
    assert_string_equal(file.path, "scenes/DejaVuSans.ttf");
}

static void never_substitutes_another_font(void **)
{
    qh_font_file file;
    assert_fails_with(qh_font_finder_find_file(finder, "sans-serif", nullptr, &file, &error),
                      "not installed");
    assert_fails_with(qh_font_finder_find_file(finder, "DejaVuSnas.ttf", nullptr, &file, &error),
                      "DejaVuSans.ttf");
    assert_fails_with(
        qh_font_finder_find_file(finder, "fonts/DejaVuSans.ttf", "scenes", &file, &error),
        "no file scenes/fonts/DejaVuSans.ttf");
}

static uint8_t *find_bytes(qh_bytes file, const char *pattern, size_t length)
{
    uint8_t *match = memmem(file.data, file.count, pattern, length);
    if (!match)
        fail_test("the font does not contain the pattern that starts with %.4s", pattern);
    return match;
}

// Writes a copy of Inter whose default weight is 100, and whose slant axis has the tag "SL  ".
static void write_thin_variable_font(const char *path)
{
    qh_font_file source;
    assert_succeeds(qh_font_finder_find_file(finder, "Inter.var.ttf", nullptr, &source, &error));
    qh_bytes file = {};
    assert_succeeds(qh_read_file(source.path, SIZE_MAX / 2, &file, &error));
    // An axis record starts with its tag, minimum and default. The next record is 20 bytes later.
    uint8_t *weight_axis = find_bytes(file, "wght\0\x64\0\0\x01\x90\0\0", 12);
    static const uint8_t THIN_WEIGHT[] = {0, 100}, SHORT_TAG[] = {'S', 'L', ' ', ' '};
    memcpy(weight_axis + 8, THIN_WEIGHT, sizeof THIN_WEIGHT);
    memcpy(weight_axis + 20, SHORT_TAG, sizeof SHORT_TAG);
    const uint8_t *os2_record = find_bytes(file, "OS/2", 4);
    const ptrdiff_t os2_offset = os2_record[9] << 16 | os2_record[10] << 8 | os2_record[11];
    memcpy(file.data + os2_offset + 4, THIN_WEIGHT, sizeof THIN_WEIGHT);
    write_bytes(path, file.data, file.count);
    free(file.data);
}

static float measure_width_px(qh_font_cache *fonts, const char *name, const qp_axis *axis)
{
    qp_text text = {"Hamburg", .size_px = 100};
    const qp_font_desc style = {.index = -1, .axes = axis, .axis_count = axis != nullptr};
    assert_succeeds(qh_font_cache_load_styled(fonts, name, nullptr, style, &text.font, &error));
    qp_layout *layout;
    assert_int_equal(qp_layout_create(qh_font_cache_get_context(fonts), &text, &layout), QP_OK);
    const float width_px = qp_layout_get(layout)->bounds.width;
    qp_layout_destroy(layout);
    return width_px;
}

static void selects_instances_of_a_font_whose_default_is_thin(void **)
{
    write_thin_variable_font("fonts/thin.ttf");
    write_text("fonts.conf", "<fontconfig><dir prefix='cwd'>fonts</dir>"
                             "<cachedir prefix='cwd'>cache</cachedir></fontconfig>");
    char config_path[PATH_MAX];
    assert_non_null(realpath("fonts.conf", config_path));
    setenv("FONTCONFIG_FILE", config_path, true);

    qh_font_cache *fonts = qh_font_cache_create();
    const float thin_px = measure_width_px(fonts, "thin.ttf", nullptr);
    const float regular_px = measure_width_px(fonts, "thin.ttf", &(qp_axis){"wght", 400});
    const float bold_px = measure_width_px(fonts, "thin.ttf", &(qp_axis){"wght", 700});
    assert_true(thin_px < regular_px && regular_px < bold_px);
    assert_true(measure_width_px(fonts, "Inter", nullptr) == regular_px);
    assert_true(measure_width_px(fonts, "Inter Bold", nullptr) == bold_px);
    assert_true(measure_width_px(fonts, "Inter SemiBold", nullptr) ==
                measure_width_px(fonts, "thin.ttf", &(qp_axis){"wght", 600}));
    assert_true(measure_width_px(fonts, "thin.ttf", &(qp_axis){"SL", -10}) != thin_px);
    qh_font_cache_destroy(fonts);
    unsetenv("FONTCONFIG_FILE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(finds_by_file_name_family_and_full_name),
        temp_directory_test(prefers_a_file_in_the_scene_directory),
        temp_directory_test(never_substitutes_another_font),
        temp_directory_test(selects_instances_of_a_font_whose_default_is_thin),
    };
    finder = qh_font_finder_create();
    const int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    qh_font_finder_destroy(finder);
    return failed;
}
