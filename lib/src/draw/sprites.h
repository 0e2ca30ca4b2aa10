// Converts draw commands to the compositor's sprites, with their images in the bitmap cache.
#ifndef QP_DRAW_SPRITES_H
#define QP_DRAW_SPRITES_H

#include "compositor/sprite.h"
#include "draw/overlap_cache.h"

/// To initialize the converter, set the two caches and zero the rest.
/// The bitmap cache must be pinned while sprites are added, and must not be cleared under them.
typedef struct qp_sprite_converter {
    qp_bitmap_cache *bitmap_cache;
    qp_overlap_cache *overlap_cache;
    qp_sprite_list list;
    uint64_t glyph_count;           ///< The number of glyphs with ink, visible or not.
    qp_strike strike;               ///< The strike of the last command with glyphs.
    qp_raster_params strike_params; ///< The parameters from which `strike` was made.
    qp_sampling strike_sampling;
    bool tint_rgba; ///< Whether a command's color multiplies the RGBA images of `strike`.
} qp_sprite_converter;

/// Returns whether the compositor can draw `command`, and in less time than a quad per element.
bool qp_should_compose_command(const qp_draw_command *command);
bool qp_should_compose_pass(const qp_frame *frame, const qp_translucent_pass *pass);

/// Empties the list and resets the counts.
void qp_sprite_converter_clear(qp_sprite_converter *converter);

/// Appends the sprites of `command`, which qp_should_compose_command() accepts.
qp_status qp_sprite_converter_add_command(qp_sprite_converter *converter, const qp_frame *frame,
                                          const qp_draw_command *command);

/// Does the same for all commands of `pass`, which qp_should_compose_pass() accepts.
qp_status qp_sprite_converter_add_pass(qp_sprite_converter *converter, const qp_frame *frame,
                                       const qp_translucent_pass *pass);

#endif
