// The definition of a conformance check. Each family of checks is defined in the file of its name.
#ifndef QH_CONFORM_CHECK_H
#define QH_CONFORM_CHECK_H

#include "conform/measurement.h"
#include "conform/session.h"

/// Draws `test_case` into `out->actual`, derives `out->expected`, and records the errors. The
/// shrinker calls it too, so it must accept any subset of a case's frames, items and characters.
typedef void qh_measure_function(qh_session *session, const qh_test_case *test_case,
                                 qh_measurement *out);

typedef struct qh_conformance_check {
    const char *name;  ///< "FAMILY/CHECK". A check with a NULL name terminates a family.
    uint32_t features; ///< The QP_ADAPTER_* flags that the check needs.
    /// Appends the cases of the check, or none if the font lacks the necessary glyphs.
    void (*build_cases)(qh_session *session, qh_case_list *cases);
    qh_measure_function *measure;
    const char *unit;    ///< The unit of the errors.
    const char *problem; ///< What is wrong if the check fails.
    const char *fix;     ///< The usual fix.
    bool keeps_text;     ///< The shrinker must not remove characters from an item.
    /// What the failure needs beyond what a scene can express, or NULL.
    const char *scene_limitation;
} qh_conformance_check;

extern const qh_conformance_check qh_alpha_checks[], qh_color_checks[], qh_atlas_checks[],
    qh_position_checks[], qh_glyph_checks[], qh_text_checks[], qh_capacity_checks[],
    qh_depth_checks[], qh_gl_checks[];

#endif
