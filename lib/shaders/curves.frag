// QP_SAMPLING_CURVES: glyphs as tables of quadratic curves. This file is appended to quad.frag.
//
// A pixel's coverage is the area inside the outline. With the pixel as the unit square,
// Green's theorem gives that area as the sum, over the curves, of the integral of clamp(x, 0, 1) dy
// for y in 0..1. The area is exact and continuous. The table has no overlapping contours.

vec2 read_table_entry(int index)
{
    vec4 bytes = round(255.0 * fetch_texel(vec2(index % TABLE_WIDTH, index / TABLE_WIDTH)));
    return 256.0 * bytes.xz + bytes.yw;
}

// Returns the parameters, lower first, at which a monotonic coordinate is nearest to `targets`.
vec2 solve_parameters(float from, float control, float to, vec2 targets)
{
    // This form of the quadratic formula stays accurate as the curve straightens.
    float a = from - 2.0 * control + to;
    float b = from - control;
    vec2 c = from - clamp(targets, min(from, to), max(from, to));
    vec2 divisor = abs(b) + sqrt(max(b * b - a * c, 0.0));
    vec2 t = min(abs(c) / max(divisor, 1e-20), 1.0);
    return vec2(min(t.x, t.y), max(t.x, t.y));
}

vec4 evaluate_curve(float from, float control, float to, vec4 t)
{
    return mix(mix(vec4(from), vec4(control), t), mix(vec4(control), vec4(to), t), t);
}

float compute_swept_area(vec2 from, vec2 control, vec2 to, vec2 y_range)
{
    // At the four values of t, the curve enters `y_range`, enters the pixel's x range, leaves the
    // x range, and leaves `y_range`.
    vec2 t_in_y = solve_parameters(from.y, control.y, to.y, y_range);
    vec2 t_in_x =
        clamp(solve_parameters(from.x, control.x, to.x, vec2(0.0, 1.0)), t_in_y.x, t_in_y.y);
    vec4 t = vec4(t_in_y.x, t_in_x, t_in_y.y);
    vec4 x = clamp(evaluate_curve(from.x, control.x, to.x, t), 0.0, 1.0);
    vec4 y = evaluate_curve(from.y, control.y, to.y, t);

    // The area inside the pixel is the trapezoid under the chord plus the parabolic segment.
    vec2 first_leg = control - from, second_leg = to - control;
    float dt = t.z - t.y;
    float segment_area =
        (first_leg.x * second_leg.y - first_leg.y * second_leg.x) * dt * dt * dt / 3.0;
    return x.x * (y.y - y.x) + 0.5 * (x.y + x.z) * (y.z - y.y) + segment_area + x.w * (y.w - y.z);
}

void main()
{
    vec2 header = read_table_entry(0);
    float band_count = header.x, band_height = header.y;
    vec2 coord = slot_coord * read_table_entry(1).x;
    vec2 pixel_size = max(sqrt(dFdx(coord) * dFdx(coord) + dFdy(coord) * dFdy(coord)), 1e-3);
    vec2 pixel_min = coord - 0.5 * pixel_size;

    float area = 0.0;
    float last_band = min(floor((pixel_min.y + pixel_size.y) / band_height), band_count - 1.0);
    for (float band = max(floor(pixel_min.y / band_height), 0.0); band <= last_band; band++) {
        vec2 y_range =
            clamp((vec2(band, band + 1.0) * band_height - pixel_min.y) / pixel_size.y, 0.0, 1.0);
        ivec2 entry_range = ivec2(read_table_entry(2 + int(band)));
        for (int i = entry_range.x; i < entry_range.y; i += 3) {
            vec2 from = (read_table_entry(i) - pixel_min) / pixel_size;
            vec2 to = (read_table_entry(i + 1) - pixel_min) / pixel_size;
            if (max(from.x, to.x) <= 0.0)
                break;
            vec2 control = (read_table_entry(i + 2) - pixel_min) / pixel_size;
            area += compute_swept_area(from, control, to, y_range);
        }
    }
    float coverage = min(abs(area), 1.0);
    // A transparent quad only writes depth, which must not hide what shows through an edge.
    if (coverage < (tint.a == 0.0 ? 254.5 : 0.5) / 255.0)
        discard;
    frag_color = tint * coverage;
}
