#include "check/scene_provenance.h"

#include "check/settings.h"

static constexpr char VERSION_KEY[] = "quadproof";

// Only the layout of `text` shows which fonts of a fallback chain are used.
static bool add_text_fonts(qh_metadata *provenance, const qh_scene *scene, const qp_text *text,
                           qh_string_map *font_hashes, qh_error *error)
{
    qp_layout *layout = nullptr;
    if (qp_layout_create(qh_font_cache_get_context(scene->fonts), text, &layout) != QP_OK) {
        qh_scene_set_library_error(scene, 0, error);
        return false;
    }
    const qp_layout_view *view = qp_layout_get(layout);
    bool ok = true;
    for (size_t i = 0; ok && i < view->run_count; i++) {
        const qh_font_file *file = qh_font_cache_get_file(scene->fonts, view->runs[i].font);
        ok = !file || qh_provenance_add_font(provenance, font_hashes, file->path, error);
    }
    qp_layout_destroy(layout);
    return ok;
}

static bool add_rendering(qh_metadata *provenance, const qh_scene *scene,
                          qh_render_context *context, const qh_render_options *options,
                          qh_error *error)
{
    const qh_adapter *adapter = &context->adapter;
    if (adapter->name) {
        qh_provenance_add_driver(provenance, qh_offscreen_get_info(context->offscreen));
        qh_metadata_add(provenance, "Adapter", adapter->name);
        if (adapter->api.renderer_version)
            qh_metadata_add(provenance, "Adapter version", adapter->api.renderer_version);
        return true;
    }
    const qp_gl *gl = qh_render_context_get_renderer(context, options->pipeline, error);
    if (!gl)
        return false;
    qh_provenance_add_driver(provenance, qh_offscreen_get_info(context->offscreen));
    qh_metadata_add(provenance, VERSION_KEY, qp_version());
    qh_metadata_add(provenance, "Pipeline", qp_pipeline_name(qp_gl_pipeline(gl)));
    qh_metadata_add(provenance, "Target",
                    qh_target_get_name(qh_resolve_target(scene, options->target)));
    char *atlas = qh_settings_format_options(
        &(qh_settings){.atlas = options->atlas,
                       .sets_strategy = options->atlas.strategy != QP_STRATEGY_AUTO,
                       .sets_eviction = options->atlas.eviction != QP_EVICTION_FREQUENCY});
    qh_metadata_add(provenance, "Atlas", atlas ? atlas : "default");
    free(atlas);
    return true;
}

bool qh_provenance_compare_rendering(const qh_metadata *golden, const qh_scene *scene,
                                     qh_render_context *context, const qh_render_options *options,
                                     bool *differs, qh_error *error)
{
    *differs = false;
    if (!qh_metadata_find(golden, "Renderer"))
        return true;
    // Release 0.1 recorded no version.
    *differs = !qh_metadata_find(golden, VERSION_KEY);
    qh_metadata current = {}, defaults = {};
    const qh_render_options default_options = qh_settings_apply(&(qh_settings){}, scene);
    const bool ok = add_rendering(&current, scene, context, options, error) &&
                    add_rendering(&defaults, scene, context, &default_options, error);
    for (size_t i = 0; ok && i < current.count; i++) {
        const char *recorded = qh_metadata_find(golden, current.items[i].key);
        *differs |=
            strcmp(recorded ? recorded : defaults.items[i].value, current.items[i].value) != 0;
    }
    qh_metadata_free(&current);
    qh_metadata_free(&defaults);
    return ok;
}

bool qh_provenance_add_scene(qh_metadata *provenance, const qh_scene *scene,
                             qh_render_context *context, const qh_render_options *options,
                             qh_string_map *font_hashes, qh_error *error)
{
    if (!context)
        qh_metadata_add(provenance, "Renderer", qh_backend_get_name(QH_BACKEND_REFERENCE));
    else if (!add_rendering(provenance, scene, context, options, error))
        return false;
    qh_provenance_add_text_libraries(provenance);
    const qh_frame *frame = qh_scene_get_last_frame(scene);
    bool ok = true;
    for (size_t i = 0; ok && i < frame->items.count; i++) {
        const qh_item *item = qh_scene_get_frame_item(scene, frame, i);
        for (size_t text_index = 0; ok && text_index < qh_item_count_texts(item); text_index++)
            ok = add_text_fonts(provenance, scene, qh_scene_get_item_text(scene, item, text_index),
                                font_hashes, error);
    }
    return ok;
}
