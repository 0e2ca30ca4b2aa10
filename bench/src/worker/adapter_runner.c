#include "worker/adapter_runner.h"

#include "worker/frame_setup.h"
#include "worker/instrumentation.h"

#include <pixman.h>

#include <stdio.h>

static bool record_status(const bench_adapter_runner *self, bool succeeded)
{
    if (!succeeded)
        self->reply->status =
            qh_adapter_has_reported_unsupported() ? BENCH_STATUS_UNSUPPORTED : BENCH_STATUS_FAILED;
    return succeeded;
}

bool bench_adapter_runner_load(bench_adapter_runner *runner)
{
    const bench_worker_config *config = runner->config;
    bench_reply *reply = runner->reply;
    if (!qh_adapter_load(config->specifier, &runner->adapter, &reply->reason)) {
        reply->status = config->is_peer ? BENCH_STATUS_UNSUPPORTED : BENCH_STATUS_FAILED;
        return false;
    }
    const qp_adapter *api = &runner->adapter.api;
    reply->features = api->features;
    snprintf(reply->version, sizeof reply->version, "%s",
             api->renderer_version ? api->renderer_version : "");
    const char *missing = qh_adapter_get_feature_name(config->required_features & ~api->features);
    if (missing)
        reply->status = BENCH_STATUS_UNSUPPORTED;
    return !missing || qh_fail(&reply->reason, "the workload needs %s", missing);
}

static bool bind_framebuffer(const bench_adapter_runner *self)
{
    const bench_target_desc *desc = &self->config->target_desc;
    return !self->offscreen ||
           qh_offscreen_bind_framebuffer(self->offscreen, desc->target, desc->width, desc->height,
                                         &self->reply->reason);
}

bool bench_adapter_runner_attach(bench_adapter_runner *runner, qh_offscreen *offscreen)
{
    const bench_worker_config *config = runner->config;
    runner->offscreen = offscreen;
    runner->converter = (bench_frame_converter){.features = runner->adapter.api.features,
                                                .item_kind = config->traits.item_kind};
    if (!offscreen)
        runner->pixels = qh_alloc((size_t)BENCH_WIDTH_PX * BENCH_HEIGHT_PX, sizeof(uint32_t));
    if (!offscreen || config->is_built_in)
        return true;
    runner->trace = qh_gl_trace_create(offscreen);
    runner->is_tracing = true;
    return config->is_peer ||
           record_status(runner,
                         qh_calibrate(&runner->adapter, offscreen,
                                      (qp_adapter_font){config->file.path, config->file.index},
                                      &runner->converter.calibration, &runner->reply->reason));
}

// A renderer may bind a framebuffer of its own while it is created.
static bool create_instance(bench_adapter_runner *self)
{
    const bench_worker_config *config = self->config;
    const qp_adapter_font fonts[] = {{config->file.path, config->file.index},
                                     {config->emoji_font.path, config->emoji_font.index}};
    const bool has_emoji = config->emoji_font.path[0] &&
                           qh_adapter_has_features(&self->adapter, QP_ADAPTER_MULTIPLE_FONTS |
                                                                       QP_ADAPTER_COLOR_GLYPHS);
    return qh_adapter_instance_create_traced(&self->adapter, self->offscreen, self->trace, fonts,
                                             1 + has_emoji, &self->instance,
                                             &self->reply->reason) &&
           bind_framebuffer(self);
}

static void destroy_instance(bench_adapter_runner *self)
{
    qh_adapter_instance_destroy(self->instance);
    self->instance = nullptr;
    if (self->offscreen)
        bench_unbind_program(self->offscreen);
}

static bool preload_characters(bench_adapter_runner *self)
{
    return qh_adapter_instance_preload(self->instance, self->characters.bytes,
                                       self->config->traits.size_px, &self->reply->reason);
}

bool bench_adapter_runner_reload(bench_adapter_runner *runner, bench_settings settings)
{
    destroy_instance(runner);
    runner->retained_item_count = 0;
    runner->adapter.base_setup = bench_reset_instrumentation(settings);
    return record_status(runner, create_instance(runner) &&
                                     (runner->config->traits.cold || preload_characters(runner)));
}

