#include "conform/reference_font.h"

#include <ctype.h>
#include <hb-ft.h>

struct qh_reference_font {
    FT_Library library;
    FT_Face face;
    hb_font_t *shaper; ///< `shaper` works in font units.
    hb_buffer_t *buffer;
};

typedef struct glyph_run {
    unsigned count;
    const hb_glyph_info_t *glyphs;
    const hb_glyph_position_t *positions;
} glyph_run;

static const FT_Int32 LOAD_FLAGS[QH_HINTING_COUNT] = {
    [QH_HINTING_NONE] = FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING,
    [QH_HINTING_LIGHT] = FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT,
    [QH_HINTING_NORMAL] = FT_LOAD_NO_BITMAP,
    [QH_HINTING_AUTO] = FT_LOAD_NO_BITMAP | FT_LOAD_FORCE_AUTOHINT,
    [QH_HINTING_FULL] = FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_MONO,
};

qh_character qh_encode_character(uint32_t code_point)
{
    static const uint8_t LEAD_BITS[] = {0, 0xc0, 0xe0, 0xf0};
    const int last = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    qh_character character = {};
    for (int i = last; i > 0; i--, code_point >>= 6)
        character.utf8[i] = (char)(0x80 | (code_point & 0x3f));
    character.utf8[0] = (char)(LEAD_BITS[last] | code_point);
    return character;
}

static bool has_outline(const qh_reference_font *font, uint32_t code_point)
{
    const FT_UInt glyph = FT_Get_Char_Index(font->face, code_point);
    return glyph && !FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE) &&
           font->face->glyph->outline.n_contours > 0;
}

static bool load_font(qh_reference_font *font, qp_adapter_font file, qh_error *error)
{
    if (FT_Init_FreeType(&font->library) ||
        FT_New_Face(font->library, file.path, file.index, &font->face))
        return qh_fail(error, "%s: not a font that FreeType can open", file.path);
    for (int character = '0'; character <= 'z'; character++)
        if (isalnum(character) && !has_outline(font, (uint32_t)character))
            return qh_fail(error,
                           "%s has no outline for \"%c\"; the conformance suite needs an outline "
                           "font with the ASCII letters and digits",
                           file.path, character);
    hb_face_t *face = hb_ft_face_create_referenced(font->face);
    font->shaper = hb_font_create(face);
    hb_face_destroy(face);
    font->buffer = hb_buffer_create();
    return true;
}

bool qh_reference_font_open(qp_adapter_font file, qh_reference_font **out, qh_error *error)
{
    *out = qh_alloc(1, sizeof **out);
    if (load_font(*out, file, error))
        return true;
    qh_reference_font_close(*out);
    *out = nullptr;
    return false;
}

void qh_reference_font_close(qh_reference_font *font)
{
    if (!font)
        return;
    hb_buffer_destroy(font->buffer);
    hb_font_destroy(font->shaper);
    FT_Done_FreeType(font->library);
    free(font);
}

// Returns the nominal glyph of each character, without positions. Like the result of shape_text(),
// the run is valid until the next call of either function.
static glyph_run map_text(const qh_reference_font *font, const char *utf8)
{
    hb_buffer_clear_contents(font->buffer);
    hb_buffer_add_utf8(font->buffer, utf8, -1, 0, -1);
    unsigned count = 0;
    hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(font->buffer, &count);
    for (unsigned i = 0; i < count; i++)
        glyphs[i].codepoint = FT_Get_Char_Index(font->face, glyphs[i].codepoint);
    return (glyph_run){count, glyphs, nullptr};
}

static glyph_run shape_text(const qh_reference_font *font, const char *utf8)
{
    hb_buffer_clear_contents(font->buffer);
    hb_buffer_add_utf8(font->buffer, utf8, -1, 0, -1);
    hb_buffer_guess_segment_properties(font->buffer);
    hb_shape(font->shaper, font->buffer, nullptr, 0);
    return (glyph_run){hb_buffer_get_length(font->buffer),
                       hb_buffer_get_glyph_infos(font->buffer, nullptr),
                       hb_buffer_get_glyph_positions(font->buffer, nullptr)};
}

