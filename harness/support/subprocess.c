#include "support/subprocess.h"

#include "support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect_to_file(posix_spawn_file_actions_t *actions, int descriptor, const char *path)
{
    if (path)
        posix_spawn_file_actions_addopen(actions, descriptor, path, O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
}

int qh_subprocess_spawn(qh_subprocess *process, const qh_subprocess_desc *desc)
{
    *process = (qh_subprocess){};
    int sockets[2] = {-1, -1};
    if (desc->connect_socket && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return errno;
    const int parent_socket = sockets[0], child_socket = sockets[1];

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (desc->connect_socket)
        posix_spawn_file_actions_adddup2(&actions, child_socket, STDIN_FILENO);
    redirect_to_file(&actions, STDOUT_FILENO, desc->stdout_path);
    redirect_to_file(&actions, STDERR_FILENO, desc->stderr_path);
    if (desc->redirect_stdout_to_stderr)
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t pid = 0;
    const int error_number = posix_spawnp(&pid, desc->program ? desc->program : desc->argv[0],
                                          &actions, nullptr, desc->argv, environ);
    posix_spawn_file_actions_destroy(&actions);

    if (desc->connect_socket)
        close(child_socket);
    if (error_number == 0)
        *process = (qh_subprocess){pid, parent_socket};
    else if (desc->connect_socket)
        close(parent_socket);
    return error_number;
}

void qh_subprocess_close_input(const qh_subprocess *process)
{
    if (process->pid && process->socket >= 0)
        shutdown(process->socket, SHUT_WR);
}

void qh_subprocess_kill(const qh_subprocess *process)
{
    if (process->pid)
        kill(process->pid, SIGKILL);
}

// If waitpid() fails, as it does while SIGCHLD is ignored, the result is `unknown`.
static qh_termination wait_for_pid(pid_t pid, qh_termination unknown)
{
    int status = 0;
    while (waitpid(pid, &status, 0) != pid)
        if (errno != EINTR)
            return unknown;
    return WIFSIGNALED(status) ? (qh_termination){-1, WTERMSIG(status)}
                               : (qh_termination){WEXITSTATUS(status), 0};
}

qh_termination qh_subprocess_wait(qh_subprocess *process)
{
    const qh_subprocess child = *process;
    *process = (qh_subprocess){};
    if (!child.pid)
        return (qh_termination){};
    if (child.socket >= 0)
        close(child.socket);
    return wait_for_pid(child.pid, (qh_termination){});
}

qh_termination qh_run_in_child_process(int (*function)(const void *argument), const void *argument)
{
    // Both processes would otherwise write the buffered output.
    fflush(stdout);
    const pid_t pid = fork();
    if (pid == 0) {
        const int exit_status = function(argument);
        fflush(stdout);
        _exit(exit_status);
    }
    const qh_termination abnormal = {.exit_status = -1};
    return pid > 0 ? wait_for_pid(pid, abnormal) : abnormal;
}

char *qh_termination_format(qh_termination termination)
{
    if (termination.signal_number)
        return qh_format_string("was killed by signal %d (%s)", termination.signal_number,
                                strsignal(termination.signal_number));
    return qh_format_string("exited with status %d", termination.exit_status);
}

bool qh_socket_send_bytes(int socket, const void *bytes, size_t size)
{
    for (size_t offset = 0; offset < size;) {
        const ssize_t sent =
            send(socket, (const char *)bytes + offset, size - offset, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        offset += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool qh_socket_receive_bytes(int socket, void *bytes, size_t size)
{
    for (size_t offset = 0; offset < size;) {
        const ssize_t received = recv(socket, (char *)bytes + offset, size - offset, 0);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        offset += received > 0 ? (size_t)received : 0;
    }
    return true;
}
