// Each of libglvnd's entry points jumps through a fixed entry of the table that the thread-local
// variable _glapi_tls_Current points to. libglvnd does not publish the indices of those entries, so
// they are measured: while the variable points to a table of probes, a call to an entry point
// reveals one bit of its index.
#include "support/gl_trace/dispatch.h"

#include "support/gl_trace/driver.h"
#include "support/memory.h"

#include <dlfcn.h>

// libglvnd's table has fewer than 8,192 entries.
static constexpr int INDEX_BIT_COUNT = 14;

typedef struct route {
    const char *name;
    qp_gl_proc interceptor;
    qp_gl_proc entry_point;
    size_t index;
    qp_gl_proc driver_function; ///< The original value of the table's entry.
} route;

// The aliases are the extension names, with the same signatures, that older renderers use.
#define ROUTE(function)                                                                            \
    {.name = "gl" #function, .interceptor = (qp_gl_proc)qh_intercept_##function},
#define ALIAS(function, suffix)                                                                    \
    {.name = "gl" #function #suffix, .interceptor = (qp_gl_proc)qh_intercept_##function},
// clang-format off
static route routes[] = {
    QH_GL_INTERCEPTED_FUNCTIONS(ROUTE)
    ALIAS(DrawArrays, EXT) ALIAS(DrawRangeElements, EXT) ALIAS(MultiDrawArrays, EXT)
    ALIAS(MultiDrawElements, EXT) ALIAS(DrawArraysInstanced, ARB) ALIAS(DrawElementsInstanced, ARB)
    ALIAS(GenBuffers, ARB) ALIAS(DeleteBuffers, ARB) ALIAS(GenQueries, ARB) ALIAS(DeleteQueries, ARB)
    ALIAS(GenFramebuffers, EXT) ALIAS(DeleteFramebuffers, EXT)
    ALIAS(GenRenderbuffers, EXT) ALIAS(DeleteRenderbuffers, EXT)
};
// clang-format on

qh_gl_functions qh_gl_driver;
static qp_gl_proc (*load_function)(const char *name);
static qp_gl_proc *dispatch_table; ///< NULL if calls do not go through libglvnd's table.
static qp_gl_proc called_probe;

static void probe_zero(void)
{
    called_probe = probe_zero;
}

static void probe_one(void)
{
    called_probe = probe_one;
}

// Returns false if the entry points bypass the table, which some vendors' drivers arrange.
static bool measure_indices(qp_gl_proc **current_table)
{
    const qp_gl_proc flush = load_function("glFlush");
    qp_gl_proc *const original_table = *current_table;
    qp_gl_proc *probes = qh_alloc((size_t)1 << INDEX_BIT_COUNT, sizeof *probes);
    *current_table = probes;
    called_probe = nullptr;
    for (int bit = 0; bit < INDEX_BIT_COUNT; bit++) {
        for (size_t i = 0; i < (size_t)1 << INDEX_BIT_COUNT; i++)
            probes[i] = i >> bit & 1 ? probe_one : probe_zero;
        // Unlike the other entry points, glFlush is harmless if it reaches the driver.
        flush();
        for (size_t i = 0; called_probe && i < QH_COUNT(routes); i++) {
            routes[i].entry_point();
            routes[i].index |= (size_t)(called_probe == probe_one) << bit;
        }
    }
    *current_table = original_table;
    free(probes);
    return called_probe;
}

static qp_gl_proc *find_dispatch_table(void)
{
    void *library = dlopen("libGLdispatch.so.0", RTLD_NOW | RTLD_NOLOAD);
    qp_gl_proc **current_table = library ? dlsym(library, "_glapi_tls_Current") : nullptr;
    return current_table && measure_indices(current_table) ? *current_table : nullptr;
}

static const route *find_route(const char *name)
{
    for (size_t i = 0; i < QH_COUNT(routes); i++)
        if (strcmp(routes[i].name, name) == 0)
            return &routes[i];
    return nullptr;
}

void qh_gl_dispatch_init(const qh_offscreen_info *context)
{
    if (load_function == context->get_proc_address)
        return;
    load_function = context->get_proc_address;
    for (size_t i = 0; i < QH_COUNT(routes); i++) {
        routes[i].entry_point = load_function(routes[i].name);
        routes[i].index = 0;
    }
    dispatch_table = context->backend == QH_GL_BACKEND_OSMESA ? nullptr : find_dispatch_table();
    for (size_t i = 0; i < QH_COUNT(routes); i++)
        routes[i].driver_function =
            dispatch_table ? dispatch_table[routes[i].index] : routes[i].entry_point;

#define LOAD(name) qh_gl_driver.name = (typeof(&gl##name))find_route("gl" #name)->driver_function;
    QH_GL_INTERCEPTED_FUNCTIONS(LOAD)
#undef LOAD
#define LOAD(name) qh_gl_driver.name = (typeof(&gl##name))load_function("gl" #name);
    QH_GL_CALLED_FUNCTIONS(LOAD)
#undef LOAD
}

void qh_gl_dispatch_set_intercepted(bool intercepted)
{
    for (size_t i = 0; dispatch_table && i < QH_COUNT(routes); i++)
        dispatch_table[routes[i].index] =
            intercepted ? routes[i].interceptor : routes[i].driver_function;
}

qp_gl_proc qh_gl_dispatch_get_proc_address(const char *name)
{
    const route *found = dispatch_table ? nullptr : find_route(name);
    return found && found->entry_point ? found->interceptor : load_function(name);
}
