#include "scene/scene.h"
#include "test_fixture.h"

#include <stdio.h>
#include <uchar.h>
#include <unistd.h>

#define SCENE_HEADER "size: [40, 20]\nfonts: {sans: DejaVuSans.ttf, mono: DejaVuSansMono.ttf}\n"

static qh_font_cache *fonts;

static qh_scene load_scene_bytes(const void *bytes, size_t count)
{
    write_bytes("s.yaml", bytes, count);
    qh_scene scene;
    assert_succeeds(qh_scene_load(&scene, "s.yaml", fonts, &error));
    return scene;
}

static qh_scene load_scene(const char *text)
{
    return load_scene_bytes(text, strlen(text));
}

static void assert_load_fails(const char *expected_message)
{
    qh_scene scene;
    assert_fails_with(qh_scene_load(&scene, "s.yaml", fonts, &error), expected_message);
    qh_scene_free(&scene);
}

static void assert_emoji_scene_and_free(qh_scene scene)
{
    const qh_text_item *item =
        &qh_scene_get_frame_item(&scene, qh_scene_get_last_frame(&scene), 0)->text;
    assert_int_equal(scene.view.width_px, 40);
    assert_string_equal(item->text.utf8, "\U0001F600\n\\ud83d\\ude00");
    assert_true(item->text.size_px == 12.5F);
    assert_memory_equal(&item->paint.color, (&(qp_color){0xaa, 0xbb, 0xcc, 0xff}), 4);
    qh_scene_free(&scene);
}

static void reads_yaml_json_and_utf16_scenes(void **)
{
    assert_emoji_scene_and_free(load_scene(
        "\xef\xbb\xbf# A comment\r\n---\r\ndraw:\r\n- text: |-\r\n    \U0001F600\r\n"
        "    \\ud83d\\ude00\r\n  size: 12.5\r\n  color: '#ABC'\r\n" SCENE_HEADER "...\r\n"));
    assert_emoji_scene_and_free(load_scene(
        "{\n\t\"size\":[40,20],\"fonts\":{\"a\":\"DejaVu Sans\"},\"draw\":[{\"text\":"
        "\"\\ud83d\\ude00\\n\\\\ud83d\\\\ude00\",\"size\":1.25e1,\"color\":\"#aabbcc\"}]}"));
    static const char16_t utf16_scene[] =
        u"\ufeff" SCENE_HEADER
        "draw: [{text: \"\U0001F600\\n\\\\ud83d\\\\ude00\", size: 12.5, color: '#abc'}]";
    assert_emoji_scene_and_free(
        load_scene_bytes(utf16_scene, sizeof utf16_scene - sizeof *utf16_scene));
}

static void assert_json_text_equals(const void *json, size_t byte_count, const char *expected_text)
{
    write_bytes("s.json", json, byte_count);
    qh_scene scene;
    assert_succeeds(qh_scene_load(&scene, "s.json", fonts, &error));
    assert_string_equal(
        qh_scene_get_frame_item(&scene, qh_scene_get_last_frame(&scene), 0)->text.text.utf8,
        expected_text);
    qh_scene_free(&scene);
}

#define JSON_HEADER "{\"size\": [40, 20], \"fonts\": {\"<<\": \"DejaVuSans.ttf\"},\n"
#define RAW_TEXT "a \u0085 b \u2028 c \u2029 \x7f \u009f"

static void json_scene_follows_json_syntax(void **)
{
#define JSON_SCENE                                                                                 \
    "\ufeff\t" JSON_HEADER "\"draw\"\r\n:\t[{\"text\": \"" RAW_TEXT                                \
    "\\/\\\"\\ud83d\\ude00\\\\\"}]}\t\n\t"
    static const char utf8[] = JSON_SCENE;
    static const char16_t utf16[] = u"" JSON_SCENE;
    assert_json_text_equals(utf8, strlen(utf8), RAW_TEXT "/\"\U0001F600\\");
    assert_json_text_equals(utf16, sizeof utf16 - sizeof *utf16, RAW_TEXT "/\"\U0001F600\\");
    static const char quoted_null[] = JSON_HEADER "\"draw\": [{\"text\": \"null\"}]}";
    assert_json_text_equals(quoted_null, strlen(quoted_null), "null");
}

