#include "measure/paired_run.h"

#include "support/clock.h"

#include <math.h>
#include <sched.h>
#include <string.h>

// A new build this slow may use up the time in one pair. It gets enough pairs for an interval
// anyway.
static constexpr double SEVERE_RATIO = 2;
static constexpr size_t MIN_SEVERE_PAIRS = 3;
static constexpr size_t MAX_FRAMES_PER_PAIR = 120;
// A pair normally draws for the first fraction of the available time. It may take up to the second
// to reach BENCH_MIN_FRAMES_PER_PAIR. Many short pairs are better than a few long ones, because
// processes of one build differ by up to 3% however many frames they draw.
static constexpr double PAIR_TIME_FRACTION = 1.0 / 40;
static constexpr double MAX_PAIR_TIME_FRACTION = 1.0 / 6;

typedef struct paired_run {
    bench_session *session;
    bench_comparison *comparison;
    double available_s, deadline_s;
    bench_case cases[BENCH_BUILD_COUNT];
    qh_image base_image;
} paired_run;

// Cores differ in speed from moment to moment, so both workers must use the same one. They inherit
// the affinity of this process. If it cannot be set, the intervals are only wider.
static void pin_to_current_core(void)
{
    const int core = sched_getcpu();
    if (core < 0)
        return;
    cpu_set_t cores = {};
    CPU_SET((size_t)core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

// Call this function after each build's pixels have been read, in order. After the new build's, it
// returns whether they equal the base build's.
static bool match_base_image(paired_run *self, bench_build build)
{
    const qh_image *image = &self->session->image;
    const size_t size = qh_image_get_pixel_count(image) * sizeof *image->pixels;
    if (build == BENCH_BUILD_BASE)
        memcpy(self->base_image.pixels, image->pixels, size);
    return memcmp(self->base_image.pixels, image->pixels, size) == 0;
}

static bool is_running(const paired_run *self)
{
    return bench_worker_is_running(&self->cases[BENCH_BUILD_BASE].worker) &&
           bench_worker_is_running(&self->cases[BENCH_BUILD_NEW].worker);
}

static void start_verified_pair(paired_run *self)
{
    for (bench_build build = 0; build < BENCH_BUILD_COUNT; build++) {
        bench_rows rows = {.items = &self->session->result->rows.items[build], .count = 1};
        const bench_cases cases = bench_cases_start(self->session, &rows);
        self->cases[build] = cases.items[0];
        free(cases.items);
        self->comparison->first_images_match = match_base_image(self, build);
    }
}

// Each build is the first to start and to draw in every other pair.
static bench_case *get_case_in_order(paired_run *self, size_t position)
{
    return &self->cases[(self->comparison->pairs.count + position) % BENCH_BUILD_COUNT];
}

// The first frame ends the GL trace and compiles the shaders. The others only fill the renderer's
// caches, and the pixels of this pair are never read, so GL discards their draw calls.
static bool warm_up_case(bench_session *session, bench_case *active_case)
{
    bool drawn = true;
    for (size_t i = 0; drawn && i < session->workload->warmup_frame_count; i++)
        drawn = bench_case_draw_frame(session, active_case,
                                      i ? BENCH_COMMAND_SUBMIT_ONLY : BENCH_COMMAND_DRAW,
                                      bench_get_warmup_spec(session->workload, i));
    return drawn;
}

static void start_pair(paired_run *self)
{
    for (size_t position = 0; position < BENCH_BUILD_COUNT; position++) {
        bench_case *active_case = get_case_in_order(self, position);
        if (!bench_case_start(self->session, active_case) ||
            !warm_up_case(self->session, active_case))
            return;
    }
}

static bench_frame_spec get_frame_spec(const paired_run *self, size_t index)
{
    const bench_workload *workload = self->session->workload;
    return bench_get_warmup_spec(workload, workload->warmup_frame_count + index);
}

static bool needs_another_frame(const paired_run *self, size_t frame_count, double start_s)
{
    const double now_s = qh_get_time_s(), fraction = frame_count < BENCH_MIN_FRAMES_PER_PAIR
                                                         ? MAX_PAIR_TIME_FRACTION
                                                         : PAIR_TIME_FRACTION;
    return !frame_count || (frame_count < MAX_FRAMES_PER_PAIR && now_s < self->deadline_s &&
                            now_s - start_s < fraction * self->available_s);
}

// The builds alternate strictly, so that every frame finds the other build's data in the CPU
// caches. Returns the number of frames that each build drew.
static size_t time_frames(paired_run *self)
{
    const double start_s = qh_get_time_s();
    size_t frame_count = 0;
    for (; needs_another_frame(self, frame_count, start_s); frame_count++) {
        for (size_t position = 0; position < BENCH_BUILD_COUNT; position++) {
            bench_case *active_case = get_case_in_order(self, position);
            if (!bench_case_draw_frame(self->session, active_case, BENCH_COMMAND_DRAW,
                                       get_frame_spec(self, frame_count)))
                return 0;
            *qh_array_push(&active_case->row->frames) = bench_case_get_last_sample(active_case);
        }
    }
    return frame_count;
}

static bench_samples get_last_frames(const bench_row *row, size_t count)
{
    return (bench_samples){.items = row->frames.items + row->frames.count - count, .count = count};
}

// A renderer that goes wrong only after the verified frame could otherwise appear faster.
static void compare_last_images(paired_run *self, size_t frame_index)
{
    for (bench_build build = 0; build < BENCH_BUILD_COUNT; build++)
        self->comparison->last_images_match =
            bench_case_draw_frame(self->session, &self->cases[build], BENCH_COMMAND_READ_BACK,
                                  get_frame_spec(self, frame_index)) &&
            match_base_image(self, build);
}

// Returns false if a worker failed.
static bool run_pair(paired_run *self)
{
    const bool is_first = !self->comparison->pairs.count;
    if (is_first)
        start_verified_pair(self);
    else
        start_pair(self);
    const size_t frame_count = is_running(self) ? time_frames(self) : 0;
    if (frame_count) {
        const bench_samples base_frames =
                                get_last_frames(self->cases[BENCH_BUILD_BASE].row, frame_count),
                            new_frames =
                                get_last_frames(self->cases[BENCH_BUILD_NEW].row, frame_count);
        *qh_array_push(&self->comparison->pairs) = bench_summarize_pair(&base_frames, &new_frames);
        if (is_first)
            compare_last_images(self, frame_count);
    }
    const bool succeeded = is_running(self);
    for (bench_build build = 0; build < BENCH_BUILD_COUNT; build++)
        bench_worker_stop(&self->cases[build].worker);
    return succeeded;
}

bool bench_run_pairs(bench_session *session, double deadline_s, qh_error *error)
{
    bench_comparison *comparison = &session->result->comparison;
    paired_run self = {session, comparison, deadline_s - qh_get_time_s(), .deadline_s = deadline_s};
    if (!qh_image_create(&self.base_image, session->image.width, session->image.height,
                         QH_ALPHA_PREMULTIPLIED, error))
        return false;
    cpu_set_t allowed_cores = {};
    sched_getaffinity(0, sizeof allowed_cores, &allowed_cores);
    for (bool has_time = true; has_time && !comparison->timing.change;) {
        const double start_s = qh_get_time_s(), available_s = fmax(self.available_s, 1);
        bench_session_show_progress(session, "second",
                                    (size_t)fmax(available_s - (deadline_s - start_s), 0),
                                    (size_t)ceil(available_s));
        pin_to_current_core();
        comparison->worker_failed = !run_pair(&self);
        sched_setaffinity(0, sizeof allowed_cores, &allowed_cores);
        const double now_s = qh_get_time_s();
        const bench_pairs *pairs = &comparison->pairs;
        has_time = !comparison->worker_failed &&
                   (now_s + (now_s - start_s) < deadline_s ||
                    (pairs->count < MIN_SEVERE_PAIRS && pairs->items[0].ratio > SEVERE_RATIO));
        comparison->timing = bench_decide_timing(&comparison->pairs, !has_time);
    }
    qh_image_free(&self.base_image);
    return true;
}
