// An adapter whose variants add a known regression to the test renderer.
#include <quadproof/adapter.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef enum regression {
    REGRESSION_NONE,
    REGRESSION_3_PERCENT,
    REGRESSION_DOUBLED,
    REGRESSION_BLOCKED,
    REGRESSION_THREADED,
    REGRESSION_EVERY_SECOND_FRAME,
    REGRESSION_EVERY_TENTH_FRAME,
    REGRESSION_EXTRA_DRAWS,
    REGRESSION_BLANK,
    REGRESSION_BLANK_LATER,
    REGRESSION_FAILING,
} regression;

static const char *const VARIANTS[] = {
    "none",     "3-percent",          "doubled",           "blocked",
    "threaded", "every-second-frame", "every-tenth-frame", "extra-draws",
    "blank",    "blank-later",        "failing",           nullptr};

// Calibration draws a few items in a frame, and every workload draws more.
static constexpr size_t MIN_WORKLOAD_ITEMS = 8;
// This is the number of frames up to the verified one in the `page` workload.
static constexpr size_t VERIFIED_FRAME_COUNT = 6;

typedef struct renderer {
    void *inner;
    regression regression;
    size_t frame_count;
    qp_adapter_setup inner_setup;
    qp_adapter_proc finish;
} renderer;

typedef const qp_adapter *get_adapter_fn(void);

static const qp_adapter *inner_adapter;

static double read_cpu_time_s(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void *consume_cpu_time(void *duration_s)
{
    const double end_s = read_cpu_time_s(CLOCK_THREAD_CPUTIME_ID) + *(double *)duration_s;
    while (read_cpu_time_s(CLOCK_THREAD_CPUTIME_ID) < end_s)
        continue;
    return nullptr;
}

// Returns the added time as a fraction of the frame's CPU time.
static double get_delay_fraction(const renderer *self)
{
    switch (self->regression) {
    case REGRESSION_3_PERCENT:
        return 0.03;
    case REGRESSION_BLOCKED:
    case REGRESSION_THREADED:
        return 0.1;
    case REGRESSION_DOUBLED:
        return 1;
    case REGRESSION_EVERY_SECOND_FRAME:
        return self->frame_count % 2 ? 0 : 10;
    case REGRESSION_EVERY_TENTH_FRAME:
        return self->frame_count % 10 ? 0 : 2;
    default:
        return 0;
    }
}

static void delay_frame(const renderer *self, double duration_s)
{
    pthread_t thread;
    if (self->regression == REGRESSION_BLOCKED)
        nanosleep(&(struct timespec){.tv_nsec = (long)(duration_s * 1e9)}, nullptr);
    else if (self->regression != REGRESSION_THREADED)
        consume_cpu_time(&duration_s);
    else if (pthread_create(&thread, nullptr, consume_cpu_time, &duration_s) == 0)
        pthread_join(thread, nullptr);
}

static bool draw_items_separately(const renderer *self, qp_adapter_frame frame)
{
    const qp_adapter_item *end = frame.items + frame.item_count;
    for (frame.item_count = 1; frame.items < end; frame.items++)
        if (!inner_adapter->draw_frame(self->inner, &frame))
            return false;
    return true;
}

static bool draw_frame(void *opaque, const qp_adapter_frame *frame)
{
    renderer *self = opaque;
    if (frame->item_count < MIN_WORKLOAD_ITEMS)
        return inner_adapter->draw_frame(self->inner, frame);
    self->frame_count++;
    if (self->regression == REGRESSION_FAILING)
        return false;
    if (self->regression == REGRESSION_BLANK ||
        (self->regression == REGRESSION_BLANK_LATER && self->frame_count > VERIFIED_FRAME_COUNT))
        return true;
    const double start_s = read_cpu_time_s(CLOCK_PROCESS_CPUTIME_ID);
    const bool drawn = self->regression == REGRESSION_EXTRA_DRAWS
                           ? draw_items_separately(self, *frame)
                           : inner_adapter->draw_frame(self->inner, frame);
    self->finish();
    delay_frame(self,
                get_delay_fraction(self) * (read_cpu_time_s(CLOCK_PROCESS_CPUTIME_ID) - start_s));
    return drawn;
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    renderer *self = calloc(1, sizeof *self);
    if (!self)
        return nullptr;
    while (setup->variant && strcmp(setup->variant, VARIANTS[self->regression]) != 0)
        self->regression++;
    self->finish = setup->get_proc_address("glFinish");
    self->inner_setup = *setup;
    self->inner_setup.variant = nullptr;
    self->inner = inner_adapter->create(&self->inner_setup);
    if (self->inner)
        return self;
    free(self);
    return nullptr;
}

static void destroy_renderer(void *opaque)
{
    renderer *self = opaque;
    inner_adapter->destroy(self->inner);
    free(self);
}

const qp_adapter *qp_get_adapter(void)
{
    static qp_adapter adapter = {QP_ADAPTER_VERSION,          "regressed",
                                 .create = create_renderer,   .draw_frame = draw_frame,
                                 .destroy = destroy_renderer, .variants = VARIANTS};
    void *library = dlopen(INNER_ADAPTER_PATH, RTLD_NOW);
    void *symbol = library ? dlsym(library, "qp_get_adapter") : nullptr;
    if (!symbol)
        return nullptr;
    get_adapter_fn *get_inner_adapter = nullptr;
    memcpy((void *)&get_inner_adapter, (const void *)&symbol, sizeof symbol);
    inner_adapter = get_inner_adapter();
    adapter.features = inner_adapter->features;
    return &adapter;
}
