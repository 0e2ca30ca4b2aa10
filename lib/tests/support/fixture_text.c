#include "fixture_text.h"

qp_font *fixture_load_font_with_fallback(fixture *f, const char *file_name, qp_font *fallback)
{
    const qp_font_desc desc = {.path = find_font_path(file_name), .fallback = fallback};
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create(f->ctx, &desc, &font));
    return font;
}

qp_layout *fixture_create_layout(fixture *f, qp_text text)
{
    qp_layout *layout = nullptr;
    assert_ok(f, qp_layout_create(f->ctx, &text, &layout));
    return layout;
}

const qp_layout_view *fixture_lay_out_text(fixture *f, qp_text text)
{
    return qp_layout_get(fixture_create_layout(f, text));
}

size_t append_utf8(char *text, size_t length, uint32_t code_point)
{
    static const uint32_t lead_bytes[] = {0, 0xc0, 0xe0, 0xf0};
    int continuation_count = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    text[length++] = (char)(lead_bytes[continuation_count] | code_point >> 6 * continuation_count);
    while (continuation_count--)
        text[length++] = (char)(0x80 | (code_point >> 6 * continuation_count & 0x3f));
    text[length] = '\0';
    return length;
}
