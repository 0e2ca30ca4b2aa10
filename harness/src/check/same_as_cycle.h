// Detects cycles of `same_as`. The scenes of a cycle are compared only with each other, so a fault
// that changes all of them would pass.
#ifndef QH_CHECK_SAME_AS_CYCLE_H
#define QH_CHECK_SAME_AS_CYCLE_H

#include "scene/scene.h"

/// Fails if following `same_as` from `scene` never reaches a scene without that key.
bool qh_validate_same_as_chain(const qh_scene *scene, qh_error *error);

#endif
