/// The interface through which quadproof tests and times any OpenGL text renderer.
///
/// An adapter is a shared object, in C11 or C++11, that defines qp_get_adapter() and links nothing
/// of quadproof. It may call GL through `get_proc_address`, through libGL or libOpenGL, or through
/// a loader of its own. Every callback runs on one thread, with an OpenGL 3.3 context current.
#ifndef QUADPROOF_ADAPTER_H
#define QUADPROOF_ADAPTER_H

#include <quadproof/context.h>

/// A new version only appends members to these structs, and zero selects the earlier behavior. An
/// adapter therefore works with every later quadproof, without being compiled again.
#define QP_ADAPTER_VERSION 1

/// The flags of qp_adapter.features. A check that needs an undeclared feature is skipped.
enum {
    QP_ADAPTER_UNICODE = 1 << 0,  ///< Draws every character of the font, and not only ASCII.
    QP_ADAPTER_ROTATION = 1 << 1, ///< Applies qp_adapter_item.rotate_deg.
    QP_ADAPTER_DEPTH = 1 << 2, ///< Applies qp_adapter_item.depth and qp_adapter_frame.depth_test.
    QP_ADAPTER_UNHINTED = 1 << 3, ///< Rasterizes outlines without fitting them to the pixel grid.
    QP_ADAPTER_SUBPIXEL_POSITIONS = 1 << 4, ///< Does not round a glyph's x to a whole pixel.
    QP_ADAPTER_KERNING = 1 << 5,            ///< Applies the font's pair kerning.
    QP_ADAPTER_SHAPING = 1 << 6, ///< Applies OpenType shaping: ligatures, marks and joining forms.
    /// Sets all the GL state that it relies on, and restores all that it changes.
    QP_ADAPTER_RESTORES_STATE = 1 << 7,
    /// Needs a compatibility profile. Without this flag, the context has the core profile.
    QP_ADAPTER_COMPATIBILITY_PROFILE = 1 << 8,
    /// Applies qp_adapter_setup.extra_fonts and qp_adapter_item.font.
    QP_ADAPTER_MULTIPLE_FONTS = 1 << 9,

    // Only the benchmark uses the remaining flags. For a renderer that lacks one, it reduces each
    // frame to simpler items.

    QP_ADAPTER_BOXES = 1 << 10,        ///< Applies qp_adapter_item.box and box_color.
    QP_ADAPTER_SPANS = 1 << 11,        ///< Applies qp_adapter_item.spans.
    QP_ADAPTER_EFFECTS = 1 << 12,      ///< Applies the outline and the shadow of an item.
    QP_ADAPTER_COLOR_GLYPHS = 1 << 13, ///< Draws the glyphs of a color font in their own colors.
    QP_ADAPTER_TRANSFORM = 1 << 14,    ///< Applies the offset and the rotation of a frame.
    QP_ADAPTER_PROJECTION = 1 << 15,   ///< Applies qp_adapter_frame.view and projection.
    QP_ADAPTER_NO_GL = 1 << 16         ///< Draws into qp_adapter_frame.pixels, with no GL context.
};

typedef void (*qp_adapter_proc)(void);

typedef struct qp_adapter_font {
    const char *path;
    int index; ///< The face index in a collection.
} qp_adapter_font;

/// The setup and all that it points to stay valid until the renderer is destroyed.
typedef struct qp_adapter_setup {
    qp_adapter_proc (*get_proc_address)(const char *name); ///< Returns a GL function.
    const char *font_path;
    int font_index; ///< The face index in a collection.

    const char *variant; ///< One of qp_adapter.variants, or NULL for the default.
    /// `extra_font_count` is 0 without QP_ADAPTER_MULTIPLE_FONTS.
    const qp_adapter_font *extra_fonts;
    size_t extra_font_count;
    /// Gives the user the reason why `create` or `draw_frame` is about to fail. The call is
    /// optional, and copies `message`.
    void (*report_error)(const char *message);
    /// Like `report_error`, for input that the renderer does not claim to support. The benchmark
    /// then skips the row instead of failing it.
    void (*report_unsupported)(const char *message);

    // The remaining callbacks are NULL except in the benchmark.

    /// Returns the value of one of the adapter's own settings, or 0 for its default.
    int (*get_option)(const char *name);
    /// Returns the time in nanoseconds during a frame whose phases are profiled, and otherwise 0.
    uint64_t (*clock_ns)(void);
    /// If this callback is set, the renderer may call it for each use of an atlas entry instead of
    /// drawing. Entries are numbered from 0.
    void (*record_access)(uint32_t entry_index, uint32_t texel_count);
} qp_adapter_setup;

