// Tests the conversion of the result model to JSON and back.
#include "results/result_json.h"

#include "test_fixture.h"

// A results.json in the format of release 0.1, with every key that the format has except "out".
static const char RELEASED_JSON[] =
    "{'suite': '/project/golden', 'suite_below': 'golden', 'environment': {'backend': 'osmesa'},"
    " 'shard': [2, 3],"
    " 'counts': {'pass': 1, 'fail': 1, 'error': 0, 'skip': 0, 'expected-failure': 0},"
    " 'orphans': ['stale.png'], 'scenes': ["
    "  {'name': 'a', 'scene': 'golden/a.yaml', 'renderer': 'llvmpipe', 'status': 'pass',"
    "   'failures': [], 'reference_checked': true, 'law_images': 28, 'seconds': 0.25,"
    "   'catches': ['shift'], 'golden': 'a@llvmpipe.png'},"
    "  {'name': 'sub/b', 'scene': 'golden/sub/b.yml', 'options': '--pipeline gpu',"
    "   'renderer': 'llvmpipe', 'status': 'fail', 'reason': 'a reason', 'failures': ["
    "    {'check': 'golden', 'message': 'mismatch', 'notes': ['one', 'two'], 'cause': 'shift'},"
    "    {'check': 'law', 'message': 'differs', 'notes': []}],"
    "   'reference_checked': false, 'law_images': 3, 'seconds': 1.5, 'repeat': 2,"
    "   'golden': 'sub/b.png', 'expected': 'sub/b~2.expected.png', 'actual': 'sub/b~2.actual.png',"
    "   'diff': 'sub/b~2.diff.png', 'reference': 'sub/b~2.reference.png',"
    "   'law': 'sub/b~2.law.png'}],"
    " 'faults': [{'name': 'shift', 'caught_by': ['a']}, {'name': 'blur', 'caught_by': []}]}";

