// The `labels` workload: retained, boxed labels in 3D under an orbiting camera.
#include "corpus/prose.h"
#include "corpus/rng.h"
#include "workload/items.h"

#include <cglm/cam.h>

#include <stdio.h>
#include <string.h>

static constexpr int LABEL_COUNT = 2000;
static constexpr int NAME_WIDTH_PX = 44;
static constexpr int EYE_DISTANCE = 40;
static constexpr int NEAR_PLANE = 10;
static constexpr int FAR_PLANE = 70;

// Only the text changes the red and green channels, and the boxes change only blue, so that the ink
// comparison verifies each independently.
static const qp_color BACKGROUND_COLOR = {24, 32, 40, 255}, BOX_COLOR = {24, 32, 168, 208},
                      TEXT_COLOR = {255, 224, 168, 255};

// The camera orbits the labels. An occluder at the depth of their center hides those behind it.
static void set_camera(bench_frame_params *params)
{
    const float angle = glm_rad(0.7F * (float)(params->spec.tick + 1));
    mat4 matrix;
    glm_lookat((vec3){EYE_DISTANCE * sinf(angle), 0, EYE_DISTANCE * cosf(angle)}, (vec3){},
               (vec3){0, 1, 0}, matrix);
    memcpy(params->view.view, matrix, sizeof matrix);
    glm_perspective(glm_rad(36), (float)BENCH_WIDTH_PX / BENCH_HEIGHT_PX, NEAR_PLANE, FAR_PLANE,
                    matrix);
    memcpy(params->view.projection, matrix, sizeof matrix);
    params->occluder = (qp_rect){768, 384, 384, 320};
    params->occluder_depth = (1 - matrix[2][2] + matrix[3][2] / EYE_DISTANCE) / 2;
}

// The labels fill a cylinder that stays in view from every camera angle.
static void build_labels_frame(const bench_workload_data *data, bench_frame *frame)
{
    frame->params.background = BACKGROUND_COLOR;
    set_camera(&frame->params);
    bench_rng rng = {1};
    for (size_t i = 0; i < frame->params.spec.unit_count; i++) {
        const float radius = 19 * sqrtf((float)bench_rng_get_fraction(&rng));
        const float angle = 2 * GLM_PIf * (float)bench_rng_get_fraction(&rng);
        const bench_item item = {.x = radius * cosf(angle),
                                 .y = 13 * ((float)bench_rng_get_fraction(&rng) - 0.5F),
                                 .z = radius * sinf(angle),
                                 .color = TEXT_COLOR,
                                 .box_color = BOX_COLOR,
                                 .box_padding_px = BENCH_BOX_PADDING_PX};
        char number[24];
        snprintf(number, sizeof number, " %zu", i);
        bench_frame_add_caption(data, i % LABEL_COUNT, NAME_WIDTH_PX, number, item, frame);
    }
}

const bench_workload bench_labels_workload = {
    .name = "labels",
    .summary = "2,000 boxed labels in 3D under a moving camera, depth-tested",
    .font = "DejaVuSans.ttf",
    .traits = {.item_kind = BENCH_ITEM_LABEL, .retained = true, .size_px = 12},
    .line_width_px = 600,
    .unit_count = LABEL_COUNT,
    .warmup_frame_count = 3,
    .measurements.submission = true,
    .generate_text = bench_generate_prose,
    .build_frame = build_labels_frame,
};
