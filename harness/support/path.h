// String operations on file paths. None of them accesses the file system.
#ifndef QH_SUPPORT_PATH_H
#define QH_SUPPORT_PATH_H

/// Returns the part of `path` after its last slash.
const char *qh_path_get_basename(const char *path);

/// Returns the basename's suffix from its last dot, or the empty string at the end of `path`.
const char *qh_path_get_extension(const char *path);

/// Compares case-insensitively. `extension` includes the dot.
bool qh_path_has_extension(const char *path, const char *extension);

// The caller frees the strings that the following functions return.

char *qh_path_strip_extension(const char *path);

/// Returns "." if `path` has no slash.
char *qh_path_get_directory(const char *path);

/// Returns a copy of `path` if it is absolute, or if `directory` is NULL, empty or ".".
char *qh_path_join(const char *directory, const char *path);

/// Quotes `path` as one word of a POSIX shell, unless it has no special characters.
char *qh_quote_for_shell(const char *path);

#endif
