#include "window.h"

#include <stdlib.h>

#ifdef WINDOW_OSMESA
#include <GL/osmesa.h>

qp_gl_proc window_get_proc(const char *name)
{
    return OSMesaGetProcAddress(name);
}

static bool make_current(int width, int height)
{
    static const int context_attributes[] = {OSMESA_PROFILE,
                                             OSMESA_CORE_PROFILE,
                                             OSMESA_CONTEXT_MAJOR_VERSION,
                                             3,
                                             OSMESA_CONTEXT_MINOR_VERSION,
                                             3,
                                             0};
    static uint32_t *pixels;
    pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    OSMesaContext context = OSMesaCreateContextAttribs(context_attributes, nullptr);
    return context && OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, width, height);
}
#else
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

qp_gl_proc window_get_proc(const char *name)
{
    return eglGetProcAddress(name);
}

static bool make_current(int width, int height)
{
    static const EGLint config_attributes[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_ALPHA_SIZE, 8,
        EGL_NONE};
    static const EGLint context_attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3,
                                                EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLConfig config = nullptr;
    EGLint config_count = 0;
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, config_attributes, &config, 1, &config_count) || !config_count)
        return false;
    EGLSurface surface = eglCreatePbufferSurface(
        display, config, (EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, context_attributes);
    return context && eglMakeCurrent(display, surface, surface, context);
}
#endif

bool window_open(int width, int height)
{
    if (!make_current(width, height))
        return false;
    GL(glClearColor)(1, 1, 1, 1);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
    return true;
}
