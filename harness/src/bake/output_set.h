// The output files of one bake. No existing file is replaced until all have been written.
#ifndef QH_BAKE_OUTPUT_SET_H
#define QH_BAKE_OUTPUT_SET_H

#include "support/files.h"
#include "support/image/png_file.h"

/// The caller sets `source_path`, and zeroes the other members.
typedef struct qh_output_set {
    const char *source_path; ///< The font that is being baked, which no output may replace.
    QH_ARRAY(qh_atomic_file) files;
} qh_output_set;

/// Adds the file `path` and returns the stream to write it to, or NULL on failure.
FILE *qh_output_set_open_file(qh_output_set *outputs, const char *path, qh_error *error);

/// `metadata` may be NULL.
bool qh_output_set_add_png(qh_output_set *outputs, const char *path, const qh_image *image,
                           const qh_metadata *metadata, qh_error *error);

/// Commits the files in the order of addition if `commit` is true, and otherwise discards them.
/// Releases `outputs` in both cases, and returns whether every file was committed.
bool qh_output_set_close(qh_output_set *outputs, bool commit, qh_error *error);

#endif
