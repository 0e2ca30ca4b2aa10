// The properties of a renderer that the atlas and the canvas adapt to, in driver-neutral terms.
#ifndef QP_DRAW_LIST_BACKEND_TRAITS_H
#define QP_DRAW_LIST_BACKEND_TRAITS_H

#include <quadproof/atlas.h>
#include <quadproof/draw_list.h>

typedef struct qp_backend_traits {
    int max_texture_px;           ///< The maximum width and height of any atlas texture.
    qp_strategy default_strategy; ///< The strategy that QP_STRATEGY_AUTO selects.
    bool prefers_bgra;            ///< Run bitmaps are composed in BGRA order, not RGBA.
} qp_backend_traits;

qp_backend_traits qp_resolve_backend_traits(qp_capabilities capabilities);

#endif
