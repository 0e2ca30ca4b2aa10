// Reads the keys that configure the test of a scene: `tolerance`, `same_as`, `differs_from` and
// `expect_failure`.
#ifndef QH_SCENE_EXPECTATIONS_H
#define QH_SCENE_EXPECTATIONS_H

#include "scene/fields.h"

/// `out` is the qh_scene, whose size must already be set.
qh_read_function qh_read_tolerance;

/// `out` is a qh_comparison_scene.
qh_read_function qh_read_comparison_scene;

/// `out` is a qh_expectations.
qh_read_function qh_read_known_failure;

#endif
