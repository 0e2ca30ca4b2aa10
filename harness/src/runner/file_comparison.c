#include "runner/file_comparison.h"

#include "compare/diff_image.h"
#include "compare/tolerance_validation.h"
#include "diagnose/diagnose.h"
#include "support/files.h"
#include "support/image/png_file.h"
#include "support/parallel.h"

#include <string.h>
#include <unistd.h>

// Decoding and analysis each consist of two tasks that can run concurrently.
static constexpr size_t TASK_COUNT = 2;

typedef enum analysis_task { TASK_WRITE_DIFF, TASK_DIAGNOSE } analysis_task;

static_assert(QH_ARTIFACT_EXPECTED == 0 && QH_ARTIFACT_ACTUAL == 1,
              "the index of a decoding task is also the index of its artifact");

typedef struct comparison_job {
    qh_result *pair;
    const qh_file_comparison_desc *desc;
    qh_image images[TASK_COUNT]; ///< The expected and the actual image.
    qh_error errors[TASK_COUNT]; ///< Each concurrent task has its own error.
    qh_diff_mask mask;
    qh_comparison comparison;
    bool writes_diff;
    bool has_diagnosis;
    qh_diagnosis diagnosis;
} comparison_job;

qh_result qh_create_file_pair(const char *name, const char *expected_path, const char *actual_path,
                              const char *diff_path)
{
    return (qh_result){
        .name = qh_format_string("%s", name),
        .is_file_pair = true,
        .has_artifact = {[QH_ARTIFACT_EXPECTED] = true, [QH_ARTIFACT_ACTUAL] = true},
        .external_paths =
            {
                [QH_ARTIFACT_EXPECTED] = qh_format_string("%s", expected_path),
                [QH_ARTIFACT_ACTUAL] = qh_format_string("%s", actual_path),
                [QH_ARTIFACT_DIFF] = diff_path ? qh_format_string("%s", diff_path) : nullptr,
            },
    };
}

// The comparison stops at the first block that differs, which is nearly always the first block.
static bool have_same_bytes(const char *path, const char *other_path)
{
    if (!qh_is_file(path) || !qh_is_file(other_path))
        return false;
    FILE *file = fopen(path, "rb"), *other_file = fopen(other_path, "rb");
    bool same = file && other_file;
    for (char block[BUFSIZ], other_block[BUFSIZ]; same && !feof(file);) {
        const size_t size = fread(block, 1, BUFSIZ, file);
        same = fread(other_block, 1, BUFSIZ, other_file) == size && !ferror(file) &&
               memcmp(block, other_block, size) == 0;
    }
    if (file)
        fclose(file);
    if (other_file)
        fclose(other_file);
    return same;
}

static void decode_input(void *context, size_t artifact)
{
    comparison_job *job = context;
    qh_image *image = &job->images[artifact];
    qh_png_read(job->pair->external_paths[artifact], image, &job->errors[artifact]);
    for (size_t i = 0; job->desc->ignores_alpha && i < qh_image_get_pixel_count(image); i++)
        image->pixels[i].a = UINT8_MAX;
}

static void run_analysis_task(void *context, size_t task)
{
    comparison_job *job = context;
    const qh_image *expected = &job->images[QH_ARTIFACT_EXPECTED];
    if (task == TASK_WRITE_DIFF && job->writes_diff)
        qh_diff_image_write(job->pair->external_paths[QH_ARTIFACT_DIFF], expected, &job->mask,
                            &job->errors[task]);
    if (task == TASK_DIAGNOSE && job->has_diagnosis)
        job->diagnosis =
            qh_diagnose_mismatch(expected, &job->images[QH_ARTIFACT_ACTUAL], &job->mask);
}

// Returns the message of the first task that failed, or NULL.
static const char *find_task_error(const comparison_job *job)
{
    for (size_t task = 0; task < TASK_COUNT; task++)
        if (job->errors[task].message[0])
            return job->errors[task].message;
    return nullptr;
}

static bool validate_tolerance(comparison_job *job, int width, int height)
{
    qh_error *error = &job->errors[QH_ARTIFACT_EXPECTED];
    return qh_validate_tolerance(&job->desc->tolerance, width, height, error) ||
           qh_fail(error, "%s: %s", job->pair->external_paths[QH_ARTIFACT_EXPECTED],
                   error->message);
}

