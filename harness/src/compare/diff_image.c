// Compression dominates the cost of a diff image, so the image uses a 16-color palette, which takes
// one eighth of the bytes of RGBA.
#include "compare/diff_image.h"

#include "support/image/png_file.h"
#include "support/vectorized.h"

#include <string.h>

// Each qh_diff_class other than QH_DIFF_EQUAL is its own palette index. The gray shades follow.
static constexpr int FIRST_SHADE_INDEX = 8;
static constexpr int SHADE_COUNT = QH_PALETTE_SIZE - FIRST_SHADE_INDEX;

static void set_palette(qp_color *palette)
{
    palette[QH_DIFF_TOLERATED] = (qp_color){255, 200, 90, 255};
    palette[QH_DIFF_FAILING] = (qp_color){230, 0, 40, 255};
    palette[QH_DIFF_IGNORED] = (qp_color){170, 205, 250, 255};
    for (int shade = 0; shade < SHADE_COUNT; shade++) {
        const uint8_t gray = (uint8_t)(192 + 9 * shade);
        palette[FIRST_SHADE_INDEX + shade] = (qp_color){gray, gray, gray, 255};
    }
}

QH_VECTORIZED static void shade_row(const qp_color *pixels, int count, uint8_t *indices)
{
    for (int x = 0; x < count; x++) {
        // The pixel is composited over mid gray, so that light and dark text both show on a
        // transparent background.
        const qp_color color = pixels[x];
        const uint16_t brightness =
            (uint16_t)(color.r + 2 * color.g + color.b + 2 * (255 - color.a));
        const uint8_t shade = (uint8_t)(brightness / (1024 / SHADE_COUNT));
        const uint8_t shade_index =
            FIRST_SHADE_INDEX + (shade < SHADE_COUNT ? shade : SHADE_COUNT - 1);
        indices[x] = indices[x] == QH_DIFF_EQUAL ? shade_index : indices[x];
    }
}

static void pack_row(const uint8_t *indices, size_t packed_size, uint8_t *packed)
{
    for (size_t i = 0; i < packed_size; i++)
        packed[i] = (uint8_t)(indices[2 * i] << 4 | indices[2 * i + 1]);
}

static qh_indexed_image build_diff_image(const qh_image *expected, const qh_diff_mask *mask)
{
    const size_t row_bytes = ((size_t)mask->width + 1) / 2;
    qh_indexed_image diff = {mask->width, mask->height,
                             .packed_indices = qh_alloc(row_bytes, (size_t)mask->height)};
    set_palette(diff.palette);
    uint8_t *indices = qh_alloc(row_bytes, 2);
    qp_color *scratch = qh_alloc((size_t)expected->width, sizeof *scratch);
    for (int y = 0; y < mask->height; y++) {
        memcpy(indices, qh_diff_mask_get_row(mask, y), (size_t)mask->width);
        if (y < expected->height)
            shade_row(qh_image_get_premultiplied_row(expected, y, scratch), expected->width,
                      indices);
        pack_row(indices, row_bytes, diff.packed_indices + (size_t)y * row_bytes);
    }
    free(scratch);
    free(indices);
    return diff;
}

bool qh_diff_image_write(const char *path, const qh_image *expected, const qh_diff_mask *mask,
                         qh_error *error)
{
    const qh_indexed_image diff = build_diff_image(expected, mask);
    const bool ok = qh_png_write_indexed(path, &diff, error);
    free(diff.packed_indices);
    return ok;
}
