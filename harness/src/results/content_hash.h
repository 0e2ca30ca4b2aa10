// Identifies the versions of scenes and goldens by their content. A hash is a string, which the
// caller frees. A file that is missing, unreadable or not a regular file has the hash
// QH_MISSING_FILE_HASH.
#ifndef QH_RESULTS_CONTENT_HASH_H
#define QH_RESULTS_CONTENT_HASH_H

#include <stddef.h>

#define QH_MISSING_FILE_HASH "missing"

char *qh_hash_binary_file(const char *path);

/// Ignores a leading UTF-8 byte order mark and all carriage returns, so that two checkouts of one
/// commit agree.
char *qh_hash_text_file(const char *path);

/// Frees `hash` and returns its value, which can be combined with others. That of
/// QH_MISSING_FILE_HASH is 0.
size_t qh_hash_to_integer(char *hash);

#endif
