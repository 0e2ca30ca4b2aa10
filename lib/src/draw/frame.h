// A recorded frame: draw commands that are transformed and culled, but hold no atlas coordinates.
#ifndef QP_DRAW_FRAME_H
#define QP_DRAW_FRAME_H

#include "atlas/atlas.h"
#include "draw/collision.h"
#include "draw/transform.h"
#include "layout/cull.h"
#include "raster/outline.h"
#include "raster/rasterize.h"

/// Describes how glyphs are rasterized and shaded. All lengths are in texels.
typedef struct qp_glyph_paint {
    qp_raster_params raster;
    qp_color color;
    float margin; ///< How far a quad extends beyond its image. A negative margin crops the image.
    qp_field_edge edge;
} qp_glyph_paint;

/// Draws glyphs that share one transform and one paint, or a solid box.
typedef struct qp_draw_command {
    qp_point origin, x_axis, y_axis; ///< The transform from texel space to the framebuffer.
    qp_fbox clip; ///< In texel space: the clip rectangle of the glyphs, or the solid box itself.
    bool clipped; ///< See qp_batch.clipped.
    bool writes_depth;
    bool has_glyph_colors; ///< The opaque color of each glyph replaces that of `paint`.
    /// The 1-based index of the qp_translucent_pass that the command begins, or 0.
    uint32_t pass_number;
    qp_sampling sampling;
    qp_layer layer;
    qp_glyph_paint paint;              ///< The color is premultiplied. A solid box has no font.
    uint32_t first_glyph, glyph_count; ///< A range of qp_frame.glyphs.
} qp_draw_command;

/// Consecutive commands at one depth, which stay together when the frame is sorted.
typedef struct qp_depth_group {
    qp_layer layer;
    uint32_t collider_number; ///< The 1-based index of the commands' collider, or 0.
    double eye_distance;
    uint32_t first_command, command_count;
} qp_depth_group;

/// Keeps `font` alive for the commands from `first_command` on.
typedef struct qp_font_reference {
    qp_font *font;
    size_t first_command;
} qp_font_reference;

/// Consecutive commands in one plane that form one shape, and of which some are translucent.
typedef struct qp_translucent_pass {
    uint32_t first_command, command_count;
    uint32_t first_entry;   ///< Each command has an element of qp_frame.pass_entries.
    int anchor_x, anchor_y; ///< A pixel that moves with the pass.
    bool is_clipped;
    uint8_t opacity; ///< Below 255, the pass is a fade: see qp_frame_begin_fade().
    /// All commands are filtered alike, and lie at whole texels of one texel space.
    bool has_texel_space;
} qp_translucent_pass;

/// What composing a command needs, in a form that neither fading nor moving its pass changes.
typedef struct qp_pass_entry {
    qp_color color;        ///< The color has straight alpha, and lacks the opacity of the pass.
    uint32_t shape_number; ///< Identifies the command's pass within a fade, or is 0 for none.
    qp_vec2 texel_offset; ///< The command's origin in the texel space of its pass, if there is one.
    qp_vec2 anchor_offset; ///< The homogeneous x and y of that origin, relative to the anchor.
} qp_pass_entry;

/// Runs of one font and size, whose glyphs are positioned in layout space.
typedef struct qp_run_list {
    const qp_glyph *glyphs; ///< The array that `runs` refer to.
    const qp_run *runs;
    size_t run_count;
    /// A run's own color replaces that of the paint. All of these colors must then be opaque.
    bool uses_run_colors;
} qp_run_list;

/// A frame with only `ctx` and `view` set is empty.
typedef struct qp_frame {
    qp_context *ctx;
    qp_view view; ///< See qp_resolve_view().
    QP_ARRAY(qp_draw_command) commands;
    QP_ARRAY(qp_glyph_instance) glyphs;
    QP_ARRAY(qp_depth_group) depth_groups;
    QP_ARRAY(qp_font_reference) fonts;
    QP_ARRAY(qp_translucent_pass) passes;
    QP_ARRAY(qp_pass_entry) pass_entries;
    qp_collision_set collisions;
    uint32_t collider_number;           ///< The qp_depth_group.collider_number of new commands.
    uint8_t fade_opacity;               ///< The opacity of the open fade, or 0 if there is none.
    uint32_t shape_number, shape_count; ///< The open pass within that fade, and their count so far.
    bool is_pass_open;                  ///< New commands are added to the last element of `passes`.
    qp_outline scratch_outline;         ///< The outline of the solid glyph that is being recorded.
    qp_cull_scratch cull_scratch;
} qp_frame;

