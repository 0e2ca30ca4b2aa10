// Tests the command-line parser on a table with one option of each type.
#include "support/options.h"
#include "test_fixture.h"

#include <stdlib.h>

enum { OPTION_OUTPUT, OPTION_UNUSED, OPTION_QUICK, OPTION_JOBS, OPTION_SCALE, OPTION_COLOR };

static const char *get_color_name(int value)
{
    static const char *const NAMES[] = {"red", "green", "blue", nullptr};
    return NAMES[value];
}

static const qh_option_spec SPECS[] = {
    [OPTION_OUTPUT] = {"output", "FILE", "the file to write", .short_name = 'o'},
    [OPTION_QUICK] = {"quick", .help = "run briefly"},
    [OPTION_JOBS] = {"jobs", "N", "the process count", .min = 1, .max = 8},
    [OPTION_SCALE] = {"scale", "FACTOR", "the scale", .max = 2, .allow_fraction = true},
    [OPTION_COLOR] = {"color", "NAME", .get_enum_name = get_color_name},
};
static const qh_option_table TABLE = QH_OPTION_TABLE(SPECS);

static bool parse_arguments(char **argv, qh_command_line *out, qh_error *error)
{
    int argc = 0;
    while (argv[argc])
        argc++;
    return qh_parse_command_line("tool", TABLE, argc, argv, out, error);
}

#define ARGV(...) ((char *[]){"tool", __VA_ARGS__, nullptr})

static void parses_each_option_type_and_the_operands(void **)
{
    char **argv = ARGV("first", "-o", "a.png", "--quick", "--jobs=8", "--scale", "0.5", "--color",
                       "blue", "--color", "green", "second");
    qh_command_line line;
    assert_succeeds(parse_arguments(argv, &line, &error));
    assert_string_equal(line.texts[OPTION_OUTPUT], "a.png");
    assert_null(line.texts[OPTION_UNUSED]);
    assert_string_equal(line.texts[OPTION_QUICK], "");
    assert_true(line.numbers[OPTION_JOBS] == 8 && line.numbers[OPTION_SCALE] == 0.5);
    assert_true(line.numbers[OPTION_COLOR] == 1);
    assert_int_equal(line.enum_masks[OPTION_COLOR], 0b110);
    assert_false(line.help_requested);
    assert_int_equal(line.operand_count, 2);
    assert_string_equal(line.operands[0], "first");
    assert_string_equal(line.operands[1], "second");

    assert_succeeds(parse_arguments(ARGV("-h"), &line, &error));
    assert_true(line.help_requested);
}

static void rejects_invalid_options(void **)
{
    const struct {
        char *argument;
        const char *message;
    } cases[] = {
        {"--jobs=9", "--jobs takes an integer from 1 to 8, not \"9\""},
        {"--jobs=1.5", "--jobs takes an integer"},
        {"--scale=nan", "--scale takes a number from 0 to 2"},
        {"--scale=1x", "--scale takes a number"},
        {"--color=gren", "did you mean \"green\""},
        {"--output=", "--output needs a value"},
        {"-o", "--output needs a value"},
        {"--quick=1", "--quick takes no value"},
        {"--jbos", "did you mean --jobs?"},
        {"-x", "unknown option \"-x\"; see `tool --help`"},
    };
    qh_command_line line;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fails_with(parse_arguments(ARGV(cases[i].argument), &line, &error),
                          cases[i].message);
}

static void prints_one_help_line_per_option(void **)
{
    char *text = nullptr;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    assert_non_null(stream);
    qh_print_option_help(TABLE, stream);
    assert_int_equal(fclose(stream), 0);
    assert_string_equal(text, "  -o, --output FILE       the file to write\n"
                              "      --quick             run briefly\n"
                              "      --jobs N            the process count\n"
                              "      --scale FACTOR      the scale\n"
                              "      --color NAME        red, green, blue\n"
                              "  -h, --help              print this help\n");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_each_option_type_and_the_operands),
        cmocka_unit_test(rejects_invalid_options),
        cmocka_unit_test(prints_one_help_line_per_option),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
