// Tests text loading and the generation of prose and lines.
#include "corpus/prose.h"
#include "support/string_map.h"
#include "test_fixture.h"
#include "workload/workload_data.h"

#include <ctype.h>

// LINE_COUNT exceeds the number of lines that a default run draws.
static constexpr int LINE_COUNT = 25000;

static bench_workload_data load_page_data(const char *text, const char *font)
{
    if (text)
        write_text("text.txt", text);
    bench_workload_data data;
    assert_succeeds(bench_workload_data_load(&bench_page_workload, font,
                                             text ? "text.txt" : nullptr, &data, &error));
    return data;
}

static bool insert_if_absent(qh_string_map *seen, const char *text)
{
    size_t unused = 0;
    const bool known = qh_string_map_find(seen, text, &unused);
    qh_string_map_put(seen, text, 0);
    return !known;
}

static void assert_no_repeats(const char *text, const char *font)
{
    bench_workload_data data = load_page_data(text, font);
    qh_string_map lines = {};
    for (size_t i = 0; i < LINE_COUNT; i++) {
        const bench_line line = bench_line_generator_get_line(data.lines, i);
        assert_true(line.glyph_count > 50);
        // Trailing spaces draw nothing, so they must not be the only difference between two lines.
        assert_int_not_equal(line.text[strlen(line.text) - 1], ' ');
        assert_true(insert_if_absent(&lines, line.text));
    }
    qh_string_map_free(&lines);
    bench_workload_data_release(&data);
}

static void no_line_repeats(void **)
{
    assert_no_repeats(nullptr, nullptr);
    assert_no_repeats("a", nullptr);
    assert_no_repeats("Мир да\r\nМир да\r\n", nullptr);
    assert_no_repeats("mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm", nullptr);
    assert_no_repeats("天地玄黄", "NotoSansCJK-Regular.ttc");
}

static void a_page_is_deterministic_and_has_about_14000_glyphs(void **)
{
    bench_workload_data first = load_page_data(nullptr, nullptr),
                        second = load_page_data(nullptr, nullptr);
    bench_frame frame = {};
    bench_build_frame(&first, (bench_frame_spec){500, bench_page_workload.unit_count, 0}, &frame);
    assert_in_range(frame.glyph_count, 13500, 14500);
    assert_string_equal(bench_frame_get_item_text(&frame, &frame.items[7]),
                        bench_line_generator_get_line(second.lines, 507).text);

    bench_build_frame(&first, (bench_frame_spec){0, 3 * bench_page_workload.unit_count, 0}, &frame);
    assert_in_range(frame.glyph_count, 3 * 13500, 3 * 14500);
    assert_int_equal(frame.count, 3 * bench_page_workload.unit_count);
    for (size_t i = 0; i < frame.count; i++)
        assert_true(frame.items[i].y < BENCH_HEIGHT_PX);
    bench_frame_release(&frame);
    bench_workload_data_release(&first);
    bench_workload_data_release(&second);
}

static void prose_has_a_large_zipf_distributed_vocabulary(void **)
{
    bench_buffer text = {};
    bench_generate_prose(&text, 600000);
    qh_string_map words = {};
    size_t word_count = 0, distinct_count = 0, article_count = 0, capitalized_count = 0;
    for (char *word = strtok(text.bytes, " ,.;:?!\"-"); word;
         word = strtok(nullptr, " ,.;:?!\"-")) {
        word_count++;
        distinct_count += insert_if_absent(&words, word);
        article_count += strcmp(word, "the") == 0;
        capitalized_count += isupper((unsigned char)word[0]) != 0;
    }
    assert_in_range(distinct_count, 10000, 20000);
    assert_in_range(100 * article_count, 4 * word_count, 7 * word_count);
    assert_in_range(100 * capitalized_count, 7 * word_count, 15 * word_count);
    qh_string_map_free(&words);
    free(text.bytes);
}

static void whitespace_and_ignorable_characters_are_normalized(void **)
{
    const char *const texts[] = {"one two three", "\xEF\xBB\xBFone two\r\nthree\r\n",
                                 "\n\n\tone  two\rthree\x1A", "one\xC2\xA0two th\xC2\xADree"};
    for (size_t i = 0; i < QH_COUNT(texts); i++) {
        bench_workload_data data = load_page_data(texts[i], nullptr);
        assert_string_equal(data.corpus->text.bytes, "one two three ");
        assert_memory_equal(bench_line_generator_get_line(data.lines, 0).text, "one two three ",
                            14);
        assert_int_equal(data.corpus->missing_count, 0);
        bench_workload_data_release(&data);
    }
}

static void characters_without_a_glyph_are_omitted_and_counted(void **)
{
    bench_workload_data data = load_page_data("sky 天 earth 地", nullptr);
    assert_string_equal(data.corpus->text.bytes, "sky earth ");
    assert_string_equal(data.corpus->characters.bytes, " skyearth0123456789");
    assert_int_equal(data.corpus->missing_count, 2);
    bench_workload_data_release(&data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(no_line_repeats),
        temp_directory_test(a_page_is_deterministic_and_has_about_14000_glyphs),
        temp_directory_test(prose_has_a_large_zipf_distributed_vocabulary),
        temp_directory_test(whitespace_and_ignorable_characters_are_normalized),
        temp_directory_test(characters_without_a_glyph_are_omitted_and_counted),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
