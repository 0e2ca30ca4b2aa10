// Replaces the calls that end a frame, and the lookups through which a program can find them.
#include "capture/preload/frames.h"
#include "capture/preload/virtual_clock.h"

#include <stdint.h>
#include <string.h>

// These declarations replace the headers of GLX and EGL, so that building needs neither, nor Xlib.
typedef struct display display;
typedef struct context context;
typedef struct egl_surface egl_surface;
typedef unsigned long glx_drawable;
typedef unsigned egl_boolean;

static constexpr int GLX_WIDTH = 0x801D;
static constexpr int GLX_HEIGHT = 0x801E;
static constexpr int EGL_HEIGHT = 0x3056;
static constexpr int EGL_WIDTH = 0x3057;

context *glXGetCurrentContext(void);
display *glXGetCurrentDisplay(void);
glx_drawable glXGetCurrentDrawable(void);
glx_drawable glXGetCurrentReadDrawable(void);
int glXMakeContextCurrent(display *connection, glx_drawable draw, glx_drawable read,
                          context *current);
void glXQueryDrawable(display *connection, glx_drawable drawable, int attribute, unsigned *value);
context *eglGetCurrentContext(void);
egl_boolean eglMakeCurrent(display *connection, egl_surface *draw, egl_surface *read,
                           context *current);
egl_boolean eglQuerySurface(display *connection, egl_surface *surface, int attribute, int *value);

// NOLINTBEGIN(misc-use-internal-linkage)
QH_INTERPOSER void glXSwapBuffers(display *connection, glx_drawable drawable);
QH_INTERPOSER egl_boolean eglSwapBuffers(display *connection, egl_surface *surface);
QH_INTERPOSER void *glXGetProcAddress(const char *name);
QH_INTERPOSER void *glXGetProcAddressARB(const char *name);
QH_INTERPOSER void *eglGetProcAddress(const char *name);
// NOLINTEND(misc-use-internal-linkage)

/// The progress of a thread through the lookups with which glfwCreateWindow() ends.
typedef enum glfw_setup_stage {
    GLFW_SETUP_NONE,
    GLFW_SETUP_FOUND_GET_STRING,
    GLFW_SETUP_FOUND_CLEAR,
} glfw_setup_stage;

/// A function that presents a frame, and the module that called it.
typedef struct present_call {
    const char *function_name;
    const void *module;
} present_call;

static thread_local glfw_setup_stage glfw_stage;

static void track_glfw_setup(const char *name)
{
    if (strcmp(name, "glGetString") == 0 || strcmp(name, "glGetStringi") == 0)
        glfw_stage = GLFW_SETUP_FOUND_GET_STRING;
    else if (strcmp(name, "glClear") == 0 && glfw_stage == GLFW_SETUP_FOUND_GET_STRING)
        glfw_stage = GLFW_SETUP_FOUND_CLEAR;
    else if (strncmp(name, "gl", 2) == 0 && strncmp(name, "glX", 3) != 0)
        glfw_stage = GLFW_SETUP_NONE;
}

// glfwCreateWindow() clears the new window to black and swaps it, which is not a frame of the
// program. That swap is recognized by the lookups before it, since GLFW is often linked statically.
static bool is_glfw_setup_swap(qh_window_system system)
{
    const bool follows_lookups = glfw_stage == GLFW_SETUP_FOUND_CLEAR;
    glfw_stage = GLFW_SETUP_NONE;
    GLfloat color[4] = {};
    if (follows_lookups)
        QH_GL(system, glGetFloatv)(GL_COLOR_CLEAR_VALUE, color);
    return follows_lookups && color[0] == 0 && color[1] == 0 && color[2] == 0 && color[3] == 0;
}

