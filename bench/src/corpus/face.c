#include "corpus/face.h"

#include "support/memory.h"

#include <unicode/utf8.h>

#include <math.h>
#include <stdlib.h>

struct bench_face {
    FT_Library library;
    FT_Face face;
    bool is_cached[BENCH_CODE_POINT_COUNT];
    bench_character characters[BENCH_CODE_POINT_COUNT];
};

// Returns an error message, or NULL on success.
static const char *load_ft_face(bench_face *self, const qh_font_file *font, float size_px)
{
    if (FT_Init_FreeType(&self->library) ||
        FT_New_Face(self->library, font->path, font->index, &self->face))
        return "not a readable TrueType or OpenType font";
    if (!FT_IS_SCALABLE(self->face) || FT_Set_Char_Size(self->face, 0, lroundf(size_px * 64), 0, 0))
        return "the benchmark needs a font with outlines, and this one has only bitmaps";
    return nullptr;
}

bench_face *bench_face_open(const qh_font_file *font, float size_px, qh_error *error)
{
    bench_face *face = qh_alloc(1, sizeof *face);
    const char *failure = load_ft_face(face, font, size_px);
    if (!failure)
        return face;
    qh_error_set(error, "%s: %s", font->path, failure);
    bench_face_close(face);
    return nullptr;
}

void bench_face_close(bench_face *face)
{
    if (face)
        FT_Done_FreeType(face->library);
    free(face);
}

bench_character bench_face_get_character(bench_face *face, uint32_t code_point)
{
    bench_character *character = &face->characters[code_point];
    if (!face->is_cached[code_point]) {
        face->is_cached[code_point] = true;
        const FT_UInt glyph = FT_Get_Char_Index(face->face, code_point);
        if (!FT_Load_Glyph(face->face, glyph, BENCH_LOAD_FLAGS))
            *character = (bench_character){.glyph = glyph,
                                           .advance_px = (float)face->face->glyph->advance.x / 64,
                                           .has_ink = face->face->glyph->outline.n_points > 2};
    }
    return *character;
}

bench_character bench_face_read_character(bench_face *face, const char **text)
{
    size_t length = 0;
    UChar32 code_point;
    U8_NEXT_UNSAFE((const uint8_t *)*text, length, code_point);
    *text += length;
    return bench_face_get_character(face, (uint32_t)code_point);
}

FT_Face bench_face_get_ft_face(const bench_face *face)
{
    return face->face;
}
