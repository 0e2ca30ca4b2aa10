// Attributes the regions of a diagnosis to the items and characters of a scene.
#ifndef QH_CHECK_ATTRIBUTION_H
#define QH_CHECK_ATTRIBUTION_H

#include "diagnose/diagnosis.h"
#include "scene/scene.h"

/// Adds the array "items" and the phrase "under" to the object that `regions` has for each region.
/// If no item overlaps a region, as when a character was deleted from the text, they name the
/// nearest item.
void qh_attribute_regions(const qh_scene *scene, const qh_diagnosis *diagnosis, json_t *regions);

#endif
