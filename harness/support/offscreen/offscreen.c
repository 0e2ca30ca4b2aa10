#include "support/offscreen/offscreen.h"

#include "support/memory.h"
#include "support/offscreen/gl_api.h"
#include "support/offscreen/gl_context.h"
#include "support/offscreen/gl_error.h"

#include <string.h>
#include <sys/param.h>

/// Pixels are read in strips of this many rows, which stay in the cache while they are converted.
static constexpr int STRIP_HEIGHT_PX = 32;

typedef struct gl_framebuffer {
    GLuint id, color_texture, depth_buffer;
    qh_target target;
    bool stencil;
    int width, height;
} gl_framebuffer;

struct qh_offscreen {
    qh_gl_context *context;
    qh_offscreen_info info;
    qh_gl_api gl;
    bool stencil;
    gl_framebuffer framebuffer;
};

// LeakSanitizer calls this function by name. Mesa retains some memory after its contexts are
// destroyed. NOLINTBEGIN(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)
__attribute__((weak, visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libOSMesa.so\nleak:swrast_dri.so\nleak:libgallium\nleak:libLLVM\n"
           "leak:libEGL_mesa.so\n";
}
// NOLINTEND(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)

const char *qh_gl_backend_get_name(qh_gl_backend backend)
{
    static const char *const names[QH_GL_BACKEND_COUNT] = {"auto", "osmesa", "egl", "gpu"};
    return (size_t)backend < QH_COUNT(names) ? names[backend] : nullptr;
}

const char *qh_target_get_name(qh_target target)
{
    static const char *const names[QH_TARGET_COUNT] = {"bgra", "rgba-depth"};
    return (size_t)target < QH_COUNT(names) ? names[target] : nullptr;
}

static qh_gl_context *create_backend_context(const qh_gl_context_ops *ops,
                                             const qh_offscreen_desc *desc, qh_error *error)
{
    if (ops->missing_package) {
        qh_error_set(error, "not in this build; install %s and build again", ops->missing_package);
        return nullptr;
    }
    qh_gl_context *context = qh_alloc(1, ops->context_size);
    context->ops = ops;
    if (ops->init(context, desc, error))
        return context;
    ops->destroy(context);
    return nullptr;
}

static qh_gl_context *create_context(const qh_offscreen_desc *desc, qh_gl_backend *backend,
                                     qh_error *error)
{
    qh_error all_errors = {"no OpenGL context"};
    for (*backend = QH_GL_BACKEND_OSMESA; *backend < QH_GL_BACKEND_COUNT; ++*backend) {
        // `auto` never selects a GPU, so that goldens are checked on the same driver on every
        // machine.
        if (desc->backend == QH_GL_BACKEND_AUTO ? *backend == QH_GL_BACKEND_GPU
                                                : *backend != desc->backend)
            continue;
        qh_error backend_error;
        qh_gl_context *context = create_backend_context(
            *backend == QH_GL_BACKEND_OSMESA ? &qh_osmesa_ops : &qh_egl_ops, desc, &backend_error);
        if (context)
            return context;
        qh_error_set(&all_errors, "%s. %s: %s", all_errors.message,
                     qh_gl_backend_get_name(*backend), backend_error.message);
    }
    *error = all_errors;
    return nullptr;
}

bool qh_offscreen_open(const qh_offscreen_desc *desc, qh_offscreen **out, qh_error *error)
{
    *out = nullptr;
    qh_gl_backend backend = QH_GL_BACKEND_AUTO;
    qh_gl_context *context = create_context(desc ? desc : &(qh_offscreen_desc){}, &backend, error);
    if (!context)
        return false;

    qh_offscreen *offscreen = qh_alloc(1, sizeof *offscreen);
    offscreen->context = context;
    offscreen->stencil = desc && desc->stencil;
#define LOAD(type, name) offscreen->gl.name = (type)context->get_proc_address("gl" #name);
    QH_GL_FUNCTIONS(LOAD)
#undef LOAD
    offscreen->info = (qh_offscreen_info){
        .backend = backend,
        .renderer = (const char *)offscreen->gl.GetString(GL_RENDERER),
        .version = (const char *)offscreen->gl.GetString(GL_VERSION),
        .get_proc_address = context->get_proc_address,
    };
    *out = offscreen;
    return true;
}

void qh_offscreen_close(qh_offscreen *offscreen)
{
    if (!offscreen)
        return;
    // OSMesa crashes if a context is destroyed while immediate-mode vertices are pending.
    offscreen->gl.Finish();
    offscreen->context->ops->destroy(offscreen->context);
    free(offscreen);
}

const qh_offscreen_info *qh_offscreen_get_info(const qh_offscreen *offscreen)
{
    return &offscreen->info;
}

const qh_gl_api *qh_offscreen_get_gl_api(const qh_offscreen *offscreen)
{
    return &offscreen->gl;
}

static void delete_framebuffer(const qh_gl_api *gl, gl_framebuffer *framebuffer)
{
    gl->DeleteFramebuffers(1, &framebuffer->id);
    gl->DeleteTextures(1, &framebuffer->color_texture);
    gl->DeleteRenderbuffers(1, &framebuffer->depth_buffer);
    *framebuffer = (gl_framebuffer){};
}

static bool create_framebuffer(const qh_gl_api *gl, gl_framebuffer *framebuffer)
{
    gl->GenFramebuffers(1, &framebuffer->id);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer->id);

    // Mesa stores BGRA only for the unsized internal format; GL_RGBA8 is always stored as RGBA.
    const bool is_bgra = framebuffer->target == QH_TARGET_BGRA;
    // A renderer under test may rely on a texture that it bound earlier.
    GLint bound_texture = 0;
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &bound_texture);
    gl->GenTextures(1, &framebuffer->color_texture);
    gl->BindTexture(GL_TEXTURE_2D, framebuffer->color_texture);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->TexImage2D(GL_TEXTURE_2D, 0, is_bgra ? GL_RGBA : GL_RGBA8, framebuffer->width,
                   framebuffer->height, 0, is_bgra ? GL_BGRA : GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl->BindTexture(GL_TEXTURE_2D, (GLuint)bound_texture);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             framebuffer->color_texture, 0);

    if (!is_bgra) {
        gl->GenRenderbuffers(1, &framebuffer->depth_buffer);
        gl->BindRenderbuffer(GL_RENDERBUFFER, framebuffer->depth_buffer);
        gl->RenderbufferStorage(GL_RENDERBUFFER,
                                framebuffer->stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24,
                                framebuffer->width, framebuffer->height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER,
                                    framebuffer->stencil ? GL_DEPTH_STENCIL_ATTACHMENT
                                                         : GL_DEPTH_ATTACHMENT,
                                    GL_RENDERBUFFER, framebuffer->depth_buffer);
    }
    const bool complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    return gl->GetError() == GL_NO_ERROR && complete;
}

