// QP_SAMPLING_DISTANCE: glyphs as signed distance fields. This file is appended to quad.frag.
void main()
{
    vec2 coord = clamp_to_quad(slot_coord);
    vec2 texel = floor(coord - 0.5);
    vec2 weight = coord - 0.5 - texel;
    vec4 encoded = 2.0 * vec4(fetch_texel(texel).r, fetch_texel(texel + vec2(1.0, 0.0)).r,
                              fetch_texel(texel + vec2(0.0, 1.0)).r,
                              fetch_texel(texel + 1.0).r) - 1.0;
    vec4 distances = SPREAD * encoded * abs(encoded);
    vec2 column_distances = mix(distances.xy, distances.zw, weight.y);
    float signed_distance = mix(column_distances.x, column_distances.y, weight.x) + sdf_edge.x;

    // The scale comes from the coordinates, because derivatives of the distance vary by driver.
    vec4 gradients = vec4(dFdx(slot_coord), dFdy(slot_coord));
    float texels_per_pixel = sqrt(0.5 * dot(gradients, gradients));
    float coverage =
        clamp(0.5 + signed_distance / (texels_per_pixel + 2.0 * sdf_edge.y), 0.0, 1.0);
    frag_color = tint * (sdf_edge.y > 0.0 ? smoothstep(0.0, 1.0, coverage) : coverage);
}
