// The result model: the outcome of one test, and of a run of tests. `quadproof test`, `quadproof
// diff` and libquadproof-test produce it, and every report format consumes it. The model depends on
// neither scenes nor GL.
#ifndef QH_RESULTS_RESULT_H
#define QH_RESULTS_RESULT_H

#include "support/check_kind.h"
#include "support/string_list.h"

#include <jansson.h>

typedef enum qh_status {
    QH_STATUS_PASS,
    QH_STATUS_FAIL,
    QH_STATUS_ERROR, ///< The input is invalid, or the test could not be run.
    QH_STATUS_SKIP,  ///< The scene cannot be rendered with the options of the command line.
    QH_STATUS_EXPECTED_FAILURE,
    QH_STATUS_COUNT,
} qh_status;

/// The files that can be attached to a result, in the order in which reports show them.
typedef enum qh_artifact {
    QH_ARTIFACT_EXPECTED, ///< The golden at the time of the run, or the comparison scene's image.
    QH_ARTIFACT_ACTUAL,
    QH_ARTIFACT_DIFF,       ///< The diff image of the first comparison that failed.
    QH_ARTIFACT_REFERENCE,  ///< The reference renderer's image.
    QH_ARTIFACT_INVARIANCE, ///< The image that failed the atlas invariance check.
    QH_ARTIFACT_FLAKY,      ///< The image of the repetition that differed from the actual image.
    QH_ARTIFACT_SCENE, ///< The scene that reproduces a failure. All other artifacts are images.
    QH_ARTIFACT_COUNT,
} qh_artifact;

typedef struct qh_failure {
    qh_check check;
    char *message;
    qh_string_list notes; ///< The diagnosis for a reader, one line per item.
    json_t *details;      ///< The diagnosis with the keys of `diff --json`, or NULL.
    bool is_expected;     ///< The test's `expect_failure` covers this failure.
} qh_failure;

/// A check that applies to a test but could not be run. It does not change the test's status.
typedef struct qh_skipped_check {
    qh_check check;
    char *reason;
} qh_skipped_check;

/// The outcome of one test. It owns its strings, all of which except `name` may be NULL.
typedef struct qh_result {
    char *name;
    char *scene_path; ///< `scene_path` is NULL if the image was not rendered from a scene.
    char *options;    ///< The command-line options that overrode the default render settings.
    char *renderer;   ///< The RENDERER part of a renderer-specific golden, NAME@RENDERER.png.
    /// The tag of the adapter that drew the scene, or NULL. The golden is then
    /// NAME@adapter-TAG.png, and the renderer-specific one NAME@adapter-TAG+RENDERER.png.
    char *adapter;
    char *variant; ///< The value of --variant, or NULL.
    /// `quadproof diff` compared two existing files. `name` is then the path of the expected one in
    /// the suite, with its extension.
    bool is_file_pair;
    bool has_golden;
    bool has_renderer_golden; ///< The golden is NAME@RENDERER.png instead of NAME.png.
    bool has_variant_golden; ///< The golden's file name includes `variant`, as in NAME@VARIANT.png.
    /// The content hashes of the files that the test read, or NULL if they are not known.
    char *scene_hash, *golden_hash;

    qh_status status;
    char *reason; ///< The explanation of an error, a skip or an expected failure.
    QH_ARRAY(qh_failure) failures;
    QH_ARRAY(qh_skipped_check) skipped_checks;
    json_t *metrics; ///< An object of measurements that are reported whatever the status, or NULL.

    /// The result stands for the run itself, which is unfinished or ended with an error.
    bool is_run_error;
    /// An object that identifies the libquadproof-test program that made the result, or NULL.
    json_t *producer;
    bool is_outdated; ///< The producer has run again without replacing this result.

    bool has_artifact[QH_ARTIFACT_COUNT];
    /// The paths of artifacts that are not stored under their standard names in the output
    /// directory, such as the inputs of `quadproof diff`. A path is set even if its file is
    /// missing. These paths are not serialized, so that a results.json cannot name an arbitrary
    /// file.
    char *external_paths[QH_ARTIFACT_COUNT];

    int repeat_index; ///< The number of earlier results with the same name in a merged run.
    bool reference_checked;
    int invariance_image_count;     ///< The number of images that the invariance check compared.
    qh_string_list detected_faults; ///< The injected faults that made the golden comparison fail.
    qh_string_list inapplicable_faults; ///< The faults that found no call to change.
    double duration_s;
} qh_result;

/// Appends a failure, which takes ownership of `message`, and sets the status to QH_STATUS_FAIL
/// unless it is QH_STATUS_ERROR. The returned pointer is valid until the next failure is added.
qh_failure *qh_result_add_failure(qh_result *result, qh_check check, char *message);

/// Records that `check` was not run, and stores a copy of `reason`. Every report shows and counts
/// it.
void qh_result_skip_check(qh_result *result, qh_check check, const char *reason);

/// Sets the status, and stores a copy of `reason`.
void qh_result_set_status(qh_result *result, qh_status status, const char *reason);

bool qh_result_has_failure(const qh_result *result, qh_check check);

void qh_result_free(qh_result *result);

// The caller frees the string that each of the following `format` functions returns. Those that
// take a directory return a relative path if the directory is NULL.

/// Returns "NAME (OPTIONS)", or "NAME" if the result has no options.
char *qh_result_format_title(const qh_result *result);

