// A test program for shared_output_test.sh. It checks a gray pixel under each name in its arguments
// and then in the variable EXTRA_CHECK. The names "crash", "abort" and "exit" end the program
// instead.
#include <quadproof/test.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void run_check(qp_test *test, const char *name)
{
    if (strcmp(name, "crash") == 0)
        raise(SIGKILL);
    if (strcmp(name, "abort") == 0)
        abort();
    if (strcmp(name, "exit") == 0)
        exit(0);
    const qp_test_pixels pixels = {(const uint8_t[]){128}, 1, 1, .format = QP_TEST_FORMAT_GRAY};
    qp_test_check_pixels(test, name, &pixels, nullptr);
}

int main(int argc, char **argv)
{
    qp_test *test = qp_test_open(&(qp_test_desc){.context = QP_TEST_CONTEXT_NONE});
    for (int i = 1; i < argc; i++)
        run_check(test, argv[i]);
    const char *extra_check = getenv("EXTRA_CHECK");
    if (extra_check)
        run_check(test, extra_check);
    return qp_test_close(test);
}
