// In-memory images: 8-bit RGBA, with unpadded rows from top to bottom.
#ifndef QH_SUPPORT_IMAGE_IMAGE_H
#define QH_SUPPORT_IMAGE_IMAGE_H

#include "support/error.h"
#include "support/geometry.h"

#include <quadproof/context.h>
#include <string.h>

static constexpr int QH_MAX_IMAGE_SIZE_PX = 1 << 16;
static constexpr int QH_MAX_IMAGE_PIXELS = 1 << 28;

/// Files hold straight alpha, and framebuffers premultiplied alpha. An image keeps the mode of its
/// source, so a framebuffer pixel whose color exceeds its alpha, which no file can represent, still
/// fails its comparison.
typedef enum qh_alpha_mode { QH_ALPHA_STRAIGHT, QH_ALPHA_PREMULTIPLIED } qh_alpha_mode;

/// A zero-initialized value represents no image.
typedef struct qh_image {
    int width, height;
    qh_alpha_mode alpha_mode;
    qp_color *pixels;
} qh_image;

/// Fails if an image of this size would exceed the limits.
bool qh_validate_image_size(int width, int height, qh_error *error);

/// Allocates a transparent image. The call fails if the size exceeds the limits or memory runs out.
bool qh_image_create(qh_image *image, int width, int height, qh_alpha_mode alpha_mode,
                     qh_error *error);
/// Allocates like qh_image_create(), for a caller that writes every pixel.
bool qh_image_create_uninitialized(qh_image *image, int width, int height, qh_alpha_mode alpha_mode,
                                   qh_error *error);
bool qh_image_copy(qh_image *copy, const qh_image *source, qh_error *error);

/// `image` must be zero-initialized or come from one of the functions above.
void qh_image_free(qh_image *image);

static inline size_t qh_image_get_pixel_count(const qh_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static inline qp_color *qh_image_get_row(const qh_image *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width;
}

/// Returns a * b / 255, rounded to the nearest integer.
static inline uint8_t qh_multiply_unorm8(uint8_t a, uint8_t b)
{
    const uint16_t product = (uint16_t)(a * b + 128);
    return (uint8_t)((uint16_t)(product + (product >> 8)) >> 8);
}

static inline qp_color qh_premultiply_color(qp_color color)
{
    return (qp_color){qh_multiply_unorm8(color.r, color.a), qh_multiply_unorm8(color.g, color.a),
                      qh_multiply_unorm8(color.b, color.a), color.a};
}

/// Converts to straight alpha. qh_premultiply_color() inverts the conversion exactly.
qp_color qh_unpremultiply_color(qp_color color);

static inline qp_color qh_image_get_premultiplied_pixel(const qh_image *image, int x, int y)
{
    const qp_color color = qh_image_get_row(image, y)[x];
    return image->alpha_mode == QH_ALPHA_STRAIGHT && color.a != 255 ? qh_premultiply_color(color)
                                                                    : color;
}

/// Returns row `y` premultiplied: the image's own row if it needs no conversion, and otherwise
/// `scratch`, which must hold `image->width` pixels.
const qp_color *qh_image_get_premultiplied_row(const qh_image *image, int y, qp_color *scratch);

/// Converts between RGBA and BGRA. `destination` may equal `source`.
void qh_swap_red_and_blue(qp_color *destination, const qp_color *source, size_t count);

bool qh_is_image_opaque(const qh_image *image);

static inline bool qh_is_same_color(qp_color a, qp_color b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

#endif
