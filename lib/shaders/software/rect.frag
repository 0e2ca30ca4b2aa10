// Old and new versions of Mesa both run exactly this form on llvmpipe's fast path and compute it
// correctly: one sample at swizzled coordinates, optionally multiplied by a uniform.
uniform sampler2D tiled_pages;
uniform vec4 color;

in vec2 vu;
out vec4 frag_color;

void main()
{
    frag_color = texture(tiled_pages, vu.yx);
#if TINTED
    frag_color *= color;
#endif
}
