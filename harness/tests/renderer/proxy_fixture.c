#include "proxy_fixture.h"
#include "support/memory.h"

#include <stdlib.h>

static constexpr int TEXTURE_PX = 128;
static constexpr int QUADS_PER_BATCH = 30;
static constexpr size_t PIXEL_COUNT = (size_t)PROXY_TARGET_WIDTH_PX * PROXY_TARGET_HEIGHT_PX;

static struct {
    qp_gl_proc (*get_proc_address)(const char *name);
    typeof(&glBlitFramebuffer) blit_framebuffer;
    typeof(&glGetString) get_string;
    typeof(&glFlush) flush;
    typeof(&glTexImage2D) allocate_texture;
    int blit_count, flush_count;
    bool is_out_of_memory;
} driver;

static void count_blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint x2, GLint y2, GLint x3,
                       GLint y3, GLbitfield mask, GLenum filter)
{
    driver.blit_count++;
    driver.blit_framebuffer(x0, y0, x1, y1, x2, y2, x3, y3, mask, filter);
}

static void count_flush(void)
{
    driver.flush_count++;
    driver.flush();
}

static void allocate_texture(GLenum target, GLint level, GLint internal_format, GLsizei width,
                             GLsizei height, GLint border, GLenum format, GLenum type,
                             const void *texels)
{
    if (!driver.is_out_of_memory)
        driver.allocate_texture(target, level, internal_format, width, height, border, format, type,
                                texels);
}

int proxy_fixture_get_flush_count(void)
{
    return driver.flush_count;
}

void proxy_fixture_fail_texture_allocation(const gl_fixture *, bool should_fail)
{
    driver.is_out_of_memory = should_fail;
}

static const GLubyte *get_disguised_string(GLenum name)
{
    return name == GL_RENDERER ? (const GLubyte *)"softpipe" : driver.get_string(name);
}

static qp_gl_proc load_intercepted_function(const char *name)
{
    if (strcmp(name, "glFlush") == 0)
        return count_flush;
    if (strcmp(name, "glTexImage2D") == 0)
        return (qp_gl_proc)allocate_texture;
    return strcmp(name, "glBlitFramebuffer") == 0 ? (qp_gl_proc)count_blit
                                                  : driver.get_proc_address(name);
}

static qp_gl_proc load_disguised_function(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (qp_gl_proc)get_disguised_string
                                            : load_intercepted_function(name);
}

int proxy_fixture_run_tests(qh_gl_backend backend, const struct CMUnitTest *tests,
                            size_t test_count)
{
    setenv("LP_NUM_THREADS", "2", true); // The route depends on the number of threads.
    gl_fixture fixture = {};
    assert_succeeds(
        qh_offscreen_open(&(qh_offscreen_desc){.backend = backend}, &fixture.offscreen, &error));
    assert_int_equal(qp_context_create(nullptr, &fixture.ctx), QP_OK);
    int failure_count = 0;
    for (size_t i = 0; i < test_count; i++) {
        const struct CMUnitTest single_test[] = {
            {tests[i].name, tests[i].test_func, .initial_state = &fixture}};
        failure_count += cmocka_run_group_tests(single_test, nullptr, nullptr);
    }
    qp_context_destroy(fixture.ctx);
    qh_offscreen_close(fixture.offscreen);
    return failure_count;
}

int proxy_fixture_get_llvmpipe_version(const gl_fixture *f)
{
    const qh_offscreen_info *info = qh_offscreen_get_info(f->offscreen);
    if (!strstr(info->renderer, "llvmpipe"))
        return 0;
    return (int)strtol(strstr(info->version, "Mesa ") + strlen("Mesa "), nullptr, 10);
}

/// Returns a pseudorandom integer from 0 to `limit - 1`.
static int generate_integer(uint32_t *seed, int limit)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (int)(*seed >> 8) % limit;
}

static void generate_colors(qp_color *colors, size_t count)
{
    uint32_t seed = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const int alpha = generate_integer(&seed, 256);
        uint8_t *channels = (uint8_t *)&colors[i];
        for (int channel = 0; channel < 3; channel++)
            channels[channel] = (uint8_t)generate_integer(&seed, alpha + 1);
        colors[i].a = (uint8_t)alpha;
    }
}

