// Checks the chunks of a PNG file without decompressing them.
#ifndef QH_SUPPORT_IMAGE_PNG_CHUNKS_H
#define QH_SUPPORT_IMAGE_PNG_CHUNKS_H

#include <stdio.h>

/// Reads `file` from its first chunk to IEND. Returns whether every CRC is correct, and the first
/// IDAT chunk is followed only by further IDAT chunks, then ancillary chunks, then IEND.
bool qh_png_has_intact_chunks(FILE *file);

#endif