bool qh_reference_font_has_text(const qh_reference_font *font, const char *utf8)
{
    const glyph_run run = map_text(font, utf8);
    for (unsigned i = 0; i < run.count; i++)
        if (!run.glyphs[i].codepoint)
            return false;
    return true;
}

qh_kerning qh_reference_font_get_kerning(const qh_reference_font *font, const char *utf8)
{
    long shaped_units = 0, table_units = 0;
    const glyph_run nominal = map_text(font, utf8);
    for (unsigned i = 0; i < nominal.count; i++) {
        FT_Vector pair = {};
        if (i > 0)
            FT_Get_Kerning(font->face, nominal.glyphs[i - 1].codepoint, nominal.glyphs[i].codepoint,
                           FT_KERNING_UNSCALED, &pair);
        table_units += pair.x;
        shaped_units -= hb_font_get_glyph_h_advance(font->shaper, nominal.glyphs[i].codepoint);
    }
    const glyph_run shaped = shape_text(font, utf8);
    for (unsigned i = 0; i < shaped.count; i++)
        shaped_units += shaped.positions[i].x_advance;
    const double em = font->face->units_per_EM;
    return (qh_kerning){(double)shaped_units / em, (double)table_units / em};
}

bool qh_reference_font_is_plain_text(const qh_reference_font *font, const char *utf8)
{
    const qh_kerning kerning = qh_reference_font_get_kerning(font, utf8);
    const glyph_run nominal = map_text(font, utf8);
    hb_codepoint_t *glyphs = qh_alloc(nominal.count + 1, sizeof *glyphs);
    for (unsigned i = 0; i < nominal.count; i++)
        glyphs[i] = nominal.glyphs[i].codepoint;
    const glyph_run shaped = shape_text(font, utf8);
    bool plain = kerning.shaped_em == 0 && kerning.table_em == 0 && shaped.count == nominal.count;
    for (unsigned i = 0; plain && i < shaped.count; i++)
        plain = glyphs[i] && glyphs[i] == shaped.glyphs[i].codepoint &&
                !shaped.positions[i].x_offset && !shaped.positions[i].y_offset;
    free(glyphs);
    return plain;
}

// Scenes accept the characters of these scripts for a renderer without QP_ADAPTER_SHAPING.
static bool needs_no_shaping(uint32_t code_point)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    const hb_unicode_general_category_t category = hb_unicode_general_category(unicode, code_point);
    const hb_script_t script = hb_unicode_script(unicode, code_point);
    const bool is_letter = category == HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER ||
                           category == HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER ||
                           category == HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER;
    return code_point < 0x7f ||
           (is_letter && (script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK ||
                          script == HB_SCRIPT_CYRILLIC || script == HB_SCRIPT_HAN ||
                          script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_COMMON));
}

void qh_reference_font_list_characters(const qh_reference_font *font, uint32_t first, uint32_t last,
                                       size_t max_count, qh_character_list *out)
{
    QH_ARRAY(uint32_t) candidates = {};
    FT_UInt glyph = 0;
    for (FT_ULong code = FT_Get_Next_Char(font->face, first - 1, &glyph); glyph && code <= last;
         code = FT_Get_Next_Char(font->face, code, &glyph))
        if (needs_no_shaping((uint32_t)code))
            *qh_array_push(&candidates) = (uint32_t)code;
    const size_t count = candidates.count < max_count ? candidates.count : max_count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t code_point = candidates.items[i * candidates.count / count];
        const qh_character character = qh_encode_character(code_point);
        if (has_outline(font, code_point) && qh_reference_font_is_plain_text(font, character.utf8))
            *qh_array_push(out) = character;
    }
    free(candidates.items);
}

