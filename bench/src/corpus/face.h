// Character metrics without shaping: FreeType maps each code point to one glyph.
#ifndef BENCH_CORPUS_FACE_H
#define BENCH_CORPUS_FACE_H

#include "support/fonts/finder.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <stdint.h>

static constexpr int BENCH_CODE_POINT_COUNT = 0x110000;
static constexpr int BENCH_LOAD_FLAGS = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;

typedef struct bench_face bench_face;

typedef struct bench_character {
    uint32_t glyph; ///< The glyph index, or 0 if the font has no glyph for the character.
    float advance_px;
    bool has_ink;
} bench_character;

/// Returns NULL and sets `error` if the file is not an outline font.
bench_face *bench_face_open(const qh_font_file *font, float size_px, qh_error *error);
void bench_face_close(bench_face *face);

bench_character bench_face_get_character(bench_face *face, uint32_t code_point);

/// Decodes the first character of `*text`, which must be valid UTF-8, and advances `*text` past it.
bench_character bench_face_read_character(bench_face *face, const char **text);

/// The caller must not change the size of the returned face.
FT_Face bench_face_get_ft_face(const bench_face *face);

#endif
