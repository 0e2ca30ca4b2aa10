// Takes one frame from an unmodified GL program.
#ifndef QH_CAPTURE_CAPTURE_H
#define QH_CAPTURE_CAPTURE_H

#include "support/image/image.h"
#include "support/image/metadata.h"

#include <jansson.h>

typedef struct qh_capture_desc {
    char *const *argv; ///< The program and its arguments, terminated by NULL.
    int frame_number;  ///< The first frame is 1.
    double timeout_s;  ///< The limit for each frame.
} qh_capture_desc;

typedef struct qh_capture {
    /// The cause of a failure followed by the program's output, which would not fit in a qh_error.
    /// If it is not NULL, the other fields are empty.
    char *error_message;
    qh_image image; ///< The image is opaque.
    qh_metadata provenance;
    char *renderer_tag;  ///< The RENDERER part of NAME@RENDERER.png.
    json_t *environment; ///< The `environment` object of results.json.
} qh_capture;

/// The caller must have no other thread, and frees the result with qh_capture_free().
qh_capture qh_capture_frame(const qh_capture_desc *desc);

void qh_capture_free(qh_capture *capture);

#endif