/// Multiplies the straight alpha of `color` by `opacity`.
static inline qp_color qp_fade_color(qp_color color, uint8_t opacity)
{
    color.a = (uint8_t)((color.a * opacity + UINT8_MAX / 2) / UINT8_MAX);
    return color;
}

static inline bool qp_command_is_box(const qp_draw_command *command)
{
    return !command->paint.raster.font;
}

/// Returns the number of glyphs of `command`, or 1 for a box.
static inline uint32_t qp_command_count_elements(const qp_draw_command *command)
{
    return qp_command_is_box(command) ? 1 : command->glyph_count;
}

static inline qp_color qp_command_get_glyph_color(const qp_draw_command *command,
                                                  const qp_glyph_instance *glyph)
{
    return command->has_glyph_colors ? glyph->color : command->paint.color;
}

/// Returns the quad margin that the sampling of `state` needs. Bilinear filtering fades out over
/// half a texel, which ends in the middle of the gutter.
static inline float qp_get_filter_margin(const qp_draw_state *state)
{
    return state->sampling == QP_SAMPLING_BILINEAR ? 0.5F : 0;
}

/// The collisions of `frame` must have been resolved.
static inline bool qp_frame_shows_group(const qp_frame *frame, const qp_depth_group *group)
{
    return group->collider_number == 0 ||
           frame->collisions.visibilities.items[group->collider_number - 1] == QP_VISIBILITY_SHOWN;
}

/// Removes all but the first `command_count` commands.
void qp_frame_truncate(qp_frame *frame, size_t command_count);
void qp_frame_release(qp_frame *frame);

/// Makes the commands up to qp_frame_end_pass() one shape. They must lie in one plane. Set
/// `has_texel_space` if they are all added with one state, and `is_clipped` if that has a clip.
qp_status qp_frame_begin_pass(qp_frame *frame, bool has_texel_space, bool is_clipped);

/// Ends the open pass, if there is one.
void qp_frame_end_pass(qp_frame *frame);

/// Makes the commands up to qp_frame_end_fade() one image, which is drawn with `opacity` in 1..254.
/// They must lie in one plane, and may contain passes. This call ends a fade that is open.
qp_status qp_frame_begin_fade(qp_frame *frame, uint8_t opacity, bool is_clipped);

/// Ends the open fade, if there is one.
void qp_frame_end_fade(qp_frame *frame);

/// Adds a solid `box`, given in layout space. `color` has straight alpha.
qp_status qp_frame_add_box(qp_frame *frame, const qp_draw_state *state, qp_dbox box,
                           qp_color color);

/// Works like qp_frame_add_box(), but the box fades over `blur_px` to each side of its edges.
qp_status qp_frame_add_blurred_box(qp_frame *frame, qp_draw_state state, qp_dbox box,
                                   double blur_px, qp_color color);

/// Adds one command for those `runs` that may be visible. `paint->color` has straight alpha. A
/// visible glyph that is too far from the origin is an error.
qp_status qp_frame_add_runs(qp_frame *frame, const qp_draw_state *state,
                            const qp_glyph_paint *paint, const qp_run_list *runs);

/// Adds a command for one glyph at the origin of `state`, which must not be pixel-aligned.
qp_status qp_frame_add_glyph(qp_frame *frame, const qp_draw_state *state,
                             const qp_glyph_paint *paint, uint32_t glyph_id);

/// Adds the parallelogram that the x and y axes of `state` span, with hard edges.
qp_status qp_frame_add_solid_quad(qp_frame *frame, qp_draw_state state, qp_color color);

#endif
