// The EGL backend, which uses the device platform and so needs no display server.
#include "support/offscreen/gl_context.h"

#if __has_include(<EGL/egl.h>)

#define EGL_NO_X11
#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define LOAD(context, name) ((typeof(&(name)))(context)->base.get_proc_address(#name))
#define PACKAGES "libegl1, libegl-mesa0 and libgl1-mesa-dri"

static constexpr int MAX_DEVICES = 32;

typedef struct egl_context {
    qh_gl_context base;
    EGLDisplay display;
    EGLContext handle;
} egl_context;

static bool is_context_current(qh_gl_context *self)
{
    const egl_context *context = (egl_context *)self;
    return LOAD(context, eglGetCurrentContext)() == context->handle;
}

static void make_context_current(qh_gl_context *self)
{
    const egl_context *context = (egl_context *)self;
    LOAD(context, eglMakeCurrent)(context->display, nullptr, nullptr, context->handle);
}

// The display stays initialized, because eglTerminate() would destroy its other contexts too.
static void destroy_context(qh_gl_context *self)
{
    egl_context *context = (egl_context *)self;
    if (context->handle) {
        if (is_context_current(self))
            LOAD(context, eglMakeCurrent)(context->display, nullptr, nullptr, nullptr);
        LOAD(context, eglDestroyContext)(context->display, context->handle);
    }
    free(context);
}

static bool has_extension(const char *extensions, const char *name)
{
    return extensions && strstr(extensions, name);
}

static EGLDisplay open_device(const egl_context *context, bool use_hardware)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!has_extension(LOAD(context, eglQueryString)(EGL_NO_DISPLAY, EGL_EXTENSIONS),
                       "EGL_EXT_platform_device") ||
        !LOAD(context, eglQueryDevicesEXT)(MAX_DEVICES, devices, &count))
        return EGL_NO_DISPLAY;

    for (EGLint i = 0; i < count; i++) {
        const char *extensions = LOAD(context, eglQueryDeviceStringEXT)(devices[i], EGL_EXTENSIONS);
        if (has_extension(extensions, "EGL_MESA_device_software") == use_hardware)
            continue;
        EGLDisplay display =
            LOAD(context, eglGetPlatformDisplayEXT)(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        if (display && LOAD(context, eglInitialize)(display, nullptr, nullptr))
            return display;
    }
    return EGL_NO_DISPLAY;
}

static bool init_context(qh_gl_context *self, const qh_offscreen_desc *desc, qh_error *error)
{
    egl_context *context = (egl_context *)self;
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    if (!library)
        return qh_fail(error, "%s; install " PACKAGES, dlerror());
    context->base.get_proc_address = (PFNEGLGETPROCADDRESSPROC)dlsym(library, "eglGetProcAddress");
    if (!context->base.get_proc_address)
        return qh_fail(error, "%s; install " PACKAGES, dlerror());

    const bool use_hardware = desc->backend == QH_GL_BACKEND_GPU;
    context->display = open_device(context, use_hardware);
    if (!context->display)
        return qh_fail(error, "%s",
                       use_hardware ? "no hardware device found"
                                    : "no software device found; install " PACKAGES);

    const EGLint profile = desc->compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                               : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    const EGLint attributes[][2] = {{EGL_CONTEXT_MAJOR_VERSION, 3},
                                    {EGL_CONTEXT_MINOR_VERSION, 3},
                                    {EGL_CONTEXT_OPENGL_PROFILE_MASK, profile},
                                    {EGL_NONE}};
    if (LOAD(context, eglBindAPI)(EGL_OPENGL_API))
        context->handle = LOAD(context, eglCreateContext)(
            context->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (const EGLint *)attributes);
    if (!context->handle ||
        !LOAD(context, eglMakeCurrent)(context->display, nullptr, nullptr, context->handle))
        return qh_fail(error, "cannot create an OpenGL 3.3 context (error 0x%x); install " PACKAGES,
                       (unsigned)LOAD(context, eglGetError)());
    return true;
}

const qh_gl_context_ops qh_egl_ops = {
    .context_size = sizeof(egl_context),
    .init = init_context,
    .is_current = is_context_current,
    .make_current = make_context_current,
    .destroy = destroy_context,
};

#else

const qh_gl_context_ops qh_egl_ops = {.missing_package = "libegl-dev"};

#endif
