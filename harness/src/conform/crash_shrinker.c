#include "conform/crash_shrinker.h"

#include "render/adapter_renderer.h"
#include "support/files.h"
#include "support/subprocess.h"

#include <poll.h>
#include <unistd.h>

static constexpr int MAX_TRIALS_PER_SCENE = 14;
static constexpr int TRIAL_TIMEOUT_MS = 10'000;
static constexpr size_t MAX_FILE_BYTES = 1 << 24;

static const char FRAMES_KEY[] = "\nframes:\n";
static const char FRAME_HEADER[] = "  - draw:";

// An item, or a frame without items.
typedef struct scene_line {
    const char *text;
    const char *frame_header; ///< The line that starts the item's frame. NULL for an empty frame.
} scene_line;

typedef struct crash_shrinker {
    const char *path, *renderer;
    char *candidate_path, *log_path;
    const char *header; ///< The text before FRAMES_KEY.
    QH_ARRAY(scene_line) lines;
} crash_shrinker;

// The call splits `text` in place.
static void parse_scene(crash_shrinker *self, char *text)
{
    char *rest = strstr(text, FRAMES_KEY);
    if (!rest)
        return;
    *rest = '\0';
    rest += strlen(FRAMES_KEY);
    self->header = text;
    const char *frame_header = nullptr;
    for (const char *line = nullptr; (line = strsep(&rest, "\n")) && line[0];) {
        if (strcmp(line, FRAME_HEADER) == 0)
            frame_header = line;
        else if (strncmp(line, FRAME_HEADER, strlen(FRAME_HEADER)) == 0)
            *qh_array_push(&self->lines) = (scene_line){line, nullptr};
        else
            *qh_array_push(&self->lines) = (scene_line){line, frame_header};
    }
}

// Writes the scene without the lines in [`first`, `end`), and without the frames that they filled.
static bool write_candidate(const crash_shrinker *self, size_t first, size_t end)
{
    qh_error error;
    qh_atomic_file file;
    if (!qh_atomic_file_open(&file, self->candidate_path, &error))
        return false;
    fprintf(file.stream, "%s%s", self->header, FRAMES_KEY);
    const char *frame_header = nullptr;
    for (size_t i = 0; i < self->lines.count; i++) {
        const scene_line *line = &self->lines.items[i];
        if (i >= first && i < end)
            continue;
        if (line->frame_header && line->frame_header != frame_header)
            fprintf(file.stream, "%s\n", line->frame_header);
        frame_header = line->frame_header;
        fprintf(file.stream, "%s\n", line->text);
    }
    return qh_atomic_file_commit(&file, &error);
}

static bool does_candidate_crash(const crash_shrinker *self)
{
    const qh_subprocess_desc desc = {
        .argv = (char *[]){"quadproof", "render", "--renderer", (char *)self->renderer, "-o",
                           "/dev/null", "--", self->candidate_path, nullptr},
        .program = "/proc/self/exe",
        .connect_socket = true,
        .stdout_path = "/dev/null",
        .stderr_path = self->log_path,
    };
    qh_subprocess process;
    if (qh_subprocess_spawn(&process, &desc))
        return false;
    // The socket reaches end-of-file when the process exits.
    if (poll(&(struct pollfd){.fd = process.socket, .events = POLLIN}, 1, TRIAL_TIMEOUT_MS) <= 0)
        qh_subprocess_kill(&process);
    qh_subprocess_wait(&process);
    qh_bytes output = {};
    const bool crashed = qh_read_file(self->log_path, MAX_FILE_BYTES, &output, &(qh_error){""}) &&
                         strstr(output.data, QH_RENDERER_CRASH_MESSAGE);
    free(output.data);
    return crashed;
}

static void try_removal(crash_shrinker *self, size_t first, size_t end)
{
    if (!write_candidate(self, first, end) || !does_candidate_crash(self) ||
        rename(self->candidate_path, self->path) != 0)
        return;
    memmove(self->lines.items + first, self->lines.items + end,
            (self->lines.count - end) * sizeof(scene_line));
    self->lines.count -= end - first;
}

void qh_shrink_crash_scene(const char *path, const char *renderer, int *trial_budget)
{
    qh_bytes text = {};
    if (!qh_read_file(path, MAX_FILE_BYTES, &text, &(qh_error){""}))
        return;
    crash_shrinker self = {path, renderer, .candidate_path = qh_format_string("%s.candidate", path),
                           .log_path = qh_format_string("%s.log", path)};
    parse_scene(&self, text.data);
    const int min_budget =
        *trial_budget > MAX_TRIALS_PER_SCENE ? *trial_budget - MAX_TRIALS_PER_SCENE : 0;
    // Ranges of halving length are removed from the end, and one line always remains.
    for (size_t length = self.lines.count; length > 1;) {
        length = (length + 1) / 2;
        for (size_t end = self.lines.count; end > 0 && *trial_budget > min_budget;) {
            const size_t first = end > length ? end - length : 0;
            if (end - first < self.lines.count) {
                --*trial_budget;
                try_removal(&self, first, end);
            }
            end = first;
        }
    }
    unlink(self.candidate_path);
    unlink(self.log_path);
    free(self.candidate_path);
    free(self.log_path);
    free(self.lines.items);
    free(text.data);
}
