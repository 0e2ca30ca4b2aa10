#include "runner/worker_pool.h"

#include "results/result_json.h"
#include "runner/repetition.h"
#include "support/clock.h"
#include "support/parallel.h"
#include "support/subprocess.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

// If a worker terminates before its handshake, its scene is not the cause, and is retried. The run
// is aborted after this many consecutive startup failures.
static constexpr int MAX_STARTUP_FAILURES = 3;

// Creating a GL context on a cold, busy machine may take longer than any scene, so startup has its
// own time limit.
static constexpr double STARTUP_TIMEOUT_S = 30;
static constexpr double MIN_STARTUP_STEP_TIMEOUT_S = 10;

static constexpr double MAX_POLL_TIMEOUT_S = 3600;
static constexpr size_t READ_CHUNK_BYTES = 1 << 14;

typedef struct worker_slot {
    qh_subprocess process;
    bool handshake_received;
    char *startup_step; ///< The step that the worker announced before its handshake, or NULL.
    bool busy;
    size_t scene_index;     ///< `scene_index` is valid while `busy` is set.
    int finished_run_count; ///< The number of times that the scene has run.
    qh_result result;       ///< The combined result of those runs.
    double start_time_s;    ///< The time of the scene's assignment or of the handshake, if later.
    char *buffer;           ///< The received bytes that do not yet form a complete line.
    size_t buffered_bytes;
} worker_slot;

typedef struct worker_pool {
    const qh_worker_pool_desc *desc;
    const qh_suite *suite;
    qh_run *run;
    worker_slot *workers;
    struct pollfd *poll_fds; ///< `poll_fds` has one element per worker.
    size_t worker_count;
    size_t next_scene_index;
    size_t reported_count;
    int startup_failure_count;
    qh_error *error;
} worker_pool;

// Send errors are ignored, because the pool detects a dead worker when its socket reaches EOF.
static void send_string(const worker_slot *worker, const char *text)
{
    qh_socket_send_bytes(worker->process.socket, text, strlen(text) + 1);
}

static bool spawn_worker(worker_pool *pool, worker_slot *worker)
{
    const qh_subprocess_desc desc = {
        .argv = (char *[]){"quadproof", (char *)pool->desc->worker_argument, nullptr},
        .program = "/proc/self/exe",
        .connect_socket = true,
    };
    const int error_number = qh_subprocess_spawn(&worker->process, &desc);
    if (error_number)
        return qh_fail(pool->error, "cannot start a worker: %s", strerror(error_number));
    worker->handshake_received = false;
    free(worker->startup_step);
    worker->startup_step = nullptr;
    worker->buffered_bytes = 0;
    qh_socket_send_bytes(worker->process.socket, pool->desc->setup, pool->desc->setup_size);
    send_string(worker, pool->desc->recorder->directory.path);
    if (pool->desc->renderer)
        send_string(worker, pool->desc->renderer);
    return true;
}

static bool assign_scene(worker_pool *pool, worker_slot *worker, size_t scene_index)
{
    if (!worker->process.pid && !spawn_worker(pool, worker))
        return false;
    worker->scene_index = scene_index;
    worker->busy = true;
    worker->start_time_s = qh_get_time_s();
    const qh_suite_entry *entry = &pool->suite->entries.items[scene_index];
    send_string(worker, entry->path ? entry->path : "");
    send_string(worker, entry->name);
    if (pool->desc->repeat_count > 1)
        qh_socket_send_bytes(worker->process.socket, &(bool){worker->finished_run_count > 0}, 1);
    return true;
}

static char *copy_optional_string(const char *text)
{
    return text ? qh_format_string("%s", text) : nullptr;
}

// Takes ownership of `result`, and reports every result that is now next in suite order.
static bool complete_scene(worker_pool *pool, worker_slot *worker, qh_result result)
{
    // The result of a crashed worker has neither a name nor a path.
    const qh_suite_entry *entry = &pool->suite->entries.items[worker->scene_index];
    free(result.name);
    free(result.scene_path);
    free(result.options);
    result.name = qh_format_string("%s", entry->name);
    result.scene_path = copy_optional_string(entry->path);
    result.scene_hash = copy_optional_string(entry->hash);
    result.options = copy_optional_string(pool->desc->options);
    result.duration_s = round(result.duration_s * 1000) / 1000;
    if (pool->desc->observer)
        pool->desc->observer->complete_result(pool->desc->observer, &result);
    qh_result *results = pool->run->results.items;
    results[worker->scene_index] = result;
    worker->busy = false;
    if (!qh_recorder_add_result(pool->desc->recorder, &result, pool->error))
        return false;

    // A result that is still pending has no name.
    while (pool->reported_count < pool->run->results.count && results[pool->reported_count].name)
        pool->desc->report_result(&results[pool->reported_count++],
                                  pool->desc->recorder->directory.path);
    return true;
}

