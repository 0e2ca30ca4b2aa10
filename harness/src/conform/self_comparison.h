// Measurements that several families share. Each compares the renderer only with itself.
#ifndef QH_CONFORM_SELF_COMPARISON_H
#define QH_CONFORM_SELF_COMPARISON_H

#include "conform/check.h"

/// Expects the image that new instances give if each draws a few items of the last frame.
qh_measure_function qh_compare_with_new_instances;

/// Expects the image that one new instance gives for the last frame, without its history.
qh_measure_function qh_compare_without_history;

/// Expects each item's color to be blended over the background in order, by the coverage that the
/// renderer gives the item in white on black. The glyphs of one item must not overlap.
qh_measure_function qh_compare_with_blended_coverage;

#endif
