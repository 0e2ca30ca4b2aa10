/// The canvas records a frame of text and converts it, through its atlas, to draw lists. The screen
/// bounds queries report where text would be drawn.
#ifndef QUADPROOF_CANVAS_H
#define QUADPROOF_CANVAS_H

#include <quadproof/atlas.h>
#include <quadproof/draw_list.h>
#include <quadproof/label.h>
#include <quadproof/sequence.h>

enum { QP_MAX_VIEW_PX = 16384, QP_MAX_PIXEL_RATIO = 16 };

/// Colliding text up to this many framebuffer pixels outside the view still hides other text, so
/// that nothing appears or disappears at the edges while the view pans.
enum { QP_COLLISION_MARGIN_PX = 1024 };

typedef struct qp_canvas qp_canvas;

/// The result for a text that was drawn with qp_placement.collide.
typedef enum qp_visibility {
    QP_VISIBILITY_SHOWN,
    QP_VISIBILITY_COLLIDED,    ///< Another text hides it.
    QP_VISIBILITY_OUT_OF_VIEW, ///< Its shape is empty, outside the view or partly behind the eye.
    QP_VISIBILITY_NOT_PLACED,  ///< See qp_sequence_is_placed().
} qp_visibility;

typedef struct qp_view {
    int width_px, height_px; ///< The size of the framebuffer.
    /// Framebuffer pixels per logical pixel, which is the unit of every other size and position.
    /// Glyph bitmaps are enlarged by the same factor. 0 selects 1.
    float pixel_ratio;
    /// The world-to-eye and eye-to-clip matrices, column-major as in GL. Text in QP_SPACE_SCREEN
    /// does not need them.
    float view[16], projection[16];
    /// The eye-space direction toward the light on solid text. All zero selects (-1, 2, 4).
    float light[3];
    /// The convention of `projection` and of the depth buffer. The far plane may be at infinity.
    qp_depth_range depth_range;
} qp_view;

/// Creates a canvas. A NULL `atlas` selects every default. `renderer->capabilities` is read during
/// this call, and `renderer` is otherwise used only inside qp_frame_end(). Canvases may share one
/// renderer, also through filters, but a canvas that draws after another one starts from an empty
/// atlas.
///
/// Errors: QP_ERR_ARGUMENT.
QP_API qp_status qp_canvas_create(qp_context *ctx, qp_renderer *renderer,
                                  const qp_atlas_desc *atlas, qp_canvas **out);

/// The renderer keeps the canvas's textures until it draws for another canvas or is destroyed.
QP_API void qp_canvas_destroy(qp_canvas *canvas);

/// Opens a frame. A frame that is still open is discarded.
///
/// Errors: QP_ERR_ARGUMENT.
QP_API qp_status qp_frame_begin(qp_canvas *canvas, const qp_view *view);

/// These functions add to the open frame, and keep no pointer to their arguments. A call that fails
/// adds nothing. qp_draw_sequence() puts the sequence's origin at the position, and ignores the
/// anchor. qp_draw_rect() draws in screen space, and rounds the edges of `rect` to whole pixels.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_LIMIT.
QP_API qp_status qp_draw_text(qp_canvas *canvas, const qp_text *text, const qp_placement *placement,
                              const qp_paint *paint);
QP_API qp_status qp_draw_label(qp_canvas *canvas, const qp_label *label);
QP_API qp_status qp_draw_sequence(qp_canvas *canvas, const qp_sequence *sequence,
                                  const qp_placement *placement);
QP_API qp_status qp_draw_rect(qp_canvas *canvas, qp_rect rect, qp_color color);

/// Draws `layout` exactly as qp_draw_text() draws its text, but without laying the text out again.
/// Use it for text that was measured first. `layout` must belong to the canvas's context, and may
/// be changed or destroyed as soon as the call returns. A call that fails adds nothing.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_LIMIT, QP_ERR_NO_MEMORY.
/// Threads: one at a time per context. Needs no GL context.
QP_API qp_status qp_draw_layout(qp_canvas *canvas, const qp_layout *layout,
                                const qp_placement *placement, const qp_paint *paint);

