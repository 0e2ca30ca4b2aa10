// Tests libquadproof-test through its public API. The harness's internals only inspect its output.
#include "results/accept.h"
#include "results/output_directory.h"
#include "support/files.h"
#include "support/image/png_file.h"
#include "test_fixture.h"

#include <GL/glcorearb.h>
#include <quadproof/test.h>

static const qp_test_desc NO_CONTEXT = {.context = QP_TEST_CONTEXT_NONE};
static const uint8_t GRAY_VALUES[] = {0, 100, 200, 255};
static const qp_test_pixels GRAY_SQUARE = {GRAY_VALUES, 2, 2, .format = QP_TEST_FORMAT_GRAY};

static void accept_all_images(void)
{
    size_t rejected_count = 0;
    assert_succeeds(qh_accept_images(&(qh_accept_desc){.output_directory = "quadproof-out"},
                                     &rejected_count, &error));
    assert_int_equal(rejected_count, 0);
}

// Parses results.json. The caller frees the run.
static qh_run read_run(void)
{
    qh_output_directory directory;
    qh_run run = {};
    assert_succeeds(qh_output_directory_open(&directory, "quadproof-out", &error) &&
                    qh_output_directory_read_run(&directory, &run, &error));
    qh_output_directory_close(&directory);
    return run;
}

// Asserts that results.json has a failure of `check` for the test `name`, whose text contains
// `expected`.
static void assert_reported_failure(const char *name, qh_check check, const char *expected)
{
    qh_run run = read_run();
    size_t index = 0;
    while (index < run.results.count && strcmp(run.results.items[index].name, name) != 0)
        index++;
    if (index == run.results.count)
        fail_test("results.json has no result named \"%s\"\n", name);
    assert_true(qh_result_has_failure(&run.results.items[index], check));
    char *text = qh_result_format_failures(&run.results.items[index]);
    assert_contains(text, expected);
    free(text);
    qh_run_free(&run);
}

// Runs a complete test program with one check, and returns its exit status.
static int run_single_check(const char *name, const qp_test_pixels *pixels,
                            const qp_test_expectation *expectation)
{
    qp_test *test = qp_test_open(&NO_CONTEXT);
    const bool passed = qp_test_check_pixels(test, name, pixels, expectation);
    const int status = qp_test_close(test);
    assert_int_equal(passed, status == 0);
    return status;
}

static void all_pixel_formats_give_the_same_image(void **)
{
    const uint8_t rgba[] = {200, 0, 40, 255, 1, 90, 3, 255};
    const uint8_t bgra[] = {40, 0, 200, 255, 3, 90, 1, 255};
    const uint8_t padded_rgb[] = {1, 90, 3, 77, 200, 0, 40, 77};
    assert_int_equal(run_single_check("sub/a", &(qp_test_pixels){rgba, 1, .height_px = 2}, nullptr),
                     1);
    accept_all_images();
    qp_test_pixels pixels = {bgra, 1, 2, .format = QP_TEST_FORMAT_BGRA};
    assert_int_equal(run_single_check("sub/a", &pixels, nullptr), 0);
    pixels = (qp_test_pixels){padded_rgb, 1, 2, 4, QP_TEST_FORMAT_RGB, .bottom_up = true};
    assert_int_equal(run_single_check("sub/a", &pixels, nullptr), 0);
    pixels.bottom_up = false;
    assert_int_equal(run_single_check("sub/a", &pixels, nullptr), 1);
}

static void expectations_determine_the_exit_status(void **)
{
    assert_int_equal(run_single_check("a", &GRAY_SQUARE, nullptr), 1);
    accept_all_images();
    const qp_test_pixels different = {(uint8_t[]){0, 105, 200, 255}, 2, 2,
                                      .format = GRAY_SQUARE.format};
    const struct {
        qp_test_expectation expectation;
        int status;
    } cases[] = {
        {{.delta = 4, .why = "w"}, 1},
        {{.delta = 5, .why = "w"}, 0},
        {{.delta = 5}, 2},
        {{.delta = 255, .why = "w"}, 2},
        {{.outliers = 4, .why = "w"}, 2},
        {{.ignored = (qp_test_rect[]){{0, 0, 1, 2}, {1, -1, 9, 9}}, .ignored_count = 2, .why = "w"},
         2},
        {{.outliers = 1, .why = "w"}, 0},
        {{.ignored = &(qp_test_rect){1, 0, 1, 1}, .ignored_count = 1, .why = "w"}, 0},
        {{.ignored = &(qp_test_rect){0, 0, 1, 2}, .ignored_count = 1, .why = "w"}, 1},
        {{.expect_failure = "known"}, 0},
        {{.delta = 5, .why = "w", .expect_failure = "known"}, 1},
    };
    for (size_t i = 0; i < QH_COUNT(cases); i++)
        assert_int_equal(run_single_check("a", &different, &cases[i].expectation), cases[i].status);
    assert_reported_failure("a", QH_CHECK_UNEXPECTED_PASS, "unexpected pass");
}

