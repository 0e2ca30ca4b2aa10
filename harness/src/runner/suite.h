// Discovers the scene files of a suite, and selects those of one shard.
#ifndef QH_RUNNER_SUITE_H
#define QH_RUNNER_SUITE_H

#include "results/result.h"

typedef struct qh_suite_entry {
    char *path; ///< The path of the scene file, starting with the operand that it was found under.
    char *name; ///< The path relative to the suite directory, without the extension.
    char *hash; ///< The result of qh_hash_scene(). A conformance check has no path or hash.
} qh_suite_entry;

typedef struct qh_suite {
    char *directory;                  ///< An absolute path.
    QH_ARRAY(qh_suite_entry) entries; ///< The entries are sorted by name.
} qh_suite;

/// Each of `paths` is a scene file, or a directory to search for .yaml and .yml files. If
/// `suite_directory` is NULL, the deepest directory that contains all of `paths` is used. The
/// caller frees `*suite` even if discovery fails.
bool qh_suite_discover(qh_suite *suite, char *const *paths, size_t path_count,
                       const char *suite_directory, qh_error *error);

/// Adds the version of each scene to `run->suite_scenes`. If `run` is one of several shards, the
/// versions include the goldens, so that a merge detects a change between two shards.
void qh_suite_record_scenes(const qh_suite *suite, qh_run *run);

/// Removes the scenes that belong to other shards. Scenes are assigned round-robin, so that the
/// scenes of each subdirectory are spread over all shards.
void qh_suite_select_shard(qh_suite *suite, qh_shard shard);

void qh_suite_free(qh_suite *suite);

#endif
