#include "screenshot.h"

#include <GL/glcorearb.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

bool save_screenshot(qp_gl_proc (*get_proc)(const char *name), int width, int height,
                     const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA};
    uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    if (!pixels)
        return false;
    const PFNGLREADPIXELSPROC read_pixels = (PFNGLREADPIXELSPROC)get_proc("glReadPixels");
    read_pixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    const bool saved = png_image_write_to_file(&image, path, 0, pixels, -4 * width, nullptr);
    if (!saved)
        fprintf(stderr, "%s: %s\n", path, image.message);
    free(pixels);
    return saved;
}
