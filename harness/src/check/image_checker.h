// Checks one image from any source: compares it, diagnoses a mismatch, and writes the artifacts to
// the output directory.
//
// A mismatch is recorded as a failure in `result`. The functions return false only if an artifact
// cannot be written, and then set `error`.
#ifndef QH_CHECK_IMAGE_CHECKER_H
#define QH_CHECK_IMAGE_CHECKER_H

#include "diagnose/diagnose.h"
#include "results/result.h"
#include "support/image/metadata.h"

struct qh_scene;

/// The state of one test. The caller sets `result.name` and `output_directory`, and ends with
/// qh_image_checker_take_result().
typedef struct qh_image_checker {
    qh_result result;
    const char *output_directory;
    /// An owned phrase that says where and why the test set its own tolerance, or NULL.
    char *tolerance_source;
    /// The scene that was drawn and qh_attribute_regions(), or both NULL for an image without a
    /// scene. The function is a pointer so that libquadproof-test does not link the scene code.
    const struct qh_scene *scene;
    void (*attribute_regions)(const struct qh_scene *scene, const qh_diagnosis *diagnosis,
                              json_t *regions);
    char *golden_path; ///< qh_image_checker_load_golden() sets this field and the next two.
    qh_image golden;
    qh_metadata golden_metadata;
    qh_check_set known_failure_checks; ///< The checks that `expect_failure` names, if any.
    qh_error error;
} qh_image_checker;

/// Writes `image` as `artifact`, unless the test already has an artifact of that kind.
bool qh_image_checker_save_artifact(qh_image_checker *checker, qh_artifact artifact,
                                    const qh_image *image);

/// Records a mismatch as a failure of `check`, whose message starts with `subject`.
bool qh_image_checker_compare_images(qh_image_checker *checker, qh_check check, const char *subject,
                                     const qh_image *expected, const qh_image *actual,
                                     const qh_tolerance *tolerance);

/// Loads the first that exists of STEM@VARIANT+RENDERER.png, STEM@VARIANT.png, STEM@RENDERER.png
/// and STEM.png. A missing or unreadable golden is recorded as a failure.
void qh_image_checker_load_golden(qh_image_checker *checker, const char *stem);

/// Compares `actual` with the golden, if that was loaded.
bool qh_image_checker_compare_with_golden(qh_image_checker *checker, const qh_image *actual,
                                          const qh_tolerance *tolerance);

/// Loads the golden and compares `actual` with it.
bool qh_image_checker_check_golden(qh_image_checker *checker, const char *stem,
                                   const qh_image *actual, const qh_tolerance *tolerance);

/// Writes the image of a failed test with its `provenance`, and adds to the golden failure the
/// differences between `provenance` and the golden's.
bool qh_image_checker_save_actual(qh_image_checker *checker, const qh_image *actual,
                                  const qh_metadata *provenance);

/// Returns the result and frees the rest of `checker`. If `ok` is false, the result is an error
/// with the message in `checker->error`, unless it is already a skip. `known_failure_reason` is
/// NULL unless the test is expected to fail.
qh_result qh_image_checker_take_result(qh_image_checker *checker, bool ok,
                                       const char *known_failure_reason);

#endif
