#include "program.h"

#include "support/files.h"
#include "support/subprocess.h"

#include <stdlib.h>

static void read_captured_output(const char *path, char *text, size_t capacity)
{
    qh_bytes bytes;
    assert_succeeds(qh_read_file(path, 1 << 20, &bytes, &error));
    if (bytes.count >= capacity)
        fail_test("%s has %zu bytes, which exceeds the capacity", path, bytes.count);
    memcpy(text, bytes.data, bytes.count);
    text[bytes.count] = '\0';
    free(bytes.data);
}

program_result run_argv(char *const *argv)
{
    const qh_subprocess_desc desc = {
        .argv = argv, .stdout_path = "stdout", .stderr_path = "stderr"};
    qh_subprocess process;
    assert_int_equal(qh_subprocess_spawn(&process, &desc), 0);
    program_result result = {.exit_status = qh_subprocess_wait(&process).exit_status};
    read_captured_output(desc.stdout_path, result.stdout_text, sizeof result.stdout_text);
    read_captured_output(desc.stderr_path, result.stderr_text, sizeof result.stderr_text);
    return result;
}

void assert_bad_input(program_result result, const char *expected_message)
{
    assert_contains(result.stderr_text, expected_message);
    assert_string_equal(result.stdout_text, "");
    assert_int_equal(result.exit_status, 2);
}

json_t *load_results(void)
{
    json_error_t error;
    json_t *root = json_load_file("results.json", JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail_test("results.json: %s", error.text);
    return root;
}

json_t *get_json_array(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    if (!json_is_array(value))
        fail_test("key \"%s\" is missing or not an array", key);
    return value;
}

const char *get_json_string(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (!json_is_string(value))
        fail_test("key \"%s\" is missing or not a string", key);
    return json_string_value(value);
}

double get_json_number(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (!json_is_number(value))
        fail_test("key \"%s\" is missing or not a number", key);
    return json_number_value(value);
}

void assert_verified_row(json_t *row, const char *workload, const char *renderer,
                         const char *target)
{
    if (json_object_get(row, "reason"))
        fail_test("%s on %s: %s", renderer, workload, get_json_string(row, "reason"));
    assert_true(json_is_true(json_object_get(row, "verified")));
    assert_string_equal(get_json_string(row, "workload"), workload);
    assert_string_equal(get_json_string(row, "renderer"), renderer);
    assert_string_equal(get_json_string(row, "target"), target);
    const char *strategy = nullptr;
    json_int_t glyph_count = 0, glyph_capacity = 0, miss_count = 0, frame_count = 0;
    double p50 = 0, p95 = 0, p99 = 0;
    json_error_t error;
    if (json_unpack_ex(row, &error, 0, "{ss sI s{sf sf sf} sI sI sI}", "strategy", &strategy,
                       "glyphs", &glyph_count, "frame_ms", "p50", &p50, "p95", &p95, "p99", &p99,
                       "glyphs_per_frame_60hz", &glyph_capacity, "misses", &miss_count, "frames",
                       &frame_count))
        fail_test("%s on %s: %s", renderer, workload, error.text);
    assert_true(glyph_count > 0);
    assert_true(frame_count > 0);
    assert_true(0 < p50 && p50 <= p95 && p95 <= p99);
}
