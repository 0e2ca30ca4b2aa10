#include "host_states.h"
#include "support/memory.h"

static GLuint get_binding(const gl_fixture *f, GLenum name)
{
    GLint object = 0;
    GL(GetIntegerv)(name, &object);
    return (GLuint)object;
}

static void set_nothing(const gl_fixture *, bool)
{
}

static void bind_objects(const gl_fixture *f, bool is_set)
{
    GLuint buffers[3] = {}, textures[2] = {}, sampler = 0, vertex_array = 0;
    if (is_set) {
        GL(GenVertexArrays)(1, &vertex_array);
        GL(GenBuffers)(3, buffers);
        GL(GenTextures)(2, textures);
        GL(GenSamplers)(1, &sampler);
        GL(SamplerParameteri)(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        GL(BindVertexArray)(vertex_array);
    }
    GL(BindBuffer)(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    GL(BindVertexArray)(vertex_array);
    GL(BindBuffer)(GL_ARRAY_BUFFER, buffers[1]);
    GL(BindBuffer)(GL_PIXEL_UNPACK_BUFFER, buffers[2]);
    GL(BindBuffer)(GL_PIXEL_PACK_BUFFER, buffers[2]);
    for (GLuint unit = 0; unit < 4; unit++) {
        GL(ActiveTexture)(GL_TEXTURE0 + unit);
        GL(BindSampler)(unit, sampler);
        GL(BindTexture)(GL_TEXTURE_2D, textures[0]);
        GL(BindTexture)(GL_TEXTURE_2D_ARRAY, textures[1]);
    }
    GL(ActiveTexture)(is_set ? GL_TEXTURE3 : GL_TEXTURE0);
}

static void set_rasterization(const gl_fixture *f, bool is_set)
{
    GL(Viewport)(5, 6, 7, 8);
    GL(Scissor)(1, 2, 3, 4);
    GL(DepthRange)(is_set, 1);
    GL(CullFace)(is_set ? GL_FRONT_AND_BACK : GL_BACK);
    GL(FrontFace)(is_set ? GL_CW : GL_CCW);
    GL(ProvokingVertex)(is_set ? GL_FIRST_VERTEX_CONVENTION : GL_LAST_VERTEX_CONVENTION);
    GL(PolygonMode)(GL_FRONT_AND_BACK, is_set ? GL_LINE : GL_FILL);
    GL(PolygonOffset)(0, is_set ? 1e8F : 0);
    GL(PrimitiveRestartIndex)(is_set);
    GL(PointSize)(is_set ? 3 : 1);
    GL(PointParameterf)(GL_POINT_FADE_THRESHOLD_SIZE, is_set ? 100 : 1);
    GL(PointParameteri)(GL_POINT_SPRITE_COORD_ORIGIN, is_set ? GL_LOWER_LEFT : GL_UPPER_LEFT);
    GL(SampleCoverage)(is_set ? 0 : 1, GL_FALSE);
    GL(SampleMaski)(0, is_set ? 0 : ~0U);
}

static void set_pixel_operations(const gl_fixture *f, bool is_set)
{
    GL(ColorMask)(!is_set, GL_TRUE, !is_set, !is_set);
    GL(DepthMask)(!is_set);
    GL(DepthFunc)(is_set ? GL_NEVER : GL_LESS);
    GL(StencilFunc)(is_set ? GL_NEVER : GL_ALWAYS, 0, ~0U);
    GL(LogicOp)(is_set ? GL_INVERT : GL_COPY);
    GL(BlendEquationSeparate)(is_set ? GL_MIN : GL_FUNC_ADD, GL_FUNC_ADD);
    GL(BlendFuncSeparate)(is_set ? GL_SRC1_COLOR : GL_ONE, GL_ZERO, GL_ONE, is_set);
    GL(BlendColor)(is_set ? 2 : 0, is_set ? 0.3F : 0, 0, 0);
}

static void set_pixel_store(const gl_fixture *f, bool is_set)
{
    static const GLenum names[] = {
        GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES,
        GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST,   GL_PACK_ROW_LENGTH,
        GL_PACK_SKIP_ROWS,      GL_PACK_SKIP_PIXELS,  GL_PACK_SKIP_IMAGES,   GL_PACK_IMAGE_HEIGHT,
        GL_PACK_SWAP_BYTES,     GL_PACK_LSB_FIRST};
    for (size_t i = 0; i < QH_COUNT(names); i++)
        GL(PixelStorei)(names[i], is_set ? 3 : 0);
    GL(PixelStorei)(GL_UNPACK_ALIGNMENT, is_set ? 8 : 4);
    GL(PixelStorei)(GL_PACK_ALIGNMENT, is_set ? 8 : 4);
}

static void set_inverted_packing(const gl_fixture *f, bool is_set)
{
    GL(PixelStorei)(GL_PACK_INVERT_MESA, is_set);
}

static void set_upper_left_origin(const gl_fixture *f, bool is_set)
{
    GL(ClipControl)(is_set ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

static void set_zero_to_one_depth(const gl_fixture *f, bool is_set)
{
    GL(ClipControl)(GL_LOWER_LEFT, is_set ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

static void set_indexed_masks(const gl_fixture *f, bool is_set)
{
    GL(ColorMaski)(0, !is_set, GL_TRUE, GL_TRUE, GL_TRUE);
    GL(ColorMaski)(3, GL_TRUE, !is_set, GL_TRUE, GL_TRUE);
    (is_set ? GL(Enablei) : GL(Disablei))(GL_BLEND, 2);
}

static void set_indexed_blending(const gl_fixture *f, bool is_set)
{
    GL(BlendEquationSeparateiARB)(1, is_set ? GL_MAX : GL_FUNC_ADD, GL_FUNC_ADD);
    GL(BlendEquationiARB)(7, is_set ? GL_MIN : GL_FUNC_ADD);
    GL(BlendFunciARB)(0, is_set ? GL_DST_COLOR : GL_ONE, GL_ZERO);
    GL(BlendFunciARB)(2, GL_ONE, is_set ? GL_SRC_ALPHA : GL_ZERO);
}

static void set_advanced_blending(const gl_fixture *f, bool is_set)
{
    GL(BlendEquation)(is_set ? GL_MULTIPLY_KHR : GL_FUNC_ADD);
}

static void set_viewport_array(const gl_fixture *f, bool is_set)
{
    for (GLuint i = 0; i < 3; i++) {
        GL(ViewportIndexedf)(i, 0.5F + (float)i, 2, 30.25F, 40);
        GL(ScissorIndexed)(i, (GLint)i, 2, 3, 4);
        GL(DepthRangeIndexed)(i, is_set ? 0.1 * (i + 1) : 0, 1);
    }
    (is_set ? GL(Enablei) : GL(Disablei))(GL_SCISSOR_TEST, 1);
}

static void set_fixed_function_state(const gl_fixture *f, bool is_set)
{
    static const GLubyte empty_stipple[128] = {};
    GL(AlphaFunc)(is_set ? GL_GREATER : GL_ALWAYS, 0.9F);
    GL(PolygonStipple)(empty_stipple);
    GL(PolygonMode)(GL_BACK, is_set ? GL_POINT : GL_FILL);
    GL(ShadeModel)(is_set ? GL_FLAT : GL_SMOOTH);
    GL(Fogf)(GL_FOG_DENSITY, is_set ? 100 : 1);
    GL(TexEnvi)(GL_POINT_SPRITE, GL_COORD_REPLACE, is_set);
    GL(TexEnvf)(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, is_set ? 4 : 0);
    GL(PointParameterf)(GL_POINT_SIZE_MAX, is_set ? 2 : 255);
    GL(PointParameterfv)(GL_POINT_DISTANCE_ATTENUATION, (GLfloat[]){is_set ? 100 : 1, 0, 0});
    GL(ClampColor)(GL_CLAMP_FRAGMENT_COLOR, is_set ? GL_TRUE : GL_FIXED_ONLY);
}

static void set_pixel_transfer(const gl_fixture *f, bool is_set)
{
    static const GLenum names[][2] = {{GL_RED_SCALE, GL_RED_BIAS},
                                      {GL_GREEN_SCALE, GL_GREEN_BIAS},
                                      {GL_BLUE_SCALE, GL_BLUE_BIAS},
                                      {GL_ALPHA_SCALE, GL_ALPHA_BIAS}};
    for (size_t i = 0; i < QH_COUNT(names); i++) {
        GL(PixelTransferf)(names[i][0], is_set ? 0.3F : 1);
        GL(PixelTransferf)(names[i][1], is_set ? 0.2F : 0);
    }
    GL(PixelTransferi)(GL_MAP_COLOR, is_set);
}

static const char PLAIN_SHADER[] = "#version 330 core\n"
                                   "out float value;\n"
                                   "void main() { gl_Position = vec4(value = 0.0); }";

static GLuint link_program(const gl_fixture *f, const char *vertex_source)
{
    const char *const sources[] = {vertex_source, "#version 330 core\nvoid main() {}"};
    const GLuint program = GL(CreateProgram)();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = GL(CreateShader)(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        GL(ShaderSource)(shader, 1, &sources[i], nullptr);
        GL(CompileShader)(shader);
        GL(AttachShader)(program, shader);
        GL(DeleteShader)(shader);
    }
    GL(TransformFeedbackVaryings)(program, 1, (const char *[]){"value"}, GL_INTERLEAVED_ATTRIBS);
    GL(LinkProgram)(program);
    return program;
}

static void use_program(const gl_fixture *f, bool is_set)
{
    GL(UseProgram)(is_set ? link_program(f, PLAIN_SHADER) : 0);
}

static void use_deleted_program(const gl_fixture *f, bool is_set)
{
    const GLuint previous = get_binding(f, GL_CURRENT_PROGRAM);
    use_program(f, is_set);
    if (is_set)
        GL(DeleteProgram)(get_binding(f, GL_CURRENT_PROGRAM));
    else
        assert_false(GL(IsProgram)(previous));
}

static void bind_program_pipeline(const gl_fixture *f, bool is_set)
{
    GLuint pipeline = 0;
    if (is_set) {
        GL(GenProgramPipelines)(1, &pipeline);
        GL(UseProgramStages)(
            pipeline, GL_VERTEX_SHADER_BIT,
            GL(CreateShaderProgramv)(GL_VERTEX_SHADER, 1, (const char *[]){PLAIN_SHADER}));
    }
    GL(BindProgramPipeline)(pipeline);
}

static void select_subroutine(const gl_fixture *f, bool is_set)
{
    GLuint index = 0;
    if (!is_set) {
        GL(GetUniformSubroutineuiv)(GL_VERTEX_SHADER, 0, &index);
        assert_int_equal(index, 1);
        GL(UseProgram)(0);
        return;
    }
    GL(UseProgram)(link_program(f, "#version 330 core\n"
                                   "#extension GL_ARB_shader_subroutine : require\n"
                                   "subroutine float getter();\n"
                                   "subroutine(getter) float get_zero() { return 0.0; }\n"
                                   "subroutine(getter) float get_one() { return 1.0; }\n"
                                   "subroutine uniform getter get_value;\n"
                                   "out float value;\n"
                                   "void main() { gl_Position = vec4(value = get_value()); }"));
    index = 1;
    GL(UniformSubroutinesuiv)(GL_VERTEX_SHADER, 1, &index);
}

static void run_transform_feedback(const gl_fixture *f, bool is_set)
{
    GLuint buffer = 0;
    if (is_set)
        GL(GenBuffers)(1, &buffer);
    else
        GL(EndTransformFeedback)();
    use_program(f, is_set);
    GL(BindBufferBase)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    if (is_set) {
        GL(BufferData)(GL_TRANSFORM_FEEDBACK_BUFFER, 64, nullptr, GL_STREAM_READ);
        GL(BeginTransformFeedback)(GL_LINES);
    }
}

static void run_query(const gl_fixture *f, bool is_set)
{
    GLuint query = 0;
    GL(GenQueries)(is_set, &query);
    if (is_set)
        GL(BeginQuery)(GL_SAMPLES_PASSED, query);
    else
        GL(EndQuery)(GL_SAMPLES_PASSED);
}

const host_state HOST_STATES[] = {
    {"the initial state", .apply = set_nothing},
    {"bound objects", .apply = bind_objects},
    {"rasterization", .apply = set_rasterization},
    {"pixel operations", .apply = set_pixel_operations},
    {"pixel store", .apply = set_pixel_store},
    {"GL_PACK_INVERT_MESA", set_inverted_packing, "GL_MESA_pack_invert"},
    {"GL_UPPER_LEFT", set_upper_left_origin, "GL_ARB_clip_control"},
    {"GL_ZERO_TO_ONE", set_zero_to_one_depth, "GL_ARB_clip_control"},
    {"indexed masks", .apply = set_indexed_masks},
    {"indexed blending", set_indexed_blending, "GL_ARB_draw_buffers_blend"},
    {"GL_MULTIPLY_KHR", set_advanced_blending, "GL_KHR_blend_equation_advanced"},
    {"a viewport array", set_viewport_array, "GL_ARB_viewport_array"},
    {"fixed-function state", set_fixed_function_state, "GL_ARB_compatibility"},
    {"pixel transfer", set_pixel_transfer, "GL_ARB_compatibility"},
    {"a program", .apply = use_program},
    {"a deleted program", use_deleted_program, "GL_ARB_separate_shader_objects"},
    {"a program pipeline", bind_program_pipeline, "GL_ARB_separate_shader_objects"},
    {"a subroutine", select_subroutine, "GL_ARB_shader_subroutine"},
    {"transform feedback", run_transform_feedback, "GL_ARB_transform_feedback2"},
    {"a query", .apply = run_query},
};
const size_t HOST_STATE_COUNT = QH_COUNT(HOST_STATES);
