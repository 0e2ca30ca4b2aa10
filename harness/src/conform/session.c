#include "conform/session.h"

#include "conform/measurement.h"

// These costs are those of a typical renderer on llvmpipe.
static constexpr double INSTANCE_COST_MS = 4;
static constexpr double FRAME_PIXEL_COST_MS = 3e-6;
static constexpr double GLYPH_COST_MS = 2e-3;
static constexpr double EM_SQUARE_PIXEL_COST_MS = 1.5e-5;

// The bytes between one text's NUL and the next text. Zeros end them even if they are poisoned.
static constexpr size_t POISON_BYTES = 12;
static constexpr size_t TEXT_PADDING_BYTES = 1 + POISON_BYTES + 4;

bool qh_session_open(qh_session *session, const char *renderer, qh_gl_backend backend,
                     qp_adapter_font font, qh_error *error)
{
    *session = (qh_session){.font_file = font};
    if (!qh_adapter_load(renderer, &session->adapter, error) ||
        !qh_reference_font_open(font, &session->font, error) ||
        !qh_adapter_open_offscreen(&session->adapter, backend, &session->offscreen, error))
        return false;
    session->gl_state = qh_gl_state_create(session->offscreen);
    return true;
}

void qh_session_close(qh_session *session)
{
    qh_session_destroy_instance(session);
    qh_gl_state_destroy(session->gl_state);
    qh_offscreen_close(session->offscreen);
    qh_reference_font_close(session->font);
    qh_adapter_free(&session->adapter);
}

double qh_session_get_native_size(const qh_session *session, double size_px)
{
    const double em_per_size = session->calibration.em_per_size;
    return round(size_px / em_per_size) * em_per_size;
}

int qh_session_get_origin_tolerance(const qh_session *session)
{
    return session->calibration.origin_x_em != 0 || session->calibration.origin_y_em != 0 ? 2 : 0;
}

void qh_session_destroy_instance(qh_session *session)
{
    qh_adapter_instance_destroy(session->instance);
    session->instance = nullptr;
}

void qh_session_create_instance(qh_session *session)
{
    qh_session_destroy_instance(session);
    if (session->render_failed)
        return;
    qh_gl_state_reset(session->gl_state);
    qh_offscreen_take_gl_error(session->offscreen);
    session->cost_ms += INSTANCE_COST_MS;
    session->render_failed = !qh_adapter_instance_create_traced(
        &session->adapter, session->offscreen, session->trace, &session->font_file, 1,
        &session->instance, &session->render_error);
}

void qh_session_begin_trace(qh_session *session)
{
    qh_session_destroy_instance(session);
    session->trace = qh_gl_trace_create(session->offscreen);
}

void qh_session_end_trace(qh_session *session)
{
    qh_session_destroy_instance(session);
    qh_gl_trace_destroy(session->trace);
    session->trace = nullptr;
}

static void bind_framebuffer(qh_session *session, const qh_case_frame *frame)
{
    qh_offscreen_take_gl_error(session->offscreen);
    session->render_failed =
        session->render_failed ||
        !qh_offscreen_bind_framebuffer(session->offscreen, QH_TARGET_RGBA_DEPTH, frame->width,
                                       frame->height, &session->render_error);
}

void qh_session_clear_frame(qh_session *session, const qh_test_case *test_case,
                            const qh_case_frame *frame)
{
    bind_framebuffer(session, frame);
    if (session->render_failed)
        return;
    session->cost_ms += FRAME_PIXEL_COST_MS * frame->width * frame->height;
    qh_offscreen_clear(session->offscreen, test_case->background);
    if (qh_rect_get_area(test_case->occluder))
        qh_gl_state_fill_rect(session->gl_state, frame->height, test_case->occluder,
                              QH_OCCLUDER_COLOR, 0);
}

void qh_session_draw_items(qh_session *session, const qh_test_case *test_case,
                           const qh_case_frame *frame, size_t first, size_t count)
{
    bind_framebuffer(session, frame);
    if (session->render_failed)
        return;
    qp_adapter_item *items = qh_alloc(count + 1, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        const qp_adapter_item item = frame->items.items[first + i];
        const size_t length = strlen(item.utf8);
        char *text = memcpy(qh_alloc(length + TEXT_PADDING_BYTES, 1), item.utf8, length + 1);
        if (test_case->poison_after_text)
            memset(text + length + 1, 'W', POISON_BYTES);
        items[i] = qh_calibration_apply(&session->calibration, item);
        items[i].utf8 = text;
        session->cost_ms += (double)length *
                            (GLYPH_COST_MS + EM_SQUARE_PIXEL_COST_MS * item.size_px * item.size_px);
    }
    const qp_adapter_frame adapter_frame = {frame->width, frame->height, frame->depth_test, items,
                                            .item_count = count};
    session->render_failed =
        !qh_adapter_instance_draw_frame(session->instance, &adapter_frame, &session->render_error);
    for (size_t i = 0; i < count; i++)
        free((char *)items[i].utf8);
    free(items);
}

void qh_session_draw_frame(qh_session *session, const qh_test_case *test_case, size_t frame_index)
{
    const qh_case_frame *frame = &test_case->frames.items[frame_index];
    qh_session_clear_frame(session, test_case, frame);
    qh_session_draw_items(session, test_case, frame, 0, frame->items.count);
}

qh_image qh_session_read_image(qh_session *session, const qh_case_frame *frame)
{
    qh_image image = {};
    bind_framebuffer(session, frame);
    session->cost_ms += 2 * FRAME_PIXEL_COST_MS * frame->width * frame->height;
    session->render_failed =
        session->render_failed ||
        !qh_offscreen_read_image(session->offscreen, &image, &session->render_error);
    return session->render_failed ? qh_create_filled_image(frame->width, frame->height, QH_BLACK)
                                  : image;
}

qh_image qh_session_render_case(qh_session *session, const qh_test_case *test_case)
{
    qh_session_create_instance(session);
    for (size_t i = 0; i < test_case->frames.count; i++)
        qh_session_draw_frame(session, test_case, i);
    return qh_session_read_image(session, qh_case_get_last_frame(test_case));
}

qh_image qh_session_render_reference(const qh_session *session, const qh_test_case *test_case,
                                     qh_hinting hinting)
{
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    qh_image image = qh_create_filled_image(frame->width, frame->height, QH_BLACK);
    for (size_t i = 0; i < frame->items.count; i++)
        qh_reference_font_draw_item(session->font, &frame->items.items[i], hinting, &image);
    return image;
}
