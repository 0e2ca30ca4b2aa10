#include "draw/label.h"
#include "draw/validate.h"

#include <assert.h>

static void destroy_resource(qp_resource *resource)
{
    qp_label_destroy((qp_label *)resource);
}

qp_status qp_label_create(qp_context *ctx, const qp_text *text, const qp_placement *placement,
                          const qp_paint *paint, qp_label **out)
{
    assert(ctx && out);
    *out = nullptr;
    QP_TRY(qp_validate_placement(ctx, placement));
    QP_TRY(qp_validate_paint(ctx, paint));
    qp_label *label = qp_alloc(ctx, sizeof *label);
    if (!label)
        return QP_ERR_NO_MEMORY;
    *label = (qp_label){
        .ctx = ctx, .version = ++ctx->last_label_version, .placement = *placement, .paint = *paint};
    const qp_status status = qp_layout_create(ctx, text, &label->layout);
    if (status != QP_OK) {
        qp_label_destroy(label);
        return status;
    }
    // The context destroys its newest resource first, so the label is registered after its layout.
    qp_context_register(ctx, &label->resource, destroy_resource);
    *out = label;
    return QP_OK;
}

qp_status qp_label_set(qp_label *label, const qp_text *text, const qp_placement *placement,
                       const qp_paint *paint)
{
    assert(label);
    if (placement)
        QP_TRY(qp_validate_placement(label->ctx, placement));
    if (paint)
        QP_TRY(qp_validate_paint(label->ctx, paint));
    if (text)
        QP_TRY(qp_layout_set(label->layout, text));
    if (placement)
        label->placement = *placement;
    if (paint)
        label->paint = *paint;
    label->version = ++label->ctx->last_label_version;
    return QP_OK;
}

qp_status qp_label_set_position(qp_label *label, float x, float y, float z)
{
    assert(label);
    QP_TRY(qp_validate_finite(label->ctx, "the position", (float[]){x, y, z}, 3));
    label->placement.x = x;
    label->placement.y = y;
    label->placement.z = z;
    label->version = ++label->ctx->last_label_version;
    return QP_OK;
}

qp_placement qp_label_get_placement(const qp_label *label)
{
    assert(label);
    return label->placement;
}

const qp_layout *qp_label_layout(const qp_label *label)
{
    return label->layout;
}

void qp_label_destroy(qp_label *label)
{
    if (!label)
        return;
    qp_context_unregister(&label->resource);
    qp_layout_destroy(label->layout);
    qp_free(label->ctx, label);
}
