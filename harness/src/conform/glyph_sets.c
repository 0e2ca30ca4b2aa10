#include "conform/glyph_sets.h"

static constexpr int MIN_SIZE_PX = 10;
static constexpr double LINE_PITCH_EM = 0.4;
static constexpr uint64_t MIN_LARGE_ATLAS_BYTES = 8 << 20;

typedef struct line_filler {
    const qh_session *session;
    qh_test_case *test_case;
    bool add_frames;
    double line_pitch_em;
    double baseline_y;
} line_filler;

qh_character_list qh_list_characters(const qh_session *session, size_t max_other_count)
{
    qh_character_list characters = {};
    qh_reference_font_list_characters(session->font, '!', '~', SIZE_MAX, &characters);
    if (max_other_count && qh_session_has_features(session, QP_ADAPTER_UNICODE))
        qh_reference_font_list_characters(session->font, 0xc0, 0xffff, max_other_count,
                                          &characters);
    return characters;
}

static void add_line(line_filler *filler, const char *text, int size_px)
{
    filler->baseline_y = fmax(filler->baseline_y + ceil(size_px * filler->line_pitch_em), size_px);
    if (filler->baseline_y > qh_case_get_last_frame(filler->test_case)->height) {
        if (!filler->add_frames)
            return;
        qh_case_add_frame(filler->test_case);
        filler->baseline_y = size_px;
    }
    qh_case_add_text(filler->test_case, text, 2, filler->baseline_y,
                     qh_session_get_native_size(filler->session, size_px));
}

static void add_wrapped_lines(line_filler *filler, const qh_character *characters, size_t count,
                              int size_px)
{
    const int max_width = qh_case_get_last_frame(filler->test_case)->width;
    char *text = qh_alloc(count + 1, sizeof *characters);
    char *end = text;
    double width = 0;
    for (size_t i = 0; i < count; i++) {
        end = stpcpy(end, characters[i].utf8);
        width += qh_reference_font_get_advance(filler->session->font, characters[i].utf8, size_px,
                                               QH_HINTING_NONE, true);
        if (width + size_px > max_width || i + 1 == count) {
            add_line(filler, text, size_px);
            end = text;
            width = 0;
        }
    }
    free(text);
}

static void add_sizes(line_filler filler, int max_size_px, int size_count, size_t other_count)
{
    qh_character_list ascii = qh_list_characters(filler.session, 0);
    qh_character_list all = qh_list_characters(filler.session, other_count);
    add_wrapped_lines(&filler, all.items, all.count, MIN_SIZE_PX);
    for (int i = 1; i < size_count; i++)
        add_wrapped_lines(&filler, ascii.items, ascii.count,
                          MIN_SIZE_PX + i * (max_size_px - MIN_SIZE_PX) / (size_count - 1));
    free(ascii.items);
    free(all.items);
}

void qh_add_dense_glyphs(const qh_session *session, qh_test_case *test_case, int max_size_px,
                         int size_count, size_t other_count, bool add_frames)
{
    add_sizes((line_filler){session, test_case, add_frames, .line_pitch_em = LINE_PITCH_EM},
              max_size_px, size_count, other_count);
}

void qh_add_large_atlas_glyphs(const qh_session *session, qh_test_case *test_case)
{
    // A scene has one size for all of its frames.
    for (size_t i = 0; i < test_case->frames.count; i++)
        test_case->frames.items[i].width = test_case->frames.items[i].height = 2816;
    add_sizes((line_filler){session, test_case, .line_pitch_em = 0.15}, 144, 104, 0);
}

// A renderer that starts small, or has a texture for each size, may grow without a limit. It would
// spend seconds and gigabytes on the large cases, and never overflow.
bool qh_has_large_atlas(qh_session *session)
{
    qh_case_list cases = {};
    qh_test_case *test_case = qh_add_case(&cases, 64, 64, QH_BLACK);
    for (int size_px = 20; size_px <= 60; size_px += 20)
        qh_case_add_text(test_case, "H", 0, 60, size_px);
    qh_session_begin_trace(session);
    qh_session_create_instance(session);
    qh_session_draw_frame(session, test_case, 0);
    const qh_gl_counters counters = qh_gl_trace_get_counters(session->trace);
    qh_session_end_trace(session);
    // The check's own cases report a failure to draw, with a scene.
    session->render_failed = false;
    qh_case_free(test_case);
    free(cases.items);
    return counters.max_texture_bytes >= MIN_LARGE_ATLAS_BYTES &&
           counters.texture_bytes - counters.max_texture_bytes < MIN_LARGE_ATLAS_BYTES;
}