static int run_single_comparison(const qp_test_pixels *expected, const qp_test_pixels *actual,
                                 const qp_test_expectation *expectation)
{
    qp_test *test = qp_test_open(&NO_CONTEXT);
    const bool passed = qp_test_compare_pixels(test, "pair", expected, actual, expectation);
    const int status = qp_test_close(test);
    assert_int_equal(passed, status == 0);
    return status;
}

static void compares_two_images_without_a_golden(void **)
{
    qp_test_pixels rounded = GRAY_SQUARE, noisy = GRAY_SQUARE, changed = GRAY_SQUARE;
    rounded.data = (uint8_t[]){0, 104, 200, 255};
    noisy.data = (uint8_t[]){0, 130, 170, 255};
    changed.data = (uint8_t[]){200, 100, 0, 255};
    const qp_test_expectation allowing = {.why = "w", .allow = QP_TEST_ALLOW_ANTIALIASING};
    assert_int_equal(run_single_comparison(&GRAY_SQUARE, &rounded, nullptr), 0);
    assert_int_equal(run_single_comparison(&GRAY_SQUARE, &noisy, &allowing), 0);
    assert_int_equal(run_single_comparison(&GRAY_SQUARE, &changed, &allowing), 1);
    assert_int_equal(run_single_comparison(&GRAY_SQUARE, &noisy,
                                           &(qp_test_expectation){.allow = allowing.allow}),
                     2);
    assert_int_equal(run_single_comparison(nullptr, &noisy, nullptr), 2);

    assert_int_equal(run_single_comparison(&GRAY_SQUARE, &noisy, nullptr), 1);
    assert_reported_failure("pair", QH_CHECK_SAME_AS, "antialiasing");
    assert_true(qh_is_file("quadproof-out/pair.expected.png"));
    assert_true(qh_is_file("quadproof-out/pair.actual.png"));
    qh_error error;
    qh_accept_images(&(qh_accept_desc){.output_directory = "quadproof-out"}, &(size_t){}, &error);
    assert_false(qh_is_file("golden/pair.png"));
}

static void invalid_calls_exit_with_status_2(void **)
{
    assert_int_equal(qp_test_close(qp_test_open(&NO_CONTEXT)), 2);
    assert_int_equal(run_single_check("../a", &GRAY_SQUARE, nullptr), 2);
    assert_int_equal(run_single_check("/a", &GRAY_SQUARE, nullptr), 2);
    assert_int_equal(run_single_check("a", nullptr, nullptr), 2);
    assert_false(qp_test_begin(nullptr, 1, 1, (qp_color){}) ||
                 qp_test_check(nullptr, "a", nullptr));

    assert_int_equal(run_single_check("a", &GRAY_SQUARE, nullptr), 1);
    accept_all_images();
    qp_test *test = qp_test_open(&NO_CONTEXT);
    assert_true(qp_test_check_pixels(test, "a", &GRAY_SQUARE, nullptr));
    assert_false(qp_test_check_pixels(test, "a", &GRAY_SQUARE, nullptr));
    assert_int_equal(qp_test_close(test), 2);
}

static void programs_share_an_output_directory(void **)
{
    qp_test *first = qp_test_open(&NO_CONTEXT), *second = qp_test_open(&NO_CONTEXT);
    qp_test_check_pixels(first, "a", &GRAY_SQUARE, nullptr);
    // A failure is reported at once, in case the program never reaches qp_test_close().
    assert_reported_failure("a", QH_CHECK_GOLDEN, "a.png is missing");
    qp_test_check_pixels(second, "b", &GRAY_SQUARE, nullptr);
    qp_test_close(first);
    qp_test_close(second);
    accept_all_images();

    qp_test *test =
        qp_test_open(&(qp_test_desc){.context = NO_CONTEXT.context, .whole_suite = true});
    assert_true(qp_test_check_pixels(test, "a", &GRAY_SQUARE, nullptr));
    assert_int_equal(qp_test_close(test), 0);
    qh_run run = read_run();
    assert_int_equal(run.orphans.count, 1);
    assert_string_equal(run.orphans.items[0], "b.png");
    qh_run_free(&run);
}

