// A workload together with its loaded font and text, or a loaded scene: the input from which frames
// are built.
#ifndef BENCH_WORKLOAD_WORKLOAD_DATA_H
#define BENCH_WORKLOAD_WORKLOAD_DATA_H

#include "corpus/line_generator.h"
#include "scene/scene.h"
#include "workload/workload.h"

struct bench_workload_data {
    bench_workload workload;
    const char *text_path; ///< The --text file, or NULL for the workload's generated text.
    qh_font_file font;
    qh_font_file emoji_font; ///< The path is empty if there is no such font, or none is installed.
    bench_face *face;
    bench_corpus *corpus;
    bench_line_generator *lines;
    qh_scene *scene; ///< If `scene` is not NULL, the text and font fields above are unused.
};

/// A renderer without color glyphs draws this text in place of each emoji.
static constexpr char BENCH_EMOTICON[] = ":)";

/// `font` and `text_path` override the workload's defaults unless they are NULL. Release `out` even
/// after either function fails.
bool bench_workload_data_load(const bench_workload *workload, const char *font,
                              const char *text_path, bench_workload_data *out, qh_error *error);
bool bench_workload_data_load_scene(const char *path, bench_workload_data *out, qh_error *error);
void bench_workload_data_release(bench_workload_data *data);

/// Replaces the contents of `frame` with the frame that `spec` selects.
void bench_build_frame(const bench_workload_data *data, bench_frame_spec spec, bench_frame *frame);

#endif
