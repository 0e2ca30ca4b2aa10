// Checks the shape cache's admission policy by counting the characters that HarfBuzz shapes.
#include "fixture_text.h"

#include <hb.h>

static constexpr int LINE_COUNT = 50;
static constexpr int WORDS_PER_LINE = 10;

static size_t shaped_char_count;

// The linker redirects the library's calls to the second function.
// NOLINTBEGIN(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)
typedef void shape_function(hb_font_t *, hb_buffer_t *, const hb_feature_t *, unsigned);
shape_function __real_hb_shape, __wrap_hb_shape;
void __wrap_hb_shape(hb_font_t *font, hb_buffer_t *buffer, const hb_feature_t *features,
                     unsigned feature_count)
{
    shaped_char_count += hb_buffer_get_length(buffer);
    __real_hb_shape(font, buffer, features, feature_count);
}
// NOLINTEND(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)

/// Words are made of syllables that have a character from each of two ranges.
typedef struct alphabet {
    const char *font;
    uint32_t first_base, base_count, first_suffix, suffix_count;
} alphabet;

static const alphabet alphabets[] = {
    {"NotoSansDevanagari-Regular.ttf", 0x915, 20, 0x93e, 5},
    {"NotoSansArabic-Regular.ttf", 0x628, 18, 0x641, 10},
    {"NotoSansThai-Regular.ttf", 0xe01, 46, 0xe34, 6},
};

/// Lays out the random lines that `seed` selects, and returns the number of characters shaped.
static size_t lay_out_frame(fixture *f, qp_layout *layout, qp_text text, const alphabet *letters,
                            uint64_t seed)
{
    shaped_char_count = 0;
    char line[WORDS_PER_LINE * 32];
    text.utf8 = line;
    for (int i = 0; i < LINE_COUNT; i++) {
        size_t length = 0;
        for (int syllable = 1; syllable <= 3 * WORDS_PER_LINE; syllable++) {
            const uint32_t base = generate_random_below(&seed, letters->base_count);
            const uint32_t suffix = generate_random_below(&seed, letters->suffix_count);
            length = append_utf8(line, length, letters->first_base + base);
            length = append_utf8(line, length, letters->first_suffix + suffix);
            if (syllable % 3 == 0)
                length = append_utf8(line, length, ' ');
        }
        assert_ok(f, qp_layout_set(layout, &text));
    }
    return shaped_char_count;
}

// An insertion costs several times as much as the characters that it shapes, so the limit is 2%.
static void unique_words_add_little_shaping_until_they_repeat(void **state)
{
    constexpr size_t FRAME_CHAR_COUNT = (size_t)LINE_COUNT * WORDS_PER_LINE * 7;
    (void)state;
    for (size_t i = 0; i < ARRAY_LENGTH(alphabets); i++) {
        fixture *f = nullptr;
        assert_int_equal(fixture_setup((void **)&f), 0);
        const qp_text text = {"", .font = fixture_load_font(f, alphabets[i].font), .size_px = 16};
        qp_layout *layout = fixture_create_layout(f, text);
        for (uint64_t seed = 1; seed <= 10; seed++)
            assert_in_range(lay_out_frame(f, layout, text, &alphabets[i], seed), 0,
                            FRAME_CHAR_COUNT * 102 / 100);
        int frame_count = 1;
        while (lay_out_frame(f, layout, text, &alphabets[i], 0) > 0)
            assert_in_range(++frame_count, 1, 12);
        fixture_teardown((void **)&f);
    }
}

static void random_latin_words_are_served_from_the_first_frames_on(void **state)
{
    fixture *f = *state;
    const alphabet letters = {INTER, 'a', 26, 'a', 26};
    const qp_text text = {"", .font = fixture_load_font(f, letters.font), .size_px = 16};
    qp_layout *layout = fixture_create_layout(f, text);
    assert_in_range(lay_out_frame(f, layout, text, &letters, 1), 0, 1500);
    assert_in_range(lay_out_frame(f, layout, text, &letters, 2), 0, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unique_words_add_little_shaping_until_they_repeat),
        fixture_test(random_latin_words_are_served_from_the_first_frames_on),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