static void json_errors_name_the_line(void **)
{
    static const char *const cases[][2] = {
        {JSON_HEADER "\"draw\": [{\"text\":\nnull}]}", "s.json:3: text: expected"},
        {JSON_HEADER "\"draw\": [{\"text\": \"a\", \"size\": null}]}", "but found null"},
        {JSON_HEADER "\"draw\": [{\"text\": \"\u2028\",\n\"sise\": 1}]}", "s.json:3: unknown key"},
        {JSON_HEADER "\"size\": [1, 1]}", "s.json:2: duplicate key"},
        {JSON_HEADER "\"draw\": [{\"text\": \"a", "s.json:2: invalid JSON"},
        {JSON_HEADER "\n\"draw\": [],}", "s.json:3: invalid JSON"},
    };
    for (size_t i = 0; i < QH_COUNT(cases); i++) {
        write_bytes("s.json", cases[i][0], strlen(cases[i][0]));
        qh_scene scene;
        assert_fails_with(qh_scene_load(&scene, "s.json", fonts, &error), cases[i][1]);
        qh_scene_free(&scene);
    }
}

static void resolves_merge_keys_and_inherits_label_state(void **)
{
    qh_scene scene = load_scene(SCENE_HEADER "frames:\n"
                                             "- - &style {text: a, size: 9, font: mono}\n"
                                             "  - {<<: *style, size: 11, at: [1, 2], keep: k}\n"
                                             "- [{keep: k}, {keep: k, at: [3, 4]}, {text: b}]\n");
    const qh_item *items = scene.items.items;
    assert_true(items[1].text.text.size_px == 11);
    assert_ptr_equal(items[1].text.text.font, items[0].text.text.font);
    assert_int_equal(items[2].text.revision, items[1].text.revision);
    assert_int_not_equal(items[3].text.revision, items[1].text.revision);
    assert_true(items[3].text.placement.x == 3 && items[3].text.text.size_px == 11);
    assert_int_equal(scene.label_count, 1);
    assert_true(items[4].text.text.size_px == 16 && items[4].text.label_id == 0);
    assert_ptr_not_equal(items[4].text.text.font, items[0].text.text.font);
    qh_scene_free(&scene);
}

static void changes_layout_revision_only_for_layout_keys(void **)
{
    qh_scene scene =
        load_scene(SCENE_HEADER "draw: [{text: a, keep: k}, {keep: k, at: [1, 1], color: '#f00'},\n"
                                "  {keep: k, width: 9}, {destroy: k}, {text: b, keep: k}]");
    const qh_item *items = scene.items.items;
    assert_int_equal(items[1].text.layout_revision, items[0].text.layout_revision);
    assert_int_not_equal(items[2].text.layout_revision, items[1].text.layout_revision);
    assert_int_equal(items[3].destroyed_label_id, items[0].text.label_id);
    assert_int_not_equal(items[4].text.label_id, items[0].text.label_id);
    qh_scene_free(&scene);
}

static void concatenates_segments_and_computes_span_offsets(void **)
{
    qh_scene scene =
        load_scene(SCENE_HEADER "draw: [{text: [\u00e9, {text: bc, size: 9}, {bytes: 'e4 20'},\n"
                                "  {text: d, underline: no}], underline: true}]");
    const qp_text *text = &scene.items.items[0].text.text;
    assert_string_equal(text->utf8, "\u00e9bc\xe4 d");
    assert_int_equal(text->span_count, 3);
    const qp_span *span = &text->spans[1];
    assert_true(span->start == 2 && span->end == 4 && span->size_px == 9 && span->underline);
    qh_scene_free(&scene);
}

static void assert_text_is_cafe(const char *scene_text)
{
    qh_scene scene = load_scene(scene_text);
    assert_string_equal(scene.items.items[0].text.text.utf8, "caf\u00e9");
    qh_scene_free(&scene);
}

