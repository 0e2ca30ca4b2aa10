#include "worker/frame_setup.h"

#define GET_GL_FUNCTION(type, name)                                                                \
    ((type)qh_offscreen_get_info(offscreen)->get_proc_address("gl" #name))

void bench_clear_frame(qh_offscreen *offscreen, const bench_frame_params *params)
{
    qh_offscreen_clear(offscreen, params->background);
    const qp_rect occluder = params->occluder;
    if (occluder.width == 0)
        return;
    const qh_gl_api *gl = qh_offscreen_get_gl_api(offscreen);
    const PFNGLSCISSORPROC scissor = GET_GL_FUNCTION(PFNGLSCISSORPROC, Scissor);
    const PFNGLCLEARDEPTHPROC clear_depth = GET_GL_FUNCTION(PFNGLCLEARDEPTHPROC, ClearDepth);
    gl->Enable(GL_SCISSOR_TEST);
    scissor((GLint)occluder.x, BENCH_HEIGHT_PX - (GLint)(occluder.y + occluder.height),
            (GLsizei)occluder.width, (GLsizei)occluder.height);
    GLint depth_mask = 0;
    const PFNGLDEPTHMASKPROC set_depth_mask = GET_GL_FUNCTION(PFNGLDEPTHMASKPROC, DepthMask);
    GET_GL_FUNCTION(PFNGLGETINTEGERVPROC, GetIntegerv)(GL_DEPTH_WRITEMASK, &depth_mask);
    set_depth_mask(GL_TRUE);
    clear_depth(params->occluder_depth);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    clear_depth(1);
    set_depth_mask((GLboolean)depth_mask);
    gl->Disable(GL_SCISSOR_TEST);
}

void bench_unbind_program(const qh_offscreen *offscreen)
{
    GET_GL_FUNCTION(PFNGLUSEPROGRAMPROC, UseProgram)(0);
}

// Conditional rendering on an occlusion query with zero samples discards every draw call.
GLuint bench_begin_discarding_draws(const qh_offscreen *offscreen)
{
    GLuint query = 0, sample_count = 0;
    GET_GL_FUNCTION(PFNGLGENQUERIESPROC, GenQueries)(1, &query);
    GET_GL_FUNCTION(PFNGLBEGINQUERYPROC, BeginQuery)(GL_SAMPLES_PASSED, query);
    GET_GL_FUNCTION(PFNGLENDQUERYPROC, EndQuery)(GL_SAMPLES_PASSED);
    GET_GL_FUNCTION(PFNGLGETQUERYOBJECTUIVPROC, GetQueryObjectuiv)(query, GL_QUERY_RESULT,
                                                                   &sample_count);
    GET_GL_FUNCTION(PFNGLBEGINCONDITIONALRENDERPROC, BeginConditionalRender)(query, GL_QUERY_WAIT);
    return query;
}

void bench_end_discarding_draws(const qh_offscreen *offscreen, GLuint query)
{
    GET_GL_FUNCTION(PFNGLENDCONDITIONALRENDERPROC, EndConditionalRender)();
    GET_GL_FUNCTION(PFNGLDELETEQUERIESPROC, DeleteQueries)(1, &query);
}
