#include "support/fonts/cache.h"

#include "support/memory.h"

#include <assert.h>
#include <string.h>

typedef struct loaded_font {
    qp_font *font;
    qh_font_file file;
    qp_font_desc style; ///< `style.path` is NULL, and `style.axes` points to `axes`.
    qp_axis *axes;
} loaded_font;

struct qh_font_cache {
    qp_context *ctx;
    qh_font_finder *finder;
    QH_ARRAY(loaded_font) fonts;
};

qh_font_cache *qh_font_cache_create(void)
{
    qh_font_cache *cache = qh_alloc(1, sizeof *cache);
    if (qp_context_create(nullptr, &cache->ctx) != QP_OK)
        qh_exit_out_of_memory();
    cache->finder = qh_font_finder_create();
    return cache;
}

void qh_font_cache_destroy(qh_font_cache *cache)
{
    if (!cache)
        return;
    qp_context_destroy(cache->ctx);
    qh_font_finder_destroy(cache->finder);
    for (size_t i = 0; i < cache->fonts.count; i++)
        free(cache->fonts.items[i].axes);
    free(cache->fonts.items);
    free(cache);
}

qp_context *qh_font_cache_get_context(const qh_font_cache *cache)
{
    return cache->ctx;
}

static bool is_same_style(const qp_font_desc *a, const qp_font_desc *b)
{
    bool same = a->index == b->index && a->hinting == b->hinting &&
                a->embolden_em == b->embolden_em && a->fallback == b->fallback &&
                a->filter == b->filter && a->axis_count == b->axis_count;
    for (size_t i = 0; same && i < a->axis_count; i++)
        same = strcmp(a->axes[i].tag, b->axes[i].tag) == 0 && a->axes[i].value == b->axes[i].value;
    return same;
}

bool qh_font_cache_load_styled(qh_font_cache *cache, const char *name, const char *directory,
                               qp_font_desc style, qp_font **out, qh_error *error)
{
    qh_font_file file;
    if (!qh_font_finder_find_file(cache->finder, name, directory, &file, error))
        return false;
    style.index = file.index = style.index >= 0 ? style.index : file.index;

    for (size_t i = 0; i < cache->fonts.count; i++) {
        const loaded_font *loaded = &cache->fonts.items[i];
        if (is_same_style(&loaded->style, &style) && strcmp(loaded->file.path, file.path) == 0) {
            *out = loaded->font;
            return true;
        }
    }
    qp_font_desc desc = style;
    desc.path = file.path;
    if (qp_font_create(cache->ctx, &desc, out) != QP_OK)
        return qh_fail(error, "%s", qp_context_error(cache->ctx));
    qp_axis *axes = qh_alloc(style.axis_count, sizeof *axes);
    for (size_t i = 0; i < style.axis_count; i++)
        axes[i] = style.axes[i];
    style.axes = axes;
    *qh_array_push(&cache->fonts) = (loaded_font){*out, file, style, axes};
    return true;
}

bool qh_font_cache_load(qh_font_cache *cache, const char *name, const char *directory, int index,
                        qp_font **out, qh_error *error)
{
    return qh_font_cache_load_styled(cache, name, directory, (qp_font_desc){.index = index}, out,
                                     error);
}

static const loaded_font *find_loaded_font(const qh_font_cache *cache, const qp_font *font)
{
    for (size_t i = 0; i < cache->fonts.count; i++)
        if (cache->fonts.items[i].font == font)
            return &cache->fonts.items[i];
    return nullptr;
}

qp_font_desc qh_font_cache_get_desc(const qh_font_cache *cache, const qp_font *font)
{
    const loaded_font *loaded = find_loaded_font(cache, font);
    assert(loaded);
    qp_font_desc desc = loaded->style;
    desc.path = loaded->file.path;
    return desc;
}

const qh_font_file *qh_font_cache_get_file(const qh_font_cache *cache, const qp_font *font)
{
    const loaded_font *loaded = find_loaded_font(cache, font);
    return loaded ? &loaded->file : nullptr;
}
