// Tracks the texture state that draw lists build up, and aborts if a list violates an invariant.
#ifndef QP_FUZZ_VALIDATOR_H
#define QP_FUZZ_VALIDATOR_H

#include <quadproof/draw_list.h>

/// An upload that no later upload has overwritten.
typedef struct resident_slot {
    qp_upload upload; ///< `upload.texels` is an owned copy for a run bitmap, and otherwise NULL.
    uint64_t texel_hash;
} resident_slot;

/// A zeroed validator is ready for use.
typedef struct list_validator {
    qp_texture *textures; ///< Indexed by texture id.
    resident_slot *slots;
    size_t texture_count, slot_count;
    /// The hash of every quad so far, with its state and texels but without its atlas coordinates.
    /// Run bitmaps contribute their pixels, regardless of how they divide them.
    uint64_t frame_hash;
} list_validator;

void validator_check_list(list_validator *validator, const qp_draw_list *list);
void validator_release(list_validator *validator);

#endif
