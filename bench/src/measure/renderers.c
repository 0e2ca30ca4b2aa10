#include "measure/renderers.h"

#include "support/adapter/loader.h"

const bench_renderer_info bench_quadproof_renderer = {"quadproof", .specifier = "quadproof"};

const bench_renderer_info bench_peer_renderers[] = {
    // Both of FTGL's methods run, because which is faster depends on the GL driver.
    {"ftgl", "texture", .specifier = "ftgl:host-blend"},
    {"ftgl", "lists", "ftgl:lists", .retained_only = true},
    {"imgui", "baked", .specifier = "imgui"},
    {"pango", "cairo", "pango", .no_gl = true},
    {0},
};

static void add_variant(bench_renderer_list *list, const qh_adapter *adapter, const char *variant)
{
    *qh_array_push(list) = (bench_renderer_info){
        .name = adapter->api.name,
        .method = variant ? variant : "default",
        .specifier =
            qh_format_string("%s%s%s", adapter->path, variant ? ":" : "", variant ? variant : ""),
        .is_user = true};
}

// The names stay valid because an adapter is never unloaded.
bool bench_renderer_list_add(bench_renderer_list *list, const char *specifier, bool expand_variants,
                             qh_error *error)
{
    qh_adapter adapter;
    if (!qh_adapter_load(specifier, &adapter, error))
        return false;
    const char *const *variants = adapter.api.variants;
    if (expand_variants && !adapter.variant && variants && *variants)
        while (*variants)
            add_variant(list, &adapter, *variants++);
    else
        add_variant(list, &adapter, adapter.variant);
    qh_adapter_free(&adapter);
    return true;
}

void bench_renderer_list_release(bench_renderer_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free((char *)list->items[i].specifier);
    free(list->items);
}
