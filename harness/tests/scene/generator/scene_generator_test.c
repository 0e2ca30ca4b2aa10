#include "scene/scene.h"
#include "scene_generator.h"
#include "support/files.h"
#include "test_fixture.h"

static constexpr int SCENE_COUNT = 300;

/// These keys change what a test expects, not what is drawn.
static const char ungenerated_keys[] = "`tolerance` `same_as` `differs_from` `expect_failure`";

static void seed_determines_scene(void **)
{
    char *first = generate_scene(7), *second = generate_scene(7), *other = generate_scene(8);
    assert_string_equal(first, second);
    assert_string_not_equal(first, other);
    free(first);
    free(second);
    free(other);
}

static void generated_scenes_are_valid(void **)
{
    assert_succeeds(write_generated_scenes(".", 0, SCENE_COUNT, &error));
    qh_font_cache *fonts = qh_font_cache_create();
    for (int seed = 0; seed < SCENE_COUNT; seed++) {
        char *path = qh_format_string("%d.yaml", seed);
        qh_scene scene;
        assert_succeeds(qh_scene_load(&scene, path, fonts, &error));
        qh_scene_free(&scene);
        free(path);
    }
    qh_font_cache_destroy(fonts);
}

static bool is_key_generated(char *const *scenes, const char *key)
{
    char *first_key = qh_format_string("{%s:", key), *later_key = qh_format_string(" %s:", key);
    bool is_found = false;
    for (int i = 0; i < SCENE_COUNT && !is_found; i++)
        is_found = strstr(scenes[i], first_key) || strstr(scenes[i], later_key);
    free(first_key);
    free(later_key);
    return is_found;
}

// Checks each code span in the first cell of the table row `row`, and returns their number. The key
// of the span `path.align` is `align`.
static int assert_row_keys_generated(char *const *scenes, const char *row)
{
    int key_count = 0;
    const char *cell_end = strchr(row + 1, '|');
    for (const char *span = row; (span = strchr(span, '`')) && span < cell_end; key_count++) {
        const int length = (int)strcspn(span + 1, "`");
        char *quoted_key = qh_format_string("%.*s", length + 2, span);
        char *key = qh_format_string("%.*s", length, span + 1);
        const char *dot = strrchr(key, '.');
        if (!strstr(ungenerated_keys, quoted_key) && !is_key_generated(scenes, dot ? dot + 1 : key))
            fail_test("docs/scenes.md has the key %s, but grammar.c has no rule for it", key);
        free(quoted_key);
        free(key);
        span += length + 2;
    }
    return key_count;
}

static void generates_every_documented_key(void **)
{
    char *scenes[SCENE_COUNT];
    for (unsigned seed = 0; seed < SCENE_COUNT; seed++)
        scenes[seed] = generate_scene(seed);
    qh_bytes manual;
    assert_succeeds(qh_read_file(SCENE_MANUAL, 1 << 20, &manual, &error));
    int key_count = 0;
    bool is_scene_section = true;
    char *remainder = manual.data;
    for (const char *line; (line = strsep(&remainder, "\n"));) {
        // That section lists the keys of an output file.
        if (strncmp(line, "## ", 3) == 0)
            is_scene_section = strcmp(line, "## Layout as JSON") != 0;
        if (is_scene_section && strncmp(line, "| `", 3) == 0)
            key_count += assert_row_keys_generated(scenes, line);
    }
    assert_true(key_count > 80);
    free(manual.data);
    for (int i = 0; i < SCENE_COUNT; i++)
        free(scenes[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seed_determines_scene),
        temp_directory_test(generated_scenes_are_valid),
        cmocka_unit_test(generates_every_documented_key),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
