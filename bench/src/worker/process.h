// The benchmark's end of a worker process. The worker is libexec/quadproof/bench-worker, which
// loads one adapter.
#ifndef BENCH_WORKER_PROCESS_H
#define BENCH_WORKER_PROCESS_H

#include "support/subprocess.h"
#include "worker/protocol.h"

/// A zero-initialized worker is not running.
typedef struct bench_worker {
    qh_subprocess process;
    int timeout_s;
    bench_reply reply; ///< The last reply. After a failure it holds the cause.
} bench_worker;

/// Starts a worker, and stops it again on failure.
bool bench_worker_start(bench_worker *worker, const bench_worker_config *config,
                        const bench_buffer *characters);

/// Sends `request` and waits for the reply, and stops the worker on failure. Commands that draw
/// read `frame`. BENCH_COMMAND_READ_BACK fills `image`, which must have the render target's size.
bool bench_worker_send_request(bench_worker *worker, bench_request request,
                               const bench_frame *frame, qh_image *image);

/// Does nothing if the worker is not running.
void bench_worker_stop(bench_worker *worker);

static inline bool bench_worker_is_running(const bench_worker *worker)
{
    return worker->process.pid != 0;
}

#endif
