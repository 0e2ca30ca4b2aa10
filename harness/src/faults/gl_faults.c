#include "faults/gl_faults.h"

#include <quadproof/adapter.h>

static bool replace_blend_factor(const qh_gl_draw_state *state, GLint *factor, GLint from, GLint to)
{
    if (!state->blend || *factor != from)
        return false;
    *factor = to;
    return true;
}

// Blends premultiplied color with the blend function for straight alpha.
static bool multiply_color_by_alpha(qh_gl_draw_state *state)
{
    return replace_blend_factor(state, &state->source_rgb, GL_ONE, GL_SRC_ALPHA);
}

// Blends straight color with the blend function for premultiplied alpha.
static bool omit_alpha_factor(qh_gl_draw_state *state)
{
    return replace_blend_factor(state, &state->source_rgb, GL_SRC_ALPHA, GL_ONE);
}

static bool square_alpha(qh_gl_draw_state *state)
{
    return replace_blend_factor(state, &state->source_alpha, GL_ONE, GL_SRC_ALPHA);
}

static bool blend_additively(qh_gl_draw_state *state)
{
    return replace_blend_factor(state, &state->destination_rgb, GL_ONE_MINUS_SRC_ALPHA, GL_ONE);
}

static bool disable_blending(qh_gl_draw_state *state)
{
    const bool was_enabled = state->blend;
    state->blend = false;
    return was_enabled;
}

static bool discard_primitives(qh_gl_draw_state *state)
{
    state->rasterizer_discard = true;
    return true;
}

static bool turn_off_depth_test(qh_gl_draw_state *state)
{
    state->depth_test = false;
    return true;
}

static bool reverse_depth_test(qh_gl_draw_state *state)
{
    state->depth_function = GL_GREATER;
    return true;
}

const qh_gl_fault qh_gl_faults[] = {
    {"alpha-twice", .modify_draw = multiply_color_by_alpha},
    {"not-premultiplied", .modify_draw = omit_alpha_factor},
    {"alpha-squared", .modify_draw = square_alpha},
    {"blend-additive", .modify_draw = blend_additively},
    {"blend-off", .modify_draw = disable_blending},
    {"upload-dropped", .upload_action = QH_GL_UPLOAD_DROP, .is_intermittent = true},
    {"upload-late", .upload_action = QH_GL_UPLOAD_DELAY},
    {"draw-dropped", .modify_draw = discard_primitives, .is_intermittent = true},
    {"depth-test-off", .modify_draw = turn_off_depth_test, .feature = QP_ADAPTER_DEPTH},
    {"depth-test-reversed", .modify_draw = reverse_depth_test, .feature = QP_ADAPTER_DEPTH},
};

static qh_gl_draw_state get_draw_state(const qh_gl_api *gl)
{
    qh_gl_draw_state state = {.blend = gl->IsEnabled(GL_BLEND),
                              .depth_test = gl->IsEnabled(GL_DEPTH_TEST),
                              .rasterizer_discard = gl->IsEnabled(GL_RASTERIZER_DISCARD)};
    gl->GetIntegerv(GL_BLEND_SRC_RGB, &state.source_rgb);
    gl->GetIntegerv(GL_BLEND_DST_RGB, &state.destination_rgb);
    gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &state.source_alpha);
    gl->GetIntegerv(GL_BLEND_DST_ALPHA, &state.destination_alpha);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state.depth_function);
    return state;
}

static void set_draw_state(const qh_gl_api *gl, const qh_gl_draw_state *state)
{
    (state->blend ? gl->Enable : gl->Disable)(GL_BLEND);
    (state->depth_test ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    (state->rasterizer_discard ? gl->Enable : gl->Disable)(GL_RASTERIZER_DISCARD);
    gl->BlendFuncSeparate((GLenum)state->source_rgb, (GLenum)state->destination_rgb,
                          (GLenum)state->source_alpha, (GLenum)state->destination_alpha);
    gl->DepthFunc((GLenum)state->depth_function);
}

static bool should_affect_next_call(qh_gl_fault_injector *injector)
{
    return !injector->fault->is_intermittent || injector->remaining_call_count-- % 2 == 1;
}

static void inject_before_draw(qh_gl_hooks *self)
{
    qh_gl_fault_injector *injector = (qh_gl_fault_injector *)self;
    qh_gl_draw_state state = get_draw_state(injector->gl);
    injector->saved_state = state;
    if (should_affect_next_call(injector) && injector->fault->modify_draw(&state)) {
        injector->was_applied = true;
        set_draw_state(injector->gl, &state);
    }
}

static void restore_after_draw(qh_gl_hooks *self)
{
    const qh_gl_fault_injector *injector = (qh_gl_fault_injector *)self;
    set_draw_state(injector->gl, &injector->saved_state);
}

static qh_gl_upload_action filter_upload(qh_gl_hooks *self, [[maybe_unused]] size_t byte_count)
{
    qh_gl_fault_injector *injector = (qh_gl_fault_injector *)self;
    if (!should_affect_next_call(injector))
        return QH_GL_UPLOAD_APPLY;
    injector->was_applied = true;
    return injector->fault->upload_action;
}

qh_gl_fault_injector qh_gl_fault_injector_create(const qh_gl_fault *fault, const qh_gl_api *gl,
                                                 const qh_gl_counters *totals)
{
    if (!fault->modify_draw)
        return (qh_gl_fault_injector){
            {.filter_upload = filter_upload}, fault, gl, .remaining_call_count = totals->uploads};
    return (qh_gl_fault_injector){
        {.before_draw = inject_before_draw, .after_draw = restore_after_draw},
        fault,
        gl,
        .remaining_call_count = totals->draws};
}
