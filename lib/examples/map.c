// Labels a map: place names and street names collide by priority, street names stay upright and
// avoid sharp bends, and a name fades in. Usage: map FONT OUT.png
#include "screenshot.h"
#include "window.h"

#include <GL/gl.h>
#include <stdio.h>

static constexpr int WIDTH = 360;
static constexpr int HEIGHT = 200;
static constexpr int FRAME_COUNT = 4;
static constexpr size_t TOWN_COUNT = 4;
static constexpr size_t STREET_COUNT = 3;

static const struct {
    const char *name;
    float x, y, size_px;
} TOWNS[TOWN_COUNT] = {{"Oldmill", 115, 48, 14},
                       {"Kingsport", 70, 40, 22},
                       {"Ashby", 260, 40, 16},
                       {"Fern", 60, 170, 16}};

static const struct {
    const char *name;
    qp_path_point points[3];
} STREETS[STREET_COUNT] = {
    {"West Harbor Road", {{190, 100}, {110, 90}, {20, 115}}},
    {"Hairpin Lane", {{190, 130}, {230, 85}, {330, 110}}},
    {"Canal Street", {{150, 175}, {200, 165}, {330, 180}}},
};

static const qp_paint PAINT = {
    .color = {30, 40, 70, 255}, .outline_color = {200, 225, 190, 255}, .outline_px = 2};

typedef struct map {
    qp_canvas *canvas;
    qp_label *towns[TOWN_COUNT];
    qp_sequence *streets[STREET_COUNT];
} map;

// Moves the name along its street until it fits with no sharp bend.
static bool create_street(qp_context *ctx, qp_font *font, size_t index, qp_sequence **out)
{
    const qp_text text = {.utf8 = STREETS[index].name, .font = font, .size_px = 14};
    const qp_path path = {
        .points = STREETS[index].points, .point_count = 3, .upright = true, .max_angle_deg = 25};
    qp_layout *layout = nullptr;
    bool ok =
        qp_layout_create(ctx, &text, &layout) == QP_OK && qp_sequence_create(ctx, out) == QP_OK;
    for (int start_px = 0; ok && start_px < qp_path_length(&path); start_px += 10) {
        qp_sequence_clear(*out);
        ok = qp_sequence_add_on_path(*out, layout, &PAINT, &path, QP_PATH_ALIGN_MIDDLE,
                                     &(double){start_px}) == QP_OK;
        if (qp_sequence_is_placed(*out))
            break;
    }
    qp_layout_destroy(layout);
    return ok;
}

static bool create_map(qp_context *ctx, qp_gl *gl, const char *font_path, map *out)
{
    qp_font *font = nullptr;
    bool ok = qp_font_create(ctx, &(qp_font_desc){.path = font_path}, &font) == QP_OK &&
              qp_canvas_create(ctx, qp_gl_renderer(gl), nullptr, &out->canvas) == QP_OK;
    for (size_t i = 0; ok && i < TOWN_COUNT; i++) {
        const qp_text text = {.utf8 = TOWNS[i].name, .font = font, .size_px = TOWNS[i].size_px};
        const qp_placement placement = {.anchor = QP_ANCHOR_CENTER,
                                        .collide = true,
                                        .priority = TOWNS[i].size_px,
                                        .collision_padding_px = 2};
        ok = qp_label_create(ctx, &text, &placement, &PAINT, &out->towns[i]) == QP_OK;
    }
    for (size_t i = 0; ok && i < STREET_COUNT; i++)
        ok = create_street(ctx, font, i, &out->streets[i]);
    return ok;
}

static bool draw_frame(const map *self, int frame_index)
{
    const float pan_px = 4 * (float)frame_index;
    qp_label *new_town = self->towns[TOWN_COUNT - 1];
    qp_placement fading = qp_label_get_placement(new_town);
    fading.transparency = 1 - 0.15F * (float)frame_index;
    bool ok =
        qp_label_set(new_town, nullptr, &fading, nullptr) == QP_OK &&
        qp_frame_begin(self->canvas, &(qp_view){.width_px = WIDTH, .height_px = HEIGHT}) == QP_OK;
    for (size_t i = 0; ok && i < TOWN_COUNT; i++)
        ok = qp_label_set_position(self->towns[i], TOWNS[i].x + pan_px, TOWNS[i].y, 0) == QP_OK &&
             qp_draw_label(self->canvas, self->towns[i]) == QP_OK;
    for (size_t i = 0; ok && i < STREET_COUNT; i++)
        ok = qp_draw_sequence(self->canvas, self->streets[i],
                              &(qp_placement){.x = pan_px, .collide = true}) == QP_OK;
    return ok && qp_frame_end(self->canvas) == QP_OK;
}

static void print_hidden_towns(const map *self)
{
    qp_visibility visibilities[TOWN_COUNT];
    qp_canvas_get_visibilities(self->canvas, visibilities, TOWN_COUNT);
    for (size_t i = 0; i < TOWN_COUNT; i++)
        if (visibilities[i] != QP_VISIBILITY_SHOWN)
            printf("%s is hidden\n", TOWNS[i].name);
}

int main(int argc, char **argv)
{
    if (argc != 3 || !window_open(WIDTH, HEIGHT)) {
        fprintf(stderr, argc != 3 ? "usage: map FONT OUT.png\n" : "no OpenGL 3.3 context\n");
        return 2;
    }
    qp_context *ctx = nullptr;
    qp_gl *gl = nullptr;
    map self = {};
    bool ok = qp_context_create(nullptr, &ctx) == QP_OK &&
              qp_gl_create(ctx, &(qp_gl_desc){.get_proc_address = window_get_proc}, &gl) == QP_OK &&
              create_map(ctx, gl, argv[1], &self);
    for (int i = 0; ok && i < FRAME_COUNT; i++) {
        GL(glClear)(GL_COLOR_BUFFER_BIT);
        ok = draw_frame(&self, i);
    }
    if (ok)
        print_hidden_towns(&self);
    else
        fprintf(stderr, "%s\n", qp_context_error(ctx));
    qp_gl_destroy(gl);
    qp_context_destroy(
        ctx); // This also destroys the font, the canvas, the labels and the sequences.
    return ok && save_screenshot(window_get_proc, WIDTH, HEIGHT, argv[2]) ? 0 : 2;
}
