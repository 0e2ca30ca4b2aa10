#include "conform/scene_writer.h"

#include "support/files.h"
#include "support/json.h"

// A scene's camera has these clipping planes. This one is at the origin, with a field of view of
// 90 degrees, so that half the frame's height spans as many units as a point is away.
static constexpr double NEAR_DISTANCE = 0.1;
static constexpr double FAR_DISTANCE = 1000;
static const char CAMERA[] = "camera: {eye: [0, 0, 0], target: [0, 0, -1], fov: 90}\n";

// The sides of a cube this thin cover no pixel's center.
static constexpr double OCCLUDER_THICKNESS = 1e-4;

static constexpr size_t MIN_SHARED_TEXT_BYTES = 100;

static double convert_depth_to_distance(double depth)
{
    return 2 * FAR_DISTANCE * NEAR_DISTANCE /
           (FAR_DISTANCE + NEAR_DISTANCE - depth * (FAR_DISTANCE - NEAR_DISTANCE));
}

// Writes the point at `distance` from the camera that projects to the pixel (x, y).
static void write_world_position(FILE *stream, const qh_case_frame *frame, double x, double y,
                                 double distance)
{
    const double units_per_px = 2 * distance / frame->height;
    fprintf(stream, "at: [%.9g, %.9g, %.9g]", (x - frame->width / 2.0) * units_per_px,
            (frame->height / 2.0 - y) * units_per_px, -distance);
}

static void write_color(FILE *stream, const char *prefix, qp_color color)
{
    fprintf(stream, "%s\"#%02x%02x%02x%02x\"", prefix, color.r, color.g, color.b, color.a);
}

// A JSON string is also a YAML string. The call releases `string`.
static void write_string(FILE *stream, json_t *string)
{
    json_dumpf(string, stream, JSON_ENCODE_ANY);
    json_decref(string);
}

static void write_text(FILE *stream, const char *utf8)
{
    json_t *string = json_string(utf8);
    if (string) {
        write_string(stream, string);
        return;
    }
    fputs("{bytes: \"", stream);
    for (const char *byte = utf8; *byte; byte++)
        fprintf(stream, byte == utf8 ? "%02x" : " %02x", (unsigned char)*byte);
    fputs("\"}", stream);
}

static void write_occluder(FILE *stream, const qh_case_frame *frame, qh_rect occluder)
{
    const double distance = convert_depth_to_distance(0);
    const double units_per_px = 2 * distance / frame->height;
    fputs("    - cube: {", stream);
    write_world_position(stream, frame, occluder.x + occluder.width / 2.0,
                         occluder.y + occluder.height / 2.0, distance + OCCLUDER_THICKNESS / 2);
    fprintf(stream, ", size: [%.9g, %.9g, %g]", occluder.width * units_per_px,
            occluder.height * units_per_px, OCCLUDER_THICKNESS);
    write_color(stream, ", color: ", QH_OCCLUDER_COLOR);
    fputs("}\n", stream);
}

// Consecutive items with the same long text share it through a YAML anchor. `*anchor_number` is the
// number of the latest anchor.
static void write_shared_text(FILE *stream, const qh_case_frame *frame, size_t index,
                              int *anchor_number)
{
    const qp_adapter_item *item = &frame->items.items[index];
    const bool is_long = strlen(item->utf8) >= MIN_SHARED_TEXT_BYTES;
    if (is_long && index > 0 && strcmp(item[-1].utf8, item->utf8) == 0) {
        fprintf(stream, "*text%d", *anchor_number);
        return;
    }
    if (is_long && index + 1 < frame->items.count && strcmp(item[1].utf8, item->utf8) == 0)
        fprintf(stream, "&text%d ", ++*anchor_number);
    write_text(stream, item->utf8);
}

// Writes the keys that follow `text`.
static void write_item_keys(FILE *stream, const qh_case_frame *frame, qp_adapter_item item)
{
    fputs(", ", stream);
    if (frame->depth_test)
        write_world_position(stream, frame, item.x, item.y, convert_depth_to_distance(item.depth));
    else
        fprintf(stream, "at: [%.9g, %.9g]", item.x, item.y);
    fprintf(stream, ", size: %.9g", item.size_px);
    if (item.rotate_deg != 0)
        fprintf(stream, ", rotate: %.9g", item.rotate_deg);
    write_color(stream, ", color: ", item.color);
    fputs("}\n", stream);
}

static void write_header(FILE *stream, const qh_session *session, const qh_conformance_check *check,
                         const qh_test_case *test_case)
{
    fprintf(stream, "# %s: %s.\n", check->name, check->problem);
    if (check->scene_limitation)
        fprintf(stream, "# Unlike this scene, %s.\n", check->scene_limitation);
    const qh_case_frame *last = qh_case_get_last_frame(test_case);
    fprintf(stream, "size: [%d, %d]\n", last->width, last->height);
    write_color(stream, "background: ", test_case->background);
    fputs("\nfonts: {main: {file: ", stream);
    write_string(stream, qh_json_create_string(session->font_file.path));
    fprintf(stream, ", index: %d}}\n", session->font_file.index);
    bool needs_camera = qh_rect_get_area(test_case->occluder) > 0;
    for (size_t i = 0; i < test_case->frames.count; i++)
        needs_camera |= test_case->frames.items[i].depth_test;
    if (needs_camera)
        fputs(CAMERA, stream);
}

bool qh_write_case_scene(const char *path, const qh_session *session,
                         const qh_conformance_check *check, const qh_test_case *test_case,
                         qh_error *error)
{
    qh_atomic_file file;
    if (!qh_atomic_file_open(&file, path, error))
        return false;
    write_header(file.stream, session, check, test_case);
    fputs("frames:\n", file.stream);
    int anchor_number = 0;
    const bool has_occluder = qh_rect_get_area(test_case->occluder) > 0;
    for (size_t i = 0; i < test_case->frames.count; i++) {
        const qh_case_frame *frame = &test_case->frames.items[i];
        fputs(frame->items.count || has_occluder ? "  - draw:\n" : "  - draw: []\n", file.stream);
        if (has_occluder)
            write_occluder(file.stream, frame, test_case->occluder);
        for (size_t j = 0; j < frame->items.count; j++) {
            fputs("    - {text: ", file.stream);
            write_shared_text(file.stream, frame, j, &anchor_number);
            write_item_keys(file.stream, frame,
                            qh_calibration_apply(&session->calibration, frame->items.items[j]));
        }
    }
    return qh_atomic_file_commit(&file, error);
}