/// Closes the frame and has the renderer draw it. Call it after drawing opaque geometry.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_FONT, QP_ERR_LIMIT, QP_ERR_ATLAS, and those of the renderer.
QP_API qp_status qp_frame_end(qp_canvas *canvas);

/// Writes up to `capacity` results of the last qp_frame_end() to `visibilities`, and returns their
/// count. There is one for each successful drawing call with qp_placement.collide, in call order.
QP_API size_t qp_canvas_get_visibilities(const qp_canvas *canvas, qp_visibility *visibilities,
                                         size_t capacity);

/// Both functions queue glyphs that the next qp_frame_end() inserts into the atlas, tallest first,
/// before it draws. They are the only way to fill a `static` atlas.
///
/// qp_canvas_preload() queues every glyph that text made of `characters` can need at their size,
/// including ligatures and joining forms, at each quarter-pixel position, with no outline and at a
/// pixel ratio of 1. For a font with Graphite or AAT rules, that is every glyph. qp_frame_preload()
/// closes the open frame without drawing it, and queues only the glyphs that the frame needs.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_FONT, QP_ERR_LIMIT.
QP_API qp_status qp_canvas_preload(qp_canvas *canvas, const qp_text *characters);
QP_API qp_status qp_frame_preload(qp_canvas *canvas);

/// Returns the atlas's descriptor, with every default filled in and `auto` resolved.
QP_API qp_atlas_desc qp_canvas_atlas(const qp_canvas *canvas);

QP_API qp_stats qp_canvas_stats(const qp_canvas *canvas);

/// Writes up to `capacity` of the slots in use to `slots`, and returns the count of slots in use.
QP_API size_t qp_canvas_slots(const qp_canvas *canvas, qp_slot *slots, size_t capacity);

/// Requests the screen bounds of the characters at `count` bytes of a text, from byte `offset` on.
///
/// `rects[i]` receives the bounds of the glyph cluster that contains byte `offset + i`, including
/// its outline and shadow. All bytes of a character or a ligature thus get the same rectangle. The
/// rectangle is all zero if the cluster draws nothing in the view, as for a space.
///
/// The text of a sequence is the concatenated text of the layouts that were added to it.
typedef struct qp_character_bounds {
    size_t offset, count;
    qp_rect *rects; ///< The caller's array of `count` elements.
} qp_character_bounds;

/// These functions compute the bounding rectangle of the quads that qp_draw_layout(),
/// qp_draw_label() or qp_draw_sequence() would draw in `view`: the glyphs, decorations, outline,
/// shadow and box. `*out` is in framebuffer pixels from the top left, and is clipped to the clip
/// rectangle and the view frustum. It is all zero if nothing is visible, and after a failure.
///
/// `characters` may be NULL. Otherwise its `rects` are filled too; after a failure their values are
/// unspecified. The time is linear in the length of the text, so request many characters in one
/// call. No pointer is kept.
///
/// No glyph is rasterized. The bounds come from unhinted outlines, so a glyph that is hinted or
/// resampled from a bitmap may differ from them by about one texel.
///
/// Errors: QP_ERR_ARGUMENT, also for bytes past the end of the text; QP_ERR_FONT, QP_ERR_LIMIT,
/// QP_ERR_NO_MEMORY.
/// Threads: one at a time per context. Needs no canvas and no GL context.
QP_API qp_status qp_layout_get_screen_bounds(const qp_layout *layout, const qp_placement *placement,
                                             const qp_paint *paint, const qp_view *view,
                                             const qp_character_bounds *characters, qp_rect *out);
QP_API qp_status qp_label_get_screen_bounds(const qp_label *label, const qp_view *view,
                                            const qp_character_bounds *characters, qp_rect *out);
QP_API qp_status qp_sequence_get_screen_bounds(const qp_sequence *sequence,
                                               const qp_placement *placement, const qp_view *view,
                                               const qp_character_bounds *characters, qp_rect *out);

#endif
