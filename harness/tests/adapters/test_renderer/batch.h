// Collects quads, and draws them with the texture that is bound.
#ifndef TEST_RENDERER_BATCH_H
#define TEST_RENDERER_BATCH_H

#include "gl.h"

typedef struct quad {
    float origin[3];          ///< The top left corner in pixels, and the depth.
    float across[2], down[2]; ///< The top and the left edge in pixels.
    float uv[4];              ///< The normalized left, top, right and bottom.
    qp_color color;
} quad;

typedef struct quad_batch {
    const options *settings;
    GLuint program, vertex_array, buffer;
    quad *quads;
    size_t count, capacity;
    int frame_count;
} quad_batch;

void create_batch(quad_batch *batch, const options *settings);
void destroy_batch(quad_batch *batch);
void begin_batch(quad_batch *batch, int width_px, int height_px);
void add_quad(quad_batch *batch, const quad *next);
void flush_batch(quad_batch *batch);

#endif