static void decodes_text_files_in_each_encoding(void **)
{
    const char *default_encoding_scene = SCENE_HEADER "draw: [{text: {file: t.txt}}]";
    write_text("t.txt", "\ufeffcaf\u00e9\r\n\r\n");
    assert_text_is_cafe(default_encoding_scene);
    write_bytes("t.txt", u"\ufeffcaf\u00e9\n", 12);
    assert_text_is_cafe(default_encoding_scene);
    write_text("t.txt", "caf\xe9");
    assert_text_is_cafe(SCENE_HEADER "draw: [{text: {file: t.txt, encoding: windows-1252}}]");
    write_text("s.yaml", default_encoding_scene);
    assert_load_fails("s.yaml:3: t.txt:1: invalid UTF-8 text");
    write_bytes("t.txt", u"cafe", 8);
    assert_load_fails("invalid UTF-8 text");
}

static void interpolates_camera_over_repeated_frames(void **)
{
    qh_scene scene = load_scene(
        SCENE_HEADER "camera: {eye: [0, 0, 10]}\n"
                     "frames: [[], {repeat: 4, camera: {eye: [0, 0, 2]}, draw: []}, []]");
    static const float expected_distances[] = {10, 8, 6, 4, 2, 2};
    assert_int_equal(scene.frames.count, QH_COUNT(expected_distances));
    for (size_t i = 0; i < QH_COUNT(expected_distances); i++)
        assert_true(qh_scene_get_frame_view(&scene, &scene.frames.items[i])->view[14] ==
                    -expected_distances[i]);
    qh_scene_free(&scene);
}

