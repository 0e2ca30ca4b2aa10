// Loads the input as a baked font named FONT_NAME, and lays out and rasterizes text with it.
//
// The linker redirects the library's file mapping to this file, so no file is opened. The font ends
// at the first PNG signature, or else where a TGA header could start. The rest of the input serves
// as every page image of the font.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "font/baked/mapped_file.h"
#include "raster/rasterize.h"
#include "require.h"

#include <quadproof/layout.h>
#include <stdlib.h>
#include <string.h>

static qp_byte_span font_file, page_file;

// NOLINTBEGIN(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)
const char *__wrap_qp_file_map(const char *path, qp_byte_span *out);
void __wrap_qp_file_unmap(qp_byte_span file);

const char *__wrap_qp_file_map(const char *path, qp_byte_span *out)
{
    *out = strcmp(path, FONT_NAME) == 0 ? font_file : page_file;
    return out->size ? nullptr : "the file is empty";
}

void __wrap_qp_file_unmap(qp_byte_span)
{
}
// NOLINTEND(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)

/// A valid font may need more memory than libFuzzer allows, so large allocations fail instead.
static void *resize_with_limit(qp_allocator *, void *block, size_t bytes)
{
    if (bytes)
        return bytes <= 4 << 20 ? realloc(block, bytes) : nullptr;
    free(block);
    return nullptr;
}

static void check_glyph_bitmap(const qp_raster_params *params, uint32_t glyph_id, int phase)
{
    qp_bitmap bitmap;
    if (qp_rasterize_bitmap(params, glyph_id, phase, &bitmap) != QP_OK || !bitmap.width)
        return;
    const float max_extent = qp_raster_get_max_extent_px(params);
    if ((float)abs(bitmap.left) > max_extent || (float)abs(bitmap.top + bitmap.height) > max_extent)
        abort();
    [[maybe_unused]] volatile uint8_t last_byte =
        bitmap.texels[(bitmap.height - 1) * bitmap.stride + bitmap.width * (int)bitmap.format - 1];
}

static void exercise_font(qp_context *ctx, qp_font *font)
{
    const float size_px = qp_font_own_size(font);
    const qp_text text = {"ALT. To\t0 e\u0301\u00c5\u200b\u2665 \u05d0(\u05d1)", .font = font,
                          .size_px = size_px, .wrap_px = 60};
    qp_layout *layout = nullptr;
    if (qp_layout_create(ctx, &text, &layout) != QP_OK)
        return;
    qp_layout_ink(layout);
    const qp_layout_view *view = qp_layout_get(layout);
    for (size_t i = 0; i < view->glyph_count; i++) {
        const float scale = (float[]){1, 0.3F, 1.5F}[i % 3];
        const qp_raster_params params = {font, size_px * scale, .outline_px = i % 5 == 0 ? 1 : 0};
        if (qp_raster_get_max_extent_px(&params) < 200 || scale == 1)
            check_glyph_bitmap(&params, view->glyphs[i].id, (int)(i % QP_SUBPIXEL_PHASES));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *page = memmem(data, size, "\x89PNG", 4);
    const uint8_t *last_newline = page ? nullptr : memmem(data, size, "\n\0", 2);
    if (last_newline && *data == 'i') // The descriptor is text that starts with "info".
        page = last_newline + 1;
    font_file = (qp_byte_span){data, page ? (size_t)(page - data) : size};
    page_file = (qp_byte_span){page, size - font_file.size};
    // The library passes these inputs to FreeType, which would open the file itself.
    if (!font_file.size || (!*data && strstr(FONT_NAME, ".fnt")))
        return 0;

    qp_context *ctx = nullptr;
    qp_font *font = nullptr;
    qp_allocator allocator = {resize_with_limit};
    if (qp_context_create(&(qp_context_desc){.allocator = &allocator}, &ctx) != QP_OK)
        abort();
    if (qp_font_create(ctx, &(qp_font_desc){.path = FONT_NAME}, &font) == QP_OK)
        exercise_font(ctx, font);
    else if (!*qp_context_error(ctx))
        abort();
    qp_context_destroy(ctx);
    return 0;
}
