// A draw list filter that keeps a CPU copy of every texture, so that the atlas can be inspected.
#ifndef QH_RENDER_TEXTURE_RECORDER_H
#define QH_RENDER_TEXTURE_RECORDER_H

#include "render/draw_list_filter.h"
#include "support/geometry.h"
#include "support/memory.h"

#include <quadproof/canvas.h>

typedef struct qh_recorded_texture {
    qp_texture desc;
    uint8_t *texels; ///< The pages are consecutive and tightly packed. Color texels are RGBA.
    size_t size;     ///< `texels` ends after the last row that was uploaded. Later texels are 0.
} qh_recorded_texture;

typedef struct qh_texture_recorder {
    qh_draw_list_filter filter;
    QH_ARRAY(qh_recorded_texture) textures; ///< The index is the texture id.
} qh_texture_recorder;

qh_texture_recorder qh_texture_recorder_create(void);
void qh_texture_recorder_free(qh_texture_recorder *recorder);

/// Records the texture changes and uploads of `list`, without forwarding it.
void qh_texture_recorder_apply_list(qh_texture_recorder *recorder, const qp_draw_list *list);

/// Returns a premultiplied color.
qp_color qh_recorded_texture_get_texel(const qh_recorded_texture *texture, int page, int x, int y);

/// Copies `rect`, which must lie inside the page, to tightly packed `texels`.
void qh_recorded_texture_read_rect(const qh_recorded_texture *texture, int page, qh_rect rect,
                                   uint8_t *texels);

/// Writes each page as DIRECTORY/texture-T-page-P.png, with the slots of `canvas` outlined.
bool qh_texture_recorder_write_pages(const qh_texture_recorder *recorder, const qp_canvas *canvas,
                                     const char *directory, qh_error *error);

#endif