/// A byte range of an item's text that has its own color.
typedef struct qp_adapter_span {
    uint32_t start, end;
    qp_color color;
} qp_adapter_span;

/// One line of text. Its parts are drawn in this order: the box, the shadow, the outline, the text.
typedef struct qp_adapter_item {
    const char *utf8; ///< The text, terminated by a NUL.
    float x, y;       ///< The left end of the baseline in pixels, y down.
    float size_px;    ///< Pixels per em.
    float rotate_deg; ///< The clockwise rotation about (x, y). 0 without QP_ADAPTER_ROTATION.
    float depth;      ///< Normalized device z, from -1 (near) to 1. 0 without QP_ADAPTER_DEPTH.
    qp_color color;   ///< The color, with straight alpha.

    uint32_t font; ///< 0 selects `font_path`, and N selects `extra_fonts[N - 1]`.

    uint32_t id; ///< See qp_adapter_frame.content_id. The value is less than `item_count`.
    /// A rectangle relative to (x, y), which only an unrotated item has. `utf8` may then be empty.
    qp_rect box;
    qp_color box_color;
    /// If this member is not 0, `box` is the line's bounds plus this padding, and a renderer may
    /// use its own measurement instead.
    float box_padding_px;
    const qp_adapter_span *spans; ///< The spans are in the order of the text, and do not overlap.
    size_t span_count;
    qp_color outline_color, shadow_color;
    float outline_px, shadow_x_px, shadow_y_px;
} qp_adapter_item;

/// A frame and all that it points to are valid only during the call that receives the frame.
typedef struct qp_adapter_frame {
    int width_px, height_px; ///< The size of the framebuffer and of the viewport.
    bool depth_test;         ///< Test with GL_LEQUAL. The items are then sorted from far to near.
    const qp_adapter_item *items; ///< The items in drawing order.
    size_t item_count;

    /// Consecutive frames with the same nonzero `content_id` have the same items, which a renderer
    /// may therefore build once. Under `depth_test` without `view`, the positions and the order may
    /// still change, and each item keeps its `id`.
    uint64_t content_id;
    /// All items are rotated clockwise by `rotate_deg` about (0, 0), and then moved by the offset.
    float offset_x_px, offset_y_px, rotate_deg;
    /// Unless they are NULL, these are the column-major world-to-eye and eye-to-clip matrices. The
    /// x, y and depth of an item are then a world position, and the items are unsorted. Text faces
    /// the camera at `size_px`, on whole pixels.
    const float *view, *projection;
    uint32_t *pixels; ///< With QP_ADAPTER_NO_GL, the rows of opaque 0xAARRGGBB pixels, top first.
} qp_adapter_frame;

typedef struct qp_adapter {
    uint32_t version;  ///< Set this member to QP_ADAPTER_VERSION.
    const char *name;  ///< The renderer's name in results.
    uint32_t features; ///< The QP_ADAPTER_* flags of what the renderer promises.
    /// Returns a new renderer with an empty glyph cache, or NULL on failure. It is called many
    /// times in one process.
    void *(*create)(const qp_adapter_setup *setup);
    /// Draws into the bound framebuffer without clearing it, and returns false on failure. The
    /// framebuffer holds premultiplied alpha, and the viewport is already set.
    bool (*draw_frame)(void *renderer, const qp_adapter_frame *frame);
    /// Releases the renderer and its GL objects.
    void (*destroy)(void *renderer);

    // The remaining members are optional.

    const char *renderer_version; ///< The renderer's own version, which results record.
    /// The names of the renderer's configurations, such as its atlas strategies, followed by NULL.
    /// `--renderer NAME:VARIANT` selects one.
    const char *const *variants;
    /// Returns the flags that replace `features` for one of `variants`.
    uint32_t (*get_variant_features)(const char *variant);

    // Only the benchmark calls the remaining hooks.

    /// Announces every character that the frames will use, so that the renderer can fill its atlas
    /// first. It may scale text of any other size from `size_px`. Returns false on failure.
    bool (*preload)(void *renderer, const char *characters, float size_px);
    /// Reopens the font and drops all that is cached or preloaded, but keeps the shaders. Returns
    /// false on failure.
    bool (*reset)(void *renderer);
    /// Returns a statistic since `create` or `reset`, or 0 if `name` is unknown. The benchmark's
    /// manual lists the names.
    uint64_t (*get_counter)(void *renderer, const char *name);
} qp_adapter;

/// The adapter defines this function. This declaration gives the definition C linkage and exports
/// it, even under -fvisibility=hidden. The result must stay valid while the adapter is loaded.
QP_API const qp_adapter *qp_get_adapter(void);

#endif