// Takes ownership of `result`, and either repeats the scene or completes it.
static bool complete_run(worker_pool *pool, worker_slot *worker, qh_result result)
{
    if (++worker->finished_run_count == 1) {
        worker->result = result;
        worker->result.duration_s = 0;
    } else {
        qh_result_merge_repetition(&worker->result, &result, worker->finished_run_count);
    }
    worker->result.duration_s += qh_get_time_s() - worker->start_time_s;
    if (worker->finished_run_count < pool->desc->repeat_count &&
        qh_result_is_repeatable(&worker->result))
        return assign_scene(pool, worker, worker->scene_index);

    result = worker->result;
    worker->result = (qh_result){};
    if (worker->finished_run_count > 1)
        qh_result_end_repetitions(&result, pool->desc->recorder->directory.path);
    worker->finished_run_count = 0;
    return complete_scene(pool, worker, result);
}

static double get_timeout_s(const worker_pool *pool, const worker_slot *worker)
{
    if (worker->handshake_received)
        return pool->desc->timeout_s;
    return worker->startup_step ? fmax(pool->desc->timeout_s, MIN_STARTUP_STEP_TIMEOUT_S)
                                : STARTUP_TIMEOUT_S;
}

// `check` is QH_CHECK_CRASH or QH_CHECK_TIMEOUT.
static bool handle_worker_failure(worker_pool *pool, worker_slot *worker, qh_check check)
{
    if (check == QH_CHECK_TIMEOUT)
        qh_subprocess_kill(&worker->process);
    const qh_termination termination = qh_subprocess_wait(&worker->process);
    char *description =
        check == QH_CHECK_TIMEOUT
            ? qh_format_string("did not finish in %g s (--timeout)", get_timeout_s(pool, worker))
            : qh_termination_format(termination);
    bool ok = true;
    if (worker->handshake_received) {
        const qh_suite_entry *entry = &pool->suite->entries.items[worker->scene_index];
        qh_result result = {};
        qh_result_add_failure(&result, check,
                              qh_format_string("%s: the worker process %s",
                                               entry->path ? entry->path : entry->name,
                                               description));
        ok = complete_run(pool, worker, result);
    } else if (worker->startup_step) {
        ok = qh_fail(pool->error, "the worker process %s %s", description, worker->startup_step);
    } else if (++pool->startup_failure_count < MAX_STARTUP_FAILURES) {
        ok = assign_scene(pool, worker, worker->scene_index);
    } else {
        ok = qh_fail(pool->error, "the process that opens the GL context %s", description);
    }
    free(description);
    return ok;
}

static bool handle_handshake(worker_pool *pool, worker_slot *worker, json_t *message)
{
    if (json_is_string(message))
        return qh_fail(pool->error, "%s", json_string_value(message));
    if (json_is_array(message)) {
        free(worker->startup_step);
        worker->startup_step = copy_optional_string(json_string_value(json_array_get(message, 0)));
        worker->start_time_s = qh_get_time_s();
        return true;
    }
    if (!pool->run->environment && pool->desc->observer)
        pool->desc->observer->start_run(pool->desc->observer, message);
    if (!pool->run->environment)
        pool->run->environment = json_incref(message);
    pool->startup_failure_count = 0;
    worker->handshake_received = true;
    worker->start_time_s = qh_get_time_s();
    return true;
}

static bool handle_result(worker_pool *pool, worker_slot *worker, json_t *message)
{
    qh_result result;
    if (!qh_result_from_json(&result, message, pool->error)) {
        qh_result_free(&result);
        return false;
    }
    if (pool->desc->reuse == QH_REUSE_WORKER_NEVER ||
        (pool->desc->reuse == QH_REUSE_WORKER_UNTIL_FAILURE && result.failures.count)) {
        qh_subprocess_kill(&worker->process);
        qh_subprocess_wait(&worker->process);
    }
    return complete_run(pool, worker, result);
}

static bool receive_messages(worker_pool *pool, worker_slot *worker)
{
    worker->buffer = qh_realloc(worker->buffer, worker->buffered_bytes + READ_CHUNK_BYTES, 1);
    const ssize_t read_bytes =
        read(worker->process.socket, worker->buffer + worker->buffered_bytes, READ_CHUNK_BYTES);
    if (read_bytes <= 0)
        return handle_worker_failure(pool, worker, QH_CHECK_CRASH);
    worker->buffered_bytes += (size_t)read_bytes;

    bool ok = true;
    for (char *newline = nullptr;
         ok && (newline = memchr(worker->buffer, '\n', worker->buffered_bytes));) {
        const size_t line_bytes = (size_t)(newline + 1 - worker->buffer);
        json_t *message = json_loadb(worker->buffer, line_bytes, JSON_DECODE_ANY, nullptr);
        worker->buffered_bytes -= line_bytes;
        memmove(worker->buffer, newline + 1, worker->buffered_bytes);
        ok = worker->handshake_received ? handle_result(pool, worker, message)
                                        : handle_handshake(pool, worker, message);
        json_decref(message);
    }
    return ok;
}

