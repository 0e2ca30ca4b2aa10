// Maps entire files into memory, read-only.
#ifndef QP_FONT_BAKED_MAPPED_FILE_H
#define QP_FONT_BAKED_MAPPED_FILE_H

#include "font/baked/byte_span.h"

/// Maps the file at `path`, which must be regular and not empty. Returns NULL on success, and
/// otherwise the reason for the failure.
const char *qp_file_map(const char *path, qp_byte_span *out);
void qp_file_unmap(qp_byte_span file);

#endif
