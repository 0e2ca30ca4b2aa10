// `quadproof bake` converts a font to a BMFont or FTX bitmap font.
#include "bake/fit.h"
#include "bake/kerning.h"
#include "bake/preview.h"
#include "cli/command.h"
#include "scene/scene_data.h"
#include "support/files.h"
#include "support/fonts/finder.h"

#include <string.h>

static constexpr int MAX_CHARS_FILE_BYTES = 64 << 20;
static constexpr int MAX_LISTED_CODE_POINTS = 8;

typedef struct bake_job {
    const qh_command_line *arguments;
    const qh_bake_format *format;
    qh_charset *charset;
    qh_font_file source_file;
    qh_baked_font font;
} bake_job;

static bool select_format(bake_job *job, qh_error *error)
{
    static const qh_bake_format *const formats[] = {&qh_bmfont_format, &qh_ftx_format};
    const char *path = job->arguments->texts[QH_OPTION_OUTPUT];
    if (job->arguments->operand_count != 1)
        return qh_fail(error, "bake takes one font");
    for (size_t i = 0; path && i < QH_COUNT(formats); i++)
        if (qh_path_has_extension(path, formats[i]->extension))
            job->format = formats[i];
    return job->format || qh_fail(error, "bake requires -o OUT.fnt or -o OUT.ftx");
}

static bool add_chars_file(qh_charset *charset, const char *path, qh_error *error)
{
    qh_bytes text;
    const bool ok = qh_read_file(path, MAX_CHARS_FILE_BYTES, &text, error) &&
                    qh_charset_add_text(charset, text.data, text.count, path, error);
    free(text.data);
    return ok;
}

static bool build_charset(const bake_job *job, qh_error *error)
{
    const char *const *options = job->arguments->texts;
    const char *text = options[QH_OPTION_CHARS], *path = options[QH_OPTION_CHARS_FILE];
    const char *ranges = options[QH_OPTION_RANGES];
    const qh_bake_format *format = job->format;
    qh_charset *charset = job->charset;
    // The space is always baked, even if the options do not list it.
    qh_charset_add_range(charset, ' ',
                         text || path || ranges ? ' ' : format->max_default_code_point);
    if ((text && !qh_charset_add_text(charset, text, strlen(text), "--chars", error)) ||
        (path && !add_chars_file(charset, path, error)) ||
        (ranges && !qh_charset_add_ranges(charset, ranges, error)))
        return false;
    for (uint32_t code_point = format->max_code_point + 1; code_point < QH_CODE_POINT_COUNT;
         code_point++)
        if (qh_charset_has_code_point(charset, code_point))
            return qh_fail(error, "%s cannot store U+%04X, only code points 32 to %u", format->name,
                           code_point, format->max_code_point);
    return true;
}

static bool open_source_font(bake_job *job, qh_error *error)
{
    const qh_command_line *arguments = job->arguments;
    qh_font_finder *finder = qh_font_finder_create();
    const bool found =
        qh_font_finder_find_file(finder, arguments->operands[0], nullptr, &job->source_file, error);
    qh_font_finder_destroy(finder);
    if (!found)
        return false;
    if (arguments->texts[QH_OPTION_INDEX])
        job->source_file.index = (int)arguments->numbers[QH_OPTION_INDEX];
    const qp_font_desc desc = {.path = job->source_file.path,
                               .index = job->source_file.index,
                               .stretch = (float)arguments->numbers[QH_OPTION_STRETCH],
                               .slant_deg = (float)arguments->numbers[QH_OPTION_SLANT]};
    return qh_baked_font_check_status(
        &job->font, qp_font_create(job->font.ctx, &desc, &job->font.source), error);
}

static bool bake_font(bake_job *job, qh_error *error)
{
    qh_baked_font *font = &job->font;
    float size_px = (float)job->arguments->numbers[QH_OPTION_SIZE];
    const int page_px = (int)job->arguments->numbers[QH_OPTION_BITMAP];
    if (job->arguments->texts[QH_OPTION_SIZE] && size_px < 1)
        return qh_fail(error, "--size is %g, but a baked font must be at least 1 px", size_px);
    if (size_px == 0 && !page_px)
        size_px = qh_get_default_size_px(font->source);
    if (!qh_baked_font_select_glyphs(font, job->charset, error) ||
        !qh_baked_font_fit_pages(font, job->format, size_px, page_px, error))
        return false;
    if (font->min_texel_count == 0 || !font->pages.count)
        return qh_fail(error, "%s has none of the requested visible characters",
                       job->source_file.path);
    return !job->format->supports_kerning ||
           qh_baked_font_compute_kerning(font, job->source_file.path, job->source_file.index,
                                         error);
}

