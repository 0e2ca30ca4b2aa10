// QP_SAMPLING_NEAREST and QP_SAMPLING_ALIGNED. This file is appended to quad.frag.
void main()
{
    // The bias makes every driver select the same texel for a pixel on the boundary of two.
    vec2 texel = min(floor(clamp_to_quad(slot_coord + 1.0 / 256.0)), ceil(texel_bounds.zw) - 1.0);
    frag_color = is_solid() ? tint : tint * fetch_texel(texel);
}
