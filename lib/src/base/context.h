// The services that every module gets from the context: allocation, error reporting and ownership.
#ifndef QP_BASE_CONTEXT_H
#define QP_BASE_CONTEXT_H

#include <quadproof/context.h>

/// The first member of an object that qp_context_destroy() destroys if it is still registered.
typedef struct qp_resource {
    struct qp_resource *older, *newer;
    void (*destroy)(struct qp_resource *self); ///< Must call qp_context_unregister().
} qp_resource;

struct qp_context {
    qp_allocator *allocator;
    bool no_word_cache;
    uint64_t (*clock_ns)(void);
    struct qp_font_provider *font_provider;
    qp_resource resources; ///< The sentinel of a circular list, which is destroyed newest first.
    // Higher modules create and register these per-context objects on first use.
    struct qp_font_library *font_library;
    struct qp_layout_builder *layout_builder;
    uint64_t error_count;        ///< The number of calls to qp_set_error().
    uint64_t last_label_version; ///< Label versions are unique within a context.
    char error[1024];
};

void qp_context_register(qp_context *ctx, qp_resource *resource,
                         void (*destroy)(qp_resource *self));

/// Accepts a zeroed `resource` that was never registered.
void qp_context_unregister(qp_resource *resource);

/// Returns zeroed memory. On failure it sets the context's error and returns NULL.
void *qp_alloc(qp_context *ctx, size_t bytes);

/// Resizes `block` as realloc() does, but never frees it. On failure it sets the context's error
/// and returns NULL.
void *qp_realloc(qp_context *ctx, void *block, size_t bytes);
void qp_free(qp_context *ctx, void *block);

[[gnu::format(printf, 2, 3)]] void qp_set_error(qp_context *ctx, const char *format, ...);

/// Sets the error message and yields `status`. It is a macro so that static analysis sees `status`.
#define qp_fail(ctx, status, ...) (qp_set_error(ctx, __VA_ARGS__), (status))

/// Returns the status of `call` from the calling function, unless that status is QP_OK.
#define QP_TRY(call)                                                                               \
    do {                                                                                           \
        const qp_status call_status = (call);                                                      \
        if (call_status != QP_OK)                                                                  \
            return call_status;                                                                    \
    } while (0)

#endif
