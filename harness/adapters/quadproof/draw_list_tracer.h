// A draw list filter between the canvas and the GL renderer. It either times uploads and draw calls
// separately, or records which atlas entries the quads access.
#ifndef QH_ADAPTERS_QUADPROOF_DRAW_LIST_TRACER_H
#define QH_ADAPTERS_QUADPROOF_DRAW_LIST_TRACER_H

#include "render/draw_list_filter.h"
#include "support/memory.h"

#include <quadproof/adapter.h>
#include <quadproof/gl.h>

typedef struct qh_tracer_page {
    int width, height;
    uint32_t *entries; ///< For each texel, 1 + the index of the entry that occupies it, or 0.
} qh_tracer_page;

typedef struct qh_tracer_texture {
    QH_ARRAY(qh_tracer_page) pages;
} qh_tracer_texture;

typedef struct qh_tracer {
    qh_draw_list_filter filter;
    const qp_adapter_setup *setup;
    uint64_t upload_ns, submit_ns;
    QH_ARRAY(qh_tracer_texture) textures; ///< The array is indexed by texture ID.
    QH_ARRAY(uint32_t) entry_texels;      ///< The size of each atlas entry.
} qh_tracer;

/// The caller must set `filter.next` and the filter's capabilities.
qh_tracer qh_tracer_create(const qp_adapter_setup *setup);
void qh_tracer_release(qh_tracer *tracer);

/// Implements qp_adapter.get_counter. The name of an option returns its effective value.
uint64_t qh_tracer_get_counter(const qh_tracer *tracer, const qp_canvas *canvas, const qp_gl *gl,
                               const char *name);

#endif
