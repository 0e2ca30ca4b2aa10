// Finds the functions that the preload library replaces.
#ifndef QH_CAPTURE_PRELOAD_SYMBOLS_H
#define QH_CAPTURE_PRELOAD_SYMBOLS_H

#include <dlfcn.h>

/// Marks a function that replaces the one of the same name in the program.
#define QH_INTERPOSER __attribute__((visibility("default")))

/// Evaluates to the C library's definition of `function`.
#define QH_NEXT(function)                                                                          \
    ({                                                                                             \
        static void *_Atomic address;                                                              \
        if (!address)                                                                              \
            address = qh_find_next_symbol(#function);                                              \
        (typeof(&(function)))address;                                                              \
    })

/// These evaluate to the real `function`, or to NULL if the program has not loaded its library.
#define QH_GLX(function) ((typeof(&(function)))qh_find_gl_symbol(QH_WINDOW_SYSTEM_GLX, #function))
#define QH_EGL(function) ((typeof(&(function)))qh_find_gl_symbol(QH_WINDOW_SYSTEM_EGL, #function))

typedef enum qh_window_system { QH_WINDOW_SYSTEM_GLX, QH_WINDOW_SYSTEM_EGL } qh_window_system;

typedef void *qh_dlsym_fn(void *handle, const char *name);

qh_dlsym_fn *qh_get_real_dlsym(void);

/// Returns the definition of `name` that this library hides, or NULL.
void *qh_find_next_symbol(const char *name);

/// Returns a function of GLX, EGL or GL, or NULL if the library of `system` is not loaded.
void *qh_find_gl_symbol(qh_window_system system, const char *name);

#endif