qp_gl *proxy_fixture_create_renderer(const gl_fixture *f, qp_gl_desc desc, draw_route allowed_route)
{
    driver.get_proc_address = qh_offscreen_get_info(f->offscreen)->get_proc_address;
    driver.blit_framebuffer = GL(BlitFramebuffer);
    driver.flush = GL(Flush);
    driver.allocate_texture = GL(TexImage2D);
    driver.flush_count = 0;
    driver.get_string = GL(GetString);
    desc.get_proc_address =
        allowed_route == ROUTE_PROXY ? load_intercepted_function : load_disguised_function;
    desc.pipeline = QP_PIPELINE_SOFTWARE;
    qp_gl *gl = nullptr;
    gl_fixture_assert_ok(f, qp_gl_create(f->ctx, &desc, &gl));

    static qp_color texels[TEXTURE_PX * TEXTURE_PX];
    generate_colors(texels, QH_COUNT(texels));
    const qp_draw_list list = {
        .textures = &(qp_texture){1, QP_TEXEL_RGBA, TEXTURE_PX, TEXTURE_PX, .pages = 1},
        .uploads = &(qp_upload){1, .width = TEXTURE_PX, .height = TEXTURE_PX,
                                .texels = (const uint8_t *)texels, .bare = true},
        .texture_count = 1,
        .upload_count = 1};
    gl_fixture_assert_ok(f, qp_gl_renderer(gl)->draw(qp_gl_renderer(gl), &list));
    return gl;
}

/// The quads overlap each other, the edges of the bands and the edges of the view.
static qp_quad generate_quad(uint32_t *seed, const qp_draw_list *list, int max_size_px)
{
    const int width = 1 + generate_integer(seed, max_size_px);
    const int height = 1 + generate_integer(seed, max_size_px);
    const int x = generate_integer(seed, list->width_px) - width / 2;
    const int y = generate_integer(seed, list->height_px) - height / 2;
    return (qp_quad){.origin = {(float)x, (float)y, 0, 1},
                     .across = {.x = (float)width},
                     .down = {.y = (float)height},
                     .u = (float)generate_integer(seed, TEXTURE_PX - width),
                     .v = (float)generate_integer(seed, TEXTURE_PX - height),
                     .width = (float)width,
                     .height = (float)height};
}

draw_route proxy_fixture_draw_list(const gl_fixture *f, qp_gl *gl, const proxy_case *test_case)
{
    // The batch that writes depth and the unaligned batch each end a range of proxied batches.
    static const struct {
        qp_batch batch;
        qp_color color;
    } styles[] = {
        {{.texture = 1}, {255, 255, 255, 255}},
        {{.texture = 1}, {200, 90, 30, 255}},
        {{.texture = 1, .depth_test = true, .depth_write = true}, {255, 255, 255, 255}},
        {{.texture = 0}, {10, 40, 70, 90}},
        {{.texture = 1, .blend_source = QP_BLEND_SRC_ALPHA}, {20, 100, 60, 130}},
        {{.texture = 1, .sampling = QP_SAMPLING_NEAREST}, {255, 255, 255, 255}},
        {{.texture = 1}, {255, 255, 255, 255}},
    };
    qp_batch batches[QH_COUNT(styles)];
    qp_quad quads[QH_COUNT(styles) * QUADS_PER_BATCH];
    qp_draw_list list = {test_case->width_px ? test_case->width_px : PROXY_TARGET_WIDTH_PX,
                         test_case->height_px ? test_case->height_px : PROXY_TARGET_HEIGHT_PX,
                         .batches = batches, .quads = quads, .batch_count = QH_COUNT(batches)};
    uint32_t seed = 1;
    for (size_t i = 0; i < QH_COUNT(batches); i++) {
        batches[i] = styles[i].batch;
        batches[i].blend_destination = QP_BLEND_ONE_MINUS_SRC_ALPHA;
        batches[i].first_quad = list.quad_count;
        batches[i].quad_count = test_case->is_sparse ? 3 : QUADS_PER_BATCH;
        for (size_t j = 0; j < batches[i].quad_count; j++) {
            qp_quad *quad = &quads[list.quad_count++];
            *quad = generate_quad(&seed, &list, test_case->is_sparse ? 20 : 100);
            quad->color = styles[i].color;
            quad->page = batches[i].texture ? 0 : QP_SOLID;
        }
    }
    driver.blit_count = 0;
    gl_fixture_assert_ok(f, qp_gl_renderer(gl)->draw(qp_gl_renderer(gl), &list));
    return driver.blit_count > 0 ? ROUTE_PROXY : ROUTE_DIRECT;
}

