// Helpers for the tests of fonts, shaping and layout.
#ifndef QP_TESTS_SUPPORT_FIXTURE_TEXT_H
#define QP_TESTS_SUPPORT_FIXTURE_TEXT_H

#include "fixture.h"

#define DEJAVU "DejaVuSans.ttf"
#define NOTO "NotoSans-Regular.ttf"
#define NOTO_CJK "NotoSansCJK-Regular.ttc"
#define NOTO_EMOJI "NotoColorEmoji.ttf"
#define INTER "Inter.var.ttf"

#define assert_near(actual, expected) assert_float_equal((float)(actual), (float)(expected), 2e-3f)

/// The fixture's context owns the results of these three functions.
qp_font *fixture_load_font_with_fallback(fixture *f, const char *file_name, qp_font *fallback);
qp_layout *fixture_create_layout(fixture *f, qp_text text);
const qp_layout_view *fixture_lay_out_text(fixture *f, qp_text text);

/// Appends `code_point` and a NUL to the `length` bytes of `text`, and returns the new length.
size_t append_utf8(char *text, size_t length, uint32_t code_point);

#endif
