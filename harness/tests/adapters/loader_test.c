#include "adapter_fixture.h"
#include "support/files.h"
#include "support/offscreen/gl_api.h"

#define INVALID_ADAPTER TEST_ADAPTER_DIRECTORY "/invalid_adapter.so"

static void assert_rejected(const char *specifier, const char *expected)
{
    qh_adapter adapter;
    assert_fails_with(qh_adapter_load(specifier, &adapter, &error), expected);
}

static void copy_adapter(const char *path, size_t max_size)
{
    qh_bytes bytes;
    assert_succeeds(qh_read_file(INVALID_ADAPTER, 1 << 24, &bytes, &error));
    write_bytes(path, bytes.data, bytes.count < max_size ? bytes.count : max_size);
    free(bytes.data);
}

static void files_that_are_not_adapters_are_rejected(void **)
{
    write_text("text.so",
               "This file is not a shared object, though it is as long as an ELF header.");
    copy_adapter("truncated.so", 2000);
    assert_rejected("text.so", "text.so: cannot be loaded as an adapter: invalid ELF header");
    assert_rejected("truncated.so", "truncated.so: cannot be loaded as an adapter");
    assert_rejected("missing.so", "missing.so: No such file");
    assert_rejected(".", "not a regular file");
    assert_rejected("ftlg", "unknown renderer \"ftlg\"; expected the path of an adapter, or one of "
                            "quadproof, ftgl, imgui, pango, stb");
    assert_rejected(TEST_ADAPTER_DIRECTORY "/not_an_adapter.so", "does not export qp_get_adapter");
}

static void invalid_tables_are_rejected(void **)
{
    static const char *const cases[][2] = {
        {"null", "qp_get_adapter returned NULL"},
        {"crash", "killed by signal 11"},
        {"no-version", "qp_adapter.version is 0"},
        {"newer", "version 2, which is newer than version 1"},
        {"no-name", "qp_adapter.name is not set"},
        {"no-create", "qp_adapter.create is not set"},
        {"no-draw", "qp_adapter.draw_frame is not set"},
        {"no-destroy", "qp_adapter.destroy is not set"},
    };
    for (size_t i = 0; i < QH_COUNT(cases); i++) {
        setenv("DEFECT", cases[i][0], 1);
        assert_rejected(INVALID_ADAPTER, cases[i][1]);
    }
    unsetenv("DEFECT");
}

static void relative_paths_load_even_with_a_colon(void **)
{
    static const char *const paths[] = {"my.so", "a:b.so", "c:d/my.so"};
    for (size_t i = 0; i < QH_COUNT(paths); i++) {
        qh_adapter adapter;
        copy_adapter(paths[i], SIZE_MAX);
        assert_succeeds(qh_adapter_load(paths[i], &adapter, &error));
        assert_string_equal(adapter.name, "invalid");
        assert_true(adapter.specifier[0] == '/' && qh_is_same_file(adapter.specifier, paths[i]));
        qh_adapter_free(&adapter);
    }
}

static void a_variant_must_be_declared(void **)
{
    qh_adapter adapter;
    assert_succeeds(
        qh_adapter_load(SHIPPED_ADAPTER_DIRECTORY "/quadproof.so:grid-gpu", &adapter, &error));
    assert_string_equal(adapter.name, "quadproof:grid-gpu");
    assert_string_equal(adapter.variant, "grid-gpu");
    assert_contains(adapter.specifier, "/quadproof.so:grid-gpu");
    qh_adapter_free(&adapter);
    assert_rejected(SHIPPED_ADAPTER_DIRECTORY "/quadproof.so:gird",
                    "unknown variant \"gird\"; expected one of glyph, glyph-gpu,");
    assert_rejected(INVALID_ADAPTER ":fast", "the adapter has no variants");
}

static void failed_callbacks_give_the_cause(void **)
{
    adapter_fixture fixture;
    open_adapter(&fixture, INVALID_ADAPTER);
    setenv("DEFECT", "create", 1);
    assert_fails_with(qh_adapter_instance_create(&fixture.adapter, fixture.offscreen,
                                                 &(qp_adapter_font){.path = "a.ttf"}, 1,
                                                 &fixture.instance, &error),
                      "invalid: create failed for the font a.ttf: the shader does not compile");
    setenv("DEFECT", "draw", 1);
    create_instance(&fixture);
    assert_fails_with(
        qh_adapter_instance_draw_frame(fixture.instance, &(qp_adapter_frame){}, &error),
        "invalid: draw_frame failed");
    unsetenv("DEFECT");
    close_adapter(&fixture);
}

static void the_framebuffer_has_a_stencil_buffer_and_is_cleared_under_any_state(void **)
{
    adapter_fixture fixture;
    open_adapter(&fixture, INVALID_ADAPTER);
    const qh_gl_api *gl = qh_offscreen_get_gl_api(fixture.offscreen);
    GLint stencil_bits = 0;
    ((PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC)qh_offscreen_get_info(fixture.offscreen)
         ->get_proc_address("glGetFramebufferAttachmentParameteriv"))(
        GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE,
        &stencil_bits);
    assert_int_equal(stencil_bits, 8);

    gl->Enable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    const qp_color color = {10, 20, 30, 255};
    qh_offscreen_clear(fixture.offscreen, color);
    qh_image image;
    assert_succeeds(qh_offscreen_read_image(fixture.offscreen, &image, &error));
    assert_true(qh_is_same_color(qh_image_get_row(&image, 50)[50], color));
    assert_true(gl->IsEnabled(GL_SCISSOR_TEST));
    qh_image_free(&image);
    close_adapter(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(files_that_are_not_adapters_are_rejected),
        cmocka_unit_test(invalid_tables_are_rejected),
        temp_directory_test(relative_paths_load_even_with_a_colon),
        cmocka_unit_test(a_variant_must_be_declared),
        cmocka_unit_test(failed_callbacks_give_the_cause),
        cmocka_unit_test(the_framebuffer_has_a_stencil_buffer_and_is_cleared_under_any_state),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
