// The adapter for quadproof's own library, which uses only the public API.
#include "draw_list_tracer.h"
#include "recorder.h"

#include <malloc.h>
#include <string.h>

// A static atlas cannot evict, so it needs enough pages for the largest frame.
static constexpr int STATIC_PAGE_COUNT = 64;

typedef struct renderer {
    qp_allocator allocator; ///< The allocator counts `heap_bytes`.
    uint64_t heap_bytes;
    const qp_adapter_setup *setup;
    qp_context *gl_ctx; ///< A separate context, so that the shaders survive a reset.
    qp_gl *gl;
    qp_atlas_desc atlas;
    qh_tracer tracer;
    qh_recorder recorder;
    qp_canvas *canvas; ///< The canvas is created when it is first needed.
    bool is_preloaded;
    qp_font *fonts[];
} renderer;

#define VARIANTS_OF(strategy) strategy, strategy "-gpu", strategy "-software"
static const char *const VARIANTS[] = {
    VARIANTS_OF("glyph"), VARIANTS_OF("string"),  VARIANTS_OF("static"), VARIANTS_OF("grid"),
    VARIANTS_OF("shelf"), VARIANTS_OF("skyline"), VARIANTS_OF("reset"),  nullptr};
static_assert(sizeof VARIANTS / sizeof *VARIANTS ==
              (QP_STRATEGY_COUNT - 1) * QP_PIPELINE_COUNT + 1);

// VARIANTS lists the strategies and the pipelines in the order of their enumerations.
static void parse_variant(const char *variant, qp_strategy *strategy, qp_pipeline *pipeline)
{
    for (unsigned i = 0; variant && VARIANTS[i]; i++) {
        if (strcmp(variant, VARIANTS[i]) == 0) {
            *strategy = (qp_strategy)(i / QP_PIPELINE_COUNT + 1);
            *pipeline = (qp_pipeline)(i % QP_PIPELINE_COUNT);
        }
    }
}

static void apply_options(renderer *self, int (*get_option)(const char *), qp_pipeline *pipeline)
{
    self->atlas =
        (qp_atlas_desc){(qp_strategy)get_option("strategy"), (qp_eviction)get_option("eviction"),
                        get_option("page_px"), get_option("pages"), get_option("cell_px")};
    self->recorder.mode = (qp_mode)get_option("mode");
    *pipeline = (qp_pipeline)get_option("pipeline");
}

static void *resize_and_count(qp_allocator *allocator, void *block, size_t bytes)
{
    renderer *self = (renderer *)allocator;
    self->heap_bytes -= malloc_usable_size(block);
    if (!bytes) {
        free(block);
        return nullptr;
    }
    block = qh_realloc(block, bytes, 1);
    self->heap_bytes += malloc_usable_size(block);
    return block;
}

// A static atlas that is too small, or lacks a glyph, reports QP_ERR_ATLAS by design.
static bool check_status(const renderer *self, qp_status status)
{
    if (status == QP_OK)
        return true;
    const bool is_gl_error = status == QP_ERR_RENDERER || !self->recorder.ctx;
    const char *message = qp_context_error(is_gl_error ? self->gl_ctx : self->recorder.ctx);
    (status == QP_ERR_ATLAS ? self->setup->report_unsupported : self->setup->report_error)(message);
    return false;
}

static qp_status reset_canvas(renderer *self)
{
    qp_canvas_destroy(self->canvas);
    return qp_canvas_create(self->recorder.ctx, &self->tracer.filter.renderer, &self->atlas,
                            &self->canvas);
}

static void close_fonts(renderer *self)
{
    qh_recorder_clear(&self->recorder);
    qh_tracer_release(&self->tracer);
    self->canvas = nullptr;
    self->is_preloaded = false;
}

static qp_status open_fonts(renderer *self)
{
    const qp_adapter_setup *setup = self->setup;
    self->tracer = qh_tracer_create(setup);
    self->tracer.filter.next = qp_gl_renderer(self->gl);
    self->tracer.filter.renderer.capabilities = self->tracer.filter.next->capabilities;
    const qp_context_desc desc = {.allocator = &self->allocator, .clock_ns = setup->clock_ns};
    qp_status status = qp_context_create(&desc, &self->recorder.ctx);
    for (size_t i = 0; i <= setup->extra_font_count && status == QP_OK; i++) {
        const qp_adapter_font font =
            i ? setup->extra_fonts[i - 1] : (qp_adapter_font){setup->font_path, setup->font_index};
        status = qp_font_create(self->recorder.ctx,
                                &(qp_font_desc){.path = font.path, .index = font.index},
                                &self->fonts[i]);
    }
    return status;
}

static bool reset_renderer(void *opaque)
{
    close_fonts(opaque);
    return check_status(opaque, open_fonts(opaque));
}

