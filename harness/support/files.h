// File system access: queries, directory creation, size-limited reads and atomic writes.
#ifndef QH_SUPPORT_FILES_H
#define QH_SUPPORT_FILES_H

#include "support/memory.h"
#include "support/path.h"

#include <stdio.h>

bool qh_is_file(const char *path);
bool qh_is_directory(const char *path);

/// Returns whether both paths refer to the same regular file.
bool qh_is_same_file(const char *path, const char *other_path);

/// Returns the canonical absolute path of `directory` with a trailing slash, or NULL on failure.
/// The caller frees the string.
char *qh_resolve_directory(const char *directory, qh_error *error);

/// Returns the path of `name` in libexec/quadproof, which either holds the running program or is
/// beside its directory, in the build tree and in every prefix. The caller frees the string.
char *qh_get_libexec_path(const char *name);

/// Creates the directory `path` and its missing parents. An existing directory is not an error.
bool qh_create_directory(const char *path, qh_error *error);

typedef struct qh_bytes {
    char *data; ///< The caller frees `data`. A NUL follows its last byte.
    size_t count;
} qh_bytes;

/// Reads a whole file or pipe, and fails if it has more than `max_size` bytes.
bool qh_read_file(const char *path, size_t max_size, qh_bytes *bytes, qh_error *error);

/// Creates or replaces the file atomically.
bool qh_write_file(const char *path, const void *bytes, size_t count, qh_error *error);

/// Flushes standard output, and fails if any write to it has failed.
bool qh_flush_stdout(qh_error *error);

/// Removes the temporary files in `directory` that a killed process left between
/// qh_atomic_file_open() and qh_atomic_file_commit(). The caller must have none open there.
void qh_remove_abandoned_files(const char *directory);

/// A file that is being written. Readers see the old contents until qh_atomic_file_commit()
/// succeeds, and the complete new contents afterwards.
typedef struct qh_atomic_file {
    FILE *stream;
    char *path;
    char *temporary_path; ///< NULL for a device or a pipe, which is written directly.
} qh_atomic_file;

/// Creates the parent directory if it is missing. After success, the caller must either commit or
/// discard `file`.
bool qh_atomic_file_open(qh_atomic_file *file, const char *path, qh_error *error);
bool qh_atomic_file_commit(qh_atomic_file *file, qh_error *error);
void qh_atomic_file_discard(qh_atomic_file *file);

#endif
