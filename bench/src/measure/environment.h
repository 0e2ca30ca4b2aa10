// Describes the machine, the GL driver, the commit and the date of a run.
#ifndef BENCH_MEASURE_ENVIRONMENT_H
#define BENCH_MEASURE_ENVIRONMENT_H

#include "support/offscreen/offscreen.h"

typedef struct bench_environment {
    qh_gl_backend backend; ///< The resolved backend, which is never QH_GL_BACKEND_AUTO.
    char *gl_renderer, *gl_version, *processor;
    int core_count;
    char *commit;  ///< The revision that was measured, or NULL if it is unknown.
    bool is_dirty; ///< Tracked files differ from `commit`.
    char date[sizeof "2000-01-01T00:00:00Z"]; ///< The start of the run, in UTC.
} bench_environment;

/// Opens a temporary GL context to learn which backend and driver every worker will get.
/// If `commit` is NULL, git supplies it.
bool bench_environment_detect(qh_gl_backend backend, const char *commit, bench_environment *out,
                              qh_error *error);
void bench_environment_release(bench_environment *environment);

#endif
