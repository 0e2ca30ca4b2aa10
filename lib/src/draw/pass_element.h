// Places the glyphs and boxes of a translucent pass on a grid of texels, and samples them there.
// The grid is either the framebuffer's pixels or the texels that all of the pass's bitmaps share.
#ifndef QP_DRAW_PASS_ELEMENT_H
#define QP_DRAW_PASS_ELEMENT_H

#include "draw/frame.h"
#include "raster/sampler.h"

#include <string.h>

/// The maximum number of texels that are sampled at once, and thus the maximum size of a composite.
static constexpr int QP_MAX_STRIP_TEXELS = 2046;
static constexpr size_t QP_STRIP_BUFFER_BYTES =
    (size_t)QP_MAX_STRIP_TEXELS * QP_TEXEL_RGBA + QP_SAMPLER_SLACK_BYTES;

typedef struct qp_pass_grid {
    qp_bitmap_cache *bitmap_cache;
    const qp_translucent_pass *pass;
    const qp_draw_command *commands; ///< The commands of `pass`.
    const qp_pass_entry *entries;    ///< One entry for each of `commands`.
    const qp_frame *frame;
    /// If set, the grid is the pass's texel space, and GL filters the composites. Otherwise it is
    /// the framebuffer, with its origin at the pass's anchor.
    bool is_texel_space;
    /// Everything outside this box is invisible. It limits only elements that are not aligned,
    /// because recording has culled the others.
    qp_ibox limit;
} qp_pass_grid;

/// Identifies a glyph of a command, or the box that a command draws.
typedef struct qp_element_id {
    uint32_t command_index, glyph_index;
} qp_element_id;

/// An aligned element's texels depend only on this struct. It has no padding, so it is hashed as
/// bytes.
typedef struct qp_element_geometry {
    qp_key image_key;     ///< The key is zero for a box.
    qp_ibox bounds;       ///< The texels of the grid that the element can cover.
    int image_x, image_y; ///< The top left corner of an aligned element's image.
} qp_element_geometry;

/// The rest of the geometry of an element that is not aligned. It has no padding either.
typedef struct qp_element_filter {
    qp_texel_map map;
    qp_fbox quad; ///< See qp_sampler.
    qp_field_edge edge;
    uint64_t sampling; ///< A qp_sampling.
} qp_element_filter;

typedef struct qp_pass_element {
    qp_element_geometry geometry;
    qp_element_id id;
    /// The index in the bitmap cache, until the cache is cleared. It is QP_NONE for a box.
    uint32_t bitmap_index;
    uint32_t filter_index;  ///< The index is QP_NONE for an aligned element.
    qp_texel_format format; ///< The format of the element's samples.
} qp_pass_element;

typedef struct qp_element_list {
    QP_ARRAY(qp_pass_element) elements;
    QP_ARRAY(qp_element_filter) filters;
    /// That of the bitmap cache before the first element was added. If the two differ, the elements
    /// need qp_pass_grid_reload_images().
    uint64_t clear_count;
} qp_element_list;

/// An element that is ready to be sampled.
typedef struct qp_element_sampler {
    const qp_pass_element *element;
    const qp_element_filter *filter; ///< NULL for an aligned element.
    qp_bitmap image;                 ///< `image.texels` is NULL for a box.
} qp_element_sampler;

/// A scratch buffer in which the input of a hash is assembled.
typedef QP_ARRAY(uint8_t) qp_hash_input;

/// The capacity must have been reserved.
static QP_INLINE void qp_hash_input_append(qp_hash_input *input, const void *bytes,
                                           size_t byte_count)
{
    memcpy(input->items + input->count, bytes, byte_count);
    input->count += byte_count;
}

qp_pass_grid qp_make_pass_grid(const qp_frame *frame, const qp_translucent_pass *pass,
                               qp_bitmap_cache *bitmap_cache, bool is_texel_space);

/// Stores in `*out` a hash of all that determines the elements of `grid`. It does not depend on any
/// color, and rarely changes when the pass moves by whole pixels.
qp_status qp_pass_grid_compute_key(const qp_pass_grid *grid, qp_hash_input *scratch, qp_key *out);

/// Returns whether the elements of the command `command_index` have no filters.
static inline bool qp_pass_grid_is_aligned(const qp_pass_grid *grid, uint32_t command_index)
{
    return grid->is_texel_space || grid->commands[command_index].sampling == QP_SAMPLING_ALIGNED;
}

/// Appends to `list`, whose capacity must suffice, those of `element_count` elements of one command
/// from `first` on that have visible ink. This call may empty the bitmap cache.
qp_status qp_pass_grid_add_elements(const qp_pass_grid *grid, qp_element_id first,
                                    uint32_t element_count, qp_element_list *list);

/// Updates the `bitmap_index` of two elements, which may be the same, after the bitmap cache has
/// been cleared. This call may empty the cache again.
qp_status qp_pass_grid_reload_images(const qp_pass_grid *grid, qp_pass_element *a,
                                     qp_pass_element *b);

/// Returns a sampler for `element` of `list`. It is valid until the bitmap cache changes.
static QP_INLINE qp_element_sampler qp_make_element_sampler(const qp_pass_grid *grid,
                                                            const qp_element_list *list,
                                                            const qp_pass_element *element)
{
    return (qp_element_sampler){
        element,
        element->filter_index == QP_NONE ? nullptr : &list->filters.items[element->filter_index],
        element->bitmap_index == QP_NONE
            ? QP_EMPTY_BITMAP
            : qp_bitmap_cache_get_bitmap(grid->bitmap_cache, element->bitmap_index)};
}

/// Returns the texels of an aligned glyph in `box`, which lies within the element's bounds.
static QP_INLINE qp_bitmap qp_element_sampler_crop_image(const qp_element_sampler *sampler,
                                                         qp_ibox box)
{
    const qp_element_geometry *geometry = &sampler->element->geometry;
    const qp_bitmap *image = &sampler->image;
    return (qp_bitmap){image->format, box.right - box.left, box.bottom - box.top,
                       .stride = image->stride,
                       .texels = qp_bitmap_get_row(image, box.top - geometry->image_y) +
                                 (ptrdiff_t)(box.left - geometry->image_x) * image->format};
}

/// Returns the rows of `box` from `top` on that can be sampled at once. At least one row must fit.
static inline qp_ibox qp_get_strip(qp_ibox box, int top)
{
    const int row_count = QP_MAX_STRIP_TEXELS / (box.right - box.left);
    return (qp_ibox){box.left, top, box.right, qp_min(top + row_count, box.bottom)};
}

/// Returns the samples of `strip`, which lies within the element's bounds. They may be stored in
/// `buffer`, which needs a capacity of QP_STRIP_BUFFER_BYTES.
qp_bitmap qp_element_sampler_sample_strip(const qp_element_sampler *sampler, qp_ibox strip,
                                          uint8_t *buffer);

/// A depth, and its change per pixel.
typedef struct qp_depth_plane {
    float depth, x_slope, y_slope;
} qp_depth_plane;

/// Returns the plane of the command `command_index`, at the point (`x`, `y`) of a grid of pixels.
qp_depth_plane qp_pass_grid_compute_depth_plane(const qp_pass_grid *grid, uint32_t command_index,
                                                int x, int y);

#endif
