// Reads a 4x4 matrix, given as four rows or as scale, rotation and translation.
#ifndef QH_SCENE_MATRIX_H
#define QH_SCENE_MATRIX_H

#include "scene/fields.h"

/// Writes 16 floats in column-major order to `out`.
qh_read_function qh_read_matrix;

#endif