static bool add_preview(const bake_job *job, qh_output_set *outputs, qh_error *error)
{
    const char *path = job->arguments->texts[QH_OPTION_PREVIEW];
    qh_image image = {};
    const bool ok = !path || (qh_baked_font_render_preview(&job->font, &image, error) &&
                              qh_output_set_add_png(outputs, path, &image, nullptr, error));
    qh_image_free(&image);
    return ok;
}

static bool write_outputs(const bake_job *job, qh_error *error)
{
    const char *path = job->arguments->texts[QH_OPTION_OUTPUT];
    const char *file_name = qh_path_get_basename(job->source_file.path);
    char *face_name = qh_format_string("%.*s", (int)strcspn(file_name, ".\"=\r\n"), file_name);
    qh_output_set outputs = {.source_path = job->source_file.path};
    const bool ok = add_preview(job, &outputs, error) &&
                    job->format->write_files(&job->font, face_name, path, &outputs, error);
    free(face_name);
    return qh_output_set_close(&outputs, ok, error);
}

static void print_summary(const bake_job *job)
{
    const qh_baked_font *font = &job->font;
    const qh_image *page = font->pages.items;
    printf("%s: %zu glyphs at %g px and %zu kerning pairs, on %zu page%s of %dx%d\n",
           job->arguments->texts[QH_OPTION_OUTPUT], font->glyphs.count, font->size_px,
           font->kerning_pairs.count, font->pages.count, font->pages.count == 1 ? "" : "s",
           page->width, page->height);
    const size_t missing_count = font->missing_code_points.count;
    if (!missing_count)
        return;
    printf("The font is missing %zu of the characters:", missing_count);
    for (size_t i = 0; i < missing_count && i < MAX_LISTED_CODE_POINTS; i++)
        printf(" U+%04X", font->missing_code_points.items[i]);
    puts(missing_count > MAX_LISTED_CODE_POINTS ? " ..." : "");
}

static qh_exit_status run_bake(const qh_command_line *arguments, qh_error *error)
{
    bake_job job = {.arguments = arguments, .charset = qh_alloc(1, sizeof(qh_charset))};
    if (qp_context_create(nullptr, &job.font.ctx) != QP_OK)
        qh_exit_out_of_memory();
    const bool ok = select_format(&job, error) && build_charset(&job, error) &&
                    open_source_font(&job, error) && bake_font(&job, error) &&
                    write_outputs(&job, error);
    if (ok)
        print_summary(&job);
    qh_baked_font_free(&job.font);
    qp_context_destroy(job.font.ctx);
    free(job.charset);
    return ok ? QH_EXIT_PASS : QH_EXIT_ERROR;
}

const qh_command qh_bake_command = {
    .name = "bake",
    .summary = "convert a font to a BMFont or FTX bitmap font",
    .help = "usage: quadproof bake FONT [--size PX] -o OUT.fnt|OUT.ftx\n\n"
            "FONT is a path, a file name or a family. A BMFont's pages are written next to OUT.\n"
            "With --bitmap and no --size, the largest size that fits one page is used.\n"
            "The default characters are printable Latin-1, or U+0020 to U+007D for FTX.\n",
    .options = QH_OPTION_BIT(OUTPUT) | QH_OPTION_BIT(SIZE) | QH_OPTION_BIT(BITMAP) |
               QH_OPTION_BIT(CHARS) | QH_OPTION_BIT(CHARS_FILE) | QH_OPTION_BIT(RANGES) |
               QH_OPTION_BIT(INDEX) | QH_OPTION_BIT(STRETCH) | QH_OPTION_BIT(SLANT) |
               QH_OPTION_BIT(PREVIEW),
    .run = run_bake,
};
