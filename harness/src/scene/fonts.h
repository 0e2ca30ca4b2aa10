// Reads the `fonts` key, and resolves references to the font names that it defines.
#ifndef QH_SCENE_FONTS_H
#define QH_SCENE_FONTS_H

#include "scene/fields.h"

/// Loads each font or fallback chain into the loader's `fonts`. `out` is unused.
qh_read_function qh_read_fonts;

/// Reads a name that `fonts` defines, and writes its `qp_font *` to `out`.
qh_read_function qh_read_font_name;

#endif
