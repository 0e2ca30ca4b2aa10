// The input of one measurement: frames that a new renderer instance draws in order. The last frame
// is the image, and the earlier ones are its history.
#ifndef QH_CONFORM_TEST_CASE_H
#define QH_CONFORM_TEST_CASE_H

#include "support/geometry.h"
#include "support/memory.h"

#include <quadproof/adapter.h>

static constexpr qp_color QH_BLACK = {0, 0, 0, 255};
static constexpr qp_color QH_WHITE = {255, 255, 255, 255};

/// The occluder is opaque, and lies at a normalized device z of 0.
static constexpr qp_color QH_OCCLUDER_COLOR = {40, 60, 120, 255};

typedef struct qh_case_frame {
    int width, height;
    bool depth_test;
    QH_ARRAY(qp_adapter_item) items; ///< The frame owns the text of each item.
} qh_case_frame;

typedef struct qh_test_case {
    qp_color background;
    qh_rect occluder; ///< If it has an area, `occluder` is drawn before the items of each frame.
    /// Letters instead of zeros follow the NUL of each text, to reveal a read past its end.
    bool poison_after_text;
    QH_ARRAY(qh_case_frame) frames;
} qh_test_case;

typedef QH_ARRAY(qh_test_case) qh_case_list;

/// Appends a case with one empty frame. The pointer is valid until the next case is added.
qh_test_case *qh_add_case(qh_case_list *cases, int width, int height, qp_color background);

static inline qh_case_frame *qh_case_get_last_frame(const qh_test_case *test_case)
{
    return &test_case->frames.items[test_case->frames.count - 1];
}

/// Appends an empty frame of the same size as the last one.
qh_case_frame *qh_case_add_frame(qh_test_case *test_case);

/// Appends opaque white text to the last frame, and returns the item for further changes.
qp_adapter_item *qh_case_add_text(qh_test_case *test_case, const char *utf8, double x, double y,
                                  double size_px);

/// Appends a copy of `item` to the last frame.
qp_adapter_item *qh_case_add_item(qh_test_case *test_case, qp_adapter_item item);

/// Returns a deep copy of `frame_count` frames, starting at `first_frame`.
qh_test_case qh_case_copy_frames(const qh_test_case *test_case, size_t first_frame,
                                 size_t frame_count);

/// Returns a deep copy without the history.
static inline qh_test_case qh_case_copy_last_frame(const qh_test_case *test_case)
{
    return qh_case_copy_frames(test_case, test_case->frames.count - 1, 1);
}

void qh_case_remove_frames(qh_test_case *test_case, size_t first, size_t count);
void qh_frame_remove_items(qh_case_frame *frame, size_t first, size_t count);

/// Replaces the text of `item`, which must belong to a frame, and takes ownership of `utf8`.
void qh_item_replace_text(qp_adapter_item *item, const char *utf8);

void qh_case_free(qh_test_case *test_case);

#endif
