// The switches of the test renderer: legitimate design choices, and one optional bug.
#ifndef TEST_RENDERER_OPTIONS_H
#define TEST_RENDERER_OPTIONS_H

typedef enum positioning {
    POSITIONING_SNAPPED,     ///< Each glyph lies on whole pixels.
    POSITIONING_PHASES,      ///< Each glyph is rasterized at one of four horizontal phases.
    POSITIONING_FILTERED,    ///< One bitmap is sampled bilinearly at the exact x.
    POSITIONING_OVERSAMPLED, ///< The same, from a prefiltered bitmap of twice the width.
} positioning;

/// The response to a full atlas.
typedef enum atlas_policy { ATLAS_RESET, ATLAS_EVICT_SHELF, ATLAS_GROW } atlas_policy;

typedef enum bug {
    BUG_NONE,

    BUG_ALPHA_SQUARED,           ///< Source alpha is blended with GL_SRC_ALPHA.
    BUG_ALPHA_APPLIED_TWICE,     ///< Premultiplied color is blended with GL_SRC_ALPHA.
    BUG_ALPHA_IGNORED,           ///< Every item is opaque.
    BUG_ALPHA_NOT_PREMULTIPLIED, ///< Color is multiplied by coverage, but not by the item's alpha.
    BUG_ADDITIVE_BLENDING,
    BUG_CLEARS_FRAMEBUFFER,
    BUG_DARK_FRINGE, ///< Straight-alpha texels are filtered with transparent black.

    BUG_RED_AND_BLUE_SWAPPED,
    BUG_COLOR_OF_FIRST_ITEM,
    BUG_COLOR_CACHED_WITH_GLYPH,

    BUG_NO_GUTTER,
    BUG_GUTTER_NOT_CLEARED,
    BUG_NO_FLUSH, ///< Pending quads are not drawn before their texels are reused or moved.
    BUG_DROPS_WHEN_FULL,
    BUG_STALE_ENTRIES, ///< Cache entries outlive their texels.
    BUG_LATE_UPLOAD,   ///< A new glyph appears only in the next frame.
    BUG_KEY_TRUNCATES_SIZE,
    BUG_KEY_TRUNCATES_GLYPH,
    BUG_KEY_OMITS_PHASE,

    BUG_CAST_TO_INT, ///< Negative coordinates round toward zero.
    BUG_CULLS_BY_ORIGIN,
    BUG_ROTATES_COUNTERCLOCKWISE,
    BUG_ROTATES_EACH_GLYPH, ///< Glyphs rotate about their own origins.

    BUG_HALF_TEXEL_OFFSET,
    BUG_LAST_ROW_CROPPED,
    BUG_UNPACK_ALIGNMENT, ///< Rows are packed, but GL_UNPACK_ALIGNMENT is 4.
    BUG_BEARING_IGNORED,
    BUG_ALPHA_TEST, ///< Coverage below 0.5 is discarded.

    BUG_KERNING_IGNORED,
    BUG_KERNING_TRUNCATED, ///< Kerning is rounded toward zero.
    BUG_ADVANCES_TRUNCATED,
    BUG_BYTES_AS_LATIN1,
    BUG_16_BIT_CODE_POINTS,
    BUG_STOPS_AT_MISSING_CHARACTER,
    BUG_HANGS_ON_INVALID_UTF8,

    BUG_16_BIT_INDICES,
    BUG_FIXED_QUAD_BUFFER, ///< Glyphs past the 65,536th of a frame are dropped.
    BUG_LARGE_GLYPH_DROPPED,
    BUG_LONG_STRING_TRUNCATED,
    BUG_CRASHES_ON_LARGE_GLYPH,
    BUG_CRASHES_ON_LARGE_BATCH,

    BUG_DEPTH_TEST_IGNORED,
    BUG_DEPTH_REVERSED,
    BUG_QUADS_WRITE_DEPTH,

    BUG_GL_ERROR,
    BUG_FRAME_LEAKS_BUFFER,
    BUG_DESTROY_LEAKS_TEXTURE,
    BUG_BLEND_STATE_NOT_RESTORED,
    BUG_ASSUMES_UNPACK_STATE,
    BUG_DEPTH_CLAMP_NOT_RESTORED,
    BUG_ERROR_AFTER_32_FRAMES, ///< The error stands for the overflow of a matrix stack.
    BUG_CRASHES_IN_FIRST_FRAME,
} bug;

typedef struct options {
    bool hinted;
    positioning positioning;
    bool rounded_advances;
    bool no_kerning;
    atlas_policy atlas_policy;
    bool large_atlas; ///< The fixed atlas has the maximum size.
    bool line_box;    ///< The size is the line height, and the origin is the top of the line.
    bool straight_alpha;
    bool restores_state;
    bug bug;
} options;

#endif
