#include "gl/software/band_drawer.h"
#include "gl/state.h"

// The cost model, in nanoseconds of CPU time. Only the ratios matter.
static constexpr double SAVING_PER_PIXEL_NS = 6; ///< The general path's time less the fast path's.
static constexpr double SAVING_PER_QUAD_NS = 800;
/// This cost includes waiting for the raster threads.
static constexpr double COST_PER_BAND_NS = 45'000;
static constexpr double COST_PER_RANGE_NS = 60'000;

typedef struct coverage_summary {
    double saving_ns;   ///< The saving of the fast path, less the costs that do not vary with area.
    double copied_area; ///< The total area of the bands' bounding boxes.
    qp_ibox bounds;     ///< The bounding box of all bands.
} coverage_summary;

void qp_gl_band_drawer_release(qp_gl_band_drawer *drawer)
{
    qp_context *ctx = drawer->device->ctx;
    qp_gl_proxy_release(&drawer->proxy);
    qp_free(ctx, drawer->pending_batches.items);
    qp_free(ctx, drawer->quad_bounds.items);
    qp_free(ctx, drawer->band_bounds.items);
    qp_free(ctx, drawer->band_quads.items);
}

void qp_gl_band_drawer_begin_list(qp_gl_band_drawer *drawer, const qp_draw_list *list)
{
    drawer->pending_batches.count = 0;
    // The raster threads then execute the host's commands while the frame is still being composed.
    // Without the proxy, which waits for them anyway, that would cost an extra pass over the
    // target.
    if (drawer->should_flush_early && list->batch_count == 0) {
        drawer->device->api.Flush();
        drawer->should_flush_early = false;
    }
}

/// Returns the pixels of the view that lie in the scissor box and at non-negative GL coordinates.
static qp_dbox get_writable_box(const qp_gl_device *device, const qp_draw_list *list)
{
    const qp_irect scissor = device->scissor_box;
    const double view_left = device->view_x_px;
    const double view_top = (double)device->view_y_px + list->height_px;
    return (qp_dbox){qp_max(scissor.x, 0) - view_left, view_top - scissor.y - scissor.height,
                     scissor.x - view_left + scissor.width, view_top - qp_max(scissor.y, 0)};
}

/// Returns the pixels of `writable_box` that `quad` can cover, or QP_EMPTY_IBOX.
static qp_ibox compute_quad_bounds(const qp_quad *quad, qp_dbox writable_box)
{
    const qp_dvec2 start = {quad->origin.x, quad->origin.y};
    const qp_dvec2 end = {start.x + quad->across.x, start.y + quad->down.y};
    const qp_dbox box = qp_dbox_intersect(
        qp_dbox_add_point((qp_dbox){start.x, start.y, start.x, start.y}, end), writable_box);
    if (qp_dbox_is_empty(box))
        return QP_EMPTY_IBOX;
    return (qp_ibox){(int)box.left, (int)box.top, (int)ceil(box.right), (int)ceil(box.bottom)};
}

/// Fills `quad_bounds` and `band_bounds`.
static qp_status measure_coverage(qp_gl_band_drawer *drawer, const qp_draw_list *list,
                                  coverage_summary *out)
{
    constexpr int HEIGHT = QP_GL_BAND_HEIGHT_PX;
    qp_context *ctx = drawer->device->ctx;
    const size_t band_count = (size_t)list->height_px / HEIGHT + 1;
    drawer->quad_bounds.count = drawer->band_bounds.count = 0;
    QP_TRY(qp_array_reserve(ctx, &drawer->band_bounds, band_count));
    while (drawer->band_bounds.count < band_count)
        qp_array_push(&drawer->band_bounds) = QP_EMPTY_IBOX;

    qp_ibox *bands = drawer->band_bounds.items;
    const qp_dbox writable_box = get_writable_box(drawer->device, list);
    // The raster threads share the cost of direct drawing, but not that of the copies. They seldom
    // reach half of the ideal speedup.
    const double pixel_saving_ns =
        SAVING_PER_PIXEL_NS / fmax((double)drawer->rect_drawer->traits.thread_count / 2, 1);
    *out = (coverage_summary){.saving_ns = -COST_PER_RANGE_NS, .bounds = QP_EMPTY_IBOX};
    for (size_t i = 0; i < drawer->pending_batches.count; i++) {
        const qp_batch *batch = drawer->pending_batches.items[i].batch;
        QP_TRY(qp_array_reserve(ctx, &drawer->quad_bounds, batch->quad_count));
        for (size_t j = 0; j < batch->quad_count; j++) {
            const qp_ibox box =
                compute_quad_bounds(&list->quads[batch->first_quad + j], writable_box);
            qp_array_push(&drawer->quad_bounds) = box;
            if (qp_ibox_is_empty(box))
                continue;
            out->saving_ns += SAVING_PER_QUAD_NS + pixel_saving_ns * (double)qp_ibox_get_area(box);
            for (int band = box.top / HEIGHT; band * HEIGHT < box.bottom; band++) {
                const qp_ibox rows = {0, band * HEIGHT, list->width_px, (band + 1) * HEIGHT};
                bands[band] = qp_ibox_union(bands[band], qp_ibox_intersect(box, rows));
            }
        }
    }
    for (size_t band = 0; band < band_count; band++) {
        if (qp_ibox_is_empty(bands[band]))
            continue;
        out->saving_ns -= COST_PER_BAND_NS;
        out->copied_area += (double)qp_ibox_get_area(bands[band]);
        out->bounds = qp_ibox_union(out->bounds, bands[band]);
    }
    return QP_OK;
}

