// Runs a program until it delivers its frame. A separate process does this, so that it can end the
// program and the display server even if `quadproof` itself is killed.
#ifndef QH_CAPTURE_SUPERVISOR_H
#define QH_CAPTURE_SUPERVISOR_H

#include "capture/shared_frame.h"
#include "support/error.h"

typedef struct qh_supervisor_desc {
    char *const *argv;
    double timeout_s;       ///< The limit for each frame.
    int preload_file;       ///< A descriptor of the preload library.
    int frame_file;         ///< A descriptor of the file that `frame` maps.
    qh_shared_frame *frame; ///< The caller sets `frame->requested_frame`.
} qh_supervisor_desc;

/// Returns whether `desc->frame` is complete. `*output` receives the end of the program's output,
/// which the caller frees. No process that this function started is alive when it returns.
bool qh_supervise_program(const qh_supervisor_desc *desc, char **output, qh_error *error);

#endif
