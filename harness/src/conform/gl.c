// The renderer as a guest in a GL context: errors, leaks and shared state.
#include "conform/check.h"
#include "conform/glyph_sets.h"
#include "support/string_list.h"

#include "support/offscreen/gl_error.h"

// A ring of buffers may allocate during the first frames.
static constexpr int WARMUP_FRAME_COUNT = 12;
static constexpr int MEASURED_FRAME_COUNT = 24;

// Mesa's deepest stack has 32 entries.
static constexpr int STACK_OVERFLOW_FRAME_COUNT = 40;

// The second frame uploads glyphs to an atlas that already exists.
static qh_test_case *add_two_frames(const qh_session *session, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 256, 96, QH_BLACK);
    qh_case_add_text(test_case, "First frame", 8, 30, 17);
    qh_case_add_frame(test_case);
    qh_case_add_text(test_case, "Second frame", 8, 30, 17);
    qp_adapter_item *item = qh_case_add_text(test_case, "Quads 123", 8, 64, 27);
    item->color = (qp_color){255, 160, 64, 200};
    item->rotate_deg = qh_session_has_features(session, QP_ADAPTER_ROTATION) ? 5 : 0;
    return test_case;
}

static void build_two_frames(qh_session *session, qh_case_list *cases)
{
    add_two_frames(session, cases);
    if (qh_session_has_features(session, QP_ADAPTER_DEPTH))
        qh_case_get_last_frame(add_two_frames(session, cases))->depth_test = true;
}

// The last case makes an atlas of 1024x1024 grow or evict.
static void build_with_full_atlas(qh_session *session, qh_case_list *cases)
{
    build_two_frames(session, cases);
    qh_test_case *test_case = qh_add_case(cases, 512, 256, QH_BLACK);
    qh_case_add_frame(test_case);
    qh_add_dense_glyphs(session, test_case, 110, 12, 100, true);
}

// The last case overflows a matrix or attribute stack that each frame pushes without popping.
static void build_errors(qh_session *session, qh_case_list *cases)
{
    build_with_full_atlas(session, cases);
    qh_test_case *test_case = qh_add_case(cases, 32, 32, QH_BLACK);
    for (int i = 0; i < STACK_OVERFLOW_FRAME_COUNT; i++) {
        if (i > 0)
            qh_case_add_frame(test_case);
        qh_case_add_text(test_case, "H", 4, 24, 17);
    }
}

// These checks measure no pixels, so both images show what was drawn.
static void read_both_images(qh_session *session, const qh_test_case *test_case,
                             qh_measurement *out)
{
    out->expected = qh_session_read_image(session, qh_case_get_last_frame(test_case));
    out->actual = qh_session_read_image(session, qh_case_get_last_frame(test_case));
}

static void record_gl_error(qh_session *session, const char *callback, qh_measurement *out)
{
    const unsigned code = qh_offscreen_take_gl_error(session->offscreen);
    if (code)
        qh_measurement_add_error(out, 1, "%s left GL error %s", callback,
                                 qh_get_gl_error_name(code));
}

static void measure_errors(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    qh_session_create_instance(session);
    record_gl_error(session, "create", out);
    for (size_t i = 0; i < test_case->frames.count; i++) {
        qh_session_draw_frame(session, test_case, i);
        record_gl_error(session, "draw_frame", out);
    }
    read_both_images(session, test_case, out);
    qh_session_destroy_instance(session);
    record_gl_error(session, "destroy", out);
}

static void record_growth(const qh_session *session, const qh_gl_counters *before,
                          const char *occasion, qh_measurement *out)
{
    const qh_gl_counters after = qh_gl_trace_get_counters(session->trace);
    for (qh_gl_object_kind kind = 0; kind < QH_GL_OBJECT_KIND_COUNT; kind++)
        if (after.live_objects[kind] > before->live_objects[kind])
            qh_measurement_add_error(
                out, (double)(after.live_objects[kind] - before->live_objects[kind]),
                "the %s count grew by %zu %s", qh_gl_object_kind_get_name(kind),
                after.live_objects[kind] - before->live_objects[kind], occasion);
    if (!qh_measurement_has_failed(out) && after.texture_bytes > before->texture_bytes)
        qh_measurement_add_error(out, 1, "textures grew by %llu bytes %s",
                                 (unsigned long long)(after.texture_bytes - before->texture_bytes),
                                 occasion);
}

static void draw_frames_cyclically(qh_session *session, const qh_test_case *test_case, size_t count)
{
    for (size_t i = 0; i < count; i++)
        qh_session_draw_frame(session, test_case, i % test_case->frames.count);
}

static void measure_frame_leaks(qh_session *session, const qh_test_case *test_case,
                                qh_measurement *out)
{
    qh_session_begin_trace(session);
    qh_session_create_instance(session);
    draw_frames_cyclically(session, test_case, WARMUP_FRAME_COUNT);
    const qh_gl_counters before = qh_gl_trace_get_counters(session->trace);
    draw_frames_cyclically(session, test_case, MEASURED_FRAME_COUNT);
    record_growth(session, &before, "in 24 frames with no new glyph", out);
    read_both_images(session, test_case, out);
    qh_session_end_trace(session);
}

