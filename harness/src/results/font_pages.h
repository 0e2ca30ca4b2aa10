// Identifies the page images of a baked font without loading the font.
#ifndef QH_RESULTS_FONT_PAGES_H
#define QH_RESULTS_FONT_PAGES_H

#include "support/files.h"

/// Returns whether the extension of `path` is one that font descriptors have.
bool qh_has_font_descriptor_extension(const char *path);

/// Returns false if `path` is unreadable or is no font descriptor. Otherwise the caller frees
/// `descriptor->data`.
bool qh_read_font_descriptor(const char *path, qh_bytes *descriptor);

/// Returns whether the descriptor at `path`, whose content is `descriptor`, has the page
/// `file_name`.
bool qh_descriptor_references_page(const char *path, const qh_bytes *descriptor,
                                   const char *file_name);

#endif
