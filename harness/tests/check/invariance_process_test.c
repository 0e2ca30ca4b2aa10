// Tests that the child process passes only the right image of a scene.
#include "check/invariance_process.h"
#include "test_fixture.h"

#include <signal.h>

static qp_color pixels[8 * 8];

// Returns the number of images that matched, or -1 if the check did not pass.
static int check_image(const char *scene_path, int height, int signal_number)
{
    write_text("s.yaml", "{size: [8, 8], background: '#00000000', draw: []}");
    qh_invariance_process process = qh_invariance_process_start(QH_GL_BACKEND_AUTO);
    assert_true(process.pid > 0);
    qh_invariance_process_send_scene(&process, scene_path, QH_TARGET_BGRA);
    assert_int_equal(kill(process.pid, signal_number), 0);
    qh_invariance_process_send_image(&process, &(qh_image){8, height, .pixels = pixels});
    int image_count = 0;
    const bool passed = qh_invariance_process_wait_for_pass(&process, &image_count);
    qh_invariance_process_stop(&process);
    return passed ? image_count : -1;
}

static void passes_only_the_right_image(void **)
{
    assert_int_equal(check_image("s.yaml", 8, 0), 28);
    assert_int_equal(check_image("s.yaml", 4, 0), -1);
    pixels[63].a = 1;
    assert_int_equal(check_image("s.yaml", 8, 0), -1);
    pixels[63].a = 0;
}

static void does_not_pass_after_an_error_or_a_crash(void **)
{
    assert_int_equal(check_image("missing.yaml", 8, 0), -1);
    assert_int_equal(check_image("s.yaml", 8, SIGKILL), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(passes_only_the_right_image),
        temp_directory_test(does_not_pass_after_an_error_or_a_crash),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
