// The worker process of `quadproof conform`, which speaks the protocol of runner/worker.h.
#ifndef QH_CONFORM_WORKER_H
#define QH_CONFORM_WORKER_H

#include "results/result.h"
#include "support/fonts/finder.h"
#include "support/offscreen/offscreen.h"

/// On receiving this argument, main() must call qh_conform_worker_serve_requests().
#define QH_CONFORM_WORKER_ARGUMENT "--conform-worker"

/// The key of the calibration's description in the handshake.
#define QH_CALIBRATION_KEY "calibration"

/// The key of the advice on converting items, which is absent if the renderer needs no conversion.
#define QH_CONVERSION_KEY "conversion"

/// The setup of a worker. Two strings follow it: the output directory and the renderer.
typedef struct qh_conform_setup {
    qh_font_file font;
    qh_gl_backend backend;
    uint32_t seed;
    double timeout_s;
} qh_conform_setup;

qh_exit_status qh_conform_worker_serve_requests(void);

#endif
