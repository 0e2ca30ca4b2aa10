#include "cli/options.h"

#include "support/files.h"
#include "support/options.h"
#include "workload/registry.h"

#include <string.h>

// Each default frame count is a whole number of size sweeps of the `zoom` workload.
static constexpr int QUICK_FRAME_COUNT = 24;
static constexpr int ALL_WORKLOADS_FRAME_COUNT = 48;
static constexpr int ONE_WORKLOAD_FRAME_COUNT = 192;
static constexpr int MAX_FRAME_COUNT = 10000;
static constexpr int DEFAULT_TIMEOUT_S = 60;
static constexpr int DEFAULT_TIME_LIMIT_S = 20;
static constexpr int MAX_TIMEOUT_S = 86400;

typedef enum option_id {
    OPTION_WORKLOAD,
    OPTION_STRATEGY,
    OPTION_PEERS,
    OPTION_RENDERER,
    OPTION_TEXT,
    OPTION_FONT,
    OPTION_TARGET,
    OPTION_BACKEND,
    OPTION_GPU,
    OPTION_PIPELINE,
    OPTION_ATLAS_SIZE,
    OPTION_ATLAS_PAGES,
    OPTION_FRAMES,
    OPTION_TIMEOUT,
    OPTION_QUICK,
    OPTION_JSON,
    OPTION_CSV,
    OPTION_HTML,
    OPTION_MARKDOWN,
    OPTION_COMMIT,
    OPTION_BASELINE,
    OPTION_COMPARE,
    OPTION_TIME_LIMIT,
    OPTION_HISTORY,
    OPTION_FIELDS,
} option_id;

QH_DEFINE_ENUM_NAME_FN(get_strategy_name, qp_strategy_name)
QH_DEFINE_ENUM_NAME_FN(get_target_name, qh_target_get_name)
QH_DEFINE_ENUM_NAME_FN(get_backend_name, qh_gl_backend_get_name)
QH_DEFINE_ENUM_NAME_FN(get_pipeline_name, qp_pipeline_name)

static const qh_option_spec OPTION_SPECS[] = {
    [OPTION_WORKLOAD] = {"workload", "NAME",
                         .help = "run only this workload, or a scene's .yaml file (default: all)"},
    [OPTION_STRATEGY] = {"strategy", "NAME",
                         "run only this strategy; may be repeated (default: all)",
                         .get_enum_name = get_strategy_name},
    [OPTION_PEERS] = {"peers",
                      .help = "also run FTGL, Dear ImGui and Pango + Cairo, with GL on EGL"},
    [OPTION_RENDERER] = {"renderer", "ADAPTER",
                         "also run this NAME or PATH.so, in each of its variants; may be repeated",
                         .is_repeatable = true},
    [OPTION_TEXT] = {"text", "FILE", .help = "draw this UTF-8 text"},
    [OPTION_FONT] = {"font", "FONT",
                     .help = "a path, or the file name or family of an installed font"},
    [OPTION_TARGET] = {"target", "NAME", "use only this framebuffer: bgra or rgba-depth",
                       .get_enum_name = get_target_name},
    [OPTION_BACKEND] = {"backend", "NAME",
                        "osmesa, egl or gpu (default: osmesa if it is installed, else egl)",
                        .get_enum_name = get_backend_name},
    [OPTION_GPU] = {"gpu", .help = "draw on a GPU through EGL; the same as --backend gpu"},
    [OPTION_PIPELINE] = {"pipeline", "NAME",
                         "gpu or software (default: selected for the GL driver)",
                         .get_enum_name = get_pipeline_name},
    [OPTION_ATLAS_SIZE] = {"atlas-size", "PX", "the width and height of an atlas page",
                           .min = QP_MIN_PAGE_PX, .max = QP_MAX_PAGE_PX},
    [OPTION_ATLAS_PAGES] = {"atlas-pages", "N",
                            "the number of pages that fill before eviction starts", .min = 1,
                            .max = QP_MAX_PAGES},
    [OPTION_FRAMES] = {"frames", "N", "the number of frames to time for each row", .min = 1,
                       .max = MAX_FRAME_COUNT},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS",
                        "fail a row that takes longer over one frame (default: 60)", .min = 1,
                        .max = MAX_TIMEOUT_S},
    [OPTION_QUICK] = {"quick", .help = "time fewer frames, and recommend no atlas size"},
    [OPTION_JSON] = {"json", "FILE",
                     .help = "also write the results as JSON; - prints them instead of the table"},
    [OPTION_CSV] = {"csv", "FILE", .help = "like --json, for CSV"},
    [OPTION_HTML] = {"html", "FILE", .help = "like --json, for an HTML page with charts"},
    [OPTION_MARKDOWN] = {"markdown", "FILE", .help = "like --json, for a Markdown summary"},
    [OPTION_COMMIT] = {"commit", "NAME", .help = "record this commit (default: git's HEAD)"},
    [OPTION_BASELINE] = {"baseline", "FILE",
                         .help = "fail if a counter grew or a row slowed since this --json output"},
    [OPTION_COMPARE] = {"compare", .help = "time the adapter NEW against the adapter BASE"},
    [OPTION_TIME_LIMIT] = {"time-limit", "SECONDS",
                           "the time that --compare may spend on a workload (default: 20)",
                           .min = 1, .max = MAX_TIMEOUT_S},
    [OPTION_HISTORY] = {"history", .help = "chart several --json files in the page of --html"},
    [OPTION_FIELDS] = {"fields", .help = "measure only the generation of signed distance fields"},
};

