// Runs quadproof-bench as a user does, and reads its JSON. No test may depend on elapsed time.
#ifndef BENCH_TESTS_PROGRAM_H
#define BENCH_TESTS_PROGRAM_H

#include "test_fixture.h"

#include <jansson.h>

typedef struct program_result {
    int exit_status;
    char stdout_text[16384], stderr_text[16384];
} program_result;

/// Runs `argv` in the working directory, which also receives the captured output.
program_result run_argv(char *const *argv);
#define run_program(...) run_argv((char *[]){__VA_ARGS__, nullptr})
#define run_bench(...) run_program(BENCH_PROGRAM, __VA_ARGS__)

/// Asserts exit status 2, an empty stdout, and a message that contains `expected_message`.
void assert_bad_input(program_result result, const char *expected_message);

/// Parses results.json in the working directory. The caller releases the result.
json_t *load_results(void);

/// The following functions fail the test unless `object` has a `key` of the required type.
json_t *get_json_array(const json_t *object, const char *key);
const char *get_json_string(const json_t *object, const char *key);
double get_json_number(const json_t *object, const char *key);

/// Asserts that `row` is a verified result of `renderer` for `workload` on `target`, with glyphs,
/// timed frames and ordered percentiles.
void assert_verified_row(json_t *row, const char *workload, const char *renderer,
                         const char *target);

#endif