static bool draws_to_front_buffer(void)
{
    constexpr qh_window_system system = QH_WINDOW_SYSTEM_GLX;
    auto get_drawable = QH_GLX(glXGetCurrentDrawable);
    if (!get_drawable || !get_drawable() || qh_is_es_context(system))
        return false;
    GLint buffer = GL_NONE;
    QH_GL(system, glGetIntegerv)(GL_DRAW_BUFFER, &buffer);
    return buffer == GL_FRONT || buffer == GL_FRONT_LEFT;
}

// A single-buffered program may present each frame twice, as with glFlush() and then glFinish() or
// its toolkit's swap. The second call of such a pair does not end another frame.
static bool is_second_present(const char *function_name, const void *return_address)
{
    static thread_local present_call previous;
    Dl_info caller = {};
    dladdr(return_address, &caller);
    const bool is_second =
        previous.function_name &&
        (strcmp(previous.function_name, function_name) != 0 || previous.module != caller.dli_fbase);
    previous = is_second ? (present_call){} : (present_call){function_name, caller.dli_fbase};
    return is_second;
}

static void end_glx_frame(display *connection, glx_drawable drawable, bool is_flushed)
{
    qh_clock_end_frame();
    if (!qh_count_frame())
        return;
    context *current = QH_GLX(glXGetCurrentContext)();
    unsigned width = 0, height = 0;
    if (current && (QH_GLX(glXGetCurrentReadDrawable)() == drawable ||
                    QH_GLX(glXMakeContextCurrent)(connection, drawable, drawable, current))) {
        QH_GLX(glXQueryDrawable)(connection, drawable, GLX_WIDTH, &width);
        QH_GLX(glXQueryDrawable)(connection, drawable, GLX_HEIGHT, &height);
    }
    qh_deliver_frame(&(qh_window){QH_WINDOW_SYSTEM_GLX, (int)width, (int)height, is_flushed});
}

static void end_egl_frame(display *connection, egl_surface *surface)
{
    if (is_glfw_setup_swap(QH_WINDOW_SYSTEM_EGL))
        return;
    qh_clock_end_frame();
    if (!qh_count_frame())
        return;
    qh_window window = {.system = QH_WINDOW_SYSTEM_EGL};
    context *current = QH_EGL(eglGetCurrentContext)();
    if (current && QH_EGL(eglMakeCurrent)(connection, surface, surface, current)) {
        QH_EGL(eglQuerySurface)(connection, surface, EGL_WIDTH, &window.width);
        QH_EGL(eglQuerySurface)(connection, surface, EGL_HEIGHT, &window.height);
    }
    qh_deliver_frame(&window);
}

void glXSwapBuffers(display *connection, glx_drawable drawable)
{
    if (!is_glfw_setup_swap(QH_WINDOW_SYSTEM_GLX) &&
        !(draws_to_front_buffer() && is_second_present(__func__, __builtin_return_address(0))))
        end_glx_frame(connection, drawable, false);
    QH_GLX(glXSwapBuffers)(connection, drawable);
}

static int64_t glXSwapBuffersMscOML(display *connection, glx_drawable drawable, int64_t target,
                                    int64_t divisor, int64_t remainder)
{
    end_glx_frame(connection, drawable, false);
    return QH_GLX(glXSwapBuffersMscOML)(connection, drawable, target, divisor, remainder);
}

egl_boolean eglSwapBuffers(display *connection, egl_surface *surface)
{
    end_egl_frame(connection, surface);
    return QH_EGL(eglSwapBuffers)(connection, surface);
}

// The damaged rectangles are only a hint, so this function serves both extensions with a full swap.
static egl_boolean swap_with_damage(display *connection, egl_surface *surface, const int *, int)
{
    return eglSwapBuffers(connection, surface);
}

static void flush_context(const char *function_name, const void *return_address)
{
    glfw_stage = GLFW_SETUP_NONE;
    if (draws_to_front_buffer() && !is_second_present(function_name, return_address))
        end_glx_frame(QH_GLX(glXGetCurrentDisplay)(), QH_GLX(glXGetCurrentDrawable)(), true);
    // A program that links OSMesa has neither window system.
    void *function = qh_find_next_symbol(function_name);
    if (!function)
        function = qh_find_gl_symbol(QH_WINDOW_SYSTEM_GLX, function_name);
    if (!function)
        function = qh_find_gl_symbol(QH_WINDOW_SYSTEM_EGL, function_name);
    if (function)
        ((typeof(&glFlush))function)();
}

