#include "report/ctest.h"

#include "report/terminal.h"
#include "report/xml.h"

void qh_print_ctest_measurements(const qh_result *result, const char *output_directory)
{
    static const char *const CDASH_NAMES[] = {
        [QH_ARTIFACT_EXPECTED] = "ValidImage",
        [QH_ARTIFACT_ACTUAL] = "TestImage",
        [QH_ARTIFACT_DIFF] = "DifferenceImage2",
    };
    for (qh_artifact artifact = 0; artifact < QH_COUNT(CDASH_NAMES); artifact++) {
        char *path = qh_format_readable_artifact_path(output_directory, result, artifact);
        if (path) {
            printf("<CTestMeasurementFile type=\"image/png\" name=\"%s\">", CDASH_NAMES[artifact]);
            qh_write_xml_text(stdout, path);
            puts("</CTestMeasurementFile>");
        }
        free(path);
    }
}

void qh_print_ctest_result(const qh_result *result, const char *output_directory)
{
    qh_print_result(result, output_directory);
    qh_print_ctest_measurements(result, output_directory);
}
