// Checks that the renderer can share its context with a host program that leaves GL in any state.
#include "host_states.h"
#include "proxy_fixture.h"
#include "support/memory.h"

static constexpr int WIDTH_PX = 160;
static constexpr int HEIGHT_PX = 96;
static constexpr int MAX_VARIABLES = 2048;
static constexpr int INDEX_COUNT = 8; ///< Indexed state is compared up to this index.
static constexpr int MAX_COMPONENTS = 1024;
static constexpr int COMPARED_COMPONENTS = 16;

typedef enum query_kind {
    QUERY_CAPABILITY,
    QUERY_PLAIN,
    QUERY_INDEXED,
    QUERY_KIND_COUNT
} query_kind;

typedef struct state_variable {
    GLenum name;
    query_kind kind;
    GLdouble value[2 * COMPARED_COMPONENTS];
} state_variable;

/// Looking a function up for each of the thousands of queries would take most of the test's time.
static struct {
    typeof(&glGetDoublev) get_doubles;
    typeof(&glGetIntegeri_v) get_indexed;
    typeof(&glIsEnabled) is_enabled;
    bool has_viewport_array;
} queries;

typedef struct state_snapshot {
    state_variable variables[MAX_VARIABLES];
    size_t count;
} state_snapshot;

static state_variable query_variable(const gl_fixture *f, GLenum name, query_kind kind)
{
    state_variable variable = {name, .kind = kind};
    if (kind == QUERY_CAPABILITY) {
        variable.value[0] = queries.is_enabled(name);
        const bool is_indexed =
            name == GL_BLEND || (name == GL_SCISSOR_TEST && queries.has_viewport_array);
        for (GLuint i = 1; is_indexed && i < INDEX_COUNT; i++)
            variable.value[i] = GL(IsEnabledi)(name, i);
    } else if (kind == QUERY_PLAIN) {
        static GLdouble components[MAX_COMPONENTS];
        memset(components, 0, COMPARED_COMPONENTS * sizeof *components);
        queries.get_doubles(name, components);
        memcpy(variable.value, components, COMPARED_COMPONENTS * sizeof *components);
    } else {
        for (GLuint i = 0; i < INDEX_COUNT; i++) {
            GLint components[COMPARED_COMPONENTS] = {};
            queries.get_indexed(name, i, components);
            for (GLuint component = 0; component < 4; component++)
                variable.value[4 * i + component] = components[component];
        }
    }
    return variable;
}

/// Finds the context's state by trying every enumerant, so that the test does not share an omission
/// with the renderer's table.
static void find_variables(const gl_fixture *f, state_snapshot *snapshot)
{
    auto const get_error = GL(GetError);
    queries.is_enabled = GL(IsEnabled);
    queries.get_doubles = GL(GetDoublev);
    queries.get_indexed = GL(GetIntegeri_v);
    queries.has_viewport_array = has_gl_extension(f, "GL_ARB_viewport_array");
    static GLdouble doubles[MAX_COMPONENTS];
    GLint integers[COMPARED_COMPONENTS];
    snapshot->count = 0;
    // No enumerant of state lies between 0x4100 and 0x8000, or above 0x9700.
    for (GLenum name = 1; name < 0x9700; name = name == 0x4100 ? 0x8000 : name + 1) {
        // Mesa 22 crashes if the identifiers of a software device are queried.
        if (name >= GL_DEVICE_UUID_EXT && name <= GL_DEVICE_NODE_MASK_EXT)
            continue;
        for (query_kind kind = 0; kind < QUERY_KIND_COUNT; kind++) {
            if (kind == QUERY_CAPABILITY)
                queries.is_enabled(name);
            else if (kind == QUERY_PLAIN)
                queries.get_doubles(name, doubles);
            else
                queries.get_indexed(name, INDEX_COUNT - 1, integers);
            if (get_error() == GL_NO_ERROR && name != GL_TIMESTAMP) {
                assert_true(snapshot->count < MAX_VARIABLES);
                snapshot->variables[snapshot->count++] = (state_variable){name, .kind = kind};
            }
        }
    }
    assert_true(snapshot->count > 200);
}

static void capture_state(const gl_fixture *f, state_snapshot *snapshot)
{
    for (state_variable *v = snapshot->variables; v < snapshot->variables + snapshot->count; v++)
        *v = query_variable(f, v->name, v->kind);
}