static const qh_option_table OPTION_TABLE = QH_OPTION_TABLE(OPTION_SPECS);

void bench_options_write_help(FILE *stream)
{
    fputs(
        "Usage: quadproof-bench [OPTION...]\n"
        "       quadproof-bench --compare BASE.so NEW.so [OPTION...]\n"
        "       quadproof-bench --history FILE.json... --html FILE\n"
        "Verifies the pixels of each atlas strategy, then times it from the clear to glFinish.\n\n",
        stream);
    qh_print_option_help(OPTION_TABLE, stream);
    fprintf(stream,
            "\n--frames defaults to %d, to %d with --workload, and to %d with --quick.\n"
            "--atlas-size is from %d to %d, and --atlas-pages is at most %d.\n"
            "Only the first %d MiB of --text are used.\n"
            "\nExit status: 0 success, 1 a row other than a peer's is unverified"
            " or worse than the baseline,\n"
            "or NEW is slower or wrong, 2 invalid input or unable to run.\n"
            "\nStrategies:",
            ALL_WORKLOADS_FRAME_COUNT, ONE_WORKLOAD_FRAME_COUNT, QUICK_FRAME_COUNT, QP_MIN_PAGE_PX,
            QP_MAX_PAGE_PX, QP_MAX_PAGES, BENCH_MAX_TEXT_BYTES >> 20);
    for (qp_strategy strategy = 0; strategy < QP_STRATEGY_COUNT; strategy++)
        fprintf(stream, " %s", qp_strategy_name(strategy));
    fputs("\nWorkloads:\n", stream);
    for (const bench_workload *const *workload = bench_workloads; *workload; workload++)
        fprintf(stream, "  %-18s %s\n", (*workload)->name, (*workload)->summary);
}

static const char *get_workload_name(int index)
{
    return bench_workloads[index] ? bench_workloads[index]->name : nullptr;
}

// A `value` with a dot or a slash is a scene path, because no workload name contains either.
static bool select_workload(const char *value, bench_options *options, qh_error *error)
{
    if (!value || strpbrk(value, "./")) {
        options->scene_path = value;
        return true;
    }
    int index = 0;
    if (!qh_parse_enum_name(get_workload_name, "workload", value, &index, error))
        return false;
    options->workload = bench_workloads[index];
    return true;
}

static bool check_conflicts(const bench_options *options, bool gpu_requested, qh_error *error)
{
    if (options->scene_path && (options->text_path || options->font_name))
        return qh_fail(error, "--text and --font cannot be used with a scene, which specifies its "
                              "own text and fonts");
    if (options->sdf_only && (bench_options_has_workload(options) || options->baseline_path))
        return qh_fail(
            error,
            "--fields cannot be used with --workload or --baseline, because it runs no workload");
    if (gpu_requested && options->backend == QH_GL_BACKEND_OSMESA)
        return qh_fail(
            error, "--gpu cannot be used with --backend osmesa, which renders only in software");
    if (options->peers && options->backend == QH_GL_BACKEND_OSMESA)
        return qh_fail(error,
                       "--peers needs --backend egl or gpu: the peers call libGL, which cannot "
                       "use an OSMesa context");
    return true;
}

static constexpr uint64_t HISTORY_OPTIONS = 1 << OPTION_HISTORY | 1 << OPTION_HTML;
static constexpr uint64_t COMPARE_OPTIONS =
    1 << OPTION_COMPARE | 1 << OPTION_TIME_LIMIT | 1 << OPTION_WORKLOAD | 1 << OPTION_TEXT |
    1 << OPTION_FONT | 1 << OPTION_TARGET | 1 << OPTION_BACKEND | 1 << OPTION_GPU |
    1 << OPTION_TIMEOUT | 1 << OPTION_JSON | 1 << OPTION_MARKDOWN | 1 << OPTION_COMMIT;

// Bit N of `allowed_mask` allows option N beside the option `action`.
static bool check_allowed_options(const qh_command_line *line, option_id action,
                                  uint64_t allowed_mask, qh_error *error)
{
    for (size_t i = 0; i < QH_COUNT(OPTION_SPECS); i++)
        if (line->texts[i] && !(allowed_mask >> i & 1))
            return qh_fail(error, "--%s cannot be used with --%s", OPTION_SPECS[i].name,
                           OPTION_SPECS[action].name);
    return true;
}

