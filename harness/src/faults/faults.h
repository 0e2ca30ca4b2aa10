// The catalog of injectable faults. Each reproduces a common text renderer bug by modifying a draw
// list.
#ifndef QH_FAULTS_FAULTS_H
#define QH_FAULTS_FAULTS_H

#include "faults/draw_list_copy.h"

typedef struct qh_fault {
    const char *name;                        ///< The name that reports show.
    void (*inject)(qh_draw_list_copy *list); ///< `inject` may be NULL.
    bool delays_draws; ///< If set, a frame's batches are deferred until after all of its uploads.
} qh_fault;

static constexpr int QH_FAULT_COUNT = 14;

extern const qh_fault qh_faults[QH_FAULT_COUNT];

#endif
