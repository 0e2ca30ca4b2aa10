#include "worker/scene_runner.h"

#include "adapters/quadproof/draw_list_tracer.h"
#include "render/scene_renderer.h"
#include "worker/instrumentation.h"

struct bench_scene_runner {
    qp_adapter_setup setup;
    qh_font_cache *fonts;
    qh_scene scene;
    qh_render_context render_context; ///< The GL context is borrowed from the worker.
    qh_tracer tracer;
    qh_scene_renderer renderer;
};

// A static atlas that is too small for the text reports QP_ERR_ATLAS by design.
static bool record_status(const bench_scene_runner *self, bool succeeded, bench_reply *reply)
{
    if (!succeeded)
        reply->status = self->renderer.last_status == QP_ERR_ATLAS ? BENCH_STATUS_UNSUPPORTED
                                                                   : BENCH_STATUS_FAILED;
    return succeeded;
}

bool bench_scene_runner_create(const bench_worker_config *config, qh_offscreen *offscreen,
                               bench_settings settings, bench_scene_runner **out,
                               bench_reply *reply)
{
    bench_scene_runner *self = *out = qh_alloc(1, sizeof *self);
    self->setup = bench_reset_instrumentation(settings);
    self->fonts = qh_font_cache_create();
    self->render_context =
        (qh_render_context){.ctx = qh_font_cache_get_context(self->fonts), .offscreen = offscreen};
    self->tracer = qh_tracer_create(&self->setup);
    const qh_render_options options = {settings.atlas, settings.pipeline,
                                       config->target_desc.target, .filter = &self->tracer.filter};
    return record_status(
        self,
        qh_scene_load(&self->scene, config->file.path, self->fonts, &reply->reason) &&
            qh_scene_renderer_init(&self->renderer, &self->render_context, &self->scene, &options,
                                   &reply->reason),
        reply);
}

void bench_scene_runner_destroy(bench_scene_runner *runner)
{
    if (!runner)
        return;
    if (runner->renderer.scene)
        qh_scene_renderer_free(&runner->renderer);
    qh_tracer_release(&runner->tracer);
    runner->render_context.offscreen = nullptr;
    qh_render_context_close(&runner->render_context);
    qh_scene_free(&runner->scene);
    qh_font_cache_destroy(runner->fonts);
    free(runner);
}

// Waiting for GL between frames prevents the next clear from discarding a frame that is not yet
// drawn.
bool bench_scene_runner_draw_frames(bench_scene_runner *runner, bench_frame_spec spec,
                                    bench_reply *reply)
{
    bool drawn = true;
    for (size_t i = 0; drawn && i < spec.unit_count; i++) {
        const size_t index = (spec.tick + i) % runner->scene.frames.count;
        if (i > 0)
            qh_offscreen_finish(runner->render_context.offscreen);
        drawn = qh_scene_renderer_draw_frames(&runner->renderer, index, index + 1, &reply->reason);
    }
    return record_status(runner, drawn, reply);
}

static uint64_t get_counter(const void *opaque, const char *name)
{
    const bench_scene_runner *self = opaque;
    return qh_tracer_get_counter(&self->tracer, self->renderer.canvas,
                                 self->render_context.renderers[self->renderer.options.pipeline],
                                 name);
}

bench_renderer_stats bench_scene_runner_get_stats(const bench_scene_runner *runner)
{
    return bench_read_stats(get_counter, runner);
}
