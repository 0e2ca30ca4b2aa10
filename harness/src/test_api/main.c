// qp_test_main(), which lists, filters, shards and runs the named tests of a program.
#include "test_api/session.h"

#include "report/recorder.h"
#include "support/options.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <xxhash.h>

enum { OPTION_LIST, OPTION_SHARD, OPTION_OUT, OPTION_SUITE, OPTION_VARIANT, OPTION_CTEST };

static const qh_option_spec OPTION_SPECS[] = {
    [OPTION_LIST] = {"list", .help = "print the names of the selected tests, and run none"},
    [OPTION_SHARD] = {"shard", "K/N", .help = "run only the Kth of N shards of the tests"},
    [OPTION_OUT] = {"out", "DIR", .help = "the output directory"},
    [OPTION_SUITE] = {"suite", "DIR", .help = "the directory of the goldens"},
    [OPTION_VARIANT] = {"variant", "NAME",
                        .help = "use the goldens of this variant, TEST@NAME.png"},
    [OPTION_CTEST] = {"ctest", "NAME", .help = "run one test for quadproof_add_program_tests()"},
};

typedef struct test_program {
    const qp_test_case *cases;
    size_t case_count;
    qp_test_desc desc;
    qh_command_line arguments;
    qh_shard shard;
    XXH64_hash_t names_hash; ///< The hash of the matching names, including those of other shards.
    QH_ARRAY(const qp_test_case *) selected_cases;
} test_program;

// A name must fit on one line of --list, and in a CMake list.
static bool is_valid_case_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (isascii(*c) && iscntrl((unsigned char)*c))
            return false;
    return qh_is_valid_test_name(name) && !strpbrk(name, ";[]\\");
}

static bool validate_cases(const test_program *program, qh_error *error)
{
    qh_string_map names = {};
    bool ok = (program->cases && program->case_count) ||
              qh_fail(error, "qp_test_main: there are no cases");
    for (size_t i = 0; ok && i < program->case_count; i++) {
        const char *name = program->cases[i].name;
        if (!name || !program->cases[i].run)
            ok = qh_fail(error, "qp_test_main: cases[%zu] needs a name and a function", i);
        else if (!is_valid_case_name(name))
            ok = qh_fail(error,
                         "qp_test_main: the name \"%s\" must be a relative path without control "
                         "characters or any of ;[]\\",
                         name);
        else if (qh_string_map_find(&names, name, &(size_t){}))
            ok = qh_fail(error, "qp_test_main: two cases have the name \"%s\"", name);
        else
            qh_string_map_put(&names, name, i);
    }
    qh_string_map_free(&names);
    return ok;
}

static bool matches_pattern(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, FNM_LEADING_DIR) == 0;
}

static bool validate_pattern(const test_program *program, const char *pattern, qh_error *error)
{
    qh_name_suggestion suggestion = {.input = pattern};
    for (size_t i = 0; i < program->case_count; i++) {
        if (matches_pattern(program->cases[i].name, pattern))
            return true;
        qh_name_suggestion_add_candidate(&suggestion, program->cases[i].name);
    }
    return qh_fail(error, "no test matches \"%s\"%s (--list lists them)", pattern,
                   qh_format_suggestion(suggestion.best_match).message);
}

static bool is_requested(const qh_command_line *arguments, const char *name)
{
    if (arguments->texts[OPTION_CTEST])
        return strcmp(name, arguments->texts[OPTION_CTEST]) == 0;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (matches_pattern(name, arguments->operands[i]))
            return true;
    return arguments->operand_count == 0;
}

static bool select_cases(test_program *program, qh_error *error)
{
    const qh_command_line *arguments = &program->arguments;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (!validate_pattern(program, arguments->operands[i], error))
            return false;
    size_t match_count = 0;
    for (size_t i = 0; i < program->case_count; i++) {
        const char *name = program->cases[i].name;
        if (!is_requested(arguments, name))
            continue;
        program->names_hash = XXH64(name, strlen(name), program->names_hash);
        if (qh_shard_contains_test(program->shard, match_count++))
            *qh_array_push(&program->selected_cases) = &program->cases[i];
    }
    return true;
}

