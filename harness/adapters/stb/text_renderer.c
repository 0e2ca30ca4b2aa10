#include "text_renderer.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stb_truetype.h>

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ATLAS_PX = 2048, CACHE_BITS = 14, MAX_VERTICES = 6 * 4096 };

// A glyph's rectangle in the atlas includes a transparent gutter of one texel on each side, so
// that filtering never reads a neighbor.
typedef struct glyph {
    int index;
    float size_px; ///< 0 in an unused entry.
    int x, y, width, height;
    int left, top; ///< The rectangle's offset from the pen.
} glyph;

typedef struct vertex {
    float position[3], texel[2];
    uint8_t rgba[4];
} vertex;

struct text_renderer {
    unsigned char *font_data;
    stbtt_fontinfo font;
    GLuint program, vertex_array, buffer, texture;
    int row_x, row_y, row_height; ///< The atlas is filled row by row, and emptied when it is full.
    glyph cache[1 << CACHE_BITS];
    vertex vertices[MAX_VERTICES];
    int vertex_count;
};

static const char VERTEX_SHADER[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec2 texel;\n"
    "layout(location = 2) in vec4 rgba;\n"
    "uniform vec2 view_size;\n"
    "uniform sampler2D atlas;\n"
    "out vec2 uv;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    gl_Position = vec4((position.xy / view_size * 2 - 1) * vec2(1, -1), position.z, 1);\n"
    "    uv = texel / textureSize(atlas, 0);\n"
    "    color = rgba;\n"
    "}\n";

static const char FRAGMENT_SHADER[] =
    "#version 330 core\n"
    "uniform sampler2D atlas;\n"
    "in vec2 uv;\n"
    "in vec4 color;\n"
    "out vec4 result;\n"
    "void main() { result = vec4(color.rgb, color.a * texture(atlas, uv).r); }\n";

static unsigned char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    // stb_truetype reads a header of 16 bytes without checking the size.
    unsigned char *data = size >= 16 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    if (data && fread(data, (size_t)size, 1, file) != 1) {
        free(data);
        data = NULL;
    }
    fclose(file);
    return data;
}

