// A small text renderer on stb_truetype and OpenGL 3.3, which stands in for your own. It knows
// nothing of quadproof.
#ifndef TEXT_RENDERER_H
#define TEXT_RENDERER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct text_renderer text_renderer;

typedef struct text_style {
    float size_px; ///< Pixels per em.
    float rotate_deg, depth;
    uint8_t rgba[4];
} text_style;

/// Returns NULL if stb_truetype cannot read the font.
text_renderer *text_create_renderer(const char *font_path, int font_index);
void text_destroy_renderer(text_renderer *self);

void text_begin_frame(text_renderer *self, int width_px, int height_px, bool depth_test);

/// Draws one line, whose baseline starts at (x, y). Returns false if a glyph exceeds the atlas.
bool text_draw_line(text_renderer *self, const char *utf8, float x, float y,
                    const text_style *style);
void text_end_frame(text_renderer *self);

#endif
