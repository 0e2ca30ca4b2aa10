// A renderer that proves that the conformance suite can both pass and fail. variants.def lists its
// correct configurations and its bugs.
#include "layout.h"

#include <stdlib.h>
#include <string.h>

typedef struct renderer {
    const options *settings;
    FT_Library library;
    quad_batch batch;
    glyph_atlas atlas;
    glyph_cache cache;
} renderer;

static const char *const VARIANT_NAMES[] = {
#define VARIANT(name, ...) name,
#include "variants.def"
#undef VARIANT
    nullptr};

static const options VARIANT_OPTIONS[] = {
#define VARIANT(name, checks, ...) {__VA_ARGS__},
#include "variants.def"
#undef VARIANT
};

// The default is the first variant.
static const options *find_options(const char *variant)
{
    for (size_t i = 0; variant && VARIANT_NAMES[i]; i++)
        if (strcmp(VARIANT_NAMES[i], variant) == 0)
            return &VARIANT_OPTIONS[i];
    return &VARIANT_OPTIONS[0];
}

static uint32_t get_variant_features(const char *variant)
{
    const options *settings = find_options(variant);
    uint32_t features = QP_ADAPTER_UNICODE | QP_ADAPTER_ROTATION | QP_ADAPTER_DEPTH;
    if (!settings->hinted)
        features |= QP_ADAPTER_UNHINTED;
    if (settings->positioning != POSITIONING_SNAPPED)
        features |= QP_ADAPTER_SUBPIXEL_POSITIONS;
    if (!settings->no_kerning)
        features |= QP_ADAPTER_KERNING;
    if (settings->restores_state)
        features |= QP_ADAPTER_RESTORES_STATE;
    return features;
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    renderer *self = calloc(1, sizeof *self);
    if (!self)
        return nullptr;
    if (FT_Init_FreeType(&self->library) ||
        FT_New_Face(self->library, setup->font_path, setup->font_index, &self->cache.face)) {
        setup->report_error("FreeType cannot open the font");
        FT_Done_FreeType(self->library);
        free(self);
        return nullptr;
    }
    self->settings = self->cache.settings = find_options(setup->variant);
    self->cache.atlas = &self->atlas;
    load_gl_functions(setup);
    const gl_state host = enter_gl_state(self->settings, false);
    create_batch(&self->batch, self->settings);
    create_atlas(&self->atlas, self->settings, &self->batch);
    leave_gl_state(self->settings, &host);
    return self;
}

static bool draw_frame(void *opaque, const qp_adapter_frame *frame)
{
    renderer *self = opaque;
    const gl_state host = enter_gl_state(self->settings, frame->depth_test);
    gl.BindTexture(GL_TEXTURE_2D, self->atlas.texture);
    begin_batch(&self->batch, frame->width_px, frame->height_px);
    add_frame_quads(&self->cache, frame);
    flush_batch(&self->batch);
    leave_gl_state(self->settings, &host);
    return true;
}

static void destroy_renderer(void *opaque)
{
    renderer *self = opaque;
    destroy_atlas(&self->atlas);
    destroy_batch(&self->batch);
    FT_Done_FreeType(self->library);
    free(self);
}

const qp_adapter *qp_get_adapter(void)
{
    static qp_adapter adapter = {
        .version = QP_ADAPTER_VERSION,
        .name = "test-renderer",
        .create = create_renderer,
        .draw_frame = draw_frame,
        .destroy = destroy_renderer,
        .variants = VARIANT_NAMES,
        .get_variant_features = get_variant_features,
    };
    adapter.features = get_variant_features(nullptr);
    return &adapter;
}
