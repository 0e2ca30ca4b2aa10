// Checks the invariance of one scene on the `gpu` pipeline in a child process, while the caller
// runs the other checks. A thread would not do: llvmpipe 22.3 crashes if two threads of a process
// draw at once, even on separate contexts.
#ifndef QH_CHECK_INVARIANCE_PROCESS_H
#define QH_CHECK_INVARIANCE_PROCESS_H

#include "check/invariance.h"

#include <sys/types.h>

/// A zero-initialized process is not running, and every function but the first then does nothing.
typedef struct qh_invariance_process {
    pid_t pid;
    int socket_fd;
    int image_fd; ///< A file in memory, which both processes have open.
} qh_invariance_process;

/// Forks the process, which waits for a scene. The caller must not have other threads, nor have
/// opened a GL context. If a system call fails, the process is not running.
qh_invariance_process qh_invariance_process_start(qh_gl_backend backend);

/// Makes the process load the scene and create its GL context.
void qh_invariance_process_send_scene(qh_invariance_process *process, const char *path,
                                      qh_target target);

/// Begins the check against `scene_image`. This call must follow the previous function's.
void qh_invariance_process_send_image(qh_invariance_process *process, const qh_image *scene_image);

/// Waits for the check that the previous function began. If every image matched, adds their number
/// to `*image_count` and returns true. Otherwise the caller must check the pipeline itself.
bool qh_invariance_process_wait_for_pass(const qh_invariance_process *process, int *image_count);

/// Kills the process and waits for it.
void qh_invariance_process_stop(qh_invariance_process *process);

#endif
