// Counts the program's frames, and delivers the requested one to `quadproof capture`.
#ifndef QH_CAPTURE_PRELOAD_FRAMES_H
#define QH_CAPTURE_PRELOAD_FRAMES_H

#include "capture/preload/readback.h"

/// Counts a finished frame, and returns whether it is the requested one.
bool qh_count_frame(void);

/// Delivers the image of `window`, and blocks until the process is killed.
[[noreturn]] void qh_deliver_frame(const qh_window *window);

#endif
