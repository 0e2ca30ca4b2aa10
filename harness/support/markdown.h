// Writes users' text into Markdown.
#ifndef QH_SUPPORT_MARKDOWN_H
#define QH_SUPPORT_MARKDOWN_H

#include <stdio.h>

/// Writes at most `max_bytes` of `text` as a code span on one line. Markup, links and mentions have
/// no effect in a code span, and no backtick is left that could end it.
void qh_markdown_write_code_span(FILE *stream, const char *text, size_t max_bytes);

/// Writes a code span in a table's cell, which an unescaped "|" would end.
void qh_markdown_write_cell_code_span(FILE *stream, const char *text, size_t max_bytes);

#endif
