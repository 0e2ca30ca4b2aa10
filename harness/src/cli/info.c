// `quadproof info`: prints the library versions and probes each GL backend.
#include "check/provenance.h"
#include "cli/command.h"
#include "render/render_context.h"
#include "support/subprocess.h"

#include <fontconfig/fontconfig.h>
#include <pixman.h>
#include <png.h>
#include <stdio.h>
#include <yaml.h>

static void print_library_versions(void)
{
    const int fontconfig = FcGetVersion();
    printf("quadproof   %s\n", qp_version());
    qh_metadata versions = {};
    qh_provenance_add_text_libraries(&versions);
    for (size_t i = 0; i < versions.count; i++)
        printf("%-12s%s\n", versions.items[i].key, versions.items[i].value);
    qh_metadata_free(&versions);
    printf("fontconfig  %d.%d.%d\n", fontconfig / 10000, fontconfig / 100 % 100, fontconfig % 100);
    printf("pixman      %s\n", pixman_version_string());
    printf("libpng      %s\n", png_get_libpng_ver(nullptr));
    printf("libyaml     %s\n", yaml_get_version_string());
}

static bool print_defaults(qh_render_context *render_context, qh_error *error)
{
    qp_gl *gl = qh_render_context_get_renderer(render_context, QP_PIPELINE_AUTO, error);
    qp_canvas *canvas = nullptr;
    if (!gl)
        return false;
    if (qp_canvas_create(render_context->ctx, qp_gl_renderer(gl), nullptr, &canvas) != QP_OK)
        return qh_fail(error, "%s", qp_context_error(render_context->ctx));
    const qh_offscreen_info *info = qh_offscreen_get_info(render_context->offscreen);
    printf("%s; OpenGL %s; by default pipeline %s, strategy %s\n", info->renderer, info->version,
           qp_pipeline_name(qp_gl_pipeline(gl)),
           qp_strategy_name(qp_canvas_atlas(canvas).strategy));
    qp_canvas_destroy(canvas);
    return true;
}

// Runs in a child process, and returns its exit status. `argument` points to a qh_gl_backend.
static int print_backend(const void *argument)
{
    const qh_gl_backend backend = *(const qh_gl_backend *)argument;
    qp_context *ctx = nullptr;
    if (qp_context_create(nullptr, &ctx) != QP_OK)
        qh_exit_out_of_memory();
    qh_render_context render_context;
    qh_error error;
    const bool ok = qh_render_context_open(&render_context, ctx, backend, &error) &&
                    print_defaults(&render_context, &error);
    if (!ok)
        printf("unavailable: %s\n", error.message);
    qh_render_context_close(&render_context);
    qp_context_destroy(ctx);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

// A process can use only one backend, so each is probed in a child. fork() is safe because the
// parent has opened no context.
static bool probe_backend(qh_gl_backend backend)
{
    printf("%-12s", qh_gl_backend_get_name(backend));
    const qh_termination termination = qh_run_in_child_process(print_backend, &backend);
    if (termination.exit_status < 0)
        puts("unavailable: the process that opened the context terminated abnormally");
    return termination.exit_status == EXIT_SUCCESS;
}

static qh_exit_status run_info(const qh_command_line *arguments, qh_error *error)
{
    if (arguments->operand_count) {
        qh_error_set(error, "info takes no arguments");
        return QH_EXIT_ERROR;
    }
    print_library_versions();
    bool has_software_backend = false;
    for (qh_gl_backend backend = QH_GL_BACKEND_AUTO + 1; backend < QH_GL_BACKEND_COUNT; backend++)
        has_software_backend |= probe_backend(backend) && backend != QH_GL_BACKEND_GPU;
    if (!has_software_backend)
        qh_error_set(error, "no OpenGL context; install libosmesa6, or libegl1 and libegl-mesa0");
    return has_software_backend ? QH_EXIT_PASS : QH_EXIT_ERROR;
}

const qh_command qh_info_command = {
    .name = "info",
    .summary = "print the drivers and library versions in use",
    .help = "usage: quadproof info\n\n"
            "Prints the libraries and drivers that affect the rendered pixels. The default\n"
            "backend is the first that works, excluding gpu.\n",
    .run = run_info,
};
