#include "workload/workload_data.h"

#include <string.h>

static constexpr int GENERATED_TEXT_BYTES = 1 << 20;

static bool load_font(bench_workload_data *data, const char *name, qh_error *error)
{
    qh_font_finder *finder = qh_font_finder_create();
    if (qh_font_finder_find_file(finder, name, nullptr, &data->font, error))
        data->face = bench_face_open(&data->font, data->workload.traits.size_px, error);
    const char *emoji_font = data->workload.emoji_font;
    if (emoji_font &&
        !qh_font_finder_find_file(finder, emoji_font, nullptr, &data->emoji_font, &(qh_error){}))
        data->emoji_font = (qh_font_file){};
    qh_font_finder_destroy(finder);
    return data->face;
}

static bool load_text(bench_workload_data *data, qh_error *error)
{
    if (data->text_path)
        return bench_corpus_read_file(data->text_path, data->face, data->corpus, error);
    bench_buffer text = {};
    data->workload.generate_text(&text, GENERATED_TEXT_BYTES);
    const bool ok = bench_corpus_build("built-in text", &text, data->face, data->corpus, error);
    free(text.bytes);
    return ok;
}

static void add_characters(bench_workload_data *data, const char *ascii)
{
    bench_buffer *characters = &data->corpus->characters;
    for (; *ascii; ascii++)
        if (!strchr(characters->bytes, *ascii) &&
            bench_face_get_character(data->face, (uint32_t)*ascii).glyph)
            bench_buffer_append(characters, ascii, 1);
}

bool bench_workload_data_load(const bench_workload *workload, const char *font,
                              const char *text_path, bench_workload_data *out, qh_error *error)
{
    *out = (bench_workload_data){
        .workload = *workload, .text_path = text_path, .corpus = qh_alloc(1, sizeof *out->corpus)};
    if (!load_font(out, font ? font : workload->font, error) || !load_text(out, error))
        return false;
    // Captions end in numbers, even if the corpus contains no digits.
    add_characters(out, "0123456789");
    if (workload->emoji_font)
        add_characters(out, BENCH_EMOTICON);
    out->lines = bench_line_generator_create(out->corpus, workload->line_width_px);
    return true;
}

// A unit is one frame of the scene, so a larger load renders several consecutive frames.
bool bench_workload_data_load_scene(const char *path, bench_workload_data *out, qh_error *error)
{
    *out = (bench_workload_data){
        .workload = {.name = path, .traits.item_kind = BENCH_ITEM_SCENE, .unit_count = 1},
        .scene = qh_alloc(1, sizeof *out->scene)};
    const bool loaded = qh_scene_load(out->scene, path, qh_font_cache_create(), error);
    out->workload.warmup_frame_count = out->scene->frames.count;
    return loaded;
}

void bench_workload_data_release(bench_workload_data *data)
{
    if (data->scene) {
        qh_font_cache *fonts = data->scene->fonts;
        qh_scene_free(data->scene);
        qh_font_cache_destroy(fonts);
        free(data->scene);
    }
    bench_line_generator_destroy(data->lines);
    if (data->corpus)
        bench_corpus_release(data->corpus);
    free(data->corpus);
    bench_face_close(data->face);
}

void bench_build_frame(const bench_workload_data *data, bench_frame_spec spec, bench_frame *frame)
{
    bench_frame_clear(frame);
    frame->params =
        (bench_frame_params){.spec = spec,
                             .background = BENCH_BACKGROUND_COLOR,
                             .size_px = data->workload.traits.size_px,
                             .view = {.width_px = BENCH_WIDTH_PX, .height_px = BENCH_HEIGHT_PX}};
    if (!data->scene)
        data->workload.build_frame(data, frame);
}
