// A test program for main_test.sh. Each case checks one pixel, whose value is the variable GRAY.
// The case that the variable EMPTY_CASE names makes no check.
#include <quadproof/test.h>
#include <stdlib.h>
#include <string.h>

static void check_pixel(qp_test *test, const char *name, void *user_data)
{
    const char *empty_case = getenv("EMPTY_CASE");
    const qp_test_pixels pixels = {user_data, 1, 1, .format = QP_TEST_FORMAT_GRAY};
    if (!empty_case || strcmp(empty_case, name) != 0)
        qp_test_check_pixels(test, name, &pixels, nullptr);
}

int main(int argc, char **argv)
{
    const char *text = getenv("GRAY");
    uint8_t gray = text ? (uint8_t)strtol(text, nullptr, 10) : 0;
    const qp_test_case cases[] = {{"menu/open", check_pixel, &gray},
                                  {"menu/closed", check_pixel, &gray},
                                  {"two words", check_pixel, &gray}};
    const qp_test_desc desc = {.context = QP_TEST_CONTEXT_NONE, .whole_suite = true};
    return qp_test_main(argc, argv, &desc, cases, sizeof cases / sizeof *cases);
}