static void compare_inputs(comparison_job *job)
{
    char *const *paths = job->pair->external_paths;
    const bool identical = have_same_bytes(paths[QH_ARTIFACT_EXPECTED], paths[QH_ARTIFACT_ACTUAL]);
    // Two identical files must not pass if they are damaged.
    int width = 0, height = 0;
    if (identical && !job->desc->always_write_diff &&
        qh_png_is_intact(paths[QH_ARTIFACT_EXPECTED], &width, &height)) {
        if (validate_tolerance(job, width, height))
            job->comparison = (qh_comparison){.match = true, .same_size = true};
        return;
    }

    const size_t thread_count = job->desc->use_two_threads ? 2 : 1;
    qh_run_tasks(decode_input, job, identical ? 1 : TASK_COUNT, thread_count);
    const qh_image *expected = &job->images[QH_ARTIFACT_EXPECTED];
    const qh_image *actual = identical ? expected : &job->images[QH_ARTIFACT_ACTUAL];
    if (find_task_error(job) || !validate_tolerance(job, expected->width, expected->height))
        return;
    job->comparison =
        qh_compare_images_with_mask(expected, actual, &job->desc->tolerance, &job->mask);
    job->has_diagnosis = !job->comparison.match;
    job->writes_diff =
        paths[QH_ARTIFACT_DIFF] && (!job->comparison.match || job->desc->always_write_diff);
    qh_run_tasks(run_analysis_task, job, TASK_COUNT,
                 job->writes_diff && job->has_diagnosis ? thread_count : 1);
}

static json_t *create_metrics(const comparison_job *job)
{
    json_t *metrics = qh_comparison_to_json(&job->comparison);
    if (job->has_diagnosis)
        json_object_update_new(metrics, qh_diagnosis_to_json(&job->diagnosis));
    else
        json_object_del(metrics, "cause");
    return metrics;
}

static void record_missing_input(qh_result *pair)
{
    const qh_artifact missing =
        pair->has_artifact[QH_ARTIFACT_EXPECTED] ? QH_ARTIFACT_ACTUAL : QH_ARTIFACT_EXPECTED;
    json_object_set_new(pair->metrics, "cause", json_string(qh_cause_get_name(QH_CAUSE_OTHER)));
    json_object_set_new(pair->metrics, "missing", json_string(qh_artifact_get_name(missing)));
    qh_result_add_failure(pair, QH_CHECK_GOLDEN,
                          qh_format_string("%s is missing", pair->external_paths[missing]));
}

static void record_mismatch(const comparison_job *job)
{
    char *measurement = qh_comparison_format_mismatch(
        &job->comparison, &job->images[QH_ARTIFACT_EXPECTED], &job->images[QH_ARTIFACT_ACTUAL]);
    qh_failure *failure = qh_result_add_failure(job->pair, QH_CHECK_GOLDEN, measurement);
    failure->details = json_incref(job->pair->metrics);
    // The tolerance does not apply to a size mismatch.
    if (job->comparison.same_size) {
        failure->message = qh_format_string("%s (%s)", measurement, job->desc->tolerance_source);
        free(measurement);
    }
    qh_diagnosis_append_notes(&job->diagnosis, &failure->notes);
    job->pair->has_artifact[QH_ARTIFACT_DIFF] = job->writes_diff;
}

void qh_compare_file_pair(qh_result *pair, const qh_file_comparison_desc *desc)
{
    // On ext4, renaming a file over another is slow, so an earlier diff image is removed first.
    const char *diff_path = pair->external_paths[QH_ARTIFACT_DIFF];
    if (diff_path && !desc->always_write_diff)
        unlink(diff_path);
    comparison_job job = {.pair = pair, .desc = desc};
    bool *has_artifact = pair->has_artifact;
    const bool has_inputs = has_artifact[QH_ARTIFACT_EXPECTED] && has_artifact[QH_ARTIFACT_ACTUAL];
    if (has_inputs)
        compare_inputs(&job);
    pair->metrics = create_metrics(&job);

    const char *error_message = find_task_error(&job);
    if (!has_inputs) {
        record_missing_input(pair);
    } else if (error_message) {
        qh_result_set_status(pair, QH_STATUS_ERROR, error_message);
        has_artifact[QH_ARTIFACT_EXPECTED] = has_artifact[QH_ARTIFACT_ACTUAL] = false;
    } else if (job.comparison.match) {
        has_artifact[QH_ARTIFACT_ACTUAL] = false;
    } else {
        record_mismatch(&job);
    }

    free(job.mask.values);
    qh_image_free(&job.images[QH_ARTIFACT_EXPECTED]);
    qh_image_free(&job.images[QH_ARTIFACT_ACTUAL]);
}
