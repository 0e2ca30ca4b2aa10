// The worker process. Its one request loop times every renderer.
#include "support/clock.h"
#include "support/subprocess.h"
#include "worker/adapter_runner.h"
#include "worker/frame_setup.h"
#include "worker/instrumentation.h"
#include "worker/net_clock.h"
#include "worker/scene_runner.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static constexpr int SOCKET = STDIN_FILENO;

typedef struct server {
    bench_worker_config config;
    qh_offscreen *offscreen; ///< The GL context, or NULL with QP_ADAPTER_NO_GL.
    bench_adapter_runner adapter;
    bench_scene_runner *scene; ///< If it is not NULL, `scene` draws instead of `adapter`.
    bench_frame frame;
    size_t initial_heap_bytes;
    bench_net_clock net_clock;
    bench_reply reply;
} server;

static size_t get_heap_usage(void)
{
    const struct mallinfo2 heap_usage = mallinfo2();
    return heap_usage.uordblks + heap_usage.hblkhd;
}

static void wait_for_gl(const server *self)
{
    if (self->offscreen)
        qh_offscreen_finish(self->offscreen);
}

static bool apply_settings(server *self, bench_settings settings)
{
    self->reply.stats = (bench_renderer_stats){};
    if (self->config.traits.item_kind != BENCH_ITEM_SCENE)
        return bench_adapter_runner_reload(&self->adapter, settings);
    bench_scene_runner_destroy(self->scene);
    return bench_scene_runner_create(&self->config, self->offscreen, settings, &self->scene,
                                     &self->reply);
}

static bool open_render_target(server *self)
{
    const bench_target_desc *target = &self->config.target_desc;
    const qh_adapter *adapter = &self->adapter.adapter;
    if (qh_adapter_has_features(adapter, QP_ADAPTER_NO_GL))
        return bench_adapter_runner_attach(&self->adapter, nullptr);
    qh_error *error = &self->reply.reason;
    if (!qh_adapter_open_offscreen(adapter, target->backend, &self->offscreen, error) ||
        !bench_adapter_runner_attach(&self->adapter, self->offscreen) ||
        !qh_offscreen_bind_framebuffer(self->offscreen, target->target, target->width,
                                       target->height, error))
        return false;
    qh_offscreen_clear(self->offscreen, (qp_color){});
    wait_for_gl(self);
    return true;
}

static void initialize_renderer(server *self)
{
    self->adapter.config = &self->config;
    self->adapter.reply = &self->reply;
    if (bench_adapter_runner_load(&self->adapter) && open_render_target(self)) {
        self->initial_heap_bytes = get_heap_usage();
        apply_settings(self, self->config.settings);
    } else if (self->reply.status == BENCH_STATUS_OK) {
        self->reply.status = BENCH_STATUS_FAILED;
    }
}

static void compute_phase_times(bench_reply *reply, const bench_renderer_stats *before,
                                double adapter_ms)
{
    const bench_renderer_stats *after = &reply->stats;
    double *ms = reply->phase_ms;
    ms[BENCH_PHASE_LAYOUT] =
        qh_compute_elapsed_ms(before->counters.layout_ns, after->counters.layout_ns);
    ms[BENCH_PHASE_RASTERIZE] =
        qh_compute_elapsed_ms(before->counters.rasterize_ns, after->counters.rasterize_ns);
    ms[BENCH_PHASE_PACK] = qh_compute_elapsed_ms(before->counters.pack_ns, after->counters.pack_ns);
    ms[BENCH_PHASE_UPLOAD] = qh_compute_elapsed_ms(before->upload_ns, after->upload_ns);
    ms[BENCH_PHASE_SUBMIT] = qh_compute_elapsed_ms(before->submit_ns, after->submit_ns);
    ms[BENCH_PHASE_DRIVER] = reply->elapsed_ms - adapter_ms;
    for (bench_phase phase = 0; phase < BENCH_PHASE_OTHER; phase++)
        adapter_ms -= ms[phase];
    ms[BENCH_PHASE_OTHER] = adapter_ms > 0 ? adapter_ms : 0;
}

