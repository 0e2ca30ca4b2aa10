#include "gl/program_state.h"

static const struct shader_stage {
    GLenum type;
    qp_gl_feature feature;
} STAGES[QP_GL_STAGE_COUNT] = {
    {GL_VERTEX_SHADER, QP_GL_BASELINE},
    {GL_TESS_CONTROL_SHADER, QP_GL_TESSELLATION},
    {GL_TESS_EVALUATION_SHADER, QP_GL_TESSELLATION},
    {GL_GEOMETRY_SHADER, QP_GL_BASELINE},
    {GL_FRAGMENT_SHADER, QP_GL_BASELINE},
    {GL_COMPUTE_SHADER, QP_GL_COMPUTE},
};

static bool get_program_flag(const qp_gl_api *gl, GLuint program, GLenum name)
{
    GLint value = GL_FALSE;
    gl->GetProgramiv(program, name, &value);
    return value;
}

/// Returns the number of subroutine uniform locations of `stage`, whose program is
/// `current_program` or, if that is 0, comes from the bound pipeline object.
static GLint count_subroutine_locations(const qp_gl_device *device, GLuint current_program,
                                        struct shader_stage stage)
{
    const qp_gl_api *gl = &device->api;
    if (!device->features[QP_GL_SUBROUTINES] || !device->features[stage.feature])
        return 0;
    GLint program = (GLint)current_program, count = 0;
    if (!program && device->features[QP_GL_PROGRAM_PIPELINES]) {
        const GLint pipeline = qp_gl_get_integer(gl, GL_PROGRAM_PIPELINE_BINDING);
        if (pipeline)
            gl->GetProgramPipelineiv((GLuint)pipeline, stage.type, &program);
    }
    // Mesa raises an error if the locations of a stage that the program lacks are queried.
    if (program)
        gl->GetProgramStageiv((GLuint)program, stage.type, GL_ACTIVE_SUBROUTINE_UNIFORMS, &count);
    if (count)
        gl->GetProgramStageiv((GLuint)program, stage.type, GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS,
                              &count);
    return count;
}

static qp_status save_subroutines(const qp_gl_device *device, qp_gl_program_state *state)
{
    state->subroutine_indices.count = 0;
    for (int i = 0; i < QP_GL_STAGE_COUNT; i++) {
        const GLint count = count_subroutine_locations(device, state->program, STAGES[i]);
        state->subroutine_counts[i] = count;
        for (GLint location = 0; location < count; location++) {
            QP_TRY(qp_array_reserve(device->ctx, &state->subroutine_indices, 1));
            device->api.GetUniformSubroutineuiv(STAGES[i].type, location,
                                                &qp_array_push(&state->subroutine_indices));
        }
    }
    return QP_OK;
}

qp_status qp_gl_save_program_state(const qp_gl_device *device, qp_gl_program_state *state)
{
    const qp_gl_api *gl = &device->api;
    state->program = (GLuint)qp_gl_get_integer(gl, GL_CURRENT_PROGRAM);
    state->retaining_pipeline = 0;
    QP_TRY(save_subroutines(device, state));

    // glUseProgram() rejects a program whose last link failed, and one that no longer exists.
    if (state->program && !get_program_flag(gl, state->program, GL_LINK_STATUS))
        state->program = 0;
    if (state->program && get_program_flag(gl, state->program, GL_DELETE_STATUS)) {
        if (device->features[QP_GL_PROGRAM_PIPELINES]) {
            gl->GenProgramPipelines(1, &state->retaining_pipeline);
            gl->ActiveShaderProgram(state->retaining_pipeline, state->program);
        } else {
            state->program = 0;
        }
    }

    state->has_paused_feedback = device->features[QP_GL_FEEDBACK_PAUSE] &&
                                 qp_gl_get_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                                 !qp_gl_get_integer(gl, GL_TRANSFORM_FEEDBACK_PAUSED);
    if (state->has_paused_feedback)
        gl->PauseTransformFeedback();
    return QP_OK;
}

void qp_gl_restore_program_state(const qp_gl_device *device, const qp_gl_program_state *state)
{
    const qp_gl_api *gl = &device->api;
    gl->UseProgram(state->program);
    if (state->retaining_pipeline)
        gl->DeleteProgramPipelines(1, &state->retaining_pipeline);
    GLint first_index = 0;
    for (int i = 0; i < QP_GL_STAGE_COUNT; first_index += state->subroutine_counts[i++])
        if (state->subroutine_counts[i])
            gl->UniformSubroutinesuiv(STAGES[i].type, state->subroutine_counts[i],
                                      state->subroutine_indices.items + first_index);
    if (state->has_paused_feedback)
        gl->ResumeTransformFeedback();
}
