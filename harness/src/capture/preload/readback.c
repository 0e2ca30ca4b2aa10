#include "capture/preload/readback.h"

#include "support/offscreen/gl_error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static constexpr size_t BYTES_PER_PIXEL = 4;
static constexpr GLenum PACK_REVERSE_ROW_ORDER_ANGLE = 0x93A4;

bool qh_is_es_context(qh_window_system system)
{
    const char *version = (const char *)QH_GL(system, glGetString)(GL_VERSION);
    return version && strstr(version, "OpenGL ES") == version;
}

static void select_read_buffer(const qh_window *window)
{
    const qh_window_system system = window->system;
    QH_GL(system, glBindFramebuffer)(GL_FRAMEBUFFER, 0);
    GLboolean has_back_buffer = GL_TRUE;
    if (!qh_is_es_context(system))
        QH_GL(system, glGetBooleanv)(GL_DOUBLEBUFFER, &has_back_buffer);
    QH_GL(system, glReadBuffer)(has_back_buffer && !window->is_flushed ? GL_BACK : GL_FRONT);
}

static void reset_pixel_state(qh_window_system system)
{
    static const GLenum PACK_PARAMETERS[] = {GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_ROWS,
                                             GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES,
                                             GL_PACK_INVERT_MESA, PACK_REVERSE_ROW_ORDER_ANGLE};
    QH_GL(system, glBindBuffer)(GL_PIXEL_PACK_BUFFER, 0);
    QH_GL(system, glPixelStorei)(GL_PACK_ALIGNMENT, 1);
    for (size_t i = 0; i < sizeof PACK_PARAMETERS / sizeof *PACK_PARAMETERS; i++)
        QH_GL(system, glPixelStorei)(PACK_PARAMETERS[i], 0);

    auto set_transfer = QH_GL(system, glPixelTransferf);
    set_transfer(GL_MAP_COLOR, 0);
    set_transfer(GL_RED_SCALE, 1);
    set_transfer(GL_GREEN_SCALE, 1);
    set_transfer(GL_BLUE_SCALE, 1);
    set_transfer(GL_RED_BIAS, 0);
    set_transfer(GL_GREEN_BIAS, 0);
    set_transfer(GL_BLUE_BIAS, 0);
}

static const char *read_pixels(const qh_window *window, void *pixels)
{
    const qh_window_system system = window->system;
    // A context rejects the state that its version lacks. Those errors are harmless, but the
    // program's debug callback might abort on them.
    QH_GL(system, glDebugMessageCallback)(nullptr, nullptr);
    select_read_buffer(window);
    reset_pixel_state(system);
    auto get_error = QH_GL(system, glGetError);
    for (GLenum code = get_error(); code != GL_NO_ERROR && code != GL_CONTEXT_LOST;)
        code = get_error();
    QH_GL(system, glReadPixels)
    (0, 0, window->width, window->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    const GLenum code = get_error();
    if (code == GL_NO_ERROR)
        return nullptr;
    static char message[80];
    snprintf(message, sizeof message, "glReadPixels() raised %s", qh_get_gl_error_name(code));
    return message;
}

const char *qh_read_window(const qh_window *window, qh_shared_frame *frame, const char *path)
{
    if (window->width <= 0 || window->height <= 0)
        return "the swapped drawable has no size, or no context is current on it";
    frame->width = window->width;
    frame->height = window->height;
    auto get_string = QH_GL(window->system, glGetString);
    snprintf(frame->renderer, sizeof frame->renderer, "%s", get_string(GL_RENDERER));
    snprintf(frame->version, sizeof frame->version, "%s", get_string(GL_VERSION));
    snprintf(frame->window_system, sizeof frame->window_system, "%s",
             window->system == QH_WINDOW_SYSTEM_GLX ? "glx" : "egl");

    // The program does not continue, so the file and its mapping need no release.
    const size_t size =
        sizeof *frame + (size_t)window->width * (size_t)window->height * BYTES_PER_PIXEL;
    const int file = open(path, O_RDWR | O_CLOEXEC);
    char *bytes = file >= 0 && ftruncate(file, (off_t)size) == 0
                      ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    return bytes == MAP_FAILED ? strerror(errno) : read_pixels(window, bytes + sizeof *frame);
}
