#include "capture/golden_check.h"

#include "check/image_checker.h"
#include "compare/tolerance_validation.h"
#include "support/path.h"

qh_result qh_check_capture(const qh_capture *capture, const qh_golden_check_desc *desc)
{
    qh_image_checker checker = {.result.name = qh_format_string("%s", desc->name),
                                .output_directory = desc->output_directory};
    qh_result_set_variant(&checker.result, desc->variant);
    if (capture->error_message) {
        qh_result_set_status(&checker.result, QH_STATUS_ERROR, capture->error_message);
        return checker.result;
    }
    checker.result.renderer = qh_format_string("%s", capture->renderer_tag);
    checker.tolerance_source = qh_format_string("%s", desc->tolerance_source);
    const qh_image *image = &capture->image;
    char *stem = qh_path_join(desc->suite_directory, desc->name);
    const bool ok =
        qh_validate_tolerance(&desc->tolerance, image->width, image->height, &checker.error) &&
        qh_image_checker_check_golden(&checker, stem, image, &desc->tolerance) &&
        (checker.result.status == QH_STATUS_PASS ||
         qh_image_checker_save_actual(&checker, image, &capture->provenance));
    free(stem);
    return qh_image_checker_take_result(&checker, ok, nullptr);
}
