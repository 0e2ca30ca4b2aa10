// Expands one qp_quad into an instance of two triangles.
layout(location = 0) in vec4 origin;
layout(location = 1) in vec4 across;
layout(location = 2) in vec4 down;
layout(location = 3) in vec4 texel_rect;
layout(location = 4) in float page;
layout(location = 5) in vec4 color;
layout(location = 6) in vec2 edge_or_table;

uniform vec2 half_view;
uniform vec2 page_size;
uniform int pages_per_column;

// Texture coordinates are relative to the slot, so its position does not affect their rounding.
out vec2 slot_coord;
flat out vec3 slot_origin; // z is the page, which is negative for a solid quad.
flat out vec4 texel_bounds; // xy is the minimum of slot_coord, and zw is the maximum.
flat out vec4 tint;
flat out vec2 sdf_edge;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 p = origin + corner.x * across + corner.y * down;
    gl_Position = vec4(p.x / half_view.x - p.w, p.w - p.y / half_view.y, p.zw);

#if CURVES
    slot_origin = vec3(edge_or_table, page);
    texel_bounds = vec4(texel_rect.xy, texel_rect.xy + texel_rect.zw);
#else
    slot_origin = vec3(floor(texel_rect.xy), page);
    texel_bounds = vec4(0.0, 0.0, texel_rect.zw) + (texel_rect.xy - slot_origin.xy).xyxy;
#endif
    tint = color;
    sdf_edge = edge_or_table;
#if TILED
    float page_index = max(page, 0.0);
    float column = floor((page_index + 0.5) / float(pages_per_column));
    slot_origin.xy += vec2(column, page_index - column * float(pages_per_column)) * page_size;
#endif

    slot_coord = texel_bounds.xy + corner * texel_rect.zw;
}