static bool draw_frame(server *self, bench_command command)
{
    bench_adapter_runner *adapter = &self->adapter;
    if (command == BENCH_COMMAND_DRAW || command == BENCH_COMMAND_PROFILE)
        bench_adapter_runner_stop_tracing(adapter);
    if (!self->scene && !bench_adapter_runner_prepare_frame(adapter, &self->frame))
        return false;
    const bench_renderer_stats before = self->reply.stats;
    // A traced warmup discards nothing, because its renderer may draw into textures that it keeps.
    const GLuint query =
        command == BENCH_COMMAND_SUBMIT_ONLY && self->offscreen && !adapter->is_tracing
            ? bench_begin_discarding_draws(self->offscreen)
            : 0;
    wait_for_gl(self);

    bench_set_profiling(command == BENCH_COMMAND_PROFILE);
    bench_net_clock_start(&self->net_clock);
    const uint64_t start_ns = qh_get_time_ns();
    if (!self->scene)
        bench_adapter_runner_clear_target(adapter, &self->frame);
    const uint64_t cleared_ns = qh_get_time_ns();
    const bool drawn =
        self->scene
            ? bench_scene_runner_draw_frames(self->scene, self->frame.params.spec, &self->reply)
            : bench_adapter_runner_draw_frame(adapter, &self->frame);
    const double adapter_ms = qh_compute_elapsed_ms(cleared_ns, qh_get_time_ns());
    wait_for_gl(self);
    self->reply.elapsed_ms = query ? adapter_ms : qh_compute_elapsed_ms(start_ns, qh_get_time_ns());
    self->reply.net_ms = bench_net_clock_stop(&self->net_clock);
    bench_set_profiling(false);

    if (query)
        bench_end_discarding_draws(self->offscreen, query);
    if (drawn)
        self->reply.stats = self->scene ? bench_scene_runner_get_stats(self->scene)
                                        : bench_adapter_runner_get_stats(adapter);
    compute_phase_times(&self->reply, &before, adapter_ms);
    return drawn;
}

static bool copy_pixels(const uint32_t *pixels, qh_image *image, qh_error *error)
{
    if (!qh_image_create(image, BENCH_WIDTH_PX, BENCH_HEIGHT_PX, QH_ALPHA_PREMULTIPLIED, error))
        return false;
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++)
        image->pixels[i] = (qp_color){(uint8_t)(pixels[i] >> 16), (uint8_t)(pixels[i] >> 8),
                                      (uint8_t)pixels[i], UINT8_MAX};
    return true;
}

static void read_pixels(server *self, qh_image *image)
{
    const size_t heap_usage = get_heap_usage();
    self->reply.process_heap_bytes =
        heap_usage > self->initial_heap_bytes ? heap_usage - self->initial_heap_bytes : 0;
    bench_adapter_runner_stop_tracing(&self->adapter);
    qh_error *error = &self->reply.reason;
    if (!(self->offscreen ? qh_offscreen_read_image(self->offscreen, image, error)
                          : copy_pixels(self->adapter.pixels, image, error)))
        self->reply.status = BENCH_STATUS_FAILED;
}

static bool send_reply(const server *self)
{
    return qh_socket_send_bytes(SOCKET, &self->reply, sizeof self->reply) &&
           self->reply.status == BENCH_STATUS_OK;
}

static bool handle_request(server *self, const bench_request *request)
{
    qh_image image = {};
    if (request->command == BENCH_COMMAND_RELOAD)
        apply_settings(self, request->settings);
    else if (request->command == BENCH_COMMAND_COUNT_MIN_MISSES)
        self->reply.min_misses = bench_count_min_misses(request->capacity_texels);
    else if (!bench_receive_frame(SOCKET, &self->frame))
        return false;
    else if (draw_frame(self, request->command) && request->command == BENCH_COMMAND_READ_BACK)
        read_pixels(self, &image);
    const bool sent = send_reply(self) &&
                      qh_socket_send_bytes(SOCKET, image.pixels,
                                           qh_image_get_pixel_count(&image) * sizeof(qp_color));
    qh_image_free(&image);
    return sent;
}

// By default, glibc returns a freed texture to the kernel in some runs and not in others. The page
// faults for the next texture would make the times of `cold` unrepeatable.
static void configure_allocator(void)
{
    if (!getenv("MALLOC_MMAP_THRESHOLD_"))
        qh_disable_heap_trimming();
}

int main(void)
{
    // A renderer that hangs would otherwise outlive an interrupted benchmark.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    configure_allocator();
    server self = {};
    if (!qh_socket_receive_bytes(SOCKET, &self.config, sizeof self.config) ||
        !bench_receive_text(SOCKET, &self.adapter.characters)) {
        fputs("This program is a benchmark worker. Run quadproof-bench instead.\n", stderr);
        free(self.adapter.characters.bytes);
        return 2;
    }
    initialize_renderer(&self);
    bench_request request;
    for (bool running = send_reply(&self); running;)
        running = qh_socket_receive_bytes(SOCKET, &request, sizeof request) &&
                  handle_request(&self, &request);

    bench_scene_runner_destroy(self.scene);
    bench_adapter_runner_release(&self.adapter);
    qh_offscreen_close(self.offscreen);
    bench_frame_release(&self.frame);
    return 0;
}
