// Prints how far "A" advances before "V" at 2,048 pixels to the em: measure FONT
#include <quadproof/quadproof.h>

#include <cstdio>

int main(int argc, char **argv)
{
    qp_font_desc file{};
    file.path = argc > 1 ? argv[1] : nullptr;
    qp_text text{};
    text.utf8 = "AV";
    text.size_px = 2048;

    qp_context *ctx = nullptr;
    qp_layout *layout = nullptr;
    const bool measured = qp_context_create(nullptr, &ctx) == QP_OK &&
                          qp_font_create(ctx, &file, &text.font) == QP_OK &&
                          qp_layout_create(ctx, &text, &layout) == QP_OK;
    if (measured)
        std::printf("%g\n", qp_layout_get(layout)->glyphs[1].x);
    else
        std::fprintf(stderr, "%s\n", qp_context_error(ctx));
    qp_context_destroy(ctx);
    return measured ? 0 : 2;
}
