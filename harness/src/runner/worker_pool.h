// Distributes the tests of a suite over worker processes, so that a test that crashes or hangs
// affects no other test. runner/worker.h describes the protocol.
#ifndef QH_RUNNER_WORKER_POOL_H
#define QH_RUNNER_WORKER_POOL_H

#include "report/recorder.h"
#include "runner/suite.h"

/// An adapter may corrupt any state of its process, which must not affect other tests.
typedef enum qh_worker_reuse {
    QH_REUSE_WORKER_ALWAYS,
    QH_REUSE_WORKER_UNTIL_FAILURE,
    QH_REUSE_WORKER_NEVER,
} qh_worker_reuse;

/// To carry state, make this struct the first member of another.
typedef struct qh_result_observer {
    /// Receives the first worker's handshake.
    void (*start_run)(struct qh_result_observer *self, const json_t *environment);
    /// May change each result before it is recorded and reported.
    void (*complete_result)(struct qh_result_observer *self, qh_result *result);
} qh_result_observer;

typedef struct qh_worker_pool_desc {
    const char *worker_argument; ///< The argument that makes this program a worker.
    /// A worker receives the bytes of `setup`, the output directory, and `renderer` unless it is
    /// NULL.
    const void *setup;
    size_t setup_size;
    const char *renderer;
    const char *options; ///< The `options` of every result, or NULL.
    /// If `repeat_count` exceeds 1, each scene runs that often, and each request ends with a byte
    /// that is 0 for the first run and 1 for a repetition.
    int repeat_count;
    qh_worker_reuse reuse;
    qh_result_observer *observer; ///< `observer` may be NULL.
    int max_worker_count;         ///< 0 selects one worker per core.
    double timeout_s;             ///< The time limit for each scene.
    qh_recorder *recorder; ///< The pool adds each result to `recorder` as soon as it arrives.
    /// The pool calls `report_result` once per scene, in suite order, as results become available.
    void (*report_result)(const qh_result *result, const char *output_directory);
} qh_worker_pool_desc;

size_t qh_worker_pool_get_max_worker_count(const qh_worker_pool_desc *desc);

/// Sets `run->environment`, and adds one result per scene to `run`, which must have none. Returns
/// false only if the suite cannot be run. A failure of a scene is recorded in its result.
bool qh_worker_pool_run_suite(const qh_worker_pool_desc *desc, const qh_suite *suite, qh_run *run,
                              qh_error *error);

#endif