// Instances may share objects that the first one creates, so only the second one is measured.
static void measure_destroy_leaks(qh_session *session, const qh_test_case *test_case,
                                  qh_measurement *out)
{
    qh_session_begin_trace(session);
    qh_gl_counters before = {};
    for (int i = 0; i < 2; i++) {
        qh_session_destroy_instance(session);
        before = qh_gl_trace_get_counters(session->trace);
        qh_session_create_instance(session);
        draw_frames_cyclically(session, test_case, test_case->frames.count);
    }
    read_both_images(session, test_case, out);
    qh_session_destroy_instance(session);
    record_growth(session, &before, "from create to destroy", out);
    qh_session_end_trace(session);
}

static void set_host_state(qh_session *session, qh_state_group first, qh_state_group end)
{
    qh_gl_state_reset(session->gl_state);
    for (qh_state_group group = first; group < end; group++)
        qh_gl_state_set_host_values(session->gl_state, group);
}

// Appends the name of each state that differs to `names`, unless it is already there.
static void list_changed_states(const qh_state_snapshot *before, const qh_state_snapshot *after,
                                qh_string_list *names)
{
    for (int i = 0; i < before->count; i++)
        if (memcmp(before->states[i].values, after->states[i].values,
                   sizeof before->states[i].values) != 0)
            qh_string_list_add_unique(names, before->states[i].name);
}

// Draws the case with the groups from `first` up to `end` at the host's values, and lists the
// states that a frame changed.
static void draw_in_host_state(qh_session *session, const qh_test_case *test_case,
                               qh_state_group first, qh_state_group end, qh_string_list *changed)
{
    qh_session_create_instance(session);
    for (size_t i = 0; i < test_case->frames.count; i++) {
        const qh_case_frame *frame = &test_case->frames.items[i];
        qh_session_clear_frame(session, test_case, frame);
        set_host_state(session, first, end);
        const qh_state_snapshot before = qh_gl_state_take_snapshot(session->gl_state);
        qh_session_draw_items(session, test_case, frame, 0, frame->items.count);
        const qh_state_snapshot after = qh_gl_state_take_snapshot(session->gl_state);
        if (changed)
            list_changed_states(&before, &after, changed);
    }
}

static void measure_state_restored(qh_session *session, const qh_test_case *test_case,
                                   qh_measurement *out)
{
    qh_string_list changed = {};
    draw_in_host_state(session, test_case, 0, QH_STATE_GROUP_COUNT, &changed);
    draw_in_host_state(session, test_case, 0, 0, &changed);
    read_both_images(session, test_case, out);
    qh_error names = {""};
    for (size_t i = 0; i < changed.count; i++)
        qh_error_set(&names, "%s%s%s", names.message, i ? ", " : "", changed.items[i]);
    if (changed.count)
        qh_measurement_add_error(out, (double)changed.count, "%s", names.message);
    qh_string_list_free(&changed);
}

// Each group is set alone, so that the failure can name it. The images are those of the first group
// that fails.
static void measure_host_state(qh_session *session, const qh_test_case *test_case,
                               qh_measurement *out)
{
    qh_measurement trial = {.expected = qh_session_render_case(session, test_case)};
    for (qh_state_group group = 0; group < QH_STATE_MASKING; group++) {
        draw_in_host_state(session, test_case, group, group + 1, nullptr);
        trial.actual = qh_session_read_image(session, qh_case_get_last_frame(test_case));
        trial.max_error = 0;
        qh_compare_pixels(&trial);
        const bool is_first_failure =
            qh_measurement_has_failed(&trial) && !qh_measurement_has_failed(out);
        if (qh_measurement_has_failed(&trial))
            qh_measurement_add_error(out, 1, "the host has %s",
                                     qh_state_group_get_description(group));
        if (is_first_failure)
            out->actual = trial.actual;
        else
            qh_image_free(&trial.actual);
    }
    out->expected = trial.expected;
    free(trial.detail);
}

const qh_conformance_check qh_gl_checks[] = {
    {"gl/errors", .build_cases = build_errors, .measure = measure_errors, .unit = "errors",
     .problem = "the renderer causes a GL error",
     .fix = "run with MESA_DEBUG=1, which prints the call and its cause"},
    {"gl/frame-leaks", .build_cases = build_two_frames, .measure = measure_frame_leaks,
     .unit = "objects", .problem = "each frame leaks GL objects or texture memory",
     .fix = "create buffers and textures once, or delete them at the end of the frame",
     .scene_limitation = "the check repeats these frames and counts GL objects"},
    {"gl/destroy-leaks", .build_cases = build_with_full_atlas, .measure = measure_destroy_leaks,
     .unit = "objects", .problem = "GL objects outlive the renderer",
     .fix = "delete every object in destroy, including shaders, and delete a texture when a "
            "larger one replaces it",
     .scene_limitation = "the check counts GL objects"},
    {"gl/state-restored", QP_ADAPTER_RESTORES_STATE, build_two_frames, measure_state_restored,
     .unit = "states", .problem = "draw_frame leaves GL state changed",
     .fix = "query each state before changing it and restore that value, or do not declare "
            "QP_ADAPTER_RESTORES_STATE",
     .scene_limitation = "the check queries the GL state"},
    {"gl/host-state", QP_ADAPTER_RESTORES_STATE, build_two_frames, measure_host_state,
     .unit = "state groups", .problem = "the image depends on GL state that the host left",
     .fix = "set that state in every frame instead of relying on GL's initial value",
     .scene_limitation = "the check changes the GL state before each frame"},
    {},
};