static bool select_comparison(const qh_command_line *line, bench_options *options, qh_error *error)
{
    if (!check_allowed_options(line, OPTION_COMPARE, COMPARE_OPTIONS, error))
        return false;
    if (line->operand_count != BENCH_BUILD_COUNT)
        return qh_fail(error, "--compare takes 2 adapters, BASE.so and NEW.so, but got %zu",
                       line->operand_count);
    options->action = BENCH_ACTION_COMPARE;
    for (bench_build build = 0; build < BENCH_BUILD_COUNT; build++)
        options->renderer_specifiers[options->renderer_count++] = line->operands[build];
    if (!options->target_mask)
        options->target_mask = 1 << QH_TARGET_RGBA_DEPTH;
    if (!options->time_limit_s)
        options->time_limit_s = DEFAULT_TIME_LIMIT_S;
    return true;
}

static bool select_history(const qh_command_line *line, bench_options *options, qh_error *error)
{
    options->action = BENCH_ACTION_HISTORY;
    options->history_paths = line->operands;
    options->history_path_count = line->operand_count;
    const char *html_path = line->texts[OPTION_HTML];
    if (!line->operand_count || !html_path)
        return qh_fail(error, "--history needs at least one JSON file, and --html FILE");
    for (size_t i = 0; i < line->operand_count; i++)
        if (qh_is_same_file(line->operands[i], html_path))
            return qh_fail(error, "%s: the output of --html is also an input", html_path);
    return check_allowed_options(line, OPTION_HISTORY, HISTORY_OPTIONS, error);
}

static bool select_action(const qh_command_line *line, bench_options *options, qh_error *error)
{
    if (line->help_requested)
        return true;
    if (line->texts[OPTION_COMPARE])
        return select_comparison(line, options, error);
    if (line->texts[OPTION_HISTORY])
        return select_history(line, options, error);
    if (line->operand_count)
        return qh_fail(error, "unexpected argument \"%s\"; see --help", line->operands[0]);
    return !options->time_limit_s || qh_fail(error, "--time-limit needs --compare");
}

static void apply_defaults(bench_options *options, bool gpu_requested)
{
    if (!options->frame_count)
        options->frame_count = options->quick                        ? QUICK_FRAME_COUNT
                               : bench_options_has_workload(options) ? ONE_WORKLOAD_FRAME_COUNT
                                                                     : ALL_WORKLOADS_FRAME_COUNT;
    if (gpu_requested)
        options->backend = QH_GL_BACKEND_GPU;
    if (!options->timeout_s)
        options->timeout_s = DEFAULT_TIMEOUT_S;
    if (!options->target_mask)
        options->target_mask = (1 << QH_TARGET_COUNT) - 1;
    if ((options->peers || options->renderer_count) && options->backend == QH_GL_BACKEND_AUTO)
        options->backend = QH_GL_BACKEND_EGL;
}

bool bench_options_parse(int argc, char **argv, bench_options *out, qh_error *error)
{
    qh_command_line line;
    if (!qh_parse_command_line("quadproof-bench", OPTION_TABLE, argc, argv, &line, error))
        return false;
    *out = (bench_options){
        .help_requested = line.help_requested,
        .strategy_mask = line.enum_masks[OPTION_STRATEGY],
        .peers = line.texts[OPTION_PEERS],
        .quick = line.texts[OPTION_QUICK],
        .sdf_only = line.texts[OPTION_FIELDS],
        .text_path = line.texts[OPTION_TEXT],
        .font_name = line.texts[OPTION_FONT],
        .baseline_path = line.texts[OPTION_BASELINE],
        .output_paths = {[BENCH_FORMAT_JSON] = line.texts[OPTION_JSON],
                         [BENCH_FORMAT_CSV] = line.texts[OPTION_CSV],
                         [BENCH_FORMAT_HTML] = line.texts[OPTION_HTML],
                         [BENCH_FORMAT_MARKDOWN] = line.texts[OPTION_MARKDOWN]},
        .commit = line.texts[OPTION_COMMIT],
        .time_limit_s = (int)line.numbers[OPTION_TIME_LIMIT],
        .backend = (qh_gl_backend)line.numbers[OPTION_BACKEND],
        .target_mask = line.enum_masks[OPTION_TARGET],
        .timeout_s = (int)line.numbers[OPTION_TIMEOUT],
        .settings = {.atlas = {.page_px = (int)line.numbers[OPTION_ATLAS_SIZE],
                               .pages = (int)line.numbers[OPTION_ATLAS_PAGES]},
                     .pipeline = (qp_pipeline)line.numbers[OPTION_PIPELINE]},
        .frame_count = (int)line.numbers[OPTION_FRAMES],
    };
    for (size_t i = 0; i < line.repeated_value_count; i++)
        if (line.repeated_values[i].row == OPTION_RENDERER)
            out->renderer_specifiers[out->renderer_count++] = line.repeated_values[i].text;
    const bool gpu_requested = line.texts[OPTION_GPU];
    if (!select_action(&line, out, error) ||
        !select_workload(line.texts[OPTION_WORKLOAD], out, error) ||
        !check_conflicts(out, gpu_requested, error))
        return false;
    apply_defaults(out, gpu_requested);
    return true;
}
