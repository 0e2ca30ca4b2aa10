// The in-memory representation of a validated scene, and its accessors. docs/scenes.md specifies
// the file format.
#ifndef QH_SCENE_SCENE_DATA_H
#define QH_SCENE_SCENE_DATA_H

#include "compare/compare.h"
#include "scene/counters.h"
#include "scene/document.h"
#include "support/check_kind.h"
#include "support/fonts/cache.h"

#include <quadproof/canvas.h>

static constexpr int QH_MAX_ITEMS = 2'000'000;
static constexpr int QH_MAX_PARTS = 500'000;
static constexpr int QH_MAX_FONTS = 1024;
static constexpr int QH_MIN_CELL_PX = 4;
static constexpr int QH_DEFAULT_SIZE_PX = 16;
static constexpr double QH_MIN_SIZE_PX = 1.0 / 64;

/// A range of indices into one of the scene's arrays.
typedef struct qh_array_range {
    size_t first, count;
} qh_array_range;

/// A path, with the alignment and start position of the text on it.
typedef struct qh_text_path {
    qp_path path;
    qp_path_align align;
    double from_px; ///< The arc length at which the text starts.
} qh_text_path;

typedef struct qh_glyph_style {
    float matrix[16]; ///< A column-major transform about the glyph's origin in the layout.
    qp_color color;
    bool has_color;
} qh_glyph_style;

/// One text of a sequence item. A part has either `text_path` or `styles`.
typedef struct qh_sequence_part {
    qp_text text;
    qp_paint paint;
    uint32_t line;
    /// If the previous part has the same `text_path`, this part continues where that one ends.
    const qh_text_path *text_path;
    const qh_glyph_style *styles; ///< Glyph i uses `styles[i % style_count]`.
    size_t style_count;
} qh_sequence_part;

/// A text item is fully resolved, even if the file only names a retained label.
typedef struct qh_text_item {
    qp_text text;
    qp_placement placement;
    qp_paint paint;
    uint32_t label_id;        ///< The 1-based id of the retained label, or 0 for immediate text.
    uint32_t revision;        ///< Items that draw a label in the same state have equal revisions.
    uint32_t layout_revision; ///< This revision ignores changes to `placement` and `paint`.
    /// A range of the scene's `parts`. If `part_count` is not 0, the item is a sequence, and
    /// `text` and `paint` are not drawn.
    uint32_t first_part, part_count;
} qh_text_item;

typedef struct qh_rect_item {
    qp_rect rect;
    qp_color color;
} qh_rect_item;

typedef struct qh_cube_item {
    float center[3], size[3];
    qp_color color;
} qh_cube_item;

typedef enum qh_item_kind {
    QH_ITEM_TEXT,
    QH_ITEM_RECT,
    QH_ITEM_CUBE,
    QH_ITEM_DESTROY, ///< The item destroys a retained label.
} qh_item_kind;

typedef struct qh_item {
    qh_item_kind kind;
    uint32_t line; ///< The item's line in the scene file.
    union {
        qh_text_item text;
        qh_rect_item rect;
        qh_cube_item cube;
        uint32_t destroyed_label_id;
    };
} qh_item;

/// Requires the value of `counter` to be within [`min`, `max`].
typedef struct qh_counter_assertion {
    qh_counter counter;
    uint32_t line;
    double min, max;
} qh_counter_assertion;

typedef struct qh_frame {
    qh_array_range items, assertions;
    size_t view_number; ///< A 1-based index into the scene's `frame_views`, or 0 for its `view`.
} qh_frame;

/// A reference to another scene, whose image is compared with this scene's.
typedef struct qh_comparison_scene {
    const char *path; ///< The path relative to this scene's directory, or NULL if there is none.
    uint32_t line;
} qh_comparison_scene;

/// Configures the test of a scene; docs/testing.md specifies the keys. A zeroed struct selects the
/// default comparison with the golden.
typedef struct qh_expectations {
    qh_tolerance tolerance;
    uint32_t tolerance_line; ///< The line is 0 if the scene has no `tolerance` key.
    const char *tolerance_reason;
    qh_comparison_scene same_as, differs_from; ///< A scene that sets either has no golden.
    const char *known_failure_reason;          ///< The reason that `expect_failure` gives, or NULL.
    qh_check_set known_failure_checks;         ///< The checks that `expect_failure` names, if any.
} qh_expectations;

typedef struct qh_scene {
    char *path;
    qh_font_cache *fonts;
    qp_view view; ///< The view of every frame until a frame changes it.
    qp_color background;
    qp_atlas_desc atlas;
    qh_expectations expectations;
    qh_array_range preloads; ///< The `items` whose glyphs are loaded before the first frame.
    qh_array_range total_assertions; ///< The `assertions` on the totals over all frames.
    QH_ARRAY(qh_frame) frames;       ///< There is at least one frame. The last one is the image.
    QH_ARRAY(qh_item) items;
    QH_ARRAY(qh_sequence_part) parts;
    QH_ARRAY(qp_view) frame_views;
    QH_ARRAY(qh_counter_assertion) assertions;
    size_t label_count;
    bool has_cubes, has_solid_text;
    qh_document document; ///< The document owns the scene's strings, spans, paths and rectangles.
} qh_scene;

/// Returns the size of text that specifies none. For a baked font that is its native size.
static inline float qh_get_default_size_px(const qp_font *font)
{
    return qp_font_snap_size(font, QH_DEFAULT_SIZE_PX);
}

static inline const qh_frame *qh_scene_get_last_frame(const qh_scene *scene)
{
    return &scene->frames.items[scene->frames.count - 1];
}

static inline const qp_view *qh_scene_get_frame_view(const qh_scene *scene, const qh_frame *frame)
{
    return frame->view_number ? &scene->frame_views.items[frame->view_number - 1] : &scene->view;
}

static inline const qh_item *qh_scene_get_frame_item(const qh_scene *scene, const qh_frame *frame,
                                                     size_t index)
{
    return &scene->items.items[frame->items.first + index];
}

static inline const qh_sequence_part *
qh_scene_get_sequence_part(const qh_scene *scene, const qh_text_item *item, size_t index)
{
    return &scene->parts.items[item->first_part + index];
}

/// Returns 1 for straight text, the number of parts for a sequence, and 0 for other items.
static inline size_t qh_item_count_texts(const qh_item *item)
{
    if (item->kind != QH_ITEM_TEXT)
        return 0;
    return item->text.part_count ? item->text.part_count : 1;
}

/// `index` must be less than qh_item_count_texts().
static inline const qp_text *qh_scene_get_item_text(const qh_scene *scene, const qh_item *item,
                                                    size_t index)
{
    return item->text.part_count ? &qh_scene_get_sequence_part(scene, &item->text, index)->text
                                 : &item->text.text;
}

/// Returns whether `part`, which has `index` within its item, is the first part on its path.
static inline bool qh_part_starts_path(const qh_sequence_part *part, size_t index)
{
    return part->text_path && (index == 0 || part[-1].text_path != part->text_path);
}

#endif