/// Returns the reason, the failures and their notes, one per line.
char *qh_result_format_failures(const qh_result *result);

/// Returns "skipped CHECK: REASON" for each skipped check, one per line.
char *qh_result_format_skipped_checks(const qh_result *result);

/// Returns the standard path of `artifact` in `output_directory`, whether or not the file exists.
char *qh_format_artifact_path(const char *output_directory, const qh_result *result,
                              qh_artifact artifact);

/// Returns the path from which `artifact` can be read, which is its external path if it has one.
/// Returns NULL if `result` does not have the artifact.
char *qh_format_readable_artifact_path(const char *output_directory, const qh_result *result,
                                       qh_artifact artifact);

/// Returns NAME@adapter-TAG+VARIANT+RENDERER.png, without the parts that do not apply. VARIANT
/// applies if `has_variant_golden` is set, and RENDERER if `for_renderer` is set and it is known.
char *qh_format_golden_path(const char *suite_directory, const qh_result *result,
                            bool for_renderer);

/// Returns the path of the scene file in `suite_directory`. `result->scene_path` must not be NULL.
char *qh_format_scene_path(const char *suite_directory, const qh_result *result);

/// Returns whether `name` is a relative path with no empty, "." or ".." component, which therefore
/// cannot escape the directory that it is joined to.
bool qh_is_valid_test_name(const char *name);

static constexpr size_t QH_MAX_VARIANT_LENGTH = 64;

/// Fails unless `variant` is NULL or can be part of a golden's file name.
bool qh_validate_variant(const char *variant, qh_error *error);

/// Stores a copy of `variant`, which may be NULL, and shows it in the options of `result`.
void qh_result_set_variant(qh_result *result, const char *variant);

/// Appends --variant to the owned string `*options`, which may be NULL, unless `variant` is NULL.
void qh_append_variant_option(char **options, const char *variant);

/// The reason of the run error that stands in an output directory while a run is in progress.
#define QH_UNFINISHED_RUN_REASON                                                                   \
    "the run did not finish: it crashed, was killed, or is still running"

static constexpr int QH_MAX_SHARDS = 10000;

/// Shard `index` of `count`, where `index` starts at 1. A zero value selects the whole suite.
typedef struct qh_shard {
    int index, count;
} qh_shard;

/// `text` is the value of --shard. If it is NULL, `shard` stays unchanged.
bool qh_parse_shard(const char *text, qh_shard *shard, qh_error *error);

/// Returns whether test `test_index` belongs to `shard`. Tests are assigned round-robin.
bool qh_shard_contains_test(qh_shard shard, size_t test_index);

typedef struct qh_scene_version {
    char *name, *hash;
    char *
        golden_hash; ///< The combined hash of all of the scene's goldens, or NULL if it is unknown.
} qh_scene_version;

/// The results of one invocation, or of several merged ones. The run owns all of its members.
typedef struct qh_run {
    char *title;           ///< If `title` is NULL, reports use the name of the suite directory.
    char *suite_directory; ///< An absolute path. It is NULL if the run has no suite.
    /// The suite's path relative to the run's working directory, or NULL if it was outside of it.
    char *relative_suite_directory;
    json_t *environment; ///< An object of strings that describe the backend and the driver.
    qh_shard shard;
    char *options; ///< The options of every result of a shard, or NULL.
    /// Every scene that the run discovered, including those that it left to other shards.
    QH_ARRAY(qh_scene_version) suite_scenes;
    qh_string_list faults;  ///< The names of the injected faults.
    qh_string_list orphans; ///< The goldens that belong to no test, relative to the suite.
    QH_ARRAY(qh_result) results;
} qh_run;

/// The exit status of a program.
typedef enum qh_exit_status {
    QH_EXIT_PASS,
    QH_EXIT_FAIL,  ///< A test or a comparison failed.
    QH_EXIT_ERROR, ///< The input is invalid, or the command could not be run.
} qh_exit_status;

/// Sets both suite paths of `run` from `directory`, which must be absolute.
void qh_run_set_suite(qh_run *run, const char *directory);

/// Stores copies of the strings, of which `golden_hash` may be NULL.
void qh_run_add_suite_scene(qh_run *run, const char *name, const char *hash,
                            const char *golden_hash);

/// Returns the first result that has `is_run_error` set, or NULL.
const qh_result *qh_run_find_run_error(const qh_run *run);

const char *qh_run_get_title(const qh_run *run);
size_t qh_run_count_results(const qh_run *run, qh_status status);
size_t qh_run_count_skipped_checks(const qh_run *run);
size_t qh_run_count_fault_detections(const qh_run *run, const char *fault);

/// Returns whether `fault` is inapplicable in every test that injected faults, of which there must
/// be at least one.
bool qh_run_is_fault_inapplicable(const qh_run *run, const char *fault);

/// Returns whether `fault` applies and no test detected it. The result is always false for an
/// unfinished run and for one shard of several, because a remaining test may detect the fault.
bool qh_run_missed_fault(const qh_run *run, const char *fault);

/// A run that checked nothing is an error, unless it is one shard of several. Only that case sets
/// `error`, because the error of a single test is reported with its result.
qh_exit_status qh_run_get_exit_status(const qh_run *run, qh_error *error);

void qh_run_free(qh_run *run);

/// These functions return the spelling in results.json, or NULL if the value is out of range.
const char *qh_status_get_name(qh_status status);
const char *qh_artifact_get_name(qh_artifact artifact);

#endif
