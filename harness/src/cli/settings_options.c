#include "cli/settings_options.h"

QH_DEFINE_ENUM_NAME_FN(get_backend_name, qh_backend_get_name)
QH_DEFINE_ENUM_NAME_FN(get_pipeline_name, qp_pipeline_name)
QH_DEFINE_ENUM_NAME_FN(get_target_name, qh_target_get_name)
QH_DEFINE_ENUM_NAME_FN(get_strategy_name, qp_strategy_name)
QH_DEFINE_ENUM_NAME_FN(get_eviction_name, qp_eviction_name)

const qh_option_spec qh_settings_option_specs[QH_OPTION_COUNT] = {
    [QH_OPTION_RENDERER] = {"renderer", "NAME|PATH.so",
                            .help = "the adapter of the renderer to test"},
    [QH_OPTION_BACKEND] = {"backend", "NAME", .get_enum_name = get_backend_name},
    [QH_OPTION_PIPELINE] = {"pipeline", "NAME", .get_enum_name = get_pipeline_name},
    [QH_OPTION_TARGET] = {"target", "NAME", .get_enum_name = get_target_name},
    [QH_OPTION_STRATEGY] = {"strategy", "NAME", .get_enum_name = get_strategy_name},
    [QH_OPTION_EVICTION] = {"eviction", "NAME", .get_enum_name = get_eviction_name},
    [QH_OPTION_ATLAS_SIZE] = {"atlas-size", "PX", "the size of an atlas page",
                              .min = QP_MIN_PAGE_PX, .max = QP_MAX_PAGE_PX},
    [QH_OPTION_ATLAS_PAGES] = {"atlas-pages", "N", "pages to fill before evicting", .min = 1,
                               .max = QP_MAX_PAGES},
    [QH_OPTION_ATLAS_CELL] = {"atlas-cell", "PX", "the size of a grid cell", .min = QH_MIN_CELL_PX,
                              .max = QP_MAX_PAGE_PX},
};

qh_settings qh_arguments_get_settings(const qh_command_line *arguments)
{
    const double *numbers = arguments->numbers;
    return (qh_settings){
        .renderer = arguments->texts[QH_OPTION_RENDERER],
        .backend = (qh_backend)numbers[QH_OPTION_BACKEND],
        .pipeline = (qp_pipeline)numbers[QH_OPTION_PIPELINE],
        .target = (qh_target)numbers[QH_OPTION_TARGET],
        .atlas = {.strategy = (qp_strategy)numbers[QH_OPTION_STRATEGY],
                  .eviction = (qp_eviction)numbers[QH_OPTION_EVICTION],
                  .page_px = (int)numbers[QH_OPTION_ATLAS_SIZE],
                  .pages = (int)numbers[QH_OPTION_ATLAS_PAGES],
                  .cell_px = (int)numbers[QH_OPTION_ATLAS_CELL]},
        .sets_strategy = arguments->texts[QH_OPTION_STRATEGY] != nullptr,
        .sets_eviction = arguments->texts[QH_OPTION_EVICTION] != nullptr,
    };
}
