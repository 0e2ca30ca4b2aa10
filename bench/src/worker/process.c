#include "worker/process.h"

#include "support/files.h"

#include <errno.h>
#include <poll.h>
#include <string.h>

static bool spawn_worker(bench_worker *worker)
{
    char *path = qh_get_libexec_path("bench-worker");
    // The redirection keeps a renderer's output out of the results on stdout.
    const qh_subprocess_desc desc = {.argv = (char *[]){path, nullptr},
                                     .connect_socket = true,
                                     .redirect_stdout_to_stderr = true};
    const int error_number = qh_subprocess_spawn(&worker->process, &desc);
    if (error_number)
        qh_error_set(&worker->reply.reason, "%s: %s", path, strerror(error_number));
    free(path);
    return error_number == 0;
}

// Returns false if the worker neither sends anything nor exits within its timeout.
static bool wait_until_readable(const bench_worker *worker)
{
    struct pollfd request = {.fd = worker->process.socket, .events = POLLIN};
    int ready_count = 0;
    do
        ready_count = poll(&request, 1, worker->timeout_s ? worker->timeout_s * 1000 : -1);
    while (ready_count < 0 && errno == EINTR);
    return ready_count != 0;
}

// Records how the worker terminated after it closed the socket. Always returns false.
static bool handle_disconnect(bench_worker *worker)
{
    char *termination = qh_termination_format(qh_subprocess_wait(&worker->process));
    worker->reply.status = BENCH_STATUS_FAILED;
    qh_error_set(&worker->reply.reason, "the worker process %s", termination);
    free(termination);
    return false;
}

static bool handle_timeout(bench_worker *worker)
{
    qh_subprocess_kill(&worker->process);
    qh_subprocess_wait(&worker->process);
    worker->reply.status = BENCH_STATUS_FAILED;
    return qh_fail(&worker->reply.reason,
                   "the worker process did not reply within %d s (see --timeout)",
                   worker->timeout_s);
}

static bool receive_reply(bench_worker *worker)
{
    if (!wait_until_readable(worker))
        return handle_timeout(worker);
    if (!qh_socket_receive_bytes(worker->process.socket, &worker->reply, sizeof worker->reply))
        return handle_disconnect(worker);
    if (worker->reply.status != BENCH_STATUS_OK)
        bench_worker_stop(worker);
    return worker->reply.status == BENCH_STATUS_OK;
}

bool bench_worker_start(bench_worker *worker, const bench_worker_config *config,
                        const bench_buffer *characters)
{
    *worker = (bench_worker){.timeout_s = config->target_desc.timeout_s,
                             .reply.status = BENCH_STATUS_FAILED};
    if (!spawn_worker(worker))
        return false;
    const int socket = worker->process.socket;
    if (!qh_socket_send_bytes(socket, config, sizeof *config) ||
        !bench_send_text(socket, characters))
        return handle_disconnect(worker);
    return receive_reply(worker);
}

bool bench_worker_send_request(bench_worker *worker, bench_request request,
                               const bench_frame *frame, qh_image *image)
{
    const int socket = worker->process.socket;
    if (!qh_socket_send_bytes(socket, &request, sizeof request) ||
        (bench_command_has_frame(request.command) && !bench_send_frame(socket, frame)))
        return handle_disconnect(worker);
    if (!receive_reply(worker))
        return false;
    return request.command != BENCH_COMMAND_READ_BACK ||
           qh_socket_receive_bytes(socket, image->pixels,
                                   qh_image_get_pixel_count(image) * sizeof *image->pixels) ||
           handle_disconnect(worker);
}

// Closing the socket tells the worker to exit. A renderer may also hang while it is destroyed.
void bench_worker_stop(bench_worker *worker)
{
    qh_subprocess_close_input(&worker->process);
    if (bench_worker_is_running(worker) && !wait_until_readable(worker))
        qh_subprocess_kill(&worker->process);
    qh_subprocess_wait(&worker->process);
}
