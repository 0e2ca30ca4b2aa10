// The options that select how a scene is drawn. Their values are named by the library, which the
// launcher does not link, so their rows are separate from those of options.c.
#ifndef QH_CLI_SETTINGS_OPTIONS_H
#define QH_CLI_SETTINGS_OPTIONS_H

#include "check/settings.h"
#include "cli/options.h"

/// The options that qh_arguments_get_settings() reads.
#define QH_SETTINGS_OPTIONS                                                                        \
    (QH_OPTION_BIT(RENDERER) | QH_OPTION_BIT(BACKEND) | QH_OPTION_BIT(PIPELINE) |                  \
     QH_OPTION_BIT(TARGET) | QH_OPTION_BIT(STRATEGY) | QH_OPTION_BIT(EVICTION) |                   \
     QH_OPTION_BIT(ATLAS_SIZE) | QH_OPTION_BIT(ATLAS_PAGES) | QH_OPTION_BIT(ATLAS_CELL))

/// Only the rows of QH_SETTINGS_OPTIONS are set.
extern const qh_option_spec qh_settings_option_specs[QH_OPTION_COUNT];

qh_settings qh_arguments_get_settings(const qh_command_line *arguments);

#endif