static void attach_shader(GLuint program, GLenum type, const char *source)
{
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void set_attribute(GLuint index, GLint size, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
    glVertexAttribPointer(index, size, type, type != GL_FLOAT, sizeof(vertex), (void *)offset);
}

text_renderer *text_create_renderer(const char *font_path, int font_index)
{
    text_renderer *self = calloc(1, sizeof *self);
    unsigned char *data = read_file(font_path);
    const int offset = data ? stbtt_GetFontOffsetForIndex(data, font_index) : -1;
    if (!self || offset < 0 || !stbtt_InitFont(&self->font, data, offset)) {
        free(data);
        free(self);
        return NULL;
    }
    self->font_data = data;

    self->program = glCreateProgram();
    attach_shader(self->program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(self->program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(self->program);

    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    set_attribute(0, 3, GL_FLOAT, offsetof(vertex, position));
    set_attribute(1, 2, GL_FLOAT, offsetof(vertex, texel));
    set_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(vertex, rgba));

    glGenTextures(1, &self->texture);
    glBindTexture(GL_TEXTURE_2D, self->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_PX, ATLAS_PX, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    return self;
}

void text_destroy_renderer(text_renderer *self)
{
    glDeleteTextures(1, &self->texture);
    glDeleteBuffers(1, &self->buffer);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteProgram(self->program);
    free(self->font_data);
    free(self);
}

void text_begin_frame(text_renderer *self, int width_px, int height_px, bool depth_test)
{
    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "view_size"), (float)width_px,
                (float)height_px);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, self->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    (depth_test ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
}

static void flush_vertices(text_renderer *self)
{
    glBufferData(GL_ARRAY_BUFFER, self->vertex_count * (GLsizeiptr)sizeof(vertex), self->vertices,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, self->vertex_count);
    self->vertex_count = 0;
}

void text_end_frame(text_renderer *self)
{
    flush_vertices(self);
}

static void allocate_rectangle(text_renderer *self, glyph *entry)
{
    if (self->row_x + entry->width > ATLAS_PX) {
        self->row_y += self->row_height;
        self->row_x = self->row_height = 0;
    }
    if (self->row_y + entry->height > ATLAS_PX) {
        // The pending quads sample texels that are about to be overwritten.
        flush_vertices(self);
        memset(self->cache, 0, sizeof self->cache);
        self->row_x = self->row_y = self->row_height = 0;
    }
    entry->x = self->row_x;
    entry->y = self->row_y;
    self->row_x += entry->width;
    if (entry->height > self->row_height)
        self->row_height = entry->height;
}

// Returns NULL if the glyph exceeds the atlas, or memory runs out.
static const glyph *get_glyph(text_renderer *self, int index, float size_px, float scale)
{
    const uint32_t hash = ((uint32_t)index + (uint32_t)(size_px * 64) * 65599) * 2654435761U;
    glyph *cached = &self->cache[hash >> (32 - CACHE_BITS)];
    if (cached->index == index && cached->size_px == size_px)
        return cached;

    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBox(&self->font, index, scale, scale, &left, &top, &right, &bottom);
    glyph entry = {index, size_px, 0, 0, right - left + 2, bottom - top + 2, left - 1, top - 1};
    if (entry.width > ATLAS_PX || entry.height > ATLAS_PX)
        return NULL;
    unsigned char *texels = calloc((size_t)entry.width, (size_t)entry.height);
    if (!texels)
        return NULL;
    stbtt_MakeGlyphBitmap(&self->font, texels + entry.width + 1, right - left, bottom - top,
                          entry.width, scale, scale, index);
    allocate_rectangle(self, &entry);
    glTexSubImage2D(GL_TEXTURE_2D, 0, entry.x, entry.y, entry.width, entry.height, GL_RED,
                    GL_UNSIGNED_BYTE, texels);
    free(texels);
    *cached = entry;
    return cached;
}

// Returns U+FFFD for an invalid sequence.
static int decode_utf8(const unsigned char **cursor)
{
    static const int MIN_CODE_POINTS[] = {0, 0x80, 0x800, 0x10000};
    const int lead = *(*cursor)++;
    if (lead < 0x80)
        return lead;
    const int length = lead >= 0xF8 ? 0 : lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC0;
    int code = lead & 0x3F >> length, count = 0;
    for (; count < length && (**cursor & 0xC0) == 0x80; count++)
        code = code << 6 | (*(*cursor)++ & 0x3F);
    return length && count == length && code >= MIN_CODE_POINTS[length] ? code : 0xFFFD;
}

// Maps an offset from the start of the baseline to the framebuffer.
typedef struct line_transform {
    float x, y, cosine, sine;
} line_transform;

// The quad ends at the centers of the gutter's texels, where the filtered coverage reaches 0.
static void add_quad(text_renderer *self, const glyph *entry, float pen_x,
                     const line_transform *line, const text_style *style)
{
    static const int CORNERS[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    if (self->vertex_count == MAX_VERTICES)
        flush_vertices(self);
    for (int i = 0; i < 6; i++) {
        const float u = 0.5F + (float)(CORNERS[i][0] * (entry->width - 1));
        const float v = 0.5F + (float)(CORNERS[i][1] * (entry->height - 1));
        const float x = pen_x + (float)entry->left + u, y = (float)entry->top + v;
        self->vertices[self->vertex_count++] =
            (vertex){{line->x + x * line->cosine - y * line->sine,
                      line->y + x * line->sine + y * line->cosine, style->depth},
                     {(float)entry->x + u, (float)entry->y + v},
                     {style->rgba[0], style->rgba[1], style->rgba[2], style->rgba[3]}};
    }
}

bool text_draw_line(text_renderer *self, const char *utf8, float x, float y,
                    const text_style *style)
{
    const float scale = stbtt_ScaleForMappingEmToPixels(&self->font, style->size_px);
    const float radians = style->rotate_deg * 0.017453292F;
    // Upright glyphs snap to whole pixels. Unlike a cast to int, floorf() also works left of x = 0.
    const bool snaps = style->rotate_deg == 0;
    const line_transform line = {snaps ? floorf(x) : x, snaps ? floorf(y + 0.5F) : y, cosf(radians),
                                 sinf(radians)};
    double pen_x = x - line.x;
    int previous_index = 0;
    for (const unsigned char *cursor = (const unsigned char *)utf8; *cursor;) {
        const int index = stbtt_FindGlyphIndex(&self->font, decode_utf8(&cursor));
        const glyph *entry = get_glyph(self, index, style->size_px, scale);
        if (!entry)
            return false;
        if (previous_index)
            pen_x += (double)scale * stbtt_GetGlyphKernAdvance(&self->font, previous_index, index);
        if (entry->width > 2)
            add_quad(self, entry, (float)floor(pen_x + 0.5), &line, style);
        int advance;
        stbtt_GetGlyphHMetrics(&self->font, index, &advance, NULL);
        pen_x += (double)scale * advance;
        previous_index = index;
    }
    return true;
}