QH_INTERPOSER void glFlush(void)
{
    flush_context(__func__, __builtin_return_address(0));
}

QH_INTERPOSER void glFinish(void)
{
    flush_context(__func__, __builtin_return_address(0));
}

typedef struct hook {
    const char *name;
    void *function;
    qh_window_system system;
} hook;

static const hook HOOKS[] = {
    {"glXSwapBuffers", (void *)glXSwapBuffers, QH_WINDOW_SYSTEM_GLX},
    {"glXSwapBuffersMscOML", (void *)glXSwapBuffersMscOML, QH_WINDOW_SYSTEM_GLX},
    {"glXGetProcAddress", (void *)glXGetProcAddress, QH_WINDOW_SYSTEM_GLX},
    {"glXGetProcAddressARB", (void *)glXGetProcAddressARB, QH_WINDOW_SYSTEM_GLX},
    {"glFlush", (void *)glFlush, QH_WINDOW_SYSTEM_GLX},
    {"glFinish", (void *)glFinish, QH_WINDOW_SYSTEM_GLX},
    {"eglSwapBuffers", (void *)eglSwapBuffers, QH_WINDOW_SYSTEM_EGL},
    {"eglSwapBuffersWithDamageEXT", (void *)swap_with_damage, QH_WINDOW_SYSTEM_EGL},
    {"eglSwapBuffersWithDamageKHR", (void *)swap_with_damage, QH_WINDOW_SYSTEM_EGL},
    {"eglGetProcAddress", (void *)eglGetProcAddress, QH_WINDOW_SYSTEM_EGL},
};

static const hook *find_hook(const char *name)
{
    for (size_t i = 0; i < sizeof HOOKS / sizeof *HOOKS; i++)
        if (strcmp(name, HOOKS[i].name) == 0)
            return &HOOKS[i];
    return nullptr;
}

// Returns the result of a lookup that found `address`. A program that probes for a library which it
// has not loaded must not find the hook.
static void *substitute_hook(const char *name, void *address)
{
    const hook *entry = find_hook(name);
    if (!entry || !address)
        return address;
    if (qh_find_gl_symbol(entry->system, name))
        return entry->function;
    return address == entry->function ? qh_find_next_symbol(name) : address;
}

void *glXGetProcAddressARB(const char *name)
{
    track_glfw_setup(name);
    return substitute_hook(name, QH_GLX(glXGetProcAddressARB)(name));
}

void *glXGetProcAddress(const char *name)
{
    return glXGetProcAddressARB(name);
}

void *eglGetProcAddress(const char *name)
{
    track_glfw_setup(name);
    return substitute_hook(name, QH_EGL(eglGetProcAddress)(name));
}

// A sanitizer calls dlsym() before its own strcmp() works, so other names must reach no function of
// the C library.
static bool has_gl_prefix(const char *name)
{
    const char *rest = name[0] == 'e' ? name + 1 : name;
    return rest[0] == 'g' && rest[1] == 'l' && rest[2] >= 'A' && rest[2] <= 'Z';
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
QH_INTERPOSER void *dlsym(void *restrict handle, const char *restrict name)
{
    qh_dlsym_fn *real_dlsym = qh_get_real_dlsym();
    if (handle != RTLD_NEXT && has_gl_prefix(name)) {
        track_glfw_setup(name);
        if (find_hook(name))
            return substitute_hook(name, real_dlsym(handle, name));
    }
    // The real function resolves RTLD_NEXT and RTLD_DEFAULT relative to its return address.
    [[clang::musttail]] return real_dlsym(handle, name);
}
