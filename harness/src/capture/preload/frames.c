#include "capture/preload/frames.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// The path is copied, because a program may change its environment or close every descriptor.
static char shared_path[PATH_MAX];
static qh_shared_frame *shared_frame;

__attribute__((constructor)) static void attach_to_supervisor(void)
{
    const char *path = getenv(QH_SHARED_FRAME_VARIABLE);
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    snprintf(shared_path, sizeof shared_path, "%s", path);
    void *mapping =
        mmap(nullptr, sizeof *shared_frame, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    shared_frame = mapping == MAP_FAILED ? nullptr : mapping;
    close(file);
    // Standard output is a pipe, whose buffer would be lost in a crash or a timeout.
    setvbuf(stdout, nullptr, _IOLBF, 0);
}

bool qh_count_frame(void)
{
    if (!shared_frame)
        return false;
    const bool is_requested = ++shared_frame->frame_count == shared_frame->requested_frame;
    kill(shared_frame->supervisor_pid, QH_FRAME_SIGNAL);
    return is_requested;
}

void qh_deliver_frame(const qh_window *window)
{
    const char *message = qh_read_window(window, shared_frame, shared_path);
    if (message)
        snprintf(shared_frame->error_message, sizeof shared_frame->error_message, "%s", message);
    shared_frame->is_complete = true;
    kill(shared_frame->supervisor_pid, QH_FRAME_SIGNAL);
    for (;;)
        pause();
}
