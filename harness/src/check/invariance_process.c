#include "check/invariance_process.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct scene_message {
    qh_target target;
    char path[PATH_MAX];
} scene_message;

/// The pixels are in `image_fd`.
typedef struct image_message {
    int width, height;
} image_message;

static bool send_message(const qh_invariance_process *process, const void *message, size_t size)
{
    return TEMP_FAILURE_RETRY(send(process->socket_fd, message, size, MSG_NOSIGNAL)) ==
           (ssize_t)size;
}

static bool receive_message(const qh_invariance_process *process, void *message, size_t size)
{
    return TEMP_FAILURE_RETRY(recv(process->socket_fd, message, size, 0)) == (ssize_t)size;
}

// The scene file may have changed since the parent loaded it, so the size is verified.
static bool receive_image(const qh_invariance_process *process, const qp_view *view,
                          qh_image *image)
{
    image_message message;
    if (!receive_message(process, &message, sizeof message) || message.width != view->width_px ||
        message.height != view->height_px)
        return false;
    *image = (qh_image){message.width, message.height, .alpha_mode = QH_ALPHA_PREMULTIPLIED};
    image->pixels = mmap(nullptr, qh_image_get_pixel_count(image) * sizeof *image->pixels,
                         PROT_READ, MAP_SHARED | MAP_POPULATE, process->image_fd, 0);
    return image->pixels != MAP_FAILED;
}

// The process replies only if the check passes, and its exit releases everything.
[[noreturn]] static void run_child(const qh_invariance_process *process, qh_gl_backend backend)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    scene_message message;
    if (!receive_message(process, &message, sizeof message))
        _exit(EXIT_SUCCESS);
    qh_font_cache *fonts = qh_font_cache_create();
    qh_render_context context;
    qh_scene scene;
    qh_image image;
    qh_error error;
    if (!qh_render_context_open(&context, qh_font_cache_get_context(fonts), backend, &error) ||
        !qh_render_context_get_renderer(&context, QP_PIPELINE_GPU, &error) ||
        !qh_scene_load(&scene, message.path, fonts, &error) ||
        !receive_image(process, &scene.view, &image))
        _exit(EXIT_FAILURE);
    qh_driver_variance variance = {&context, &scene, .scene_image = &image};
    qh_tolerance tolerance = qh_make_scene_tolerance(&scene, nullptr);
    qh_invariance_result result = {};
    const bool passed = qh_check_invariance(&variance, QP_PIPELINE_GPU, message.target, &tolerance,
                                            &result, &error) &&
                        !result.configuration &&
                        send_message(process, &result.image_count, sizeof result.image_count);
    _exit(passed ? EXIT_SUCCESS : EXIT_FAILURE);
}

qh_invariance_process qh_invariance_process_start(qh_gl_backend backend)
{
    int socket_fds[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, socket_fds) != 0)
        return (qh_invariance_process){};
    const int image_fd = memfd_create("scene image", MFD_CLOEXEC);
    const pid_t pid = image_fd >= 0 ? fork() : -1;
    const bool is_child = pid == 0;
    close(socket_fds[!is_child]);
    const qh_invariance_process process = {pid, socket_fds[is_child], image_fd};
    if (is_child)
        run_child(&process, backend);
    if (pid > 0)
        return process;
    close(process.socket_fd);
    if (image_fd >= 0)
        close(image_fd);
    return (qh_invariance_process){};
}

void qh_invariance_process_send_scene(qh_invariance_process *process, const char *path,
                                      qh_target target)
{
    scene_message message = {.target = target};
    if (!process->pid || snprintf(message.path, sizeof message.path, "%s", path) >= PATH_MAX ||
        !send_message(process, &message, sizeof message))
        qh_invariance_process_stop(process);
}

void qh_invariance_process_send_image(qh_invariance_process *process, const qh_image *scene_image)
{
    const size_t size = qh_image_get_pixel_count(scene_image) * sizeof *scene_image->pixels;
    const image_message message = {scene_image->width, scene_image->height};
    if (!process->pid || write(process->image_fd, scene_image->pixels, size) != (ssize_t)size ||
        !send_message(process, &message, sizeof message))
        qh_invariance_process_stop(process);
}

bool qh_invariance_process_wait_for_pass(const qh_invariance_process *process, int *image_count)
{
    int count = 0;
    if (!process->pid || !receive_message(process, &count, sizeof count))
        return false;
    *image_count += count;
    return true;
}

void qh_invariance_process_stop(qh_invariance_process *process)
{
    if (!process->pid)
        return;
    kill(process->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(process->pid, nullptr, 0));
    close(process->socket_fd);
    close(process->image_fd);
    *process = (qh_invariance_process){};
}
