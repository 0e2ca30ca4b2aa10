// The declarations that all sampling modes share. Each mode appends its own main().
//
// The shaders filter texels themselves, because drivers round a sampler's weights differently.
#if TILED
uniform sampler2D pages;
#else
uniform sampler2DArray pages;
#endif

in vec2 slot_coord;
flat in vec3 slot_origin;
flat in vec4 texel_bounds;
flat in vec4 tint;
flat in vec2 sdf_edge;
out vec4 frag_color;

vec4 fetch_texel(vec2 texel)
{
#if TILED
    return texelFetch(pages, ivec2(slot_origin.xy + texel), 0);
#else
    return texelFetch(pages, ivec3(slot_origin.xy + texel, max(slot_origin.z, 0.0)), 0);
#endif
}

// Rounding, and multisampling, can put the center of a shaded pixel outside the quad.
vec2 clamp_to_quad(vec2 coord)
{
    return clamp(coord, texel_bounds.xy, texel_bounds.zw);
}

bool is_solid()
{
    return slot_origin.z < 0.0;
}
