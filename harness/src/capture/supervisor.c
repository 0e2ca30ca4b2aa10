#include "capture/supervisor.h"

#include "capture/child_process.h"
#include "capture/display.h"
#include "support/clock.h"
#include "support/memory.h"
#include "support/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static constexpr size_t MAX_OUTPUT_BYTES = 16 << 10;
static constexpr size_t PIPE_CAPACITY_BYTES = 64 << 10;

/// The outcome, in memory that the supervisor shares with its parent.
typedef struct supervisor_outcome {
    bool ok;
    qh_error error;
    bool is_output_truncated;
    size_t output_length;
    char output[MAX_OUTPUT_BYTES + PIPE_CAPACITY_BYTES];
} supervisor_outcome;

typedef struct supervisor {
    const qh_supervisor_desc *desc;
    supervisor_outcome *outcome;
    pid_t parent_pid, program_pid;
    bool needs_display;
    int signal_file;
    int output_pipe[2]; ///< The write end stays open, so that the read end never reports a hangup.
} supervisor;

// Appends the pending output, and keeps the last MAX_OUTPUT_BYTES.
static void read_output(const supervisor *self)
{
    supervisor_outcome *outcome = self->outcome;
    const ssize_t count =
        read(self->output_pipe[0], outcome->output + outcome->output_length, PIPE_CAPACITY_BYTES);
    // A NUL would end the message early.
    for (ssize_t i = 0; i < count; i++, outcome->output_length++)
        if (!outcome->output[outcome->output_length])
            outcome->output[outcome->output_length] = ' ';
    if (outcome->output_length > MAX_OUTPUT_BYTES) {
        memmove(outcome->output, outcome->output + outcome->output_length - MAX_OUTPUT_BYTES,
                MAX_OUTPUT_BYTES);
        outcome->output_length = MAX_OUTPUT_BYTES;
        outcome->is_output_truncated = true;
    }
}

static bool init_supervisor(supervisor *self, qh_error *error)
{
    sigset_t signals;
    sigemptyset(&signals);
    static const int SIGNALS[] = {SIGCHLD, QH_FRAME_SIGNAL, SIGTERM, SIGINT, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < QH_COUNT(SIGNALS); i++)
        sigaddset(&signals, SIGNALS[i]);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    signal(SIGCHLD, SIG_DFL);
    // In its own session, the supervisor survives a signal to its parent's process group.
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Under its own name, it also survives a signal to every process named quadproof.
    prctl(PR_SET_NAME, "qp-supervisor");
    self->signal_file = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    if (self->signal_file < 0 || pipe2(self->output_pipe, O_CLOEXEC) != 0 ||
        fcntl(self->output_pipe[0], F_SETFL, O_NONBLOCK) != 0)
        return qh_fail(error, "cannot set up the capture: %s", strerror(errno));
    return getppid() == self->parent_pid;
}

// Makes `value` the first item of the colon-separated list in the environment variable `name`.
static void prepend_to_variable(const char *name, const char *value)
{
    const char *old_value = getenv(name);
    char *list =
        qh_format_string("%s%s%s", value, old_value ? ":" : "", old_value ? old_value : "");
    setenv(name, list, true);
    free(list);
}

static bool start_program(supervisor *self, qh_error *error)
{
    const qh_supervisor_desc *desc = self->desc;
    // LD_PRELOAD cannot hold the library's own path if that has a space or a colon.
    char *preload_path = qh_format_descriptor_path(desc->preload_file);
    char *frame_path = qh_format_descriptor_path(desc->frame_file);
    prepend_to_variable("LD_PRELOAD", preload_path);
    setenv(QH_SHARED_FRAME_VARIABLE, frame_path, true);
    // GCC's AddressSanitizer would otherwise fail to start after a preloaded library.
    prepend_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0");
    free(preload_path);
    free(frame_path);

    desc->frame->supervisor_pid = getpid();
    self->program_pid = qh_start_child_process(desc->argv, self->output_pipe[1]);
    return self->program_pid > 0 ||
           qh_fail(error, "%s: cannot run: %s", desc->argv[0], strerror(errno));
}

