#include "results/output_directory.h"

#include "results/journal.h"
#include "results/result_json.h"
#include "results/suite_location.h"
#include "support/files.h"
#include "support/image/image.h"
#include "support/json.h"
#include "support/string_map.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// Five bytes per pixel hold the largest RGBA image uncompressed, with its PNG overhead.
static constexpr size_t MAX_IMAGE_FILE_BYTES = (size_t)QH_MAX_IMAGE_PIXELS * 5;

bool qh_output_directory_open(qh_output_directory *directory, const char *path, qh_error *error)
{
    *directory = (qh_output_directory){path, open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (directory->lock_fd < 0)
        return qh_fail(error, "%s: %s", path, strerror(errno));
    // Some network file systems cannot lock directories. Each file is still written atomically.
    if (flock(directory->lock_fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "quadproof: waiting for another run to unlock %s\n", path);
    while (flock(directory->lock_fd, LOCK_EX) != 0)
        if (errno != EINTR)
            return qh_fail(error, "%s: cannot lock: %s", path, strerror(errno));
    return true;
}

bool qh_output_directory_create(qh_output_directory *directory, const char *path, qh_error *error)
{
    *directory = (qh_output_directory){path, -1};
    if (!qh_create_directory(path, error) || !qh_output_directory_open(directory, path, error))
        return false;
    return access(path, W_OK) == 0 || qh_fail(error, "%s: cannot write: %s", path, strerror(errno));
}

void qh_output_directory_close(qh_output_directory *directory)
{
    if (directory->lock_fd >= 0)
        close(directory->lock_fd);
    directory->lock_fd = -1;
}

bool qh_directory_has_results(const char *path)
{
    char *results_path = qh_path_join(path, QH_RESULTS_FILE);
    const bool exists = qh_is_file(results_path);
    free(results_path);
    return exists;
}

// `recorded_path` is the absolute path that `directory` had when results.json was written, or NULL.
static bool has_directory_moved(const qh_output_directory *directory, const char *recorded_path)
{
    char *current_path = realpath(directory->path, nullptr);
    const bool moved = !recorded_path || !current_path || strcmp(recorded_path, current_path) != 0;
    free(current_path);
    return moved;
}

static json_t *load_results_file(const char *path, qh_error *error)
{
    if (!qh_is_file(path)) {
        qh_error_set(error, "%s: no such file; run the tests first", path);
        return nullptr;
    }
    json_error_t json_error;
    json_t *root = json_load_file(path, 0, &json_error);
    if (!root)
        qh_error_set(error, "%s:%d: %s", path, json_error.line, json_error.text);
    return root;
}

bool qh_output_directory_read_run(const qh_output_directory *directory, qh_run *run,
                                  qh_error *error)
{
    *run = (qh_run){};
    char *path = qh_path_join(directory->path, QH_RESULTS_FILE);
    json_t *root = load_results_file(path, error);
    const bool ok =
        root &&
        (qh_run_from_json(run, root, error) || qh_fail(error, "%s: %s", path, error->message)) &&
        qh_journal_replay(directory->path, run, error);
    if (ok) {
        const char *recorded_path = json_string_value(json_object_get(root, "out"));
        qh_run_relocate_suite(run, has_directory_moved(directory, recorded_path));
    }
    json_decref(root);
    free(path);
    return ok;
}

static bool remove_file(const qh_output_directory *directory, const char *name, qh_error *error)
{
    char *path = qh_path_join(directory->path, name);
    const bool ok = unlink(path) == 0 || errno == ENOENT ||
                    qh_fail(error, "%s: cannot replace: %s", path, strerror(errno));
    free(path);
    return ok;
}

bool qh_output_directory_write_run(const qh_output_directory *directory, const qh_run *run,
                                   qh_error *error)
{
    json_t *root = qh_run_to_json(run);
    char *absolute_path = realpath(directory->path, nullptr);
    if (absolute_path)
        json_object_set_new(root, "out", qh_json_create_string(absolute_path));
    free(absolute_path);
    char *results_path = qh_path_join(directory->path, QH_RESULTS_FILE);
    const bool ok = qh_json_write_file(root, results_path, error);
    free(results_path);
    return ok && remove_file(directory, QH_JOURNAL_FILE, error);
}

bool qh_output_directory_remove_reports(const qh_output_directory *directory, qh_error *error)
{
    return remove_file(directory, QH_JUNIT_FILE, error) &&
           remove_file(directory, QH_REPORT_FILE, error) &&
           remove_file(directory, QH_SUMMARY_FILE, error);
}

bool qh_output_directory_remove_results(const qh_output_directory *directory, qh_error *error)
{
    return remove_file(directory, QH_RESULTS_FILE, error) &&
           remove_file(directory, QH_JOURNAL_FILE, error);
}

bool qh_output_directory_reset(const qh_output_directory *directory, const qh_run *new_run,
                               qh_error *error)
{
    qh_run previous_run;
    const bool has_previous_run =
        qh_output_directory_read_run(directory, &previous_run, &(qh_error){""});
    const bool removed = qh_output_directory_remove_reports(directory, error) &&
                         remove_file(directory, QH_JOURNAL_FILE, error);
    const bool ok = removed && (new_run ? qh_output_directory_write_run(directory, new_run, error)
                                        : remove_file(directory, QH_RESULTS_FILE, error));
    // The previous results must not remain if a full disk prevents their replacement.
    if (!ok)
        remove_file(directory, QH_RESULTS_FILE, &(qh_error){""});
    for (size_t i = 0; has_previous_run && i < previous_run.results.count; i++) {
        const qh_result *result = &previous_run.results.items[i];
        if (result->failures.count || result->has_artifact[QH_ARTIFACT_ACTUAL])
            qh_remove_artifacts(directory->path, result);
    }
    qh_run_free(&previous_run);
    return ok;
}

void qh_run_remove_abandoned_files(const qh_run *run, const char *directory)
{
    qh_string_map visited_directories = {};
    qh_remove_abandoned_files(directory);
    for (size_t i = 0; i < run->results.count; i++) {
        const char *name = run->results.items[i].name;
        char *subdirectory = qh_path_get_directory(name);
        if (strchr(name, '/') &&
            !qh_string_map_find(&visited_directories, subdirectory, &(size_t){})) {
            qh_string_map_put(&visited_directories, subdirectory, 0);
            char *path = qh_path_join(directory, subdirectory);
            qh_remove_abandoned_files(path);
            free(path);
        }
        free(subdirectory);
    }
    qh_string_map_free(&visited_directories);
}

void qh_remove_artifacts(const char *output_directory, const qh_result *result)
{
    for (qh_artifact artifact = 0; artifact < QH_ARTIFACT_COUNT; artifact++) {
        char *path = qh_format_artifact_path(output_directory, result, artifact);
        unlink(path);
        free(path);
    }
}

bool qh_copy_image_file(const char *source_path, const char *destination_path, qh_error *error)
{
    qh_bytes bytes;
    const bool ok = qh_read_file(source_path, MAX_IMAGE_FILE_BYTES, &bytes, error) &&
                    qh_write_file(destination_path, bytes.data, bytes.count, error);
    free(bytes.data);
    return ok;
}