typedef struct framebuffer_content {
    qp_color colors[PIXEL_COUNT];
    GLuint depth_stencil[PIXEL_COUNT];
} framebuffer_content;

/// Clears the framebuffer to stripes in both directions, which show any displaced or flipped copy.
static void draw_background(const gl_fixture *f)
{
    qp_color colors[12];
    generate_colors(colors, QH_COUNT(colors));
    GL(Viewport)(0, 0, 1, 1);
    GL(ClearStencil)(90);
    GL(Clear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    GL(Enable)(GL_SCISSOR_TEST);
    for (int i = 0; i < (int)QH_COUNT(colors); i++) {
        if (i % 2)
            GL(Scissor)(27 * i, 0, 19, PROXY_TARGET_HEIGHT_PX);
        else
            GL(Scissor)(0, 18 * i, PROXY_TARGET_WIDTH_PX, 29);
        const qp_color color = colors[i];
        GL(ClearColor)((float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                       (float)color.a / 255);
        GL(Clear)(GL_COLOR_BUFFER_BIT);
    }
    GL(ClearColor)(0, 0, 0, 0);
    GL(Disable)(GL_SCISSOR_TEST);
}

static void read_content(const gl_fixture *f, framebuffer_content *out)
{
    memset(out, 0, sizeof *out);
    GL(ReadPixels)(0, 0, PROXY_TARGET_WIDTH_PX, PROXY_TARGET_HEIGHT_PX, GL_RGBA, GL_UNSIGNED_BYTE,
                   out->colors);
    assert_int_equal(qh_offscreen_take_gl_error(f->offscreen), GL_NO_ERROR);
    // This read fails, and leaves zeros, if the framebuffer lacks either buffer.
    GL(ReadPixels)(0, 0, PROXY_TARGET_WIDTH_PX, PROXY_TARGET_HEIGHT_PX, GL_DEPTH_STENCIL,
                   GL_UNSIGNED_INT_24_8, out->depth_stencil);
    qh_offscreen_take_gl_error(f->offscreen);
}

static draw_route render_content(const gl_fixture *f, const proxy_case *test_case,
                                 draw_route allowed_route, framebuffer_content *out)
{
    const qp_gl_desc desc = {.use_host_viewport_origin = true, .use_host_scissor = true};
    qp_gl *gl = proxy_fixture_create_renderer(f, desc, allowed_route);
    draw_background(f);
    if (test_case->apply_state)
        test_case->apply_state(f, true);
    assert_int_equal(qh_offscreen_take_gl_error(f->offscreen), GL_NO_ERROR);
    const draw_route route = proxy_fixture_draw_list(f, gl, test_case);
    if (qh_offscreen_take_gl_error(f->offscreen) != GL_NO_ERROR)
        fail_test("%s: the renderer raised a GL error", test_case->name);
    if (test_case->apply_state)
        test_case->apply_state(f, false);
    qp_gl_destroy(gl);
    read_content(f, out);
    return route;
}

void proxy_fixture_check_case(const gl_fixture *f, proxy_case test_case)
{
    static framebuffer_content background, expected, actual;
    draw_background(f);
    read_content(f, &background);
    assert_int_equal(render_content(f, &test_case, ROUTE_DIRECT, &expected), ROUTE_DIRECT);
    const draw_route route = render_content(f, &test_case, ROUTE_PROXY, &actual);
    if (route != (proxy_fixture_get_llvmpipe_version(f) ? test_case.expected_route : ROUTE_DIRECT))
        fail_test("%s: the proxy was %s", test_case.name, route ? "used" : "not used");

    const bool has_ink = memcmp(background.colors, expected.colors, sizeof expected.colors) != 0;
    assert_int_equal(has_ink, !test_case.expects_no_ink);
    for (size_t i = 0; i < PIXEL_COUNT; i++) {
        const qp_color a = expected.colors[i], b = actual.colors[i];
        if (memcmp(&a, &b, sizeof a) != 0 || expected.depth_stencil[i] != actual.depth_stencil[i])
            fail_test("%s: pixel (%zu, %zu) is %d,%d,%d,%d with depth and stencil 0x%x, expected "
                      "%d,%d,%d,%d with 0x%x",
                      test_case.name, i % PROXY_TARGET_WIDTH_PX, i / PROXY_TARGET_WIDTH_PX, b.r,
                      b.g, b.b, b.a, actual.depth_stencil[i], a.r, a.g, a.b, a.a,
                      expected.depth_stencil[i]);
    }
}
