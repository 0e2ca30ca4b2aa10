#include "measure/environment.h"

#include "support/files.h"
#include "support/parallel.h"
#include "support/subprocess.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static char *read_processor_name(void)
{
    char line[256], name[256] = "unknown processor";
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file) {
        while (fgets(line, sizeof line, file) && sscanf(line, "model name : %255[^\n]", name) != 1)
            continue;
        fclose(file);
    }
    return qh_format_string("%s", name);
}

// Leaves `commit` NULL if git is missing or `directory` is in no repository.
static void read_commit(const char *directory, bench_environment *environment)
{
    int pipe_ends[2];
    if (pipe(pipe_ends) != 0)
        return;
    char *output_path = qh_format_string("/dev/fd/%d", pipe_ends[1]);
    const qh_subprocess_desc desc = {.argv = (char *[]){"git", "-C", (char *)directory, "describe",
                                                        "--always", "--dirty", "--abbrev=64",
                                                        "--exclude=*", nullptr},
                                     .stdout_path = output_path,
                                     .stderr_path = "/dev/null"};
    qh_subprocess git;
    const bool succeeded =
        qh_subprocess_spawn(&git, &desc) == 0 && qh_subprocess_wait(&git).exit_status == 0;
    char line[128] = "";
    if (succeeded && read(pipe_ends[0], line, sizeof line - 1) > 0) {
        environment->commit = qh_format_string("%.*s", (int)strcspn(line, "-\n"), line);
        environment->is_dirty = strchr(line, '-');
    }
    close(pipe_ends[0]);
    close(pipe_ends[1]);
    free(output_path);
}

// Outside any repository, a program in a build tree reports the commit of its own sources.
static void detect_commit(bench_environment *environment)
{
    read_commit(".", environment);
    char *program_directory = qh_get_libexec_path("");
    if (!environment->commit)
        read_commit(program_directory, environment);
    free(program_directory);
}

bool bench_environment_detect(qh_gl_backend backend, const char *commit, bench_environment *out,
                              qh_error *error)
{
    qh_offscreen *offscreen = nullptr;
    if (!qh_offscreen_open(&(qh_offscreen_desc){.backend = backend}, &offscreen, error))
        return false;
    const qh_offscreen_info *info = qh_offscreen_get_info(offscreen);
    *out = (bench_environment){
        .backend = info->backend,
        .gl_renderer = qh_format_string("%s", info->renderer),
        .gl_version = qh_format_string("%s", info->version),
        .processor = read_processor_name(),
        .core_count = (int)qh_count_cores(),
    };
    qh_offscreen_close(offscreen);
    const time_t now = time(nullptr);
    strftime(out->date, sizeof out->date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){}));
    if (commit)
        out->commit = qh_format_string("%s", commit);
    else
        detect_commit(out);
    return true;
}

void bench_environment_release(bench_environment *environment)
{
    free(environment->gl_renderer);
    free(environment->gl_version);
    free(environment->processor);
    free(environment->commit);
}
