// The renderers that the benchmark can run: quadproof, its peers, and those of `--renderer`.
#ifndef BENCH_MEASURE_RENDERERS_H
#define BENCH_MEASURE_RENDERERS_H

#include "support/memory.h"

typedef struct bench_renderer_info {
    const char *name;      ///< The name in the results.
    const char *method;    ///< The strategy in the results, except for quadproof's own rows.
    const char *specifier; ///< The argument of qh_adapter_load().
    bool is_user;          ///< The renderer comes from `--renderer`.
    bool no_gl;
    bool retained_only; ///< The renderer runs only retained workloads.
} bench_renderer_info;

extern const bench_renderer_info bench_quadproof_renderer;

/// The array ends with an entry whose `name` is NULL.
extern const bench_renderer_info bench_peer_renderers[];

typedef QH_ARRAY(bench_renderer_info) bench_renderer_list;

/// Loads the adapter of `specifier`, and appends it to `list`. If `specifier` selects no variant,
/// `expand_variants` appends each of the adapter's variants instead. The process must not have
/// opened a GL context yet.
bool bench_renderer_list_add(bench_renderer_list *list, const char *specifier, bool expand_variants,
                             qh_error *error);
void bench_renderer_list_release(bench_renderer_list *list);

#endif
