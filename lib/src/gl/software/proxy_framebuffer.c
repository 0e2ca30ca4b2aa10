#include "gl/software/proxy_framebuffer.h"

/// Channels are swapped in chunks of at most this many pixels, which stay in the CPU cache.
static constexpr int CHUNK_PIXELS = 1 << 14;
/// Widths are rounded up to this, so that resizing a window rarely reallocates the surfaces.
static constexpr int WIDTH_STEP_PX = 128;

static void delete_surface(const qp_gl_device *device, qp_gl_surface *surface)
{
    if (surface->framebuffer)
        device->api.DeleteFramebuffers(1, &surface->framebuffer);
    qp_gl_texture_delete(device, &surface->texture);
    *surface = (qp_gl_surface){};
}

void qp_gl_proxy_release(qp_gl_proxy *proxy)
{
    delete_surface(proxy->device, &proxy->bands[0]);
    delete_surface(proxy->device, &proxy->bands[1]);
    delete_surface(proxy->device, &proxy->staging);
    qp_free(proxy->device->ctx, proxy->pixels.items);
}

uint64_t qp_gl_proxy_get_texture_bytes(const qp_gl_proxy *proxy)
{
    return proxy->bands[0].texture.size_bytes + proxy->bands[1].texture.size_bytes +
           proxy->staging.texture.size_bytes;
}

/// A blit that reorders channels or adds alpha runs a shader, at 20 to 50 times the cost of a copy.
static bool can_store_by_blit(const qp_gl_host_target *target)
{
    return target->format == target->proxy_format;
}

static bool can_load_by_blit(const qp_gl_host_target *target)
{
    return can_store_by_blit(target) && target->has_alpha;
}

double qp_gl_proxy_estimate_copy_ns(const qp_gl_host_target *target)
{
    // Mesa adds the alpha channel one byte at a time.
    const double load_ns = can_load_by_blit(target) ? 0.25 : target->has_alpha ? 0.6 : 1.8;
    return load_ns + (can_store_by_blit(target) ? 0.25 : 0.7);
}

static qp_status reserve_surface(const qp_gl_device *device, qp_gl_surface *surface, GLenum format,
                                 int width, int height)
{
    qp_gl_texture *texture = &surface->texture;
    if (surface->format == format && texture->width >= width)
        return QP_OK;
    const qp_gl_api *gl = &device->api;
    delete_surface(device, surface);
    *texture = (qp_gl_texture){.target = GL_TEXTURE_2D,
                               .desc = {.width = width, .height = height, .pages = 1},
                               .width = width,
                               .height = height,
                               .size_bytes = (uint64_t)width * (uint64_t)height * QP_TEXEL_RGBA};
    qp_gl_texture_generate_name(gl, texture);
    // With an unsized internal format, Mesa stores the channels in the order of `format`.
    if (width <= device->max_texture_px)
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, format, GL_UNSIGNED_BYTE,
                       nullptr);
    QP_TRY(qp_gl_texture_verify_storage(device, texture));
    surface->format = format;
    surface->framebuffer = qp_gl_create_read_framebuffer(gl);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             texture->name, 0);
    return QP_OK;
}

static int count_chunk_rows(int width_px)
{
    return qp_min(qp_max(CHUNK_PIXELS / width_px, 1), QP_GL_BAND_HEIGHT_PX);
}

qp_status qp_gl_proxy_reserve_storage(qp_gl_proxy *proxy, const qp_gl_host_target *target,
                                      int width_px)
{
    const qp_gl_device *device = proxy->device;
    const int width = qp_round_up(width_px, WIDTH_STEP_PX);
    for (int i = 0; i < 2; i++)
        QP_TRY(reserve_surface(device, &proxy->bands[i], target->proxy_format, width,
                               QP_GL_BAND_HEIGHT_PX));
    if (!can_store_by_blit(target))
        QP_TRY(reserve_surface(device, &proxy->staging, target->format, width,
                               count_chunk_rows(width)));
    if (!can_load_by_blit(target))
        QP_TRY(qp_array_reserve(device->ctx, &proxy->pixels, (size_t)qp_max(CHUNK_PIXELS, width)));
    return QP_OK;
}

QP_VECTORIZED static void qp_swap_red_and_blue(uint8_t *pixels, size_t pixel_count)
{
    for (size_t i = 0; i < 4 * pixel_count; i += 4) {
        const uint8_t first = pixels[i], second = pixels[i + 1];
        const uint8_t third = pixels[i + 2], fourth = pixels[i + 3];
        // Writing all four channels lets the compiler use one shuffle for a whole vector.
        pixels[i] = third;
        pixels[i + 1] = second;
        pixels[i + 2] = first;
        pixels[i + 3] = fourth;
    }
}

