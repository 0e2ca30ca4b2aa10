// Generates small, valid scenes from a seed. A seed yields the same scene on every machine.
#ifndef QH_TESTS_SCENE_GENERATOR_SCENE_GENERATOR_H
#define QH_TESTS_SCENE_GENERATOR_SCENE_GENERATOR_H

#include "support/error.h"

#include <stdint.h>

/// Returns the YAML text of a scene. The caller frees the string.
char *generate_scene(uint64_t seed);

/// Writes `directory`/SEED.yaml for `scene_count` consecutive seeds, and the text file that those
/// scenes refer to.
bool write_generated_scenes(const char *directory, uint64_t first_seed, uint64_t scene_count,
                            qh_error *error);

#endif