/// Converts `box` of the view to the coordinates of the host's framebuffer.
static qp_irect compute_host_rect(const qp_gl_device *device, const qp_draw_list *list, qp_ibox box)
{
    return (qp_irect){device->view_x_px + box.left,
                      device->view_y_px + list->height_px - box.bottom, box.right - box.left,
                      box.bottom - box.top};
}

/// Returns the pixel at the corner of `rect`, or `fallback` if it is outside the read framebuffer.
static uint32_t read_pixel(const qp_gl_api *gl, qp_irect rect, uint32_t fallback)
{
    gl->ReadPixels(rect.x, rect.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &fallback);
    return fallback;
}

static qp_status draw_white_box(qp_gl_band_drawer *drawer, const qp_draw_list *list, qp_ibox box)
{
    const qp_quad quad = {.origin = {(float)box.left, (float)box.top, 0, 1},
                          .across.x = (float)(box.right - box.left),
                          .down.y = (float)(box.bottom - box.top),
                          .page = QP_SOLID,
                          .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    qp_draw_list quad_list = *list;
    quad_list.quads = &quad;
    qp_batch batch = *drawer->pending_batches.items->batch;
    batch.first_quad = 0;
    batch.quad_count = 1;
    const qp_gl_texture *white_texture = drawer->pending_batches.items->white_texture;
    return qp_gl_rect_drawer_draw_batch(drawer->rect_drawer, &quad_list, &batch, white_texture,
                                        white_texture);
}

/// Inverts the pixel of the draw framebuffer that `box` covers.
static qp_status invert_pixel(qp_gl_band_drawer *drawer, const qp_draw_list *list, qp_ibox box)
{
    const qp_gl_api *gl = &drawer->device->api;
    gl->Enable(GL_COLOR_LOGIC_OP);
    const qp_status status = draw_white_box(drawer, list, box);
    gl->Disable(GL_COLOR_LOGIC_OP);
    return status;
}

/// Returns whether reading `bounds` of `target` yields the pixels that drawing would change.
static bool can_read_target(qp_gl_band_drawer *drawer, const qp_draw_list *list,
                            const qp_gl_host_target *target, qp_ibox bounds)
{
    // GL has no query for the size of a framebuffer, so the top right pixel is read instead.
    const qp_gl_api *gl = &drawer->device->api;
    const qp_ibox corner = {bounds.right - 1, bounds.top, bounds.right, bounds.top + 1};
    const qp_irect rect = compute_host_rect(drawer->device, list, corner);
    const uint32_t pixel = read_pixel(gl, rect, 0);
    if (pixel != read_pixel(gl, rect, UINT32_MAX))
        return false;
    if (target->framebuffer)
        return true;
    // GLX and EGL let the default framebuffer be read from one surface and drawn to another, which
    // no query reveals either. The second inversion allocates nothing, so it cannot fail.
    if (invert_pixel(drawer, list, corner) != QP_OK)
        return false;
    const bool is_same_surface = read_pixel(gl, rect, 0) != pixel;
    return invert_pixel(drawer, list, corner) == QP_OK && is_same_surface;
}

/// Draws the pending quads that overlap `band` into the bound proxy.
static qp_status draw_band(qp_gl_band_drawer *drawer, const qp_draw_list *list, qp_ibox band,
                           bool is_top_down)
{
    // The viewport keeps the size of the view, so that no quad needs clipping.
    const float view_height = (float)list->height_px;
    qp_gl_set_viewport(drawer->device, 0,
                       (float)(is_top_down ? -band.top : band.bottom - list->height_px),
                       (float)list->width_px, view_height);
    qp_draw_list band_list = *list;
    const qp_ibox *bounds = drawer->quad_bounds.items;
    for (size_t i = 0; i < drawer->pending_batches.count; i++) {
        const qp_gl_pending_batch pending = drawer->pending_batches.items[i];
        drawer->band_quads.count = 0;
        for (size_t j = 0; j < pending.batch->quad_count; j++, bounds++) {
            if (bounds->top >= band.bottom || bounds->bottom <= band.top)
                continue;
            QP_TRY(qp_array_reserve(drawer->device->ctx, &drawer->band_quads, 1));
            qp_quad quad = list->quads[pending.batch->first_quad + j];
            if (is_top_down) {
                quad.origin.y = view_height - quad.origin.y;
                quad.down.y = -quad.down.y;
            }
            qp_array_push(&drawer->band_quads) = quad;
        }
        qp_batch batch = *pending.batch;
        batch.first_quad = 0;
        batch.quad_count = drawer->band_quads.count;
        band_list.quads = drawer->band_quads.items;
        if (batch.quad_count > 0)
            QP_TRY(qp_gl_rect_drawer_draw_batch(drawer->rect_drawer, &band_list, &batch,
                                                pending.texture, pending.white_texture));
    }
    return QP_OK;
}

/// While the raster threads draw a band, the previous one is stored and the next one is loaded.
static qp_status draw_bands(qp_gl_band_drawer *drawer, const qp_draw_list *list,
                            const qp_gl_host_target *target, qp_ibox bounds)
{
    const qp_gl_api *gl = &drawer->device->api;
    qp_gl_proxy_region previous = {};
    qp_status status = QP_OK;
    for (size_t i = 0; status == QP_OK && i < drawer->band_bounds.count; i++) {
        const qp_ibox band = drawer->band_bounds.items[i];
        if (qp_ibox_is_empty(band))
            continue;
        const qp_gl_proxy_region region = {compute_host_rect(drawer->device, list, band), band.left,
                                           1 - previous.band_index};
        qp_gl_proxy_load_region(&drawer->proxy, target, region);
        // llvmpipe releases a band only if its draws have finished when the next ones begin.
        gl->Finish();
        qp_gl_proxy_bind_region(&drawer->proxy, region);
        status = draw_band(drawer, list, band, target->is_top_down);
        // Even a clear holds the texture of the last draw, so the next frame's uploads would wait
        // for the host's commands. An empty draw replaces that texture.
        if (status == QP_OK && band.bottom == bounds.bottom)
            status = draw_white_box(drawer, list, (qp_ibox){});
        gl->Flush();
        if (previous.host_rect.width > 0)
            qp_gl_proxy_store_region(&drawer->proxy, target, previous);
        previous = region;
    }
    qp_gl_proxy_store_region(&drawer->proxy, target, previous);
    return status;
}

/// Draws the pending batches through the proxy if that is possible and faster, and sets
/// `*is_drawn`.
static qp_status try_proxy(qp_gl_band_drawer *drawer, const qp_draw_list *list, bool *is_drawn)
{
    const qp_gl_device *device = drawer->device;
    coverage_summary coverage;
    qp_gl_host_target target;
    if (measure_coverage(drawer, list, &coverage) != QP_OK || coverage.saving_ns <= 0 ||
        !qp_gl_host_target_open(device, drawer->rect_drawer->traits, &target))
        return QP_OK;
    qp_status status = QP_OK;
    if (coverage.saving_ns > coverage.copied_area * qp_gl_proxy_estimate_copy_ns(&target)) {
        qp_gl_table_state host_state;
        qp_gl_replace_table_state(device, QP_GL_SCOPE_READBACK, &host_state);
        *is_drawn = can_read_target(drawer, list, &target, coverage.bounds) &&
                    qp_gl_proxy_reserve_storage(&drawer->proxy, &target, list->width_px) == QP_OK;
        if (*is_drawn)
            status = draw_bands(drawer, list, &target, coverage.bounds);
        // A flush would present a front buffer.
        drawer->should_flush_early =
            *is_drawn && target.draw_buffer != GL_FRONT && target.draw_buffer != GL_FRONT_LEFT;
        qp_gl_restore_table_state(device, &host_state);
        qp_gl_set_view_state(device, list);
    }
    qp_gl_host_target_close(&device->api, &target);
    return status;
}

qp_status qp_gl_band_drawer_flush_batches(qp_gl_band_drawer *drawer, const qp_draw_list *list,
                                          const qp_batch *next_batch)
{
    if (drawer->pending_batches.count == 0)
        return QP_OK;
    // The pending batches differ only in their blend factors, which the rect drawer sets.
    const qp_gl_api *gl = &drawer->device->api;
    qp_gl_set_batch_state(gl, list, drawer->pending_batches.items->batch);
    bool is_drawn = false;
    QP_TRY(try_proxy(drawer, list, &is_drawn));
    for (size_t i = 0; !is_drawn && i < drawer->pending_batches.count; i++) {
        const qp_gl_pending_batch pending = drawer->pending_batches.items[i];
        QP_TRY(qp_gl_rect_drawer_draw_batch(drawer->rect_drawer, list, pending.batch,
                                            pending.texture, pending.white_texture));
    }
    drawer->pending_batches.count = 0;
    if (next_batch)
        qp_gl_set_batch_state(gl, list, next_batch);
    return QP_OK;
}

qp_status qp_gl_band_drawer_add_batch(qp_gl_band_drawer *drawer, const qp_draw_list *list,
                                      const qp_batch *batch, const qp_gl_texture *texture,
                                      const qp_gl_texture *white_texture)
{
    if (!drawer->rect_drawer->traits.has_fast_path || batch->depth_test || batch->depth_write) {
        QP_TRY(qp_gl_band_drawer_flush_batches(drawer, list, batch));
        return qp_gl_rect_drawer_draw_batch(drawer->rect_drawer, list, batch, texture,
                                            white_texture);
    }
    QP_TRY(qp_array_reserve(drawer->device->ctx, &drawer->pending_batches, 1));
    qp_array_push(&drawer->pending_batches) = (qp_gl_pending_batch){batch, texture, white_texture};
    return QP_OK;
}
