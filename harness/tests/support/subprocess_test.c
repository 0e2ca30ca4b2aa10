// Tests spawning, socket transfers and termination reports, with `sh` as the child.
#include "support/files.h"
#include "support/subprocess.h"
#include "test_fixture.h"

#include <errno.h>
#include <signal.h>

static qh_subprocess spawn_shell(const char *script, qh_subprocess_desc desc)
{
    desc.argv = (char *[]){"sh", "-c", (char *)script, nullptr};
    qh_subprocess process;
    assert_int_equal(qh_subprocess_spawn(&process, &desc), 0);
    return process;
}

static void exchanges_bytes_over_the_socket(void **)
{
    qh_subprocess process =
        spawn_shell("cat >&0; exit 3", (qh_subprocess_desc){.connect_socket = true});
    char reply[sizeof "ping"];
    assert_true(qh_socket_send_bytes(process.socket, "ping", sizeof reply));
    assert_true(qh_socket_receive_bytes(process.socket, reply, sizeof reply));
    assert_string_equal(reply, "ping");
    qh_subprocess_close_input(&process);
    assert_false(qh_socket_receive_bytes(process.socket, reply, 1));
    assert_int_equal(qh_subprocess_wait(&process).exit_status, 3);
    assert_int_equal(process.pid, 0);
}

static void reports_the_terminating_signal(void **)
{
    qh_subprocess process =
        spawn_shell("read -r line", (qh_subprocess_desc){.connect_socket = true});
    qh_subprocess_kill(&process);
    const qh_termination termination = qh_subprocess_wait(&process);
    assert_int_equal(termination.exit_status, -1);
    assert_int_equal(termination.signal_number, SIGKILL);
    char *text = qh_termination_format(termination);
    assert_contains(text, "was killed by signal 9");
    free(text);
}

static void redirects_output_to_a_file(void **)
{
    qh_subprocess process =
        spawn_shell("echo out; echo err >&2",
                    (qh_subprocess_desc){.redirect_stdout_to_stderr = true, .stderr_path = "log"});
    assert_int_equal(qh_subprocess_wait(&process).exit_status, 0);
    qh_bytes contents;
    assert_succeeds(qh_read_file("log", 100, &contents, &error));
    assert_string_equal(contents.data, "out\nerr\n");
    free(contents.data);
}

static void returns_enoent_for_a_missing_program(void **)
{
    const qh_subprocess_desc desc = {(char *[]){"./missing", nullptr}, .connect_socket = true};
    qh_subprocess process;
    assert_int_equal(qh_subprocess_spawn(&process, &desc), ENOENT);
    assert_int_equal(process.pid, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exchanges_bytes_over_the_socket),
        cmocka_unit_test(reports_the_terminating_signal),
        temp_directory_test(redirects_output_to_a_file),
        temp_directory_test(returns_enoent_for_a_missing_program),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