static void run_case(qp_test *test, const qp_test_case *test_case)
{
    const size_t previous_count = test->run.results.count;
    test_case->run(test, test_case->name, test_case->user_data);
    if (test->run.results.count > previous_count)
        return;
    qh_error error;
    qh_error_set(&error, "the test \"%s\" made no check", test_case->name);
    qh_session_report_error(test, &error);
}

static int run_session(const test_program *program, const qp_test_desc *desc)
{
    // A merge reports a missing shard if the shards differ in their tests or their variant.
    char *options = qh_format_string("test list %016llx", (unsigned long long)program->names_hash);
    qh_append_variant_option(&options, desc->variant);
    const qh_test_selection selection = {program->shard, options,
                                         program->arguments.texts[OPTION_CTEST] != nullptr};
    const bool is_partial = program->selected_cases.count < program->case_count ||
                            program->shard.count > 1 || selection.owns_output_directory;
    qp_test *test = qh_session_open(desc, is_partial ? &selection : nullptr);
    free(options);
    for (size_t i = 0; test && i < program->selected_cases.count; i++)
        run_case(test, program->selected_cases.items[i]);
    return qp_test_close(test);
}

static int run_ctest_part(const test_program *program, qh_error *error)
{
    qp_test_desc desc = program->desc;
    const char *merged_path = desc.out_dir ? desc.out_dir : QH_DEFAULT_OUTPUT_DIRECTORY;
    char *part_path = qh_format_part_path(merged_path, program->arguments.texts[OPTION_CTEST]);
    desc.out_dir = part_path;
    const int status = run_session(program, &desc);
    free(part_path);
    return status == QH_EXIT_PASS || qh_ensure_merged_results(merged_path, error) ? status
                                                                                  : QH_EXIT_ERROR;
}

static void apply_options(const char *const *texts, qp_test_desc *desc)
{
    if (texts[OPTION_OUT])
        desc->out_dir = texts[OPTION_OUT];
    if (texts[OPTION_SUITE])
        desc->golden_dir = texts[OPTION_SUITE];
    if (texts[OPTION_VARIANT])
        desc->variant = texts[OPTION_VARIANT];
}

static int run_program(test_program *program, int argc, char **argv, qh_error *error)
{
    const qh_option_table table = QH_OPTION_TABLE(OPTION_SPECS);
    const char *command = program_invocation_short_name, *const *texts = program->arguments.texts;
    if (!qh_parse_command_line(command, table, argc, argv, &program->arguments, error))
        return QH_EXIT_ERROR;
    if (program->arguments.help_requested) {
        printf("usage: %s [PATTERN ...]\n\nRuns every test, or those that a name, a directory or a "
               "glob matches.\n\n",
               command);
        qh_print_option_help(table, stdout);
        return QH_EXIT_PASS;
    }
    apply_options(texts, &program->desc);
    if (!validate_cases(program, error) || !qh_validate_variant(program->desc.variant, error) ||
        !qh_parse_shard(texts[OPTION_SHARD], &program->shard, error) ||
        !select_cases(program, error))
        return QH_EXIT_ERROR;
    if (!texts[OPTION_LIST])
        return texts[OPTION_CTEST] ? run_ctest_part(program, error)
                                   : run_session(program, &program->desc);
    for (size_t i = 0; i < program->selected_cases.count; i++)
        puts(program->selected_cases.items[i]->name);
    return QH_EXIT_PASS;
}

int qp_test_main(int argc, char **argv, const qp_test_desc *desc, const qp_test_case *cases,
                 size_t case_count)
{
    test_program program = {cases, case_count, .desc = desc ? *desc : (qp_test_desc){}};
    qh_error error = {""};
    const int status = run_program(&program, argc, argv, &error);
    if (error.message[0])
        fprintf(stderr, "quadproof: %s\n", error.message);
    free((void *)program.selected_cases.items);
    return status;
}