static void reports_line_and_cause_of_errors(void **)
{
    static const char *const cases[][2] = {
        {"", "s.yaml:1: the scene is empty"},
        {SCENE_HEADER, "requires the key \"draw\" or \"frames\""},
        {"draw: []", "requires the key \"size\""},
        {"size: [20000, 1]", "s.yaml:1: size: 20000 is outside the range 1 to 16384"},
        {"size: [1.5, 1]", "an integer"},
        {SCENE_HEADER "backgruond: '#fff'",
         "s.yaml:3: unknown key \"backgruond\" in the scene; did you mean \"background\"?"},
        {SCENE_HEADER "size: [1, 1]", "s.yaml:3: duplicate key \"size\"; it is also on line 1"},
        {SCENE_HEADER "background: #fff\ndraw: []", "# starts a comment"},
        {SCENE_HEADER "draw:\n- {text: a, color: #fff}\n- {text: b}",
         "s.yaml:4: # starts a comment"},
        {SCENE_HEADER "draw:\n- text: a\n  colour: '#fff'", "s.yaml:5: unknown key \"colour\""},
        {SCENE_HEADER "draw:\n- txet: a",
         "s.yaml:4: unknown key \"txet\" in an item; did you mean \"text\"?"},
        {SCENE_HEADER "draw: [{text: Hello, world}]", "a value with a comma must be quoted"},
        {SCENE_HEADER "draw: [{text: a, font: mnoo}]", "did you mean \"mono\"?"},
        {SCENE_HEADER "draw: [{text: a, anchor: centre}]", "did you mean \"center\"?"},
        {SCENE_HEADER "draw: [{text: a, size: .nan}]", "a finite number"},
        {SCENE_HEADER "draw: [{text: a, rotate: inf}]", "a finite number"},
        {SCENE_HEADER "draw: [{text: a, size: -4}]", "size: -4 is outside"},
        {SCENE_HEADER "draw: [{text: a, at: [1,5, 2]}]", "requires a \"camera\""},
        {SCENE_HEADER "draw: [{text: a, keep: title}, {keep: titel}]", "did you mean \"title\"?"},
        {SCENE_HEADER "draw:\n\t- text: a", "s.yaml:4: YAML must be indented with spaces"},
        {"```yaml\n" SCENE_HEADER "```", "s.yaml:1: remove the Markdown code fence"},
        {SCENE_HEADER "background:\u00a0'#fff'\ndraw: []",
         "s.yaml:3: a colon is followed by a no-break space"},
        {SCENE_HEADER "draw: &loop [*loop]", "s.yaml:3: the alias *loop"},
        {SCENE_HEADER "draw: []\nframes: [[]]", "mutually exclusive"},
        {SCENE_HEADER "draw: []\n---\ndraw: []", "s.yaml:5: a second YAML document"},
        {SCENE_HEADER "draw: [{text: caf\xe9}]", "s.yaml:3: invalid"},
        {SCENE_HEADER "camera: {eye: [0, 0, 0]}", "\"eye\" equals \"target\""},
        {SCENE_HEADER "tolerance: {delta: 3}", "requires the key \"why\""},
        {SCENE_HEADER "counters: {mises: 1}", "did you mean \"misses\"?"},
        {SCENE_HEADER "counters: {misses: {min: 2, max: 1}}", "min <= max"},
        {"size: [1, 1]\nfonts:\n  a: Nonesuch.ttf", "s.yaml:3: font \"Nonesuch.ttf\" not found"},
        {"size: [1, 1]\nfonts:\n  a:\n  - DejaVuSans.ttf\n  - Nonesuch.ttf", "s.yaml:5: font"},
        {"size: [1, 1]\nfonts: {a: {file: Inter.var.ttf, axes: {wght: 5}}}",
         "cannot set axis wght"},
        {"size: [1, 1]\nfonts: {a: {file: Inter.var.ttf, axes: {weight: 5}}}",
         "up to four letters"},
        {SCENE_HEADER "draw: [{text: [{color: '#f00'}]}]",
         "one of text, file, bytes and inline_box"},
        {SCENE_HEADER "draw: [{text: {file: none.txt}}]", "s.yaml:3: none.txt: cannot read"},
        {SCENE_HEADER "draw: [{text: {bytes: '6'}}]", "pairs of hex digits"},
        {SCENE_HEADER "draw: [{text: a, on_top: 2}]", "true or false"},
        {SCENE_HEADER "draw: [{text: a, depth: 2}]", "requires mode: solid"},
        {SCENE_HEADER "draw: [{text: a, plane: {}}]", "requires a \"camera\""},
        {SCENE_HEADER "draw: [{text: a, plane: [1, 0, 0, 0, 0, 1]}]", "four rows of four"},
        {SCENE_HEADER "draw: [{text: a, path: {from: 1}}]", "exactly one of polyline"},
        {SCENE_HEADER "draw: [{text: a, path: {circle: {radius: 0}}}]", "zero length"},
        {SCENE_HEADER "draw:\n- text: a\n  glyphs: [{}]\n  anchor: top",
         "s.yaml:6: \"anchor\" requires straight"},
        {SCENE_HEADER "draw: [{sequence: [{text: a}]}]", "requires \"path\" or \"glyphs\""},
        {SCENE_HEADER "draw: [{sequence: [{text: a, at: [0, 0]}]}]",
         "must be a sibling of \"sequence\""},
        {SCENE_HEADER "draw: [{text: a, glyphs: [{}], keep: k}, {keep: k, size: 9}]",
         "specifies the text again"},
        {SCENE_HEADER "draw: [{text: a, keep: k}, {destroy: k},\n {keep: k}]",
         "s.yaml:4: the label \"k\" was destroyed on line 3"},
        {SCENE_HEADER "frames: [[], {repeat: 1000000, draw: []}]", "exceeds the limit"},
        {"size: [1, 1]\nfonts:\n  a: s.yaml", "s.yaml:3: "},
    };
    for (size_t i = 0; i < QH_COUNT(cases); i++) {
        write_text("s.yaml", cases[i][0]);
        assert_load_fails(cases[i][1]);
    }
}

// Writes `header` to s.yaml, then calls `write_entry` with each number from 1 to `entry_count`.
static void generate_scene_file(const char *header, int entry_count,
                                void (*write_entry)(FILE *, int))
{
    FILE *file = fopen("s.yaml", "w");
    assert_non_null(file);
    // NOLINTNEXTLINE(*unix.Stream): a failed assertion does not return.
    fputs(header, file);
    for (int i = 1; i <= entry_count; i++)
        write_entry(file, i);
    fclose(file);
}

