// A worker process, which checks the scenes that its parent sends. A worker is a new instance of
// this program, because a GL context does not survive fork(). It reuses its context, shaders and
// fonts for all of its scenes.
//
// The worker's standard input is a two-way socket. The parent sends the raw bytes of a
// qh_scene_checker_desc, then the output directory, and then the path and the name of each scene.
// Each string ends with a NUL. With --repeat, one byte follows each name, and is 1 for a
// repetition.
//
// The worker sends one JSON value per line. The first is the
// handshake: the environment object, or a string with the error that prevents the worker from
// running. Each later line is the result of one scene. Before the handshake, an array of one string
// announces a step that runs a user's code. A crash or a timeout in that step is not retried, and
// its error message ends with the string.
#ifndef QH_RUNNER_WORKER_H
#define QH_RUNNER_WORKER_H

#include "results/result.h"

/// The only argument of a worker process. On receiving it, main() must call
/// qh_worker_serve_requests().
#define QH_WORKER_ARGUMENT "--worker"

/// Serves the parent until it closes the socket.
qh_exit_status qh_worker_serve_requests(void);

// Other kinds of worker implement the same protocol with the following functions.

/// Prepares this process to be a worker, and receives the raw bytes of its setup.
bool qh_worker_start(void *setup, size_t setup_size);

/// Returns NULL at the end of the input. The caller frees the string.
char *qh_worker_receive_string(void);

/// Sends `message` as one line, and releases it.
void qh_worker_send_message(json_t *message);

#endif