// Without the `reset` hook, the cold frame itself creates the renderer.
static bool prepare_cold_frame(bench_adapter_runner *self, const bench_frame *frame)
{
    bench_frame_collect_characters(frame, &self->characters);
    self->reply->stats = (bench_renderer_stats){};
    if (!self->adapter.api.reset)
        destroy_instance(self);
    else if (!qh_adapter_instance_reset(self->instance, &self->reply->reason))
        return false;
    if (self->is_tracing)
        self->counters_at_reset = qh_gl_trace_get_counters(self->trace);
    return true;
}

bool bench_adapter_runner_prepare_frame(bench_adapter_runner *runner, const bench_frame *frame)
{
    const bench_workload_traits *traits = &runner->config->traits;
    if (frame->boxes.count && !runner->offscreen) {
        runner->reply->status = BENCH_STATUS_UNSUPPORTED;
        return qh_fail(&runner->reply->reason, "the workload needs QP_ADAPTER_BOXES");
    }
    bench_frame_converter_prepare(&runner->converter, frame);
    if (!record_status(runner, (!traits->cold || prepare_cold_frame(runner, frame)) &&
                                   bind_framebuffer(runner)))
        return false;
    if (!traits->retained || runner->retained_item_count == frame->count)
        return true;
    // New retained items are drawn once here, so that building them is not timed.
    runner->retained_item_count = frame->count;
    runner->content_id++;
    return bench_adapter_runner_draw_frame(runner, frame);
}

void bench_adapter_runner_clear_target(const bench_adapter_runner *runner, const bench_frame *frame)
{
    const qp_color color = frame->params.background;
    if (runner->offscreen)
        bench_clear_frame(runner->offscreen, &frame->params);
    else
        pixman_fill(runner->pixels, BENCH_WIDTH_PX, 32, 0, 0, BENCH_WIDTH_PX, BENCH_HEIGHT_PX,
                    0xFF000000 | (uint32_t)(color.r << 16 | color.g << 8 | color.b));
}

bool bench_adapter_runner_draw_frame(bench_adapter_runner *runner, const bench_frame *frame)
{
    qh_error *error = &runner->reply->reason;
    qp_adapter_frame converted =
        bench_frame_converter_finish(&runner->converter, frame, runner->content_id);
    converted.pixels = runner->pixels;
    return record_status(
        runner,
        (runner->instance || create_instance(runner)) &&
            (!runner->config->traits.cold || preload_characters(runner)) &&
            bench_box_painter_draw_boxes(&runner->box_painter, runner->offscreen, frame, error) &&
            qh_adapter_instance_draw_frame(runner->instance, &converted, error));
}

void bench_adapter_runner_stop_tracing(bench_adapter_runner *runner)
{
    if (runner->is_tracing)
        qh_gl_trace_set_paused(runner->trace, true);
    runner->is_tracing = false;
}

static uint64_t get_counter(const void *instance, const char *name)
{
    return qh_adapter_instance_get_counter(instance, name);
}

bench_renderer_stats bench_adapter_runner_get_stats(bench_adapter_runner *runner)
{
    bench_renderer_stats stats = bench_read_stats(get_counter, runner->instance);
    if (runner->config->is_built_in)
        return stats;
    if (runner->is_tracing) {
        runner->counters = qh_gl_trace_get_counters(runner->trace);
        runner->counters.draws -= runner->counters_at_reset.draws;
        runner->counters.upload_bytes -= runner->counters_at_reset.upload_bytes;
    }
    // The settings are enumerators of the library, which another renderer need not respect.
    stats.settings = (bench_settings){};
    stats.counters.draws = runner->counters.draws;
    stats.counters.upload_bytes = runner->counters.upload_bytes;
    stats.texture_bytes = runner->counters.texture_bytes;
    return stats;
}

void bench_adapter_runner_release(bench_adapter_runner *runner)
{
    destroy_instance(runner);
    bench_box_painter_release(&runner->box_painter);
    bench_frame_converter_release(&runner->converter);
    qh_gl_trace_destroy(runner->trace);
    qh_adapter_free(&runner->adapter);
    free(runner->characters.bytes);
    free(runner->pixels);
}
