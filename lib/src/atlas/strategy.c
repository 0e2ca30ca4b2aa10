#include "atlas/strategy.h"
#include "base/math.h"

static constexpr int DEFAULT_PAGE_PX = 1024;
static constexpr int DEFAULT_PAGE_COUNT = 4;
static constexpr int DEFAULT_CELL_PX = 36;
static constexpr int MIN_CELL_PX = 4;

static const qp_strategy_config STRATEGIES[QP_STRATEGY_COUNT] = {
    [QP_STRATEGY_AUTO] = {.name = "auto"},
    [QP_STRATEGY_GLYPH] = {"glyph", nullptr, .eviction_unit = QP_EVICT_ENTRY},
    [QP_STRATEGY_STRING] = {"string", &qp_packer_shelf, QP_EVICT_BATCH, .uses_probation = true,
                            .defragments = true, .uses_run_bitmaps = true},
    [QP_STRATEGY_STATIC] = {"static", &qp_packer_skyline, .eviction_unit = QP_EVICT_NEVER},
    [QP_STRATEGY_GRID] = {"grid", &qp_packer_grid, QP_EVICT_ENTRY, .has_selectable_policy = true,
                          .has_fixed_cells = true},
    [QP_STRATEGY_SHELF] = {"shelf", &qp_packer_shelf, QP_EVICT_ENTRY, .has_selectable_policy = true,
                           .defragments = true},
    [QP_STRATEGY_SKYLINE] = {"skyline", &qp_packer_skyline, .eviction_unit = QP_EVICT_PLOT},
    [QP_STRATEGY_RESET] = {"reset", &qp_packer_skyline, .eviction_unit = QP_EVICT_ALL},
};

const qp_strategy_config *qp_strategy_get_config(qp_strategy strategy)
{
    return (unsigned)strategy < QP_STRATEGY_COUNT ? &STRATEGIES[strategy] : nullptr;
}

const char *qp_strategy_name(qp_strategy strategy)
{
    const qp_strategy_config *config = qp_strategy_get_config(strategy);
    return config ? config->name : nullptr;
}

const char *qp_eviction_name(qp_eviction eviction)
{
    static const char *const names[QP_EVICTION_COUNT] = {"frequency", "lru"};
    return (unsigned)eviction < QP_EVICTION_COUNT ? names[eviction] : nullptr;
}

/// Replaces a `*value` of 0 by `default_value`, capped at `max`, and then checks the range.
static qp_status resolve_field(qp_context *ctx, const char *field_name, int *value,
                               int default_value, int min, int max)
{
    if (*value == 0)
        *value = qp_min(default_value, max);
    if (*value < min || *value > max)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "atlas %s %d is not in %d..%d", field_name, *value,
                       min, max);
    return QP_OK;
}

qp_status qp_resolve_atlas_desc(qp_context *ctx, const qp_atlas_desc *desc,
                                const qp_backend_traits *traits, qp_atlas_desc *out)
{
    *out = desc ? *desc : (qp_atlas_desc){};
    if (!qp_strategy_name(out->strategy))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown atlas strategy %d", (int)out->strategy);
    if (!qp_eviction_name(out->eviction))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown eviction policy %d", (int)out->eviction);
    if (out->strategy == QP_STRATEGY_AUTO)
        out->strategy = traits->default_strategy;
    if (!STRATEGIES[out->strategy].has_selectable_policy)
        out->eviction = QP_EVICTION_LRU;

    QP_TRY(resolve_field(ctx, "page_px", &out->page_px, DEFAULT_PAGE_PX, QP_MIN_PAGE_PX,
                         traits->max_texture_px));
    QP_TRY(resolve_field(ctx, "pages", &out->pages, DEFAULT_PAGE_COUNT, 1, QP_MAX_PAGES));
    QP_TRY(
        resolve_field(ctx, "cell_px", &out->cell_px, DEFAULT_CELL_PX, MIN_CELL_PX, QP_MAX_PAGE_PX));
    out->cell_px = qp_min(out->cell_px, out->page_px);
    return QP_OK;
}
