// Writes text into XML.
#ifndef QH_REPORT_XML_H
#define QH_REPORT_XML_H

#include <stdio.h>

/// Escapes `text` for an element or a quoted attribute. What XML cannot represent is replaced.
void qh_write_xml_text(FILE *stream, const char *text);

#endif