// Parses `text`, in which single quotes stand for double quotes.
static json_t *parse_json(const char *text)
{
    char *copy = qh_format_string("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(copy, 0, nullptr);
    free(copy);
    assert_non_null(value);
    return value;
}

static bool parse_run(qh_run *run, const char *text, qh_error *error)
{
    json_t *object = parse_json(text);
    const bool ok = qh_run_from_json(run, object, error);
    json_decref(object);
    return ok;
}

// Serializes and frees `result`, and returns the result that is parsed from its JSON.
static qh_result round_trip_result(qh_result *result)
{
    json_t *object = qh_result_to_json(result);
    qh_result_free(result);
    qh_result parsed;
    assert_succeeds(qh_result_from_json(&parsed, object, &error));
    json_decref(object);
    return parsed;
}

static void parses_every_field_of_the_released_format(void **)
{
    qh_run run;
    assert_succeeds(parse_run(&run, RELEASED_JSON, &error));
    assert_string_equal(run.suite_directory, "/project/golden");
    assert_string_equal(run.relative_suite_directory, "golden");
    assert_string_equal(qh_run_get_title(&run), "golden");
    assert_int_equal(run.shard.index, 2);
    assert_int_equal(run.shard.count, 3);
    assert_int_equal(run.orphans.count, 1);
    assert_int_equal(run.faults.count, 2);
    assert_int_equal(qh_run_count_fault_detections(&run, "shift"), 1);
    assert_int_equal(qh_run_count_fault_detections(&run, "blur"), 0);
    assert_int_equal(run.results.count, 2);

    const qh_result *passed = &run.results.items[0], *failed = &run.results.items[1];
    assert_int_equal(passed->status, QH_STATUS_PASS);
    assert_true(passed->has_golden && passed->has_renderer_golden && passed->reference_checked);
    assert_int_equal(passed->invariance_image_count, 28);
    assert_true(passed->duration_s == 0.25);
    assert_int_equal(failed->status, QH_STATUS_FAIL);
    assert_true(failed->has_golden && !failed->has_renderer_golden && !failed->reference_checked);
    assert_string_equal(failed->scene_path, "golden/sub/b.yml");
    assert_string_equal(failed->options, "--pipeline gpu");
    assert_string_equal(failed->reason, "a reason");
    assert_int_equal(failed->repeat_index, 2);
    assert_int_equal(failed->failures.count, 2);
    assert_int_equal(failed->failures.items[0].notes.count, 2);
    assert_int_equal(failed->failures.items[1].check, QH_CHECK_INVARIANCE);
    for (qh_artifact artifact = 0; artifact <= QH_ARTIFACT_INVARIANCE; artifact++)
        assert_true(failed->has_artifact[artifact] && !passed->has_artifact[artifact]);
    qh_run_free(&run);
}

static void remove_added_keys(json_t *object, const json_t *released_object)
{
    for (void *member = json_object_iter(object); member;) {
        const char *key = json_object_iter_key(member);
        member = json_object_iter_next(object, member);
        if (!json_object_get(released_object, key))
            json_object_del(object, key);
    }
}

// The texts are compared instead of the values, so that the order of the keys is checked too.
static void round_trip_reproduces_the_released_format(void **)
{
    qh_run run;
    assert_succeeds(parse_run(&run, RELEASED_JSON, &error));
    json_t *expected = parse_json(RELEASED_JSON), *actual = qh_run_to_json(&run);
    remove_added_keys(actual, expected);
    for (size_t i = 0; i < run.results.count; i++)
        remove_added_keys(json_array_get(json_object_get(actual, "scenes"), i),
                          json_array_get(json_object_get(expected, "scenes"), i));
    for (size_t i = 0; i < run.faults.count; i++)
        remove_added_keys(json_array_get(json_object_get(actual, "faults"), i),
                          json_array_get(json_object_get(expected, "faults"), i));
    char *expected_text = json_dumps(expected, 0), *actual_text = json_dumps(actual, 0);
    assert_string_equal(actual_text, expected_text);
    free(expected_text);
    free(actual_text);
    json_decref(expected);
    json_decref(actual);
    qh_run_free(&run);
}

static void round_trip_preserves_every_status_and_check(void **)
{
    for (qh_status status = 0; status < QH_STATUS_COUNT; status++) {
        qh_result result = {.name = qh_format_string("a")};
        for (qh_check check = 0; check < QH_CHECK_COUNT; check++)
            qh_result_add_failure(&result, check, qh_format_string("message"));
        qh_result_set_status(&result, status, "reason");
        qh_result parsed = round_trip_result(&result);
        assert_int_equal(parsed.status, status);
        assert_int_equal(parsed.failures.count, QH_CHECK_COUNT);
        for (qh_check check = 0; check < QH_CHECK_COUNT; check++)
            assert_int_equal(parsed.failures.items[check].check, check);
        qh_result_free(&parsed);
    }
}

static void round_trip_preserves_metrics_and_drops_external_paths(void **)
{
    qh_result result = {
        .name = qh_format_string("a"),
        .metrics = parse_json("{'max_delta': 7}"),
        .has_artifact[QH_ARTIFACT_ACTUAL] = true,
        .external_paths[QH_ARTIFACT_ACTUAL] = qh_format_string("new/a.png"),
    };
    qh_result parsed = round_trip_result(&result);
    assert_int_equal(json_integer_value(json_object_get(parsed.metrics, "max_delta")), 7);
    assert_null(parsed.external_paths[QH_ARTIFACT_ACTUAL]);
    assert_false(parsed.has_artifact[QH_ARTIFACT_ACTUAL]);
    qh_result_free(&parsed);
}

static void round_trip_preserves_a_name_that_is_not_utf8(void **)
{
    qh_result parsed = round_trip_result(&(qh_result){.name = qh_format_string("caf\xE9")});
    assert_string_equal(parsed.name, "caf\xE9");
    qh_result_free(&parsed);
}

static void assert_run_rejected(const char *text, const char *expected_message)
{
    qh_run run;
    assert_fails_with(parse_run(&run, text, &error), expected_message);
    qh_run_free(&run);
}

// Asserts that a valid result becomes invalid when `members` override its own.
static void assert_result_rejected(const char *members, const char *expected_message)
{
    char *text = qh_format_string(
        "{'suite': '/s', 'scenes': [{'name': 'a', 'status': 'pass', 'failures': [], %s}]}",
        members);
    assert_run_rejected(text, expected_message);
    free(text);
}

static void rejects_names_that_escape_the_suite(void **)
{
    assert_result_rejected("'name': '../a'", "outside the suite");
    assert_result_rejected("'name': '/a'", "outside the suite");
    assert_result_rejected("'name': 'a/../../b'", "outside the suite");
    assert_result_rejected("'name': ''", "outside the suite");
    assert_result_rejected("'renderer': 'x/../y'", "outside the suite");
}

static void rejects_malformed_results(void **)
{
    assert_result_rejected("'status': 'unheard'", "\"unheard\"");
    assert_result_rejected("'failures': [{'check': 'unheard', 'message': ''}]", "\"unheard\"");
    assert_result_rejected("'failures': [{'check': 'golden'}]", "invalid test results");
    assert_result_rejected("'seconds': 'long'", "invalid test results");
    assert_run_rejected("{'suite': '/s'}", "invalid test results");
    assert_run_rejected("{'suite': '/s', 'scenes': [], 'shard': [0, 2]}", "invalid shard 0/2");
    assert_run_rejected("{'suite': '/s', 'scenes': [], 'shard': [3, 2]}", "invalid shard 3/2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_every_field_of_the_released_format),
        cmocka_unit_test(round_trip_reproduces_the_released_format),
        cmocka_unit_test(round_trip_preserves_every_status_and_check),
        cmocka_unit_test(round_trip_preserves_metrics_and_drops_external_paths),
        cmocka_unit_test(round_trip_preserves_a_name_that_is_not_utf8),
        cmocka_unit_test(rejects_names_that_escape_the_suite),
        cmocka_unit_test(rejects_malformed_results),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