bool qh_offscreen_bind_framebuffer(qh_offscreen *offscreen, qh_target target, int width, int height,
                                   qh_error *error)
{
    const qh_gl_api *gl = &offscreen->gl;
    gl_framebuffer *framebuffer = &offscreen->framebuffer;
    if (!framebuffer->id || framebuffer->target != target || framebuffer->width != width ||
        framebuffer->height != height) {
        delete_framebuffer(gl, framebuffer);
        *framebuffer = (gl_framebuffer){
            .target = target, .stencil = offscreen->stencil, .width = width, .height = height};
        if (!create_framebuffer(gl, framebuffer)) {
            delete_framebuffer(gl, framebuffer);
            return qh_fail(error, "%s cannot create a framebuffer of %dx%d",
                           offscreen->info.renderer, width, height);
        }
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer->id);
    gl->Viewport(0, 0, width, height);
    return true;
}

void qh_offscreen_clear(qh_offscreen *offscreen, qp_color color)
{
    const qh_gl_api *gl = &offscreen->gl;
    const qp_color premultiplied = qh_premultiply_color(color);
    GLboolean color_mask[4], depth_mask;
    GLint stencil_mask;
    gl->GetBooleanv(GL_COLOR_WRITEMASK, color_mask);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &depth_mask);
    gl->GetIntegerv(GL_STENCIL_WRITEMASK, &stencil_mask);
    GLdouble clear_depth;
    gl->GetDoublev(GL_DEPTH_CLEAR_VALUE, &clear_depth);
    const bool has_scissor = gl->IsEnabled(GL_SCISSOR_TEST);
    const bool has_discard = gl->IsEnabled(GL_RASTERIZER_DISCARD);

    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->StencilMaskSeparate(GL_FRONT, ~0U);
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_RASTERIZER_DISCARD);
    gl->ClearDepth(1);
    gl->ClearColor((float)premultiplied.r / 255, (float)premultiplied.g / 255,
                   (float)premultiplied.b / 255, (float)premultiplied.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);

    gl->ColorMask(color_mask[0], color_mask[1], color_mask[2], color_mask[3]);
    gl->DepthMask(depth_mask);
    gl->StencilMaskSeparate(GL_FRONT, (GLuint)stencil_mask);
    gl->ClearDepth(clear_depth);
    if (has_discard)
        gl->Enable(GL_RASTERIZER_DISCARD);
    if (has_scissor)
        gl->Enable(GL_SCISSOR_TEST);
}

bool qh_offscreen_is_current(const qh_offscreen *offscreen)
{
    return offscreen->context->ops->is_current(offscreen->context);
}

void qh_offscreen_make_current(qh_offscreen *offscreen)
{
    if (!qh_offscreen_is_current(offscreen))
        offscreen->context->ops->make_current(offscreen->context);
}

void qh_offscreen_finish(qh_offscreen *offscreen)
{
    offscreen->gl.Finish();
}

unsigned qh_offscreen_take_gl_error(qh_offscreen *offscreen)
{
    // A lost context reports errors indefinitely, so the loop is bounded.
    const GLenum first = offscreen->gl.GetError();
    for (int i = 0; first != GL_NO_ERROR && i < 8; i++)
        offscreen->gl.GetError();
    return first;
}

