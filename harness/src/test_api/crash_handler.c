#include "test_api/crash_handler.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static constexpr int CRASH_SIGNALS[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
static constexpr unsigned WRITE_TIMEOUT_S = 5;

typedef struct open_output {
    qh_shared_output *output;
    pid_t process_id; ///< A forked child inherits the list, but not the duty to write its outputs.
    struct open_output *next;
} open_output;

// Signal actions belong to the whole process, so this list does too.
static open_output *open_outputs;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

// The heap may be corrupt or locked, so a child process with a timeout does the writing. Each file
// is replaced atomically, so a child that fails leaves the previous reports.
static void write_in_child_process(qh_shared_output *output)
{
    const pid_t child = _Fork();
    if (child == 0) {
        signal(SIGALRM, SIG_DFL);
        sigset_t no_signals;
        sigemptyset(&no_signals);
        sigprocmask(SIG_SETMASK, &no_signals, nullptr);
        alarm(WRITE_TIMEOUT_S);
        _exit(!qh_shared_output_write_snapshot(output, &(qh_error){""}));
    }
    while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

[[gnu::destructor]] static void write_open_outputs()
{
    for (const open_output *entry = open_outputs; entry; entry = entry->next)
        if (entry->process_id == getpid())
            write_in_child_process(entry->output);
}

static void handle_crash(int signal_number)
{
    signal(signal_number, SIG_DFL);
    write_open_outputs();
    raise(signal_number);
}

static void replace_handlers(sighandler_t old_handler, sighandler_t new_handler)
{
    for (size_t i = 0; i < QH_COUNT(CRASH_SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(CRASH_SIGNALS[i], nullptr, &action) == 0 && action.sa_handler == old_handler)
            sigaction(CRASH_SIGNALS[i], &(struct sigaction){.sa_handler = new_handler}, nullptr);
    }
}

void qh_crash_handler_add_output(qh_shared_output *output)
{
    open_output *entry = qh_alloc(1, sizeof *entry);
    pthread_mutex_lock(&mutex);
    *entry = (open_output){output, getpid(), open_outputs};
    open_outputs = entry;
    replace_handlers(SIG_DFL, handle_crash);
    pthread_mutex_unlock(&mutex);
}

void qh_crash_handler_remove_output(const qh_shared_output *output)
{
    pthread_mutex_lock(&mutex);
    open_output **link = &open_outputs;
    while (*link && (*link)->output != output)
        link = &(*link)->next;
    open_output *entry = *link;
    if (entry)
        *link = entry->next;
    free(entry);
    if (!open_outputs)
        replace_handlers(handle_crash, SIG_DFL);
    pthread_mutex_unlock(&mutex);
}
