#include "faults/fault_injector.h"

static qp_status submit_delayed_quads(qh_draw_list_filter *self)
{
    qh_fault_injector *injector = (qh_fault_injector *)self;
    return injector->list.quads.count ? qh_draw_list_copy_submit(&injector->list, self->next, true)
                                      : QP_OK;
}

static bool releases_texture(const qp_draw_list *list)
{
    for (size_t i = 0; i < list->texture_count; i++)
        if (list->textures[i].pages == 0)
            return true;
    return list->drop_textures;
}

static qp_status draw_with_fault(qp_renderer *self, const qp_draw_list *list)
{
    qh_fault_injector *injector = (qh_fault_injector *)self;
    // Delayed quads are submitted before their texture is released, so that the list stays valid.
    if (releases_texture(list)) {
        const qp_status status = submit_delayed_quads(&injector->filter);
        if (status != QP_OK)
            return status;
    }
    qh_draw_list_copy_append(&injector->list, list);
    if (injector->fault->inject)
        injector->fault->inject(&injector->list);
    return qh_draw_list_copy_submit(&injector->list, injector->filter.next,
                                    !injector->fault->delays_draws);
}

qh_fault_injector qh_fault_injector_create(const qh_fault *fault)
{
    return (qh_fault_injector){
        .filter = {.renderer.draw = draw_with_fault, .end_frame = submit_delayed_quads},
        .fault = fault};
}

void qh_fault_injector_free(qh_fault_injector *injector)
{
    qh_draw_list_copy_free(&injector->list);
}
