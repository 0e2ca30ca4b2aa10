#include "report/report_files.h"

#include "report/html.h"
#include "report/junit.h"
#include "report/markdown.h"

bool qh_write_reports(const qh_output_directory *directory, const qh_run *run, qh_error *error)
{
    // The files that programs read come last, so they report a pass only if every write succeeded.
    return qh_write_html_report(run, directory->path, error) &&
           qh_write_markdown_summary(run, directory->path, error) &&
           qh_write_junit_report(run, directory->path, error) &&
           qh_output_directory_write_run(directory, run, error);
}
