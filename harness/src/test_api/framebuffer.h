// Reads the framebuffer that qp_test_begin() bound, whatever GL state the host has left.
#ifndef QH_TEST_API_FRAMEBUFFER_H
#define QH_TEST_API_FRAMEBUFFER_H

#include "test_api/session.h"

/// Adds a failure to `result` if the image is blank because the host drew somewhere else.
bool qh_session_read_framebuffer(qp_test *test, qh_image *image, qh_result *result,
                                 qh_error *error);

#endif
