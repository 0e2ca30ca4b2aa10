// Recursive traversal of the files in a directory.
#ifndef QH_SUPPORT_DIRECTORY_WALK_H
#define QH_SUPPORT_DIRECTORY_WALK_H

#include "support/error.h"

/// `path` starts with the walked directory, and `relative_path` is the remainder of `path`.
typedef void (*qh_file_visitor)(void *context, const char *path, const char *relative_path);

/// Visits every file and every dangling symbolic link under `directory`, following links. The walk
/// skips hidden entries, and `excluded_directory` unless it is NULL.
bool qh_walk_directory(const char *directory, const char *excluded_directory, qh_file_visitor visit,
                       void *context, qh_error *error);

#endif
