#include "results/journal.h"

#include "results/result_json.h"
#include "support/files.h"
#include "support/string_map.h"

#include <errno.h>
#include <string.h>

bool qh_journal_append_result(const char *output_directory, const qh_result *result,
                              qh_error *error)
{
    char *path = qh_path_join(output_directory, QH_JOURNAL_FILE);
    json_t *object = qh_result_to_json(result);
    FILE *stream = fopen(path, "ae");
    // The newline comes first, so that it ends an incomplete line of another process.
    bool ok = stream && fputc('\n', stream) != EOF && json_dumpf(object, stream, JSON_COMPACT) == 0;
    if (stream && fclose(stream) != 0)
        ok = false;
    if (!ok)
        qh_error_set(error, "%s: cannot write: %s", path, strerror(errno));
    json_decref(object);
    free(path);
    return ok;
}

// `indices` maps the name of each result of `run` to its index.
static bool replay_record(json_t *object, qh_run *run, qh_string_map *indices, qh_error *error)
{
    qh_result result;
    if (!qh_result_from_json(&result, object, error)) {
        qh_result_free(&result);
        return false;
    }
    size_t index = 0;
    if (qh_string_map_find(indices, result.name, &index)) {
        qh_result_free(&run->results.items[index]);
        run->results.items[index] = result;
    } else {
        qh_string_map_put(indices, result.name, run->results.count);
        *qh_array_push(&run->results) = result;
    }
    return true;
}

static bool replay_stream(FILE *stream, qh_run *run, qh_error *error)
{
    qh_string_map indices = {};
    for (size_t i = 0; i < run->results.count; i++)
        qh_string_map_put(&indices, run->results.items[i].name, i);
    bool ok = true;
    char *line = nullptr;
    for (size_t capacity = 0; ok && getline(&line, &capacity, stream) > 0;) {
        json_t *object = json_loads(line, 0, nullptr);
        ok = !object || replay_record(object, run, &indices, error);
        json_decref(object);
    }
    free(line);
    qh_string_map_free(&indices);
    return ok;
}

bool qh_journal_replay(const char *output_directory, qh_run *run, qh_error *error)
{
    char *path = qh_path_join(output_directory, QH_JOURNAL_FILE);
    FILE *stream = fopen(path, "re");
    const bool ok =
        stream ? replay_stream(stream, run, error) || qh_fail(error, "%s: %s", path, error->message)
               : errno == ENOENT || qh_fail(error, "%s: cannot read: %s", path, strerror(errno));
    if (stream)
        fclose(stream);
    free(path);
    return ok;
}
