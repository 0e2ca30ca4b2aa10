// The list of all conformance checks, in the order in which they run.
#ifndef QH_CONFORM_REGISTRY_H
#define QH_CONFORM_REGISTRY_H

#include "conform/check.h"

/// Returns NULL if `index` exceeds the last check.
const qh_conformance_check *qh_get_conformance_check(size_t index);

/// Returns the check called `name`, or NULL.
const qh_conformance_check *qh_find_conformance_check(const char *name);

/// Returns whether `selector` is the name of `check` or of its family.
bool qh_conformance_check_matches(const qh_conformance_check *check, const char *selector);

/// Sets the error for a `name` that is not a check, with a suggestion if one is near.
void qh_set_unknown_check_error(const char *name, qh_error *error);

#endif
