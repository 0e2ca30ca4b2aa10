// Writes a test case as a scene, from which `quadproof render --renderer` makes the same calls.
#ifndef QH_CONFORM_SCENE_WRITER_H
#define QH_CONFORM_SCENE_WRITER_H

#include "conform/check.h"

/// The scene holds the items as the renderer receives them, after calibration.
bool qh_write_case_scene(const char *path, const qh_session *session,
                         const qh_conformance_check *check, const qh_test_case *test_case,
                         qh_error *error);

#endif