/// Copies `source` of the read framebuffer to (`x`, `y`) of `destination`, whose channel order is
/// the opposite of `source_format`. Mesa would convert the pixels several times more slowly.
static void transfer_chunk(qp_gl_proxy *proxy, qp_irect source, GLenum source_format,
                           const qp_gl_surface *destination, int x, int y)
{
    const qp_gl_api *gl = &proxy->device->api;
    uint32_t *pixels = proxy->pixels.items;
    gl->ReadPixels(source.x, source.y, source.width, source.height, source_format, GL_UNSIGNED_BYTE,
                   pixels);
    qp_swap_red_and_blue((uint8_t *)pixels, (size_t)source.width * (size_t)source.height);
    qp_gl_bind_texture(gl, &destination->texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, x, y, source.width, source.height, destination->format,
                      GL_UNSIGNED_BYTE, pixels);
}

/// Copies `source` to the rectangle at (`x`, `y`). With `should_flip`, the rows are reversed in
/// GL's coordinates, which keeps their order in memory if one framebuffer is top-down.
static void blit_rect(const qp_gl_device *device, qp_irect source, int x, int y, bool should_flip)
{
    const int top = y + source.height;
    qp_gl_set_scissor_box(device, x, y, source.width, source.height);
    device->api.BlitFramebuffer(source.x, source.y, source.x + source.width,
                                source.y + source.height, x, should_flip ? top : y,
                                x + source.width, should_flip ? y : top, GL_COLOR_BUFFER_BIT,
                                GL_NEAREST);
}

/// Returns the part of `host_rect` that corresponds to `row_count` rows of the proxy from `row` on.
static qp_irect get_host_rows(const qp_gl_host_target *target, qp_irect host_rect, int row,
                              int row_count)
{
    host_rect.y += target->is_top_down ? host_rect.height - row - row_count : row;
    host_rect.height = row_count;
    return host_rect;
}

void qp_gl_proxy_bind_region(const qp_gl_proxy *proxy, qp_gl_proxy_region region)
{
    proxy->device->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                                       proxy->bands[region.band_index].framebuffer);
    qp_gl_set_scissor_box(proxy->device, region.proxy_x, 0, region.host_rect.width,
                          region.host_rect.height);
}

/// Reading pixels makes llvmpipe adopt the draw framebuffer, and an access to that one then waits
/// for all queued draws. The band that is not being copied is therefore bound for drawing.
static void bind_for_reading(const qp_gl_proxy *proxy, GLuint framebuffer,
                             qp_gl_proxy_region region)
{
    const qp_gl_api *gl = &proxy->device->api;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, proxy->bands[1 - region.band_index].framebuffer);
}

void qp_gl_proxy_load_region(qp_gl_proxy *proxy, const qp_gl_host_target *target,
                             qp_gl_proxy_region region)
{
    const qp_gl_api *gl = &proxy->device->api;
    const qp_gl_surface *band = &proxy->bands[region.band_index];
    const qp_irect rect = region.host_rect;
    bind_for_reading(proxy, target->framebuffer, region);
    if (can_load_by_blit(target)) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, band->framebuffer);
        blit_rect(proxy->device, rect, region.proxy_x, 0, target->is_top_down);
        return;
    }
    // GL_RGBA is also the fastest format in which to read a BGRA target that has no alpha.
    gl->PixelStorei(GL_PACK_INVERT_MESA, target->is_top_down);
    for (int row = 0, row_count = 0; row < rect.height; row += row_count) {
        row_count = qp_min(count_chunk_rows(rect.width), rect.height - row);
        transfer_chunk(proxy, get_host_rows(target, rect, row, row_count), GL_RGBA, band,
                       region.proxy_x, row);
    }
}

void qp_gl_proxy_store_region(qp_gl_proxy *proxy, const qp_gl_host_target *target,
                              qp_gl_proxy_region region)
{
    const qp_gl_api *gl = &proxy->device->api;
    const qp_gl_surface *band = &proxy->bands[region.band_index];
    const qp_irect rect = region.host_rect;
    if (can_store_by_blit(target)) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, band->framebuffer);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
        blit_rect(proxy->device, (qp_irect){region.proxy_x, 0, rect.width, rect.height}, rect.x,
                  rect.y, target->is_top_down);
        return;
    }
    gl->PixelStorei(GL_PACK_INVERT_MESA, GL_FALSE);
    for (int row = 0, row_count = 0; row < rect.height; row += row_count) {
        row_count = qp_min(proxy->staging.texture.height, rect.height - row);
        bind_for_reading(proxy, band->framebuffer, region);
        transfer_chunk(proxy, (qp_irect){region.proxy_x, row, rect.width, row_count}, band->format,
                       &proxy->staging, 0, 0);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, proxy->staging.framebuffer);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
        blit_rect(proxy->device, (qp_irect){0, 0, rect.width, row_count}, rect.x,
                  get_host_rows(target, rect, row, row_count).y, target->is_top_down);
    }
}
