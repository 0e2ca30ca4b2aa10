// The reference renderer, an independent implementation that checks the library's images. It uses
// only the library's layout and the texels of baked fonts: it places glyphs by the rules in
// <quadproof/style.h>, rasterizes them with its own FreeType faces and blends them with pixman.
#ifndef QH_REFERENCE_REFERENCE_H
#define QH_REFERENCE_REFERENCE_H

#include "reference/glyph_rasterizer.h"
#include "reference/surface.h"
#include "scene/scene.h"

typedef struct qh_reference_output {
    qh_surface surface;
    /// If the scene uses an unsupported feature, this string names it and `surface` is incomplete.
    /// Otherwise it is NULL.
    const char *unsupported_reason;
} qh_reference_output;

/// Renders the last frame of `scene`. An unsupported feature is not a failure. The caller must
/// free `out->surface` even after a failure.
bool qh_reference_render_scene(qh_glyph_rasterizer *rasterizer, const qh_scene *scene,
                               qh_reference_output *out, qh_error *error);

#endif
