// A fallback callback that finds installed fonts with fontconfig.
#ifndef EXAMPLES_SYSTEM_FONTS_H
#define EXAMPLES_SYSTEM_FONTS_H

#include <fontconfig/fontconfig.h>
#include <quadproof/font.h>

typedef struct system_fonts {
    qp_font_provider provider; ///< The first member, so that the callback can cast `self`.
    qp_context *ctx;           ///< Set this before the first layout.
    FcConfig *config;
    size_t count;
    struct {
        FcPattern *match;
        qp_font *font;
    } loaded[QP_MAX_CHAIN_FONTS];
} system_fonts;

void system_fonts_init(system_fonts *fonts);

/// Releases only fontconfig's objects, because the context owns the fonts.
void system_fonts_release(system_fonts *fonts);

#endif
