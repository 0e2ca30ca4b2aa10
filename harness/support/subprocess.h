// Starts child processes, exchanges bytes with them over a socket, and waits for them.
#ifndef QH_SUPPORT_SUBPROCESS_H
#define QH_SUPPORT_SUBPROCESS_H

#include <stddef.h>
#include <sys/types.h>

typedef struct qh_subprocess_desc {
    char *const *argv;   ///< The arguments, terminated by NULL.
    const char *program; ///< NULL selects argv[0]. A name without a slash is looked up in PATH.
    bool connect_socket; ///< The child's standard input becomes a two-way socket to the parent.
    bool redirect_stdout_to_stderr;
    /// Files that receive the child's output. With NULL, the child inherits the parent's stream.
    const char *stdout_path, *stderr_path;
} qh_subprocess_desc;

/// A zero-initialized value represents no process.
typedef struct qh_subprocess {
    pid_t pid;
    int socket; ///< The parent's end of the socket, or -1 without `connect_socket`.
} qh_subprocess;

/// How a child process terminated.
typedef struct qh_termination {
    int exit_status;   ///< -1 if the process did not exit normally.
    int signal_number; ///< The signal that killed the process, or 0.
} qh_termination;

/// Returns 0, or an errno value such as ENOENT, in which case `*process` represents no process.
int qh_subprocess_spawn(qh_subprocess *process, const qh_subprocess_desc *desc);

/// Makes the child read end-of-file from its socket, without waiting for it to exit.
void qh_subprocess_close_input(const qh_subprocess *process);

/// Sends SIGKILL to the child. The caller must still call qh_subprocess_wait().
void qh_subprocess_kill(const qh_subprocess *process);

/// Closes the socket, waits for the child to terminate and zeroes `*process`. If there is no
/// process, the result is all zero.
qh_termination qh_subprocess_wait(qh_subprocess *process);

/// Runs `function` in a forked child, whose exit status is its return value, and waits for it.
/// The caller must have no GL context and no other thread, since neither survives fork().
qh_termination qh_run_in_child_process(int (*function)(const void *argument), const void *argument);

/// Returns "exited with status N" or "was killed by signal N (NAME)". The caller frees the string.
char *qh_termination_format(qh_termination termination);

/// These transfer exactly `size` bytes, and resume after an interruption such as SIGSTOP and
/// SIGCONT. They return false if the peer has closed the socket, and never raise SIGPIPE.
bool qh_socket_send_bytes(int socket, const void *bytes, size_t size);
bool qh_socket_receive_bytes(int socket, void *bytes, size_t size);

#endif
