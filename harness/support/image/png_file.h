// Reads and writes PNG files. Samples keep their stored values: no gamma or color profile applies.
#ifndef QH_SUPPORT_IMAGE_PNG_FILE_H
#define QH_SUPPORT_IMAGE_PNG_FILE_H

#include "support/image/image.h"
#include "support/image/metadata.h"

/// Reads any PNG color type as straight-alpha RGBA, and rounds 16-bit samples to 8 bits.
bool qh_png_read(const char *path, qh_image *image, qh_error *error);

/// Reads the image and, unless `metadata` is NULL, its text chunks. On failure `*metadata` is
/// empty.
bool qh_png_read_with_metadata(const char *path, qh_image *image, qh_metadata *metadata,
                               qh_error *error);

/// Checks the header, the size limits, the first rows, and the order and CRC of every chunk, which
/// takes a small fraction of the time of decoding. If that passes, the call returns true and sets
/// the size. Otherwise qh_png_read() reports the cause, or can read the file after all.
bool qh_png_is_intact(const char *path, int *width, int *height);

/// Writes the image with straight alpha, and replaces the file atomically.
bool qh_png_write(const char *path, const qh_image *image, qh_error *error);

/// Writes the image and, unless `metadata` is NULL, a text chunk for each entry.
bool qh_png_write_with_metadata(const char *path, const qh_image *image,
                                const qh_metadata *metadata, qh_error *error);

static constexpr int QH_PALETTE_SIZE = 16;

/// An opaque image with 4-bit palette indices.
typedef struct qh_indexed_image {
    int width, height;
    qp_color palette[QH_PALETTE_SIZE];
    /// Each byte holds two indices, the left one in the high bits. Rows are byte-aligned.
    uint8_t *packed_indices;
} qh_indexed_image;

bool qh_png_write_indexed(const char *path, const qh_indexed_image *image, qh_error *error);

#endif
