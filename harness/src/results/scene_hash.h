// Identifies the version of a scene by its content and that of the files that it reads.
#ifndef QH_RESULTS_SCENE_HASH_H
#define QH_RESULTS_SCENE_HASH_H

#include "support/string_map.h"

/// Hashes the scene file at `path`, and each text file and font that it names by a relative path.
/// Installed fonts are excluded, because they may differ between machines that share a checkout.
/// `input_hashes` caches the hashes of those files between calls. The caller frees the string.
char *qh_hash_scene(const char *path, qh_string_map *input_hashes);

#endif