// Consumes the pending signals, and returns whether one of them asks the supervisor to stop.
static bool is_interrupted(const supervisor *self)
{
    for (struct signalfd_siginfo info; read(self->signal_file, &info, sizeof info) > 0;)
        if (info.ssi_signo != SIGCHLD && info.ssi_signo != QH_FRAME_SIGNAL)
            return true;
    return false;
}

// Returns false if the program has terminated. It is not reaped, so its group ID stays reserved.
static bool check_program_runs(const supervisor *self, qh_error *error)
{
    siginfo_t info = {};
    waitid(P_PID, (id_t)self->program_pid, &info, WEXITED | WNOHANG | WNOWAIT);
    if (!info.si_pid)
        return true;
    char *cause =
        qh_termination_format(info.si_code == CLD_EXITED ? (qh_termination){info.si_status, 0}
                                                         : (qh_termination){-1, info.si_status});
    const qh_shared_frame *frame = self->desc->frame;
    qh_error_set(error, "%s %s before frame %d (frames swapped: %d)", self->desc->argv[0], cause,
                 frame->requested_frame, frame->frame_count);
    free(cause);
    return false;
}

static bool wait_for_frame(const supervisor *self, qh_error *error)
{
    const qh_supervisor_desc *desc = self->desc;
    const qh_shared_frame *frame = desc->frame;
    int frame_count = -1;
    double deadline_s = 0;
    while (!frame->is_complete) {
        // Another thread may go on swapping while the requested frame is being read.
        if (frame->frame_count != frame_count && frame_count < frame->requested_frame) {
            frame_count = frame->frame_count;
            deadline_s = qh_get_time_s() + desc->timeout_s;
        }
        const double remaining_s = deadline_s - qh_get_time_s();
        if (remaining_s <= 0)
            return qh_fail(error,
                           "%s timed out: it swapped no buffers for %g s (--timeout) before frame "
                           "%d (frames swapped: %d)",
                           desc->argv[0], desc->timeout_s, frame->requested_frame, frame_count);
        struct pollfd files[] = {{.fd = self->signal_file, .events = POLLIN},
                                 {.fd = self->output_pipe[0], .events = POLLIN}};
        poll(files, QH_COUNT(files), (int)ceil(remaining_s * 1000));
        read_output(self);
        if (is_interrupted(self))
            return qh_fail(error, "the capture of %s was interrupted", desc->argv[0]);
        if (!check_program_runs(self, error))
            return frame->is_complete;
    }
    return true;
}

static int run_supervisor(const void *argument)
{
    supervisor self = *(const supervisor *)argument;
    qh_error *error = &self.outcome->error;
    if (!init_supervisor(&self, error))
        return EXIT_FAILURE;
    self.outcome->ok = (!self.needs_display || qh_start_virtual_display(error)) &&
                       start_program(&self, error) && wait_for_frame(&self, error);
    // The output is read first, so that it omits the program's reaction to being ended.
    read_output(&self);
    qh_kill_descendants(self.program_pid);
    return EXIT_SUCCESS;
}

bool qh_supervise_program(const qh_supervisor_desc *desc, char **output, qh_error *error)
{
    supervisor_outcome *outcome =
        mmap(nullptr, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (outcome == MAP_FAILED)
        qh_exit_out_of_memory();
    qh_error_set(&outcome->error, "the process that supervises %s ended early", desc->argv[0]);
    qh_run_in_child_process(run_supervisor, &(supervisor){.desc = desc,
                                                          .outcome = outcome,
                                                          .parent_pid = getpid(),
                                                          .program_pid = -1,
                                                          .needs_display = !qh_has_display()});
    size_t length = outcome->output_length;
    while (length > 0 && outcome->output[length - 1] == '\n')
        length--;
    *output = qh_format_string("%s%.*s", outcome->is_output_truncated ? "[...]" : "", (int)length,
                               outcome->output);
    const bool ok = outcome->ok || qh_fail(error, "%s", outcome->error.message);
    munmap(outcome, sizeof *outcome);
    return ok;
}