static void assert_state_unchanged(const gl_fixture *f, const state_snapshot *snapshot,
                                   const char *description)
{
    for (size_t i = 0; i < snapshot->count; i++) {
        const state_variable *expected = &snapshot->variables[i];
        const state_variable actual = query_variable(f, expected->name, expected->kind);
        for (size_t j = 0; j < QH_COUNT(actual.value); j++)
            if (actual.value[j] != expected->value[j])
                fail_test("%s: component %zu of state 0x%04x changed from %g to %g", description, j,
                          actual.name, expected->value[j], actual.value[j]);
    }
}

static void invert_capabilities(const gl_fixture *f, const state_snapshot *snapshot)
{
    auto const enable = GL(Enable);
    auto const disable = GL(Disable);
    for (const state_variable *v = snapshot->variables; v < snapshot->variables + snapshot->count;
         v++) {
        // GL_DEBUG_OUTPUT would make the driver print.
        if (v->kind == QUERY_CAPABILITY && v->name != GL_DEBUG_OUTPUT)
            (queries.is_enabled(v->name) ? disable : enable)(v->name);
    }
    qh_offscreen_take_gl_error(f->offscreen); // A few capabilities can only be queried.
}

/// Records text that takes every path of both pipelines. `text` determines the glyphs to upload.
static void record_scene(gl_fixture *f, const char *text)
{
    f->view.width_px = WIDTH_PX;
    f->view.height_px = HEIGHT_PX;
    gl_fixture_begin_frame(f, WHITE);
    const qp_color red = {200, 30, 10, 255}, translucent_blue = {0, 40, 220, 150};
    const qp_placement placements[] = {
        {.x = 4, .y = 16},
        {.x = 4.3F, .y = 30, .rotate_deg = 11},
        {QP_SPACE_WORLD, .x = -1.5F, .y = -0.3F, .z = -1.2F}, // Its depth is negative.
        {QP_SPACE_WORLD, .x = -5, .y = -2, .z = -5, .rotate_deg = 9},
        {QP_SPACE_BILLBOARD, .x = -1, .y = 1, .z = -3, .scale = 0.1F, .mode = QP_MODE_SDF},
    };
    for (size_t i = 0; i < QH_COUNT(placements); i++)
        gl_fixture_draw_text(f, f->sans, 14, text, placements[i], i % 2 ? translucent_blue : red);
    gl_fixture_assert_ok(f, qp_draw_rect(f->canvas, (qp_rect){9, 9, 30, 9}, translucent_blue));
}

static qh_image read_image(const gl_fixture *f)
{
    qh_image image;
    assert_succeeds(qh_offscreen_read_image(f->offscreen, &image, &error));
    return image;
}

static void assert_identical_images(const qh_image *expected, qh_image actual,
                                    const char *description)
{
    assert_true(count_ink_pixels(expected) > 500);
    for (size_t i = 0; i < qh_image_get_pixel_count(expected); i++)
        if (memcmp(&expected->pixels[i], &actual.pixels[i], sizeof(qp_color)) != 0)
            fail_test("%s: pixel (%zu, %zu) differs", description, i % WIDTH_PX, i / WIDTH_PX);
    qh_image_free(&actual);
}

/// Submits drawing to GL while the host's state is set.
typedef void submit_function(gl_fixture *f, const host_state *host);

static void submit_in_host_state(gl_fixture *f, const host_state *host, bool inverts_capabilities,
                                 state_snapshot *snapshot, submit_function *submit)
{
    if (inverts_capabilities)
        invert_capabilities(f, snapshot);
    host->apply(f, true);
    capture_state(f, snapshot);
    assert_int_equal(qh_offscreen_take_gl_error(f->offscreen), GL_NO_ERROR);
    submit(f, host);
    if (qh_offscreen_take_gl_error(f->offscreen) != GL_NO_ERROR)
        fail_test("%s: the renderer raised a GL error", host->name);
    assert_state_unchanged(f, snapshot, host->name);
    host->apply(f, false);
    if (inverts_capabilities)
        invert_capabilities(f, snapshot);
}

static void submit_frame(gl_fixture *f, const host_state *)
{
    gl_fixture_assert_ok(f, qp_frame_end(f->canvas));
}

