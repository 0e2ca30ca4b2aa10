#include "bake/output_set.h"

#include <errno.h>
#include <string.h>

/// Unlike qh_is_same_file(), this works for files that do not exist yet.
static bool is_same_path(const char *a, const char *b)
{
    if (strcmp(qh_path_get_basename(a), qh_path_get_basename(b)) != 0)
        return false;
    char *a_directory = qh_path_get_directory(a), *b_directory = qh_path_get_directory(b);
    char *a_resolved = realpath(a_directory, nullptr), *b_resolved = realpath(b_directory, nullptr);
    const bool is_same = a_resolved && b_resolved && strcmp(a_resolved, b_resolved) == 0;
    free(a_directory);
    free(b_directory);
    free(a_resolved);
    free(b_resolved);
    return is_same;
}

static qh_atomic_file *add_file(qh_output_set *outputs, const char *path, qh_error *error)
{
    if (qh_is_same_file(path, outputs->source_path)) {
        qh_error_set(error, "%s: the output would replace the font that is being baked", path);
        return nullptr;
    }
    qh_atomic_file file;
    if (!qh_atomic_file_open(&file, path, error))
        return nullptr;
    *qh_array_push(&outputs->files) = file;
    for (size_t i = 0; i + 1 < outputs->files.count; i++) {
        if (is_same_path(outputs->files.items[i].path, file.path)) {
            qh_error_set(error, "%s: two outputs have this path", path);
            return nullptr;
        }
    }
    return &outputs->files.items[outputs->files.count - 1];
}

FILE *qh_output_set_open_file(qh_output_set *outputs, const char *path, qh_error *error)
{
    const qh_atomic_file *file = add_file(outputs, path, error);
    return file ? file->stream : nullptr;
}

bool qh_output_set_add_png(qh_output_set *outputs, const char *path, const qh_image *image,
                           const qh_metadata *metadata, qh_error *error)
{
    const qh_atomic_file *file = add_file(outputs, path, error);
    if (!file)
        return false;
    return qh_png_write_with_metadata(file->temporary_path ? file->temporary_path : path, image,
                                      metadata, error) ||
           qh_fail(error, "%s: while writing %s", path, error->message);
}

bool qh_output_set_close(qh_output_set *outputs, bool commit, qh_error *error)
{
    qh_atomic_file *files = outputs->files.items;
    for (size_t i = 0; commit && i < outputs->files.count; i++)
        if (fflush(files[i].stream) != 0 || ferror(files[i].stream))
            commit = qh_fail(error, "%s: cannot write: %s", files[i].path, strerror(errno));
    for (size_t i = 0; i < outputs->files.count; i++) {
        if (commit)
            commit = qh_atomic_file_commit(&files[i], error);
        else
            qh_atomic_file_discard(&files[i]);
    }
    free(files);
    return commit;
}
