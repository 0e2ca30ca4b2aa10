// Builds a qp_sequence from the parts of a scene's sequence item.
#ifndef QH_RENDER_SEQUENCE_BUILDER_H
#define QH_RENDER_SEQUENCE_BUILDER_H

#include "scene/scene.h"

/// The caller releases `*out` with qp_sequence_destroy(). On failure `*out` is NULL, and if a part
/// caused the failure, `*error_line` is set to the line of that part.
qp_status qh_build_sequence(const qh_scene *scene, const qh_text_item *item, qp_sequence **out,
                            uint32_t *error_line);

#endif