/// Submits a list that only uploads, and one that is dense enough for the proxy framebuffer.
static void submit_dense_list(gl_fixture *f, const host_state *host)
{
    qp_gl *gl = proxy_fixture_create_renderer(f, (qp_gl_desc){}, ROUTE_PROXY);
    const draw_route route =
        proxy_fixture_draw_list(f, gl, &(proxy_case){.width_px = WIDTH_PX, .height_px = HEIGHT_PX});
    qp_gl_destroy(gl);
    assert_int_equal(route == ROUTE_PROXY,
                     proxy_fixture_get_llvmpipe_version(f) && strcmp(host->name, "a query") != 0);
}

static qh_image draw_in_host_state(gl_fixture *f, const host_state *host, bool inverts_capabilities,
                                   state_snapshot *snapshot)
{
    // The second frame adds pages, which copies the texture.
    gl_fixture_use_atlas(f, (qp_atlas_desc){QP_STRATEGY_SHELF, .page_px = 32, .pages = 64});
    for (int frame = 0; frame < 2; frame++) {
        record_scene(f, frame ? "lit, till it tilts" : "l");
        if (frame == 1 && f->pipeline == QP_PIPELINE_SOFTWARE && f->target != QH_TARGET_BGRA)
            submit_in_host_state(f, host, inverts_capabilities, snapshot, submit_dense_list);
        submit_in_host_state(f, host, inverts_capabilities, snapshot, submit_frame);
    }
    return read_image(f);
}

static void host_state_is_ignored_and_restored(void **state)
{
    gl_fixture *f = *state;
    static state_snapshot snapshot;
    record_scene(f, "");
    find_variables(f, &snapshot);
    qh_image expected = draw_in_host_state(f, HOST_STATES, false, &snapshot);
    for (const host_state *host = HOST_STATES; host < HOST_STATES + HOST_STATE_COUNT; host++) {
        if (host->extension && !has_gl_extension(f, host->extension))
            continue;
        for (int inverts = 0; inverts < 2; inverts++)
            assert_identical_images(&expected, draw_in_host_state(f, host, inverts, &snapshot),
                                    host->name);
    }
    qh_image_free(&expected);
}

/// Draws the scene into attachment 0 of a new framebuffer with two draw buffers, and copies the
/// attachment `read_index` to the fixture's framebuffer.
static qh_image draw_through_framebuffer(gl_fixture *f, GLenum format, int sample_count,
                                         GLenum read_index)
{
    record_scene(f, "Two draw buffers");
    GLint fixture_framebuffer = 0;
    GL(GetIntegerv)(GL_DRAW_FRAMEBUFFER_BINDING, &fixture_framebuffer);
    GLuint framebuffer = 0, renderbuffers[2];
    GL(GenFramebuffers)(1, &framebuffer);
    GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GL(GenRenderbuffers)(2, renderbuffers);
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    for (int i = 0; i < 2; i++) {
        GL(BindRenderbuffer)(GL_RENDERBUFFER, renderbuffers[i]);
        GL(RenderbufferStorageMultisample)(GL_RENDERBUFFER, sample_count, format, WIDTH_PX,
                                           HEIGHT_PX);
        GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                    renderbuffers[i]);
    }
    GL(DrawBuffers)(2, attachments);
    GL(ClearColor)(0.2F, 0.4F, 0.6F, 1);
    GL(Clear)(GL_COLOR_BUFFER_BIT);
    GL(Enable)(GL_FRAMEBUFFER_SRGB);
    gl_fixture_assert_ok(f, qp_frame_end(f->canvas));
    GL(Disable)(GL_FRAMEBUFFER_SRGB);

    GL(ReadBuffer)(attachments[read_index]);
    GL(BindFramebuffer)(GL_DRAW_FRAMEBUFFER, (GLuint)fixture_framebuffer);
    GL(BlitFramebuffer)(0, 0, WIDTH_PX, HEIGHT_PX, 0, 0, WIDTH_PX, HEIGHT_PX, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    GL(DeleteFramebuffers)(1, &framebuffer);
    GL(DeleteRenderbuffers)(2, renderbuffers);
    return read_image(f);
}

static void only_the_first_draw_buffer_is_written_whatever_its_format(void **state)
{
    gl_fixture *f = *state;
    qh_image second_buffer = draw_through_framebuffer(f, GL_RGBA8, 0, 1);
    assert_int_equal(count_ink_pixels(&second_buffer), 0);
    qh_image_free(&second_buffer);

    assert_same_images(draw_through_framebuffer(f, GL_RGBA8, 0, 0),
                       draw_through_framebuffer(f, GL_SRGB8_ALPHA8, 0, 0));
    GLint max_sample_count = 0;
    GL(GetIntegerv)(GL_MAX_SAMPLES, &max_sample_count);
    if (max_sample_count >= 4)
        assert_same_images(draw_through_framebuffer(f, GL_RGBA8, 0, 0),
                           draw_through_framebuffer(f, GL_RGBA8, 4, 0));
}