static void destroy_renderer(void *opaque)
{
    renderer *self = opaque;
    // Destroying `gl` releases the textures, so the tracer need not draw a list that drops them.
    self->tracer.filter.next = nullptr;
    close_fonts(self);
    qp_gl_destroy(self->gl);
    qp_context_destroy(self->gl_ctx);
    free(self);
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    renderer *self = qh_alloc(1, sizeof *self + (1 + setup->extra_font_count) * sizeof(qp_font *));
    self->allocator.resize = resize_and_count;
    self->setup = setup;
    self->recorder.fonts = self->fonts;
    qp_gl_desc gl = {.get_proc_address = setup->get_proc_address};
    parse_variant(setup->variant, &self->atlas.strategy, &gl.pipeline);
    if (self->atlas.strategy == QP_STRATEGY_STATIC)
        self->atlas.pages = STATIC_PAGE_COUNT;
    if (!setup->variant && setup->get_option)
        apply_options(self, setup->get_option, &gl.pipeline);

    qp_status status =
        qp_context_create(&(qp_context_desc){.allocator = &self->allocator}, &self->gl_ctx);
    if (status == QP_OK)
        status = qp_gl_create(self->gl_ctx, &gl, &self->gl);
    if (status == QP_OK)
        status = open_fonts(self);
    if (check_status(self, status))
        return self;
    destroy_renderer(self);
    return nullptr;
}

static bool preload_characters(void *opaque, const char *characters, float size_px)
{
    renderer *self = opaque;
    qp_status status = reset_canvas(self);
    self->is_preloaded = true;
    if (status == QP_OK && self->atlas.strategy == QP_STRATEGY_STATIC)
        status = qp_canvas_preload(
            self->canvas,
            &(qp_text){.utf8 = characters, .font = self->fonts[0], .size_px = size_px});
    return check_status(self, status);
}

static qp_status submit_frame(renderer *self, const qp_adapter_frame *frame)
{
    const qp_status status = qh_recorder_record_frame(&self->recorder, self->canvas, frame);
    return status == QP_OK ? qp_frame_end(self->canvas) : status;
}

// The empty frame inserts the preloaded glyphs, so a full atlas fails before anything is drawn.
static qp_status preload_frame(renderer *self, const qp_adapter_frame *frame)
{
    qp_status status = qh_recorder_record_frame(&self->recorder, self->canvas, frame);
    if (status == QP_OK)
        status = qp_frame_preload(self->canvas);
    const qp_adapter_frame empty = {.width_px = frame->width_px, .height_px = frame->height_px};
    return status == QP_OK ? submit_frame(self, &empty) : status;
}

static qp_status fill_static_atlas(renderer *self, const qp_adapter_frame *frame)
{
    qp_status status = preload_frame(self, frame);
    if (status != QP_ERR_ATLAS)
        return status;
    status = reset_canvas(self);
    return status == QP_OK ? preload_frame(self, frame) : status;
}

static bool draw_frame(void *opaque, const qp_adapter_frame *frame)
{
    renderer *self = opaque;
    qp_status status = self->canvas ? QP_OK : reset_canvas(self);
    if (status == QP_OK && self->atlas.strategy == QP_STRATEGY_STATIC && !self->is_preloaded)
        status = fill_static_atlas(self, frame);
    return check_status(self, status == QP_OK ? submit_frame(self, frame) : status);
}

static uint64_t get_counter(void *opaque, const char *name)
{
    const renderer *self = opaque;
    if (strcmp(name, "heap_bytes") == 0)
        return self->heap_bytes;
    return self->canvas ? qh_tracer_get_counter(&self->tracer, self->canvas, self->gl, name) : 0;
}

const qp_adapter *qp_get_adapter(void)
{
    static const qp_adapter adapter = {
        .version = QP_ADAPTER_VERSION,
        .name = "quadproof",
        .features = QP_ADAPTER_UNICODE | QP_ADAPTER_ROTATION | QP_ADAPTER_DEPTH |
                    QP_ADAPTER_UNHINTED | QP_ADAPTER_SUBPIXEL_POSITIONS | QP_ADAPTER_KERNING |
                    QP_ADAPTER_SHAPING | QP_ADAPTER_RESTORES_STATE | QP_ADAPTER_MULTIPLE_FONTS |
                    QP_ADAPTER_BOXES | QP_ADAPTER_SPANS | QP_ADAPTER_EFFECTS |
                    QP_ADAPTER_COLOR_GLYPHS | QP_ADAPTER_TRANSFORM | QP_ADAPTER_PROJECTION,
        .create = create_renderer,
        .draw_frame = draw_frame,
        .destroy = destroy_renderer,
        .renderer_version = RENDERER_VERSION,
        .variants = VARIANTS,
        .preload = preload_characters,
        .reset = reset_renderer,
        .get_counter = get_counter,
    };
    return &adapter;
}
