#include "capture/child_process.h"

#include "support/files.h"
#include "support/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static constexpr size_t MAX_CHILD_LIST_BYTES = 1 << 20;

// This function returns only on failure.
static void execute_program(char *const *argv, int output_file)
{
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, nullptr);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int input_file = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (input_file >= 0 && dup2(input_file, STDIN_FILENO) >= 0 &&
        dup2(output_file, STDOUT_FILENO) >= 0 && dup2(output_file, STDERR_FILENO) >= 0)
        execvp(argv[0], argv);
}

pid_t qh_start_child_process(char *const *argv, int output_file)
{
    // A successful exec closes the socket, and a failed one sends errno through it.
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return -1;
    const pid_t pid = fork();
    if (pid == 0) {
        execute_program(argv, output_file);
        qh_socket_send_bytes(sockets[1], &(int){errno}, sizeof(int));
        _exit(EXIT_FAILURE);
    }
    int error_number = errno;
    close(sockets[1]);
    const bool failed =
        pid < 0 || qh_socket_receive_bytes(sockets[0], &error_number, sizeof error_number);
    close(sockets[0]);
    errno = error_number;
    return failed ? -1 : pid;
}

// Returns the number of children.
static size_t kill_children(void)
{
    char *path = qh_format_string("/proc/self/task/%d/children", getpid());
    qh_bytes list = {};
    size_t child_count = 0;
    if (qh_read_file(path, MAX_CHILD_LIST_BYTES, &list, &(qh_error){""})) {
        char *next = list.data;
        for (long pid = 0; (pid = strtol(next, &next, 10)) > 0; child_count++)
            kill((pid_t)pid, SIGKILL);
        free(list.data);
    }
    free(path);
    return child_count;
}

void qh_kill_descendants(pid_t group_leader)
{
    if (group_leader > 0)
        kill(-group_leader, SIGKILL);
    // A process that has left the group becomes a child of the subreaper once its parent is dead.
    while (kill_children() > 0 && wait(nullptr) > 0) {
    }
}

char *qh_format_descriptor_path(int file)
{
    return qh_format_string("/proc/%d/fd/%d", getpid(), file);
}
