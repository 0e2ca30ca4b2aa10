#include "runner/worker.h"

#include "check/scene_checker.h"
#include "results/result_json.h"
#include "support/json.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

char *qh_worker_receive_string(void)
{
    char *text = nullptr;
    if (getdelim(&text, &(size_t){}, '\0', stdin) > 0)
        return text;
    free(text);
    return nullptr;
}

void qh_worker_send_message(json_t *message)
{
    char *line = json_dumps(message, JSON_COMPACT | JSON_ENCODE_ANY);
    if (!line)
        qh_exit_out_of_memory();
    dprintf(STDIN_FILENO, "%s\n", line);
    free(line);
    json_decref(message);
}

// Returns false at the end of the input.
static bool serve_next_request(qh_scene_checker *checker)
{
    char *path = qh_worker_receive_string();
    char *name = path ? qh_worker_receive_string() : nullptr;
    const bool received = name != nullptr;
    if (received) {
        const bool is_repetition = checker->desc.is_repeated && getchar() == true;
        qh_result result = is_repetition ? qh_scene_checker_run_repetition(checker, path, name)
                                         : qh_scene_checker_run_checks(checker, path, name);
        qh_worker_send_message(qh_result_to_json(&result));
        qh_result_free(&result);
    }
    free(path);
    free(name);
    return received;
}

bool qh_worker_start(void *setup, size_t setup_size)
{
    // A worker that hangs must not outlive a parent that was killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "quadproof");
    qh_disable_heap_trimming();
    return fread(setup, setup_size, 1, stdin) == 1;
}

qh_exit_status qh_worker_serve_requests(void)
{
    qh_scene_checker_desc desc;
    char *output_directory =
        qh_worker_start(&desc, sizeof desc) ? qh_worker_receive_string() : nullptr;
    if (!output_directory)
        return QH_EXIT_ERROR;
    desc.output_directory = output_directory;
    char *renderer = desc.settings.renderer ? qh_worker_receive_string() : nullptr;
    desc.settings.renderer = renderer;

    qh_scene_checker checker;
    qh_error error;
    const bool opened = qh_scene_checker_open(&checker, &desc, &error);
    qh_worker_send_message(opened ? qh_scene_checker_get_environment(&checker)
                                  : qh_json_create_string(error.message));
    while (opened && serve_next_request(&checker))
        continue;
    qh_scene_checker_close(&checker);
    free(renderer);
    free(output_directory);
    return QH_EXIT_PASS;
}