static int draw_without_restoring_state(const char *version, float red)
{
    qp_test *test = qp_test_open(nullptr);
    const qp_test_loader get_proc_address = qp_test_get_proc_address(test);
    assert_true(qp_test_note(test, "Engine", version));
    for (int i = 0; i < 2; i++) {
        assert_true(qp_test_begin(test, 8, 6, (qp_color){0, 0, 255, 255}));
        ((PFNGLENABLEPROC)get_proc_address("glEnable"))(GL_SCISSOR_TEST);
        ((PFNGLSCISSORPROC)get_proc_address("glScissor"))(i, 0, 1, 1);
        ((PFNGLCLEARCOLORPROC)get_proc_address("glClearColor"))(red, 0, 0, 0.5F);
        ((PFNGLCLEARPROC)get_proc_address("glClear"))(GL_COLOR_BUFFER_BIT);
        qp_test_check(test, i ? "second" : "first", nullptr);
    }
    return qp_test_close(test);
}

static void checks_the_framebuffer_contents(void **)
{
    assert_int_equal(draw_without_restoring_state("1", 1), 1);
    accept_all_images();
    qh_image golden;
    assert_succeeds(qh_png_read("golden/second.png", &golden, &error));
    const qp_color bottom_row[] = {{0, 0, 255, 255}, {255, 0, 0, 255}};
    assert_memory_equal(qh_image_get_row(&golden, 5), bottom_row, sizeof bottom_row);
    qh_image_free(&golden);
    assert_int_equal(draw_without_restoring_state("2", 1), 0);
    assert_int_equal(draw_without_restoring_state("2", 0.5F), 1);
    assert_reported_failure("second", QH_CHECK_GOLDEN, "Engine was 1, and is now 2");
}

static void assert_nothing_is_accepted(void)
{
    size_t rejected_count = 0;
    assert_succeeds(qh_accept_images(&(qh_accept_desc){.output_directory = "quadproof-out"},
                                     &rejected_count, &error));
    assert_int_equal(rejected_count, 1);
    assert_false(qh_is_file("golden/a.png"));
}

static void invalid_premultiplied_pixels_are_an_ordinary_failure(void **)
{
    const qp_test_pixels straight = {(uint8_t[]){255, 0, 0, 9}, 1, 1, .premultiplied = true};
    assert_int_equal(run_single_check("a", &straight, nullptr), 1);
    assert_reported_failure("a", QH_CHECK_RENDER, "255,0,0 with alpha 9");
    assert_true(qh_is_file("quadproof-out/a.actual.png"));
    assert_nothing_is_accepted();
    assert_int_equal(
        run_single_check("a", &straight, &(qp_test_expectation){.expect_failure = "known"}), 0);
}

#define GL(test, type, name) ((type)qp_test_get_proc_address(test)(name))

static const qp_color BLUE = {0, 0, 255, 255};

static void clear_first_pixel(qp_test *test)
{
    GL(test, PFNGLENABLEPROC, "glEnable")(GL_SCISSOR_TEST);
    GL(test, PFNGLSCISSORPROC, "glScissor")(0, 0, 1, 1);
    GL(test, PFNGLCLEARCOLORPROC, "glClearColor")(1, 0, 0, 1);
    GL(test, PFNGLCLEARPROC, "glClear")(GL_COLOR_BUFFER_BIT);
}

// Writes the golden of a 2x1 blue image after clear_first_pixel().
static void write_red_and_blue_golden(const char *path)
{
    qp_color pixels[] = {{255, 0, 0, 255}, BLUE};
    assert_succeeds(
        qh_png_write(path, &(qh_image){.width = 2, .height = 1, .pixels = pixels}, &error));
}

static void a_blank_image_fails_if_another_framebuffer_is_bound(void **)
{
    write_red_and_blue_golden("golden/drawn.png");
    qp_test *test = qp_test_open(nullptr);
    assert_true(qp_test_begin(test, 2, 1, BLUE));
    GLuint framebuffer = 0;
    GL(test, PFNGLGENFRAMEBUFFERSPROC, "glGenFramebuffers")(1, &framebuffer);
    GL(test, PFNGLBINDFRAMEBUFFERPROC, "glBindFramebuffer")(GL_FRAMEBUFFER, framebuffer);
    assert_false(qp_test_check(test, "a", nullptr));

    assert_true(qp_test_begin(test, 2, 1, BLUE));
    clear_first_pixel(test);
    GL(test, PFNGLBINDFRAMEBUFFERPROC, "glBindFramebuffer")(GL_FRAMEBUFFER, 0);
    assert_true(qp_test_check(test, "drawn", nullptr));
    assert_int_equal(qp_test_close(test), 1);
    assert_reported_failure("a", QH_CHECK_RENDER, "GL_DRAW_FRAMEBUFFER_BINDING is framebuffer 2");
    assert_nothing_is_accepted();
}

