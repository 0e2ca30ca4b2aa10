#include "capture/display.h"

#include "capture/child_process.h"
#include "support/files.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

static constexpr int STARTUP_TIMEOUT_S = 60;
static constexpr size_t COOKIE_BYTES = 16;

typedef struct xcb_connection xcb_connection;

bool qh_has_display(void)
{
    const char *name = getenv("DISPLAY");
    // Every X client loads this library, which the other commands must not depend on.
    void *xcb = name && name[0] ? dlopen("libxcb.so.1", RTLD_LAZY | RTLD_NODELETE) : nullptr;
    if (!xcb)
        return false;
    xcb_connection *connection =
        ((xcb_connection * (*)(const char *, int *)) dlsym(xcb, "xcb_connect"))(name, nullptr);
    const bool is_connected =
        !((int (*)(xcb_connection *))dlsym(xcb, "xcb_connection_has_error"))(connection);
    // The connection stays open, because a server resets when its last client leaves, and would
    // reject the program meanwhile.
    static xcb_connection *volatile open_connection;
    open_connection = connection;
    dlclose(xcb);
    return is_connected && open_connection;
}

// Returns an authority file with a random cookie, which keeps other users off the display, or -1.
static int create_authority_file(void)
{
    // The record holds the wildcard family, and then an empty address, an empty display number, the
    // protocol and the cookie, each after its big-endian 16-bit length.
    static constexpr char HEADER[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";
    char cookie[COOKIE_BYTES];
    const int file = memfd_create("authority", MFD_CLOEXEC);
    const bool ok = file >= 0 && getrandom(cookie, sizeof cookie, 0) == sizeof cookie &&
                    write(file, HEADER, sizeof HEADER - 1) == sizeof HEADER - 1 &&
                    write(file, cookie, sizeof cookie) == sizeof cookie;
    return ok ? file : -1;
}

// Xvfb writes its display number and a newline to `pipe_file` once it accepts connections.
static bool read_display_name(int pipe_file, char *name, size_t capacity)
{
    name[0] = ':';
    struct pollfd request = {.fd = pipe_file, .events = POLLIN};
    for (size_t length = 1; length < capacity; length++) {
        if (poll(&request, 1, STARTUP_TIMEOUT_S * 1000) != 1 ||
            read(pipe_file, &name[length], 1) != 1)
            return false;
        if (name[length] == '\n') {
            name[length] = '\0';
            return true;
        }
    }
    return false;
}

static bool start_server(char *authority_path, int number_file, int log_file, qh_error *error)
{
    char *number_argument = qh_format_string("%d", number_file);
    // The server keeps only its abstract socket, which leaves no file behind when it is killed.
    char *const argv[] = {"Xvfb",      "-displayfd", number_argument, "-auth", authority_path,
                          "-nolisten", "tcp",        "-nolisten",     "unix",  "-noreset",
                          "-screen",   "0",          "1920x1080x24",  "-dpi",  "96",
                          nullptr};
    const bool ok =
        (fcntl(number_file, F_SETFD, 0) == 0 && qh_start_child_process(argv, log_file) > 0) ||
        qh_fail(error, "there is no display, and Xvfb cannot be run: %s; install xvfb",
                strerror(errno));
    free(number_argument);
    return ok;
}

// Always returns false.
static bool report_server_log(int log_file, qh_error *error)
{
    char log[sizeof error->message / 2] = "";
    const ssize_t length = pread(log_file, log, sizeof log - 1, 0);
    return qh_fail(error, "there is no display, and Xvfb did not start%s%s",
                   length > 0 ? "; its output:\n" : "", log);
}

bool qh_start_virtual_display(qh_error *error)
{
    // The authority file must stay open for as long as the server runs.
    const int authority_file = create_authority_file();
    const int log_file = memfd_create("xvfb-log", MFD_CLOEXEC);
    int number_pipe[2];
    if (authority_file < 0 || log_file < 0 || pipe2(number_pipe, O_CLOEXEC) != 0)
        return qh_fail(error, "cannot create the files for Xvfb: %s", strerror(errno));

    char *authority_path = qh_format_descriptor_path(authority_file);
    char name[16];
    bool ok = start_server(authority_path, number_pipe[1], log_file, error);
    close(number_pipe[1]);
    ok = ok && (read_display_name(number_pipe[0], name, sizeof name) ||
                report_server_log(log_file, error));
    if (ok) {
        setenv("DISPLAY", name, true);
        setenv("XAUTHORITY", authority_path, true);
        // Toolkits would otherwise prefer a Wayland session to the virtual display.
        setenv("XDG_SESSION_TYPE", "x11", true);
        unsetenv("WAYLAND_DISPLAY");
    }
    close(number_pipe[0]);
    close(log_file);
    free(authority_path);
    return ok;
}
