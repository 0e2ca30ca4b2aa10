// Provenance: the driver, libraries and fonts that produced an image. A golden stores it in PNG
// text chunks, so that a failure can distinguish a change of machine from a change of code.
#ifndef QH_CHECK_PROVENANCE_H
#define QH_CHECK_PROVENANCE_H

#include "support/image/metadata.h"
#include "support/offscreen/offscreen.h"
#include "support/string_list.h"
#include "support/string_map.h"

#include <jansson.h>

void qh_provenance_add_driver(qh_metadata *provenance, const qh_offscreen_info *driver);

/// Adds the versions of FreeType and HarfBuzz that this process has loaded.
void qh_provenance_add_text_libraries(qh_metadata *provenance);

/// Adds the file name and hash of a font, unless they are present. `font_hashes` caches the hashes
/// by path, so that each file is read once.
bool qh_provenance_add_font(qh_metadata *provenance, qh_string_map *font_hashes, const char *path,
                            qh_error *error);

/// Appends to `lines` one line for each difference, or one line that says why there is none.
void qh_provenance_compare(const qh_metadata *golden, const qh_metadata *current,
                           qh_string_list *lines);

/// Returns the first word of a GL_RENDERER string in lower case, as in NAME@RENDERER.png. The
/// caller frees the string.
char *qh_get_renderer_tag(const char *renderer);

/// Returns the `environment` object of results.json.
json_t *qh_driver_to_json(const qh_offscreen_info *driver);

#endif
