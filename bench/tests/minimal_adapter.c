// An adapter that declares no feature and draws nothing, or that crashes or hangs in its first
// frame.
#include <quadproof/adapter.h>

#include <signal.h>
#include <string.h>
#include <unistd.h>

static void *create_renderer(const qp_adapter_setup *setup)
{
    return (void *)setup;
}

static bool draw_frame(void *renderer, const qp_adapter_frame *frame)
{
    const char *variant = ((const qp_adapter_setup *)renderer)->variant;
    if (strcmp(variant, "crash") == 0)
        raise(SIGKILL);
    while (strcmp(variant, "hang") == 0)
        pause();
    return frame->item_count > 0;
}

static void destroy_renderer(void *)
{
}

const qp_adapter *qp_get_adapter(void)
{
    static const char *const variants[] = {"blank", "crash", "hang", nullptr};
    static const qp_adapter adapter = {.version = QP_ADAPTER_VERSION,
                                       .name = "minimal",
                                       .create = create_renderer,
                                       .draw_frame = draw_frame,
                                       .destroy = destroy_renderer,
                                       .variants = variants};
    return &adapter;
}
