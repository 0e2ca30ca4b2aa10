#include "capture/preload/symbols.h"

#include <string.h>

static constexpr size_t FILE_NAME_COUNT = 2;

typedef void *get_proc_address_fn(const char *name);

typedef struct gl_library {
    const char *prefix, *loader_name;
    const char *file_names[FILE_NAME_COUNT];
    void *_Atomic handle;
} gl_library;

static gl_library libraries[] = {
    [QH_WINDOW_SYSTEM_GLX] = {.prefix = "glX",
                              .loader_name = "glXGetProcAddressARB",
                              .file_names = {"libGL.so.1", "libGLX.so.0"}},
    [QH_WINDOW_SYSTEM_EGL] = {.prefix = "egl",
                              .loader_name = "eglGetProcAddress",
                              .file_names = {"libEGL.so.1", "libEGL.so"}},
};

qh_dlsym_fn *qh_get_real_dlsym(void)
{
    static void *_Atomic address;
    if (!address)
        address = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    return (qh_dlsym_fn *)address;
}

void *qh_find_next_symbol(const char *name)
{
    // The volatile result prevents a tail call, after which the search would start at the program.
    void *volatile address = qh_get_real_dlsym()(RTLD_NEXT, name);
    return address;
}

// RTLD_NEXT would miss a library that was loaded with RTLD_LOCAL, as toolkits and plugins do. The
// handle is never closed, so that it stays valid if the program unloads the library.
static void *find_loaded_library(gl_library *library)
{
    for (size_t i = 0; !library->handle && i < FILE_NAME_COUNT; i++)
        library->handle = dlopen(library->file_names[i], RTLD_LAZY | RTLD_NOLOAD);
    return library->handle;
}

void *qh_find_gl_symbol(qh_window_system system, const char *name)
{
    gl_library *library = &libraries[system];
    void *handle = find_loaded_library(library);
    if (!handle)
        return nullptr;
    qh_dlsym_fn *find_symbol = qh_get_real_dlsym();
    const bool has_prefix = strncmp(name, library->prefix, strlen(library->prefix)) == 0;
    void *address = has_prefix ? find_symbol(handle, name) : nullptr;
    return address ? address
                   : ((get_proc_address_fn *)find_symbol(handle, library->loader_name))(name);
}
