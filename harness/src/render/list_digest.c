#include "render/list_digest.h"

#include <string.h>

// The hashes of small fixed-size records are several times faster when they are inlined.
#define XXH_INLINE_ALL
#include <xxhash.h>

static constexpr unsigned HASH_CACHE_LOG2_SIZE = 11;

/// The input of qh_texel_hash, other than the texels. It has no padding.
typedef struct texel_address {
    uint32_t texture, sampling;
    int page;
    float u, v, width, height;
} texel_address;

typedef struct qh_texel_hash {
    texel_address address;
    uint64_t revision;
    uint64_t hash; ///< The hash is 0 if the texels cannot be determined.
    int left, top; ///< The first of the sampled texels.
} qh_texel_hash;

/// The input of the hash for one quad. It has no padding.
typedef struct quad_record {
    uint64_t previous_hash, texel_hash;
    qp_quad quad; ///< `u` and `v` are relative to the sampled texels, and `page` is 0 or QP_SOLID.
    int view_width_px, view_height_px;
    uint8_t depth_range, sampling, blend_source, blend_destination;
    uint8_t depth_test, depth_write, clipped, unused;
} quad_record;

static_assert(sizeof(quad_record) == 32 + sizeof(qp_quad));

void qh_list_digest_apply_list(qh_list_digest *digest, const qp_draw_list *list)
{
    qh_texture_recorder_apply_list(&digest->recorder, list);
    if (!digest->hash_cache)
        digest->hash_cache = qh_alloc((size_t)1 << HASH_CACHE_LOG2_SIZE, sizeof(qh_texel_hash));
    digest->texel_revision++;
}

// A bilinear sample also reads the texels whose centers are less than one texel away.
static qh_rect compute_sampled_rect(const qp_texture *desc, const texel_address *address)
{
    const bool is_filtered =
        address->sampling != QP_SAMPLING_ALIGNED && address->sampling != QP_SAMPLING_NEAREST;
    const qh_box box = {address->u, address->v, address->u + address->width,
                        address->v + address->height};
    const double margin = is_filtered ? 0.5 : 0;
    return qh_box_round_out(qh_intersect_boxes(
        (qh_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin},
        (qh_box){0, 0, desc->width, desc->height}));
}

static qh_texel_hash hash_texels(qh_list_digest *digest, const texel_address *address)
{
    qh_texel_hash result = {*address, .revision = digest->texel_revision};
    if (address->texture >= digest->recorder.textures.count ||
        address->sampling == QP_SAMPLING_CURVES)
        return result;
    const qh_recorded_texture *texture = &digest->recorder.textures.items[address->texture];
    const qh_rect rect = compute_sampled_rect(&texture->desc, address);
    const size_t size = qh_rect_get_area(rect) * texture->desc.format;
    if (size == 0 || address->page < 0 || address->page >= texture->desc.pages)
        return result;
    if (size > digest->scratch_size) {
        digest->scratch_size = size;
        digest->scratch = qh_realloc(digest->scratch, size, 1);
    }
    qh_recorded_texture_read_rect(texture, address->page, rect, digest->scratch);
    result.hash = XXH3_64bits(digest->scratch, size) +
                  XXH3_64bits((int[]){rect.width, rect.height}, 2 * sizeof(int));
    result.left = rect.x;
    result.top = rect.y;
    return result;
}

static const qh_texel_hash *get_texel_hash(qh_list_digest *digest, const texel_address *address)
{
    qh_texel_hash *entry =
        &digest->hash_cache[XXH3_64bits(address, sizeof *address) >> (64 - HASH_CACHE_LOG2_SIZE)];
    // NOLINTNEXTLINE(*-memory-comparison,cert-exp42-c,cert-flp37-c): equal bits suffice for a hit.
    if (memcmp(&entry->address, address, sizeof *address) != 0 ||
        entry->revision != digest->texel_revision)
        *entry = hash_texels(digest, address);
    return entry;
}

uint64_t qh_list_digest_add_quad(qh_list_digest *digest, const qp_draw_list *list,
                                 const qp_batch *batch, const qp_quad *quad)
{
    quad_record record = {.previous_hash = digest->hash,
                          .quad = *quad,
                          .view_width_px = list->width_px,
                          .view_height_px = list->height_px,
                          .depth_range = (uint8_t)list->depth_range,
                          .sampling = (uint8_t)batch->sampling,
                          .blend_source = (uint8_t)batch->blend_source,
                          .blend_destination = (uint8_t)batch->blend_destination,
                          .depth_test = batch->depth_test,
                          .depth_write = batch->depth_write,
                          .clipped = batch->clipped};
    if (quad->page != QP_SOLID) {
        const qh_texel_hash *texels =
            get_texel_hash(digest, &(texel_address){batch->texture, batch->sampling, quad->page,
                                                    quad->u, quad->v, quad->width, quad->height});
        digest->is_incomplete |= texels->hash == 0;
        record.texel_hash = texels->hash;
        record.quad.u -= (float)texels->left;
        record.quad.v -= (float)texels->top;
        record.quad.page = 0;
    }
    digest->hash = XXH3_64bits(&record, sizeof record);
    return record.texel_hash;
}

void qh_list_digest_free(qh_list_digest *digest)
{
    qh_texture_recorder_free(&digest->recorder);
    free(digest->hash_cache);
    free(digest->scratch);
}
