#include "check/excess_color.h"

static const char METADATA_KEY[] = "Excess color";

static qp_color clamp_to_alpha(qp_color color)
{
    const uint8_t alpha = color.a;
    return (qp_color){color.r < alpha ? color.r : alpha, color.g < alpha ? color.g : alpha,
                      color.b < alpha ? color.b : alpha, alpha};
}

void qh_record_excess_color(qh_metadata *metadata, const qh_image *image)
{
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++) {
        if (!qh_is_same_color(image->pixels[i], clamp_to_alpha(image->pixels[i]))) {
            qh_metadata_add(metadata, METADATA_KEY, "clamped to alpha");
            return;
        }
    }
}

void qh_clamp_like_golden(qh_image *image, const qh_metadata *golden_metadata)
{
    if (!qh_metadata_find(golden_metadata, METADATA_KEY))
        return;
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++)
        image->pixels[i] = clamp_to_alpha(image->pixels[i]);
}