static double compute_remaining_time_s(const worker_pool *pool, const worker_slot *worker)
{
    return worker->start_time_s + get_timeout_s(pool, worker) - qh_get_time_s();
}

static bool assign_idle_workers(worker_pool *pool)
{
    for (size_t i = 0; i < pool->worker_count; i++) {
        worker_slot *worker = &pool->workers[i];
        if (!worker->busy && pool->next_scene_index < pool->suite->entries.count &&
            !assign_scene(pool, worker, pool->next_scene_index++))
            return false;
    }
    return true;
}

// Waits until a busy worker sends data, terminates or times out, and handles those events.
static bool poll_workers(worker_pool *pool)
{
    double timeout_s = MAX_POLL_TIMEOUT_S;
    for (size_t i = 0; i < pool->worker_count; i++) {
        const worker_slot *worker = &pool->workers[i];
        pool->poll_fds[i] =
            (struct pollfd){.fd = worker->busy ? worker->process.socket : -1, .events = POLLIN};
        if (worker->busy)
            timeout_s = fmin(timeout_s, fmax(compute_remaining_time_s(pool, worker), 0));
    }
    if (poll(pool->poll_fds, pool->worker_count, (int)ceil(timeout_s * 1000)) < 0)
        return errno == EINTR ||
               qh_fail(pool->error, "cannot wait for workers: %s", strerror(errno));

    bool ok = true;
    for (size_t i = 0; ok && i < pool->worker_count; i++) {
        worker_slot *worker = &pool->workers[i];
        if (pool->poll_fds[i].revents)
            ok = receive_messages(pool, worker);
        else if (worker->busy && compute_remaining_time_s(pool, worker) <= 0)
            ok = handle_worker_failure(pool, worker, QH_CHECK_TIMEOUT);
    }
    return ok;
}

// If `ok` is true, the workers exit by themselves at EOF, and their exit statuses are checked,
// because that is how a sanitizer reports leaks. After an error they are killed. Returns the
// updated value of `ok`.
static bool shut_down_workers(worker_pool *pool, bool ok)
{
    for (size_t i = 0; i < pool->worker_count; i++)
        qh_subprocess_close_input(&pool->workers[i].process);
    for (size_t i = 0; i < pool->worker_count; i++) {
        worker_slot *worker = &pool->workers[i];
        if (!ok)
            qh_subprocess_kill(&worker->process);
        const qh_termination termination = qh_subprocess_wait(&worker->process);
        if (ok && termination.exit_status > 0)
            ok = qh_fail(pool->error, "a worker exited with status %d", termination.exit_status);
        qh_result_free(&worker->result);
        free(worker->buffer);
        free(worker->startup_step);
    }
    return ok;
}

size_t qh_worker_pool_get_max_worker_count(const qh_worker_pool_desc *desc)
{
    return desc->max_worker_count ? (size_t)desc->max_worker_count : qh_count_cores();
}

bool qh_worker_pool_run_suite(const qh_worker_pool_desc *desc, const qh_suite *suite, qh_run *run,
                              qh_error *error)
{
    const size_t scene_count = suite->entries.count;
    const size_t max_worker_count = qh_worker_pool_get_max_worker_count(desc);
    const size_t worker_count = max_worker_count < scene_count ? max_worker_count : scene_count;
    worker_pool pool = {
        .desc = desc,
        .suite = suite,
        .run = run,
        .workers = qh_alloc(worker_count, sizeof(worker_slot)),
        .poll_fds = qh_alloc(worker_count, sizeof(struct pollfd)),
        .worker_count = worker_count,
        .error = error,
    };
    while (run->results.count < scene_count)
        *qh_array_push(&run->results) = (qh_result){};

    // The workers already occupy every core, and dispatching a small image to llvmpipe's threads
    // costs more than rasterizing it.
    setenv("LP_NUM_THREADS", "0", false);
    // If SIGCHLD was inherited as ignored, the workers' exit statuses would be discarded.
    signal(SIGCHLD, SIG_DFL);

    bool ok = true;
    while (ok && pool.reported_count < scene_count)
        ok = assign_idle_workers(&pool) && poll_workers(&pool);
    ok = shut_down_workers(&pool, ok);
    free(pool.poll_fds);
    free(pool.workers);
    return ok;
}
