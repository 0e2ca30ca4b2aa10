// Reads and decodes the text files that a scene refers to. Each file is read once per encoding.
#ifndef QH_SCENE_TEXT_FILE_H
#define QH_SCENE_TEXT_FILE_H

#include "scene/fields.h"
#include "support/files.h"

/// Sets `out` to the UTF-8 of the file that `node` names, relative to the scene's directory,
/// without its byte-order mark and trailing line breaks. The scene owns the bytes. A NULL
/// `encoding` selects UTF-16 if the file starts with its byte-order mark, and otherwise UTF-8.
bool qh_read_text_file(qh_reader *reader, const qh_node *node, const char *encoding, qh_bytes *out);

#endif
