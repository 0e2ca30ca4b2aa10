// A hash of everything in a sequence of draw lists that determines the image. It covers the texels
// that each quad samples but not their address, so it is the same under every correct atlas that
// draws the same quads.
#ifndef QH_RENDER_LIST_DIGEST_H
#define QH_RENDER_LIST_DIGEST_H

#include "render/texture_recorder.h"

/// A zero-initialized digest is empty.
typedef struct qh_list_digest {
    uint64_t hash; ///< The caller may set this to 0 to start another image on the same textures.
    /// A quad sampled texels that the hash does not cover: a curve table, or a missing page.
    bool is_incomplete;
    qh_texture_recorder recorder;
    uint64_t texel_revision;          ///< This number changes whenever a texel may have changed.
    struct qh_texel_hash *hash_cache; ///< The hashes of recently sampled rectangles.
    size_t scratch_size;
    uint8_t *scratch;
} qh_list_digest;

/// Records the texture changes and uploads of `list`. Call this before adding the list's quads.
void qh_list_digest_apply_list(qh_list_digest *digest, const qp_draw_list *list);

/// Adds `quad`, and returns the hash of the texels that it samples.
uint64_t qh_list_digest_add_quad(qh_list_digest *digest, const qp_draw_list *list,
                                 const qp_batch *batch, const qp_quad *quad);

void qh_list_digest_free(qh_list_digest *digest);

#endif
