// Writes the elements of a self-contained HTML page, whose script reads its data from the page.
#ifndef QH_SUPPORT_HTML_H
#define QH_SUPPORT_HTML_H

#include <jansson.h>
#include <stdio.h>

/// Writes the static `markup` of the page, and then `css` in a style element.
void qh_html_write_markup(FILE *stream, const char *markup, const char *css);

/// Writes `value` in a script element of type application/json, and releases `value`. `attributes`
/// identifies the element, as in `id="data"`. `dump_flags` adds Jansson flags to JSON_COMPACT.
void qh_html_write_json(FILE *stream, const char *attributes, json_t *value, size_t dump_flags);

/// Writes the contents of a PNG file as a data URL, in an inert script element of class "png".
void qh_html_write_png(FILE *stream, const void *bytes, size_t size);

#endif