/// Draws the scene into a larger framebuffer while the host has set a viewport and a scissor box,
/// and asserts that it appears at `view_corner` and only inside `visible`. Both have y up.
static void assert_scene_position(gl_fixture *f, qp_gl_desc desc, const int view_corner[2],
                                  const int visible[4])
{
    static const char text[] = "The text runs past the edge of the view";
    constexpr int MARGIN_PX = 40;
    record_scene(f, text);
    qh_image scene = gl_fixture_end_frame(f);

    qp_gl_destroy(f->gl);
    desc.get_proc_address = qh_offscreen_get_info(f->offscreen)->get_proc_address;
    desc.pipeline = f->pipeline;
    gl_fixture_assert_ok(f, qp_gl_create(f->ctx, &desc, &f->gl));
    gl_fixture_use_fresh_atlas(f);
    record_scene(f, text);
    assert_succeeds(qh_offscreen_bind_framebuffer(f->offscreen, f->target, WIDTH_PX + MARGIN_PX,
                                                  HEIGHT_PX + MARGIN_PX, &error));
    qh_offscreen_clear(f->offscreen, WHITE);
    GL(Viewport)(12, 21, 5, 5);
    GL(Scissor)(30, 40, 500, 50);
    GL(Enable)(GL_SCISSOR_TEST);
    const qh_image actual = gl_fixture_end_frame(f);
    GL(Disable)(GL_SCISSOR_TEST);

    qh_offscreen_clear(f->offscreen, WHITE);
    const qh_image expected = read_image(f);
    for (int y = visible[1]; y < visible[3]; y++)
        for (int x = visible[0]; x < visible[2]; x++)
            qh_image_get_row(&expected, expected.height - 1 - y)[x] =
                qh_image_get_row(&scene, HEIGHT_PX - 1 - y + view_corner[1])[x - view_corner[0]];
    qh_image_free(&scene);
    assert_same_images(expected, actual);
}

static void the_viewport_origin_and_scissor_box_apply_on_request(void **state)
{
    assert_scene_position(*state, (qp_gl_desc){}, (int[]){0, 0},
                          (int[]){0, 0, WIDTH_PX, HEIGHT_PX});
    assert_scene_position(*state, (qp_gl_desc){.use_host_scissor = true}, (int[]){0, 0},
                          (int[]){30, 40, WIDTH_PX, 90});
    assert_scene_position(*state,
                          (qp_gl_desc){.use_host_viewport_origin = true, .use_host_scissor = true},
                          (int[]){12, 21}, (int[]){30, 40, WIDTH_PX + 12, 90});
}

static qp_gl_proc load_no_function(const char *)
{
    return nullptr;
}

static void the_default_pipeline_follows_the_driver_and_a_missing_function_is_reported(void **state)
{
    const gl_fixture *f = *state;
    qp_gl *gl = nullptr;
    qp_gl_desc desc = {.get_proc_address = qh_offscreen_get_info(f->offscreen)->get_proc_address};
    gl_fixture_assert_ok(f, qp_gl_create(f->ctx, &desc, &gl));
    assert_int_equal(qp_gl_pipeline(gl), QP_PIPELINE_SOFTWARE);
    qp_gl_destroy(gl);

    desc.get_proc_address = load_no_function;
    assert_int_equal(qp_gl_create(f->ctx, &desc, &gl), QP_ERR_RENDERER);
    assert_contains(qp_context_error(f->ctx), "OpenGL 3.3 is required");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(host_state_is_ignored_and_restored),
        cmocka_unit_test(only_the_first_draw_buffer_is_written_whatever_its_format),
        cmocka_unit_test(the_viewport_origin_and_scissor_box_apply_on_request),
        cmocka_unit_test(
            the_default_pipeline_follows_the_driver_and_a_missing_function_is_reported),
    };
    const int core_failure_count = gl_fixture_run_tests(tests, QH_COUNT(tests));
    gl_fixture_select_compatibility_profile();
    return core_failure_count + gl_fixture_run_tests(tests, QH_COUNT(tests));
}
