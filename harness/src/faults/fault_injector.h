// A draw list filter that injects one fault into every draw list before it reaches GL.
#ifndef QH_FAULTS_FAULT_INJECTOR_H
#define QH_FAULTS_FAULT_INJECTOR_H

#include "faults/faults.h"
#include "render/draw_list_filter.h"

typedef struct qh_fault_injector {
    qh_draw_list_filter filter;
    const qh_fault *fault;
    qh_draw_list_copy list; ///< Between draws, `list` holds the quads that the fault delays.
} qh_fault_injector;

qh_fault_injector qh_fault_injector_create(const qh_fault *fault);
void qh_fault_injector_free(qh_fault_injector *injector);

#endif
