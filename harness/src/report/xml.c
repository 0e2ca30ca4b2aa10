#include "report/xml.h"

#include "support/json.h"

#include <string.h>

// XML cannot represent most control characters, U+FFFE or U+FFFF, even as character references.
void qh_write_xml_text(FILE *stream, const char *text)
{
    json_t *valid_utf8 = qh_json_create_string(text);
    for (const char *c = json_string_value(valid_utf8); *c; c++) {
        if (strncmp(c, "\xEF\xBF\xBE", 3) == 0 || strncmp(c, "\xEF\xBF\xBF", 3) == 0)
            c += 2;
        else if (strchr("<>&\"", *c))
            fprintf(stream, "&#%d;", *c);
        else
            fputc((unsigned char)*c < ' ' && *c != '\n' && *c != '\t' ? '?' : *c, stream);
    }
    json_decref(valid_utf8);
}
