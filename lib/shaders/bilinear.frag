// QP_SAMPLING_BILINEAR. This file is appended to quad.frag.
void main()
{
    vec2 coord = clamp_to_quad(slot_coord);
    vec2 texel = floor(coord - 0.5);
    vec2 weight = coord - 0.5 - texel;
    vec4 top = mix(fetch_texel(texel), fetch_texel(texel + vec2(1.0, 0.0)), weight.x);
    vec4 bottom = mix(fetch_texel(texel + vec2(0.0, 1.0)), fetch_texel(texel + 1.0), weight.x);
    // The result is rounded to 8 bits, which is the precision of the CPU compositor.
    vec4 filtered = floor(mix(top, bottom, weight.y) * 255.0 + 0.5) / 255.0;
    vec2 edge_coverage = min(min(coord - texel_bounds.xy, texel_bounds.zw - coord), 1.0);
    frag_color = tint * (is_solid() ? vec4(edge_coverage.x * edge_coverage.y) : filtered);
}
