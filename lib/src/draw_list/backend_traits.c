#include "draw_list/backend_traits.h"
#include "base/math.h"

qp_backend_traits qp_resolve_backend_traits(qp_capabilities capabilities)
{
    const int max_texture_px = capabilities.max_texture_px
                                   ? qp_min(capabilities.max_texture_px, QP_MAX_PAGE_PX)
                                   : QP_MAX_PAGE_PX;
    if (!capabilities.software)
        return (qp_backend_traits){max_texture_px, .default_strategy = QP_STRATEGY_SHELF};

    return (qp_backend_traits){
        max_texture_px,
        // llvmpipe spends more time on setting up a small quad than on shading its pixels.
        .default_strategy = QP_STRATEGY_STRING,
        // llvmpipe's fast path samples only BGRA textures.
        .prefers_bgra = true,
    };
}