static void write_doubling_alias(FILE *file, int i)
{
    fprintf(file, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
}

static void write_bracket(FILE *file, int i)
{
    fputc(i % 2 ? '[' : '{', file);
}

static void write_anchored_label(FILE *file, int i)
{
    fprintf(file, "- [&a%d {text: a, keep: k%d}, *a%d]\n", i, i, i / 2 + 1);
}

static void limits_alias_expansion_and_nesting_depth(void **)
{
    generate_scene_file("- &a0 x\n", 80, write_doubling_alias);
    assert_load_fails("with its aliases expanded");
    generate_scene_file("", 1000000, write_bracket);
    assert_load_fails("nesting depth exceeds the limit");
}

static void write_ten_values(FILE *file, int)
{
    fputs("- [1,1,1,1,1,1,1,1,1]\n", file);
}

static void write_alias(FILE *file, int)
{
    fputs("- *a\n", file);
}

#define REPEAT_10(text) text text text text text text text text text text

static void rejects_input_that_exceeds_each_size_limit(void **)
{
    generate_scene_file("", QH_MAX_WRITTEN_NODES / 10 + 1, write_ten_values);
    assert_load_fails("s.yaml:300001: the file exceeds the limit of 3000000 keys and values");
    generate_scene_file(SCENE_HEADER "frames:\n- &a [" REPEAT_10(REPEAT_10("{text: a},")) "]\n",
                        QH_MAX_ITEMS / 100, write_alias);
    assert_load_fails("2000100 items exceed the limit");
    generate_scene_file(SCENE_HEADER "draw:\n- &a {glyphs: [{}], sequence: [" REPEAT_10(
                            REPEAT_10("{text: a},")) "]}\n",
                        QH_MAX_PARTS / 100, write_alias);
    assert_load_fails("sequence parts exceeds the limit");

    generate_scene_file("", 1 << 18, write_alias);
    assert_int_equal(rename("s.yaml", "t.txt"), 0);
    generate_scene_file(SCENE_HEADER "draw:\n- &a {text: [a, {file: t.txt}]}\n", 99, write_alias);
    assert_load_fails("exceed the limit of 64 MiB in total");
    write_text("s.yaml",
               SCENE_HEADER "draw: [{text: [&a {file: t.txt}," REPEAT_10("*a, *a,") "]}]");
    assert_load_fails("bytes exceed the limit of 16777216");
    assert_int_equal(truncate("s.yaml", QH_MAX_FILE_BYTES + 1), 0);
    assert_load_fails("s.yaml: the file exceeds the limit of 32 MiB");
}

static void reads_100000_anchors_and_labels(void **)
{
    generate_scene_file(SCENE_HEADER "frames:\n", 100000, write_anchored_label);
    qh_scene scene;
    assert_succeeds(qh_scene_load(&scene, "s.yaml", fonts, &error));
    assert_int_equal(scene.label_count, 100000);
    assert_int_equal(
        qh_scene_get_frame_item(&scene, qh_scene_get_last_frame(&scene), 1)->text.label_id, 50001);
    qh_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(reads_yaml_json_and_utf16_scenes),
        temp_directory_test(json_scene_follows_json_syntax),
        temp_directory_test(json_errors_name_the_line),
        temp_directory_test(resolves_merge_keys_and_inherits_label_state),
        temp_directory_test(changes_layout_revision_only_for_layout_keys),
        temp_directory_test(concatenates_segments_and_computes_span_offsets),
        temp_directory_test(decodes_text_files_in_each_encoding),
        temp_directory_test(interpolates_camera_over_repeated_frames),
        temp_directory_test(reports_line_and_cause_of_errors),
        temp_directory_test(limits_alias_expansion_and_nesting_depth),
        temp_directory_test(rejects_input_that_exceeds_each_size_limit),
        temp_directory_test(reads_100000_anchors_and_labels),
    };
    fonts = qh_font_cache_create();
    const int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    qh_font_cache_destroy(fonts);
    return failure_count;
}
