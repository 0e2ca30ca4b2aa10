#include "support/image/png_chunks.h"

#include <png.h>
#include <string.h>
#include <sys/param.h>
#include <zlib.h>

static constexpr long SIGNATURE_BYTES = 8;
static constexpr size_t FIELD_BYTES = 4;

typedef struct chunk_header {
    png_byte length[FIELD_BYTES], type[FIELD_BYTES];
} chunk_header;

// Returns false if the chunk is truncated or its CRC is wrong.
static bool read_chunk(FILE *file, chunk_header *header)
{
    if (fread(header, sizeof *header, 1, file) != 1)
        return false;
    uLong crc = crc32_z(0, header->type, FIELD_BYTES);
    png_byte block[BUFSIZ];
    for (size_t remaining = png_get_uint_32(header->length); remaining;) {
        const size_t size = MIN(remaining, sizeof block);
        if (fread(block, size, 1, file) != 1)
            return false;
        crc = crc32_z(crc, block, size);
        remaining -= size;
    }
    return fread(block, FIELD_BYTES, 1, file) == 1 && png_get_uint_32(block) == crc;
}

static bool has_type(const chunk_header *header, const char *type)
{
    return memcmp(header->type, type, FIELD_BYTES) == 0;
}

// A type consists of ASCII letters, and that of an ancillary chunk starts in lower case.
static bool is_ancillary(const chunk_header *header)
{
    constexpr int lower_case_bit = 'a' - 'A';
    for (size_t i = 0; i < FIELD_BYTES; i++)
        if ((header->type[i] | lower_case_bit) < 'a' || (header->type[i] | lower_case_bit) > 'z')
            return false;
    return header->type[0] & lower_case_bit;
}

bool qh_png_has_intact_chunks(FILE *file)
{
    chunk_header header = {};
    bool ok = fseek(file, SIGNATURE_BYTES, SEEK_SET) == 0;
    while (ok && !has_type(&header, "IDAT"))
        ok = read_chunk(file, &header);
    while (ok && has_type(&header, "IDAT"))
        ok = read_chunk(file, &header);
    while (ok && is_ancillary(&header))
        ok = read_chunk(file, &header);
    return ok && has_type(&header, "IEND");
}
