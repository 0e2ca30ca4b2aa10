#include "report/html.h"

#include "support/html.h"

static const unsigned char PAGE_STYLE[] = {
#embed "page/bench.css" suffix(, 0)
};
static const unsigned char PAGE_MARKUP[] = {
#embed "page/bench.html" suffix(, 0)
};
static const unsigned char CHARTS_SCRIPT[] = {
#embed "page/charts.js" suffix(, 0)
};
static const unsigned char RUN_SCRIPT[] = {
#embed "page/bench.js" suffix(, 0)
};
static const unsigned char HISTORY_SCRIPT[] = {
#embed "page/history.js" suffix(, 0)
};

void bench_write_html(const json_t *document, FILE *stream)
{
    qh_html_write_markup(stream, (const char *)PAGE_MARKUP, (const char *)PAGE_STYLE);
    qh_html_write_json(stream, "id=\"data\"", json_deep_copy(document), JSON_REAL_PRECISION(6));
    fprintf(stream, "<script>\n%s%s</script>\n", CHARTS_SCRIPT,
            json_object_get(document, "history") ? HISTORY_SCRIPT : RUN_SCRIPT);
}
