#include "shape/shaper.h"

#include "font/face.h"
#include "shape/baked_shaper.h"
#include "shape/harfbuzz.h"

static constexpr int WORD_JOINER = 0x2060;
/// The limit on consecutive marks in one input. HarfBuzz's time is quadratic in their number.
static constexpr int MAX_MARKS = 256;

uint32_t qp_get_shaping_code_point(qp_code_point_info info)
{
    if (info.code_point == '\t')
        return ' ';
    const bool is_control = info.code_point < 0xa0 && info.flags & QP_UNICODE_IGNORABLE;
    return is_control ? WORD_JOINER : info.code_point;
}

qp_status qp_shaper_decode_input(qp_shaper *shaper, qp_slice slice, qp_shape_input *input,
                                 uint32_t *end)
{
    shaper->chars.count = 0;
    QP_TRY(qp_array_reserve(shaper->ctx, &shaper->chars, slice.end - slice.start));
    unsigned all_flags = 0;
    for (int mark_count = 0; slice.start < slice.end && mark_count < MAX_MARKS;) {
        const qp_code_point_info info = qp_unicode_read_code_point(shaper->unicode, slice);
        qp_array_push(&shaper->chars) =
            (qp_input_char){qp_get_shaping_code_point(info), slice.start};
        const bool is_mark =
            (info.flags & (QP_UNICODE_COMBINING | QP_UNICODE_EMOJI)) == QP_UNICODE_COMBINING;
        mark_count = is_mark ? mark_count + 1 : 0;
        all_flags |= info.flags;
        slice.start = info.end;
    }
    *input = (qp_shape_input){.chars = shaper->chars.items,
                              .char_count = shaper->chars.count,
                              .has_ignorables = all_flags & QP_UNICODE_IGNORABLE};
    *end = slice.start;
    return QP_OK;
}

// Decodes up to QP_MAX_CONTEXT_CHARS code points from `slice`, and returns their count.
static int read_context(qp_shaper *shaper, qp_slice slice, uint32_t *code_points)
{
    int count = 0;
    while (count < QP_MAX_CONTEXT_CHARS && slice.start < slice.end) {
        const qp_code_point_info info = qp_unicode_read_code_point(shaper->unicode, slice);
        code_points[count++] = qp_get_shaping_code_point(info);
        slice.start = info.end;
    }
    return count;
}

static void add_context(qp_shaper *shaper, qp_shape_input *input, qp_slice run, qp_slice paragraph)
{
    uint32_t context_start = run.start;
    for (int i = 0; i < QP_MAX_CONTEXT_CHARS && context_start > paragraph.start; i++)
        context_start =
            qp_slice_find_last_code_point((qp_slice){run.text, paragraph.start, context_start});
    input->pre_context_count =
        read_context(shaper, (qp_slice){run.text, context_start, run.start}, input->pre_context);
    input->post_context_count =
        read_context(shaper, (qp_slice){run.text, run.end, paragraph.end}, input->post_context);
}

qp_status qp_shaper_shape_run(qp_shaper *shaper, const qp_shape_params *params, qp_slice run,
                              qp_slice paragraph, qp_shaped_glyphs *out)
{
    while (run.start < run.end) {
        qp_shape_input input;
        qp_slice chunk = run;
        QP_TRY(qp_shaper_decode_input(shaper, run, &input, &chunk.end));
        add_context(shaper, &input, chunk, paragraph);
        QP_TRY(params->font->kind == QP_FONT_KIND_BAKED
                   ? qp_baked_shape_input(params, &input, out)
                   : qp_harfbuzz_shape_input(params, &input, out));
        run.start = chunk.end;
    }
    return QP_OK;
}

qp_status qp_compute_glyph_closure(const qp_shape_params *params, const qp_shape_input *input,
                                   qp_shaped_glyphs *out)
{
    return params->font->kind == QP_FONT_KIND_BAKED
               ? qp_baked_compute_closure(params, input, out)
               : qp_harfbuzz_compute_closure(params, input, out);
}
