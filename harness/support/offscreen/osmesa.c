// The OSMesa backend.
#include "support/offscreen/gl_context.h"

#if __has_include(<GL/osmesa.h>)

#include <GL/osmesa.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define LOAD(library, name) ((typeof(&(name)))dlsym(library, #name))

typedef struct osmesa_context {
    qh_gl_context base;
    void *library;
    OSMesaContext handle;
    qp_color client_buffer; ///< OSMesa requires a client buffer, although nothing is drawn to it.
} osmesa_context;

static bool is_context_current(qh_gl_context *self)
{
    const osmesa_context *context = (osmesa_context *)self;
    return LOAD(context->library, OSMesaGetCurrentContext)() == context->handle;
}

static void make_context_current(qh_gl_context *self)
{
    osmesa_context *context = (osmesa_context *)self;
    LOAD(context->library, OSMesaMakeCurrent)(context->handle, &context->client_buffer,
                                              GL_UNSIGNED_BYTE, 1, 1);
}

static void destroy_context(qh_gl_context *self)
{
    osmesa_context *context = (osmesa_context *)self;
    if (context->handle)
        LOAD(context->library, OSMesaDestroyContext)(context->handle);
    free(context);
}

// OSMesa crashes if GALLIUM_DRIVER names a driver that it does not contain.
static bool check_driver(qh_error *error)
{
    const char *driver = getenv("GALLIUM_DRIVER");
    if (!driver || !driver[0] || strcmp(driver, "llvmpipe") == 0 || strcmp(driver, "softpipe") == 0)
        return true;
    return qh_fail(
        error, "GALLIUM_DRIVER is \"%s\", but OSMesa supports only llvmpipe and softpipe", driver);
}

static bool init_context(qh_gl_context *self, const qh_offscreen_desc *desc, qh_error *error)
{
    osmesa_context *context = (osmesa_context *)self;
    void *library = context->library = dlopen("libOSMesa.so.8", RTLD_NOW);
    if (!library)
        return qh_fail(error, "%s; install libosmesa6", dlerror());
    if (!LOAD(library, OSMesaCreateContextAttribs))
        return qh_fail(error, "libOSMesa.so.8 is too old; install libosmesa6");
    if (!check_driver(error))
        return false;

    const int profile = desc->compatibility ? OSMESA_COMPAT_PROFILE : OSMESA_CORE_PROFILE;
    const int attributes[][2] = {{OSMESA_FORMAT, OSMESA_RGBA},
                                 {OSMESA_PROFILE, profile},
                                 {OSMESA_CONTEXT_MAJOR_VERSION, 3},
                                 {OSMESA_CONTEXT_MINOR_VERSION, 3},
                                 {0}};
    context->handle = LOAD(library, OSMesaCreateContextAttribs)((const int *)attributes, nullptr);
    if (!context->handle || !LOAD(library, OSMesaMakeCurrent)(
                                context->handle, &context->client_buffer, GL_UNSIGNED_BYTE, 1, 1))
        return qh_fail(error, "cannot create an OpenGL 3.3 context; install libosmesa6");
    context->base.get_proc_address = LOAD(library, OSMesaGetProcAddress);
    return true;
}

const qh_gl_context_ops qh_osmesa_ops = {
    .context_size = sizeof(osmesa_context),
    .init = init_context,
    .is_current = is_context_current,
    .make_current = make_context_current,
    .destroy = destroy_context,
};

#else

const qh_gl_context_ops qh_osmesa_ops = {.missing_package = "libosmesa6-dev"};

#endif
