// Passes the vertices of pixel-aligned rectangles through. The CPU has already transformed them.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_vu;

out vec2 vu;

void main()
{
    gl_Position = vec4(position, 1.0);
    vu = vertex_vu;
}
