// The state that the read functions share while one scene loads, and their common value ranges.
#ifndef QH_SCENE_LOADER_H
#define QH_SCENE_LOADER_H

#include "scene/camera.h"
#include "scene/fields.h"
#include "scene/scene_data.h"
#include "support/files.h"
#include "support/string_map.h"

/// The limit is far outside any image, yet the product of two coordinates is a finite float.
static constexpr double QH_MAX_COORDINATE = 1e9;

/// These macros initialize the `min` and `max` of a qh_field.
#define QH_COORDINATE_RANGE .min = -QH_MAX_COORDINATE, .max = QH_MAX_COORDINATE
#define QH_PIXEL_RATIO_RANGE .min = 1 / (double)QP_MAX_PIXEL_RATIO, .max = QP_MAX_PIXEL_RATIO
#define QH_FONT_SIZE_RANGE .min = QH_MIN_SIZE_PX, .max = QP_MAX_SIZE_PX

typedef struct qh_loader {
    qh_reader reader; ///< `reader` must be first, for qh_get_loader().
    qh_scene *scene;
    bool has_camera;
    qh_camera camera;           ///< The most recently read camera.
    qh_string_map font_indices; ///< Maps a font name to an index into `fonts`.
    QH_ARRAY(qp_font *) fonts;
    size_t face_count; ///< The count includes every font of each fallback chain.
    /// Maps a label name to the index of the latest item that drew or destroyed the label.
    qh_string_map label_item_indices;
    qh_string_map file_indices; ///< Maps an encoding and file name to an index into `files`.
    QH_ARRAY(qh_bytes) files;   ///< The decoded text files, whose bytes the scene owns.
    size_t allocated_bytes;     ///< The total that qh_loader_alloc() has been asked for.
    size_t drawn_item_count;    ///< The total over all frames, including repeats.
} qh_loader;

static inline qh_loader *qh_get_loader(qh_reader *reader)
{
    return (qh_loader *)reader;
}

/// Allocates a zeroed array that is freed with the scene, for data that is not in the document:
/// text files, concatenated text, spans and paths. If their total size exceeds the limit, the
/// function sets an error at `node` and returns NULL.
void *qh_loader_alloc(qh_reader *reader, const qh_node *node, size_t count, size_t item_bytes);

/// Frees the loader's tables, but not its scene.
void qh_loader_free(qh_loader *loader);

#endif