static void flip_rows(qh_image *image)
{
    const size_t row_size = (size_t)image->width * sizeof(qp_color);
    qp_color *scratch = qh_alloc((size_t)image->width, sizeof *scratch);
    for (int top = 0, bottom = image->height - 1; top < bottom; top++, bottom--) {
        memcpy(scratch, qh_image_get_row(image, top), row_size);
        memcpy(qh_image_get_row(image, top), qh_image_get_row(image, bottom), row_size);
        memcpy(qh_image_get_row(image, bottom), scratch, row_size);
    }
    free(scratch);
}

// Mesa copies the framebuffer's own format several times faster than it converts to another.
static GLenum get_pixel_format(const gl_framebuffer *framebuffer)
{
    return framebuffer->target == QH_TARGET_BGRA ? GL_BGRA : GL_RGBA;
}

void qh_offscreen_fill_rects(qh_offscreen *offscreen, const qh_rect *rects, size_t rect_count,
                             qp_color color)
{
    const qh_gl_api *gl = &offscreen->gl;
    const gl_framebuffer *framebuffer = &offscreen->framebuffer;
    size_t max_area = 0;
    for (size_t i = 0; i < rect_count; i++)
        max_area = MAX(max_area, qh_rect_get_area(rects[i]));
    color = qh_premultiply_color(color);
    if (get_pixel_format(framebuffer) == GL_BGRA)
        qh_swap_red_and_blue(&color, &color, 1);
    qp_color *pixels = qh_alloc(max_area, sizeof *pixels);
    for (size_t i = 0; i < max_area; i++)
        pixels[i] = color;

    // A clear with a scissor rectangle is a whole draw call on llvmpipe, but an upload is a copy.
    gl->BindTexture(GL_TEXTURE_2D, framebuffer->color_texture);
    for (size_t i = 0; i < rect_count; i++)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, rects[i].x,
                          framebuffer->height - rects[i].y - rects[i].height, rects[i].width,
                          rects[i].height, get_pixel_format(framebuffer), GL_UNSIGNED_BYTE, pixels);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    free(pixels);
}

// Reads premultiplied pixels, with unpadded rows from top to bottom.
static void read_rect(qh_offscreen *offscreen, qh_rect rect, qp_color *pixels)
{
    const qh_gl_api *gl = &offscreen->gl;
    const gl_framebuffer *framebuffer = &offscreen->framebuffer;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer->id);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 4);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    gl->PixelStorei(GL_PACK_SKIP_ROWS, 0);
    gl->PixelStorei(GL_PACK_SKIP_PIXELS, 0);
    gl->ReadPixels(rect.x, framebuffer->height - rect.y - rect.height, rect.width, rect.height,
                   get_pixel_format(framebuffer), GL_UNSIGNED_BYTE, pixels);
    if (get_pixel_format(framebuffer) == GL_BGRA)
        qh_swap_red_and_blue(pixels, pixels, qh_rect_get_area(rect));
    flip_rows(&(qh_image){rect.width, rect.height, .pixels = pixels});
}

bool qh_offscreen_read_image(qh_offscreen *offscreen, qh_image *image, qh_error *error)
{
    const gl_framebuffer *framebuffer = &offscreen->framebuffer;
    if (!qh_image_create_uninitialized(image, framebuffer->width, framebuffer->height,
                                       QH_ALPHA_PREMULTIPLIED, error))
        return false;
    for (int y = 0; y < image->height; y += STRIP_HEIGHT_PX)
        read_rect(offscreen, (qh_rect){0, y, image->width, MIN(STRIP_HEIGHT_PX, image->height - y)},
                  qh_image_get_row(image, y));
    if (qh_offscreen_check_gl_error(offscreen, error))
        return true;
    qh_image_free(image);
    return false;
}

bool qh_offscreen_matches_image(qh_offscreen *offscreen, qh_rect rect, const qh_image *image)
{
    const size_t width = (size_t)rect.width;
    qp_color *strip = qh_alloc(width * (size_t)MIN(STRIP_HEIGHT_PX, rect.height), sizeof *strip);
    bool matches = true;
    for (int row = 0; matches && row < rect.height; row++) {
        const int y = rect.y + row, strip_row = row % STRIP_HEIGHT_PX;
        if (strip_row == 0)
            read_rect(offscreen,
                      (qh_rect){rect.x, y, rect.width, MIN(STRIP_HEIGHT_PX, rect.height - row)},
                      strip);
        matches = memcmp(strip + (size_t)strip_row * width, qh_image_get_row(image, y) + rect.x,
                         width * sizeof *strip) == 0;
    }
    free(strip);
    return matches;
}

bool qh_offscreen_check_gl_error(qh_offscreen *offscreen, qh_error *error)
{
    const GLenum gl_error = offscreen->gl.GetError();
    return gl_error == GL_NO_ERROR ||
           qh_fail(error, "OpenGL reported error %s", qh_get_gl_error_name(gl_error));
}
