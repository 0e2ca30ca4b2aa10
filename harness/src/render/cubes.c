#include "render/cubes.h"

#include <cglm/affine.h>
#include <string.h>

// Each group of four vertex ids is one face of the unit cube, in the order -x, +x, -y, +y, -z, +z.
static const char vertex_shader[] =
    "#version 330 core\n"
    "uniform mat4 transform;\n"
    "void main() {\n"
    "    int face = gl_VertexID >> 2, axis = face >> 1;\n"
    "    vec3 p = vec3(face & 1, gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 0.5;\n"
    "    gl_Position = transform * vec4(axis == 0 ? p : axis == 1 ? p.zxy : p.yzx, 1.0);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "uniform vec4 color;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = color; }\n";

static const uint8_t face_brightness[QH_CUBE_FACE_COUNT] = {178, 178, 140, 217, 160, 255};

static void attach_shader(const qh_gl_api *gl, GLuint program, GLenum shader_type,
                          const char *source)
{
    const GLuint shader = gl->CreateShader(shader_type);
    gl->ShaderSource(shader, 1, &source, nullptr);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

static bool create_gl_objects(qh_cube_renderer *renderer, const qh_gl_api *gl, qh_error *error)
{
    const GLuint program = gl->CreateProgram();
    attach_shader(gl, program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(gl, program, GL_FRAGMENT_SHADER, fragment_shader);
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        gl->DeleteProgram(program);
        return qh_fail(error, "the GL driver failed to link the cube shader program");
    }
    renderer->program = program;
    renderer->transform_location = gl->GetUniformLocation(program, "transform");
    renderer->color_location = gl->GetUniformLocation(program, "color");
    gl->GenVertexArrays(1, &renderer->vertex_array);
    return true;
}

static void compute_model_view_projection(const qp_view *view, qh_cube_item cube, mat4 out)
{
    mat4 world_to_eye, eye_to_clip;
    memcpy(world_to_eye, view->view, sizeof world_to_eye);
    memcpy(eye_to_clip, view->projection, sizeof eye_to_clip);
    glm_mat4_mul(eye_to_clip, world_to_eye, out);
    glm_translate(out, cube.center);
    glm_scale(out, cube.size);
}

static qp_color shade_face(qp_color color, int face)
{
    color.a = face_brightness[face];
    color = qh_premultiply_color(color);
    color.a = UINT8_MAX;
    return color;
}

static qp_point convert_clip_to_image(const qp_view *view, const vec4 clip)
{
    return (qp_point){(clip[3] + clip[0]) * (float)view->width_px / 2,
                      (clip[3] - clip[1]) * (float)view->height_px / 2, clip[2], clip[3]};
}

qp_quad qh_cube_project_face(const qp_view *view, const qh_cube_item *cube, int face)
{
    mat4 transform;
    compute_model_view_projection(view, *cube, transform);
    const int axis = face / 2;
    vec4 corner = {-0.5F, -0.5F, -0.5F, 1};
    corner[axis] += (float)(face % 2);
    glm_mat4_mulv(transform, corner, corner);
    return (qp_quad){convert_clip_to_image(view, corner),
                     convert_clip_to_image(view, transform[(axis + 1) % 3]),
                     convert_clip_to_image(view, transform[(axis + 2) % 3]),
                     .width = 1,
                     .height = 1,
                     .page = QP_SOLID,
                     .color = shade_face(cube->color, face)};
}

bool qh_cube_renderer_draw_face(qh_cube_renderer *renderer, const qh_gl_api *gl,
                                const qp_view *view, const qh_cube_item *cube, int face,
                                qh_error *error)
{
    if (!renderer->program && !create_gl_objects(renderer, gl, error))
        return false;
    mat4 transform;
    compute_model_view_projection(view, *cube, transform);
    gl->UseProgram(renderer->program);
    gl->BindVertexArray(renderer->vertex_array);
    gl->UniformMatrix4fv(renderer->transform_location, 1, GL_FALSE, (const float *)transform);
    gl->Enable(GL_DEPTH_TEST);
    const qp_color color = shade_face(cube->color, face);
    gl->Uniform4fv(renderer->color_location, 1,
                   (float[]){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1});
    gl->DrawArrays(GL_TRIANGLE_STRIP, face * 4, 4);
    gl->Disable(GL_DEPTH_TEST);
    return true;
}