static void set_size(const qh_reference_font *font, double size_px)
{
    FT_Set_Char_Size(font->face, 0, lround(size_px * 64), 72, 72);
}

double qh_reference_font_get_advance(const qh_reference_font *font, const char *utf8,
                                     double size_px, qh_hinting hinting, bool round_each)
{
    const glyph_run run = map_text(font, utf8);
    if (hinting != QH_HINTING_NONE)
        set_size(font, size_px);
    double total_px = 0, advance_px = 0;
    for (unsigned i = 0; i < run.count; i++) {
        const hb_codepoint_t glyph = run.glyphs[i].codepoint;
        if (hinting == QH_HINTING_NONE)
            advance_px = hb_font_get_glyph_h_advance(font->shaper, glyph) * size_px /
                         font->face->units_per_EM;
        else if ((i == 0 || glyph != run.glyphs[i - 1].codepoint) &&
                 !FT_Load_Glyph(font->face, glyph, LOAD_FLAGS[hinting]))
            advance_px = (double)font->face->glyph->advance.x / 64;
        total_px += round_each ? round(advance_px) : advance_px;
    }
    return total_px;
}

qh_box qh_reference_font_get_bounds(const qh_reference_font *font, const qp_adapter_item *item)
{
    const glyph_run run = shape_text(font, item->utf8);
    const double scale = (double)item->size_px / font->face->units_per_EM;
    qh_box bounds = qh_box_include_point(QH_EMPTY_BOX, item->x, item->y);
    double pen_x = item->x;
    for (unsigned i = 0; i < run.count; pen_x += run.positions[i++].x_advance * scale) {
        hb_glyph_extents_t extents = {};
        hb_font_get_glyph_extents(font->shaper, run.glyphs[i].codepoint, &extents);
        const double left = pen_x + (run.positions[i].x_offset + extents.x_bearing) * scale;
        const double top = item->y - (run.positions[i].y_offset + extents.y_bearing) * scale;
        bounds = qh_box_include_point(bounds, left, top);
        bounds = qh_box_include_point(bounds, left + extents.width * scale,
                                      top - extents.height * scale);
    }
    return bounds;
}

static void blend_bitmap(const FT_Bitmap *bitmap, int left, int top, qh_image *image)
{
    for (int row = 0; row < (int)bitmap->rows; row++)
        for (int column = 0; column < (int)bitmap->width; column++) {
            const int x = left + column, y = top + row;
            if (x < 0 || y < 0 || x >= image->width || y >= image->height)
                continue;
            qp_color *pixel = &qh_image_get_row(image, y)[x];
            const uint8_t coverage = bitmap->buffer[row * bitmap->pitch + column];
            const uint8_t level = coverage + qh_multiply_unorm8(pixel->g, 255 - coverage);
            *pixel = (qp_color){level, level, level, 255};
        }
}

void qh_reference_font_draw_item(const qh_reference_font *font, const qp_adapter_item *item,
                                 qh_hinting hinting, qh_image *image)
{
    const glyph_run run = shape_text(font, item->utf8);
    const double scale = (double)item->size_px / font->face->units_per_EM;
    const FT_GlyphSlotRec *slot = font->face->glyph;
    set_size(font, item->size_px);
    double pen_x = item->x;
    for (unsigned i = 0; i < run.count; pen_x += run.positions[i++].x_advance * scale) {
        if (FT_Load_Glyph(font->face, run.glyphs[i].codepoint, LOAD_FLAGS[hinting]) ||
            FT_Render_Glyph(font->face->glyph, FT_RENDER_MODE_NORMAL))
            continue;
        const int x = (int)lround(pen_x + run.positions[i].x_offset * scale);
        const int y = (int)lround(item->y - run.positions[i].y_offset * scale);
        blend_bitmap(&slot->bitmap, x + slot->bitmap_left, y - slot->bitmap_top, image);
    }
}