static void host_state_affects_neither_the_clear_nor_the_read(void **)
{
    write_red_and_blue_golden("golden/a.png");
    qp_test *test = qp_test_open(&(qp_test_desc){.compatibility = true});
    assert_true(qp_test_begin(test, 2, 1, (qp_color){0, 255, 0, 255}));
    GL(test, PFNGLCLEARDEPTHPROC, "glClearDepth")(0);
    GL(test, PFNGLCLEARSTENCILPROC, "glClearStencil")(0xA5);
    GL(test, PFNGLCLEARPROC, "glClear")(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    const PFNGLREADPIXELSPROC read_pixels = GL(test, PFNGLREADPIXELSPROC, "glReadPixels");
    GLuint depth_and_stencil = 0;
    read_pixels(0, 0, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &depth_and_stencil);
    assert_int_equal(depth_and_stencil, 0xA5);

    const GLenum red_scale = 0x0D14;
    GL(test, PFNGLPIXELSTOREFPROC, "glPixelTransferf")(red_scale, 0);
    GL(test, PFNGLSTENCILMASKPROC, "glStencilMask")(0);
    GL(test, PFNGLDRAWBUFFERPROC, "glDrawBuffer")(GL_NONE);
    GL(test, PFNGLENABLEPROC, "glEnable")(GL_RASTERIZER_DISCARD);
    GLuint empty_query = 0;
    GL(test, PFNGLGENQUERIESPROC, "glGenQueries")(1, &empty_query);
    GL(test, PFNGLBEGINQUERYPROC, "glBeginQuery")(GL_SAMPLES_PASSED, empty_query);
    GL(test, PFNGLENDQUERYPROC, "glEndQuery")(GL_SAMPLES_PASSED);
    GL(test, PFNGLBEGINCONDITIONALRENDERPROC, "glBeginConditionalRender")(empty_query,
                                                                          GL_QUERY_WAIT);
    assert_true(qp_test_begin(test, 2, 1, BLUE));
    read_pixels(0, 0, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &depth_and_stencil);
    assert_int_equal(depth_and_stencil, 0xFFFFFF00);
    clear_first_pixel(test);
    GL(test, PFNGLREADBUFFERPROC, "glReadBuffer")(GL_NONE);
    assert_true(qp_test_check(test, "a", nullptr));
    assert_int_equal(qp_test_close(test), 0);
}

static void each_session_uses_its_own_context(void **)
{
    write_red_and_blue_golden("golden/first.png");
    write_red_and_blue_golden("golden/second.png");
    write_red_and_blue_golden("golden/restored.png");
    qp_test *first = qp_test_open(nullptr), *second = qp_test_open(nullptr);
    assert_true(qp_test_begin(first, 2, 1, BLUE));
    clear_first_pixel(first);
    assert_true(qp_test_begin(second, 2, 1, BLUE));
    clear_first_pixel(second);
    assert_true(qp_test_check(first, "first", nullptr));
    assert_true(qp_test_begin(first, 2, 1, BLUE));
    assert_true(qp_test_check(second, "second", nullptr));
    assert_int_equal(qp_test_close(second), 0);
    clear_first_pixel(first);
    assert_true(qp_test_check(first, "restored", nullptr));
    assert_int_equal(qp_test_close(first), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(all_pixel_formats_give_the_same_image),
        temp_directory_test(expectations_determine_the_exit_status),
        temp_directory_test(compares_two_images_without_a_golden),
        temp_directory_test(invalid_calls_exit_with_status_2),
        temp_directory_test(programs_share_an_output_directory),
        temp_directory_test(checks_the_framebuffer_contents),
        temp_directory_test(invalid_premultiplied_pixels_are_an_ordinary_failure),
        temp_directory_test(a_blank_image_fails_if_another_framebuffer_is_bound),
        temp_directory_test(host_state_affects_neither_the_clear_nor_the_read),
        temp_directory_test(each_session_uses_its_own_context),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
