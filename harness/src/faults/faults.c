#include "faults/faults.h"

#include "support/image/image.h"

#include <math.h>
#include <string.h>

static bool is_glyph(const qh_quad_copy *copy)
{
    return copy->quad.page != QP_SOLID;
}

// Blends premultiplied color with the blend function for straight alpha.
static void apply_alpha_twice(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++)
        list->quads.items[i].state.blend_source = QP_BLEND_SRC_ALPHA;
}

// Blends straight color with the blend function for premultiplied alpha.
static void skip_premultiplication(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++)
        list->quads.items[i].quad.color = qh_unpremultiply_color(list->quads.items[i].quad.color);
}

static void unpremultiply_texels(qh_upload_copy *copy)
{
    const size_t texel_count = (size_t)copy->upload.width * (size_t)copy->upload.height;
    qp_color *straight = qh_alloc(texel_count, sizeof *straight);
    for (size_t i = 0; i < texel_count; i++) {
        const uint8_t *texel = copy->texels + i * copy->format;
        straight[i] = qh_unpremultiply_color(
            copy->format == QP_TEXEL_RGBA ? (qp_color){texel[0], texel[1], texel[2], texel[3]}
                                          : (qp_color){*texel, *texel, *texel, *texel});
    }
    free(copy->texels);
    copy->texels = (uint8_t *)straight;
    copy->format = QP_TEXEL_RGBA;
}

// Uses straight alpha throughout, which gives too little destination alpha, and dark fringes under
// bilinear filtering.
static void use_straight_alpha(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->textures.count; i++)
        list->textures.items[i].format = QP_TEXEL_RGBA;
    for (size_t i = 0; i < list->uploads.count; i++)
        unpremultiply_texels(&list->uploads.items[i]);
    skip_premultiplication(list);
    apply_alpha_twice(list);
}

static void drop_last_upload(qh_draw_list_copy *list)
{
    if (list->uploads.count)
        free(list->uploads.items[--list->uploads.count].texels);
}

// The fault forces bilinear sampling, as most renderers use. With nearest sampling, each driver
// would resolve the tie between two texels differently.
static void shift_by_half_texel(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++) {
        qh_quad_copy *copy = &list->quads.items[i];
        copy->state.sampling = QP_SAMPLING_BILINEAR;
        if (is_glyph(copy)) {
            copy->quad.u += 0.5F;
            copy->quad.v += 0.5F;
        }
    }
}

static void fill_gutters(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->uploads.count; i++) {
        const qh_upload_copy *copy = &list->uploads.items[i];
        const size_t row_bytes = (size_t)copy->upload.width * copy->format;
        for (int y = 0; !copy->upload.bare && y < copy->upload.height; y++) {
            uint8_t *row = copy->texels + (size_t)y * row_bytes;
            const bool is_edge_row = y == 0 || y == copy->upload.height - 1;
            memset(row, UINT8_MAX, is_edge_row ? row_bytes : copy->format);
            memset(row + row_bytes - copy->format, UINT8_MAX, copy->format);
        }
    }
}

// The smallest glyph is dropped because its absence is the hardest to detect.
static void drop_smallest_glyph(qh_draw_list_copy *list)
{
    qp_quad *smallest = nullptr;
    for (size_t i = 0; i < list->quads.count; i++) {
        qh_quad_copy *copy = &list->quads.items[i];
        qp_quad *quad = &copy->quad;
        if (is_glyph(copy) &&
            (!smallest || quad->width * quad->height < smallest->width * smallest->height))
            smallest = quad;
    }
    if (smallest)
        smallest->color = (qp_color){};
}

static void clip_last_row(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++) {
        qh_quad_copy *copy = &list->quads.items[i];
        qp_quad *quad = &copy->quad;
        if (!is_glyph(copy) || quad->height <= 1)
            continue;
        const qp_point row_step = {quad->down.x / quad->height, quad->down.y / quad->height,
                                   quad->down.z / quad->height, quad->down.w / quad->height};
        quad->height -= 1;
        quad->down = (qp_point){row_step.x * quad->height, row_step.y * quad->height,
                                row_step.z * quad->height, row_step.w * quad->height};
    }
}

static float get_depth(const qh_quad_copy *copy)
{
    return copy->state.depth_test ? copy->quad.origin.z / copy->quad.origin.w : INFINITY;
}

static int compare_near_to_far(const void *left, const void *right)
{
    const qh_quad_copy *a = left, *b = right;
    if (get_depth(a) != get_depth(b))
        return get_depth(a) < get_depth(b) ? -1 : 1;
    return (a->original_index > b->original_index) - (a->original_index < b->original_index);
}

// The sort is stable, so each label's box stays behind its text. Screen-space quads stay on top.
static void reverse_depth_order(qh_draw_list_copy *list)
{
    if (list->quads.count)
        qsort(list->quads.items, list->quads.count, sizeof *list->quads.items, compare_near_to_far);
}

static void disable_depth_test(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++)
        list->quads.items[i].state.depth_test = false;
}

// With depth writes, the transparent texels of a quad occlude whatever is drawn behind them later.
static void enable_depth_write(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++)
        list->quads.items[i].state.depth_write = true;
}

static void sample_first_page(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++)
        if (is_glyph(&list->quads.items[i]))
            list->quads.items[i].quad.page = 0;
}

static void swap_red_and_blue(qh_draw_list_copy *list)
{
    for (size_t i = 0; i < list->quads.count; i++) {
        qh_quad_copy *copy = &list->quads.items[i];
        const qp_color color = copy->quad.color;
        copy->quad.color = (qp_color){color.b, color.g, color.r, color.a};
    }
}

const qh_fault qh_faults[] = {
    {"alpha-twice", .inject = apply_alpha_twice},
    {"straight-alpha", .inject = use_straight_alpha},
    {"not-premultiplied", .inject = skip_premultiplication},
    {"uploads-hoisted", .delays_draws = true},
    {"upload-dropped", .inject = drop_last_upload},
    {"half-texel", .inject = shift_by_half_texel},
    {"dirty-gutter", .inject = fill_gutters},
    {"glyph-dropped", .inject = drop_smallest_glyph},
    {"last-row-clipped", .inject = clip_last_row},
    {"depth-order-reversed", .inject = reverse_depth_order},
    {"depth-test-off", .inject = disable_depth_test},
    {"depth-writes-on", .inject = enable_depth_write},
    {"wrong-page", .inject = sample_first_page},
    {"red-blue-swapped", .inject = swap_red_and_blue},
};
