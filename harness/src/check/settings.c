#include "check/settings.h"

#include <string.h>

const char *qh_backend_get_name(qh_backend backend)
{
    return backend == QH_BACKEND_REFERENCE ? "reference"
                                           : qh_gl_backend_get_name((qh_gl_backend)backend);
}

static void append_option(char **text, bool is_set, const char *option, const char *value)
{
    char *previous = *text;
    if (!is_set)
        return;
    *text = qh_format_string("%s%s--%s %s", previous ? previous : "", previous ? " " : "", option,
                             value);
    free(previous);
}

static void append_number_option(char **text, const char *option, int number)
{
    char *value = qh_format_string("%d", number);
    append_option(text, number != 0, option, value);
    free(value);
}

char *qh_settings_format_options(const qh_settings *settings)
{
    char *text = nullptr;
    append_option(&text, settings->renderer != nullptr, "renderer", settings->renderer);
    append_option(&text, settings->backend != QH_BACKEND_AUTO, "backend",
                  qh_backend_get_name(settings->backend));
    append_option(&text, settings->pipeline != QP_PIPELINE_AUTO, "pipeline",
                  qp_pipeline_name(settings->pipeline));
    append_option(&text, settings->target != QH_TARGET_BGRA, "target",
                  qh_target_get_name(settings->target));
    append_option(&text, settings->sets_strategy, "strategy",
                  qp_strategy_name(settings->atlas.strategy));
    append_option(&text, settings->sets_eviction, "eviction",
                  qp_eviction_name(settings->atlas.eviction));
    append_number_option(&text, "atlas-size", settings->atlas.page_px);
    append_number_option(&text, "atlas-pages", settings->atlas.pages);
    append_number_option(&text, "atlas-cell", settings->atlas.cell_px);
    return text;
}

bool qh_settings_validate(const qh_settings *settings, qh_error *error)
{
    qh_settings library_settings = *settings;
    library_settings.renderer = nullptr;
    if (settings->backend != QH_BACKEND_REFERENCE)
        library_settings.backend = QH_BACKEND_AUTO;
    char *options = settings->renderer ? qh_settings_format_options(&library_settings) : nullptr;
    const bool ok =
        !options || qh_fail(error,
                            "%s cannot be combined with --renderer; select a configuration of the "
                            "renderer with --renderer NAME:VARIANT",
                            options);
    free(options);
    return ok;
}

bool qh_settings_open_context(const qh_settings *settings, qp_context *ctx,
                              qh_render_context *context, qh_error *error)
{
    const qh_gl_backend backend = (qh_gl_backend)settings->backend;
    return settings->renderer
               ? qh_render_context_open_adapter(context, ctx, backend, settings->renderer, error)
               : qh_render_context_open(context, ctx, backend, error);
}

qh_render_options qh_settings_apply(const qh_settings *settings, const qh_scene *scene)
{
    const qp_atlas_desc *overrides = &settings->atlas, *defaults = &scene->atlas;
    return (qh_render_options){
        .atlas = {.strategy = settings->sets_strategy ? overrides->strategy : defaults->strategy,
                  .eviction = settings->sets_eviction ? overrides->eviction : defaults->eviction,
                  .page_px = overrides->page_px ? overrides->page_px : defaults->page_px,
                  .pages = overrides->pages ? overrides->pages : defaults->pages,
                  .cell_px = overrides->cell_px ? overrides->cell_px : defaults->cell_px},
        .pipeline = settings->pipeline,
        .target = settings->target,
    };
}

bool qh_uses_scene_atlas(const qh_render_options *options, const qh_scene *scene)
{
    return memcmp(&options->atlas, &scene->atlas, sizeof scene->atlas) == 0;
}
