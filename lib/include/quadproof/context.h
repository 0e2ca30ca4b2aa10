/// The context, which owns every other object; status codes; and small shared value types.
#ifndef QUADPROOF_CONTEXT_H
#define QUADPROOF_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define QP_API extern "C" __attribute__((visibility("default")))
#else
#define QP_API __attribute__((visibility("default")))
#endif

typedef enum qp_status {
    QP_OK,
    QP_ERR_ARGUMENT,  ///< A value is missing, not finite or out of range.
    QP_ERR_NO_MEMORY, ///< An allocation failed.
    QP_ERR_FILE,      ///< A file cannot be read.
    QP_ERR_FONT,      ///< Font data is corrupt or of an unknown format.
    QP_ERR_LIMIT,     ///< Input exceeds a documented limit.
    QP_ERR_ATLAS,     ///< A static atlas is full, or lacks a glyph.
    QP_ERR_RENDERER,  ///< The renderer or its driver failed.
} qp_status;

/// A color with straight alpha, except in the draw list. All zero is transparent and draws nothing.
typedef struct qp_color {
    uint8_t r, g, b, a;
} qp_color;

/// A rectangle in pixels, y down.
typedef struct qp_rect {
    float x, y, width, height;
} qp_rect;

/// A custom allocator. To give it state, make it the first member of your own struct.
typedef struct qp_allocator {
    /// Behaves like realloc(), except that 0 bytes always frees `block` and returns NULL.
    void *(*resize)(struct qp_allocator *self, void *block, size_t bytes);
} qp_allocator;

typedef struct qp_context qp_context;

typedef struct qp_context_desc {
    /// The allocator must outlive the context. NULL selects the C library's allocator, which
    /// HarfBuzz, ICU, expat, Jansson and pixman always use.
    qp_allocator *allocator;
    /// Disables the shape cache, which saves up to about 16 MB. Layout is slower, and its results
    /// are identical.
    bool no_word_cache;
    /// A monotonic clock in nanoseconds, for the times in qp_stats. NULL leaves those times at 0.
    uint64_t (*clock_ns)(void);
    /// Finds fonts for characters that a fallback chain is missing; see font.h. It must outlive the
    /// context. NULL draws such characters as boxes.
    struct qp_font_provider *font_provider;
} qp_context_desc;

/// `desc` may be NULL.
QP_API qp_status qp_context_create(const qp_context_desc *desc, qp_context **out);

/// Also destroys the fonts, layouts, labels and canvases that remain.
QP_API void qp_context_destroy(qp_context *ctx);

/// Returns a one-line message for the latest failure, or "" if there was none. The message is valid
/// until the next failure. If `ctx` is NULL, it is the reason why qp_context_create() fails.
QP_API const char *qp_context_error(const qp_context *ctx);

/// Returns the library's version, such as "1.2.3".
QP_API const char *qp_version(void);

#endif
