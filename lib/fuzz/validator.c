#include "validator.h"
#include "require.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static void *resize_array(void *items, size_t count, size_t item_bytes)
{
    void *resized = realloc(items, count * item_bytes);
    require(resized);
    return resized;
}

static bool do_uploads_overlap(const qp_upload *a, const qp_upload *b)
{
    return a->page == b->page && a->x < b->x + b->width && b->x < a->x + a->width &&
           a->y < b->y + b->height && b->y < a->y + a->height;
}

/// Removes the slots of `texture` that `overwriting_upload` overlaps, or all of them if it is NULL.
static void remove_slots(list_validator *validator, uint32_t texture,
                         const qp_upload *overwriting_upload)
{
    for (size_t i = validator->slot_count; i-- > 0;) {
        const qp_upload *old = &validator->slots[i].upload;
        if (old->texture == texture &&
            (!overwriting_upload || do_uploads_overlap(old, overwriting_upload))) {
            free((void *)old->texels);
            validator->slots[i] = validator->slots[--validator->slot_count];
        }
    }
}

static void remove_textures(list_validator *validator)
{
    for (size_t i = 0; i < validator->slot_count; i++)
        free((void *)validator->slots[i].upload.texels);
    validator->texture_count = validator->slot_count = 0;
}

static void change_texture(list_validator *validator, qp_texture change)
{
    require(change.id > 0);
    if (change.id >= validator->texture_count)
        validator->textures = resize_array(validator->textures, change.id + 1, sizeof change);
    while (change.id >= validator->texture_count)
        validator->textures[validator->texture_count++] = (qp_texture){};
    const qp_texture old = validator->textures[change.id];
    validator->textures[change.id] = change;
    if (change.pages == 0) {
        require(old.pages > 0);
        remove_slots(validator, change.id, nullptr);
        return;
    }
    require(change.width > 0 && change.height > 0 && change.pages > old.pages);
    require(old.pages == 0 || (old.format == change.format && old.width == change.width &&
                               old.height == change.height));
}

static void add_upload(list_validator *validator, qp_upload upload)
{
    require(upload.texture < validator->texture_count);
    const qp_texture *texture = &validator->textures[upload.texture];
    require(upload.page >= 0 && upload.page < texture->pages);
    const int gutter_px = upload.bare ? 0 : 2;
    require(upload.x >= 0 && upload.width > gutter_px && upload.x + upload.width <= texture->width);
    require(upload.y >= 0 && upload.height > gutter_px &&
            upload.y + upload.height <= texture->height);
    const size_t texel_bytes = texture->format, row_bytes = (size_t)upload.width * texel_bytes;
    const size_t bytes = row_bytes * (size_t)upload.height;
    for (size_t x = 0; gutter_px && x < row_bytes; x++)
        require(!upload.texels[x] && !upload.texels[bytes - 1 - x]);
    for (size_t start = row_bytes; gutter_px && start < bytes; start += row_bytes)
        require(!upload.texels[start - 1] && !upload.texels[start + texel_bytes - 1]);

    remove_slots(validator, upload.texture, &upload);
    const uint64_t hash = XXH3_64bits_withSeed(upload.texels, bytes, row_bytes);
    upload.texels =
        upload.bare ? memcpy(resize_array(nullptr, bytes, 1), upload.texels, bytes) : nullptr;
    validator->slots =
        resize_array(validator->slots, validator->slot_count + 1, sizeof *validator->slots);
    validator->slots[validator->slot_count++] = (resident_slot){upload, hash};
}

static const resident_slot *find_slot(const list_validator *validator, const qp_batch *batch,
                                      const qp_quad *quad)
{
    const bool is_curve_table = batch->sampling == QP_SAMPLING_CURVES;
    const float left = is_curve_table ? quad->table.x : quad->u,
                top = is_curve_table ? quad->table.y : quad->v;
    const float right = is_curve_table ? left : left + quad->width;
    const float bottom = is_curve_table ? top : top + quad->height;
    for (size_t i = 0;; i++) {
        require(i < validator->slot_count); // Some upload must contain the quad's texels.
        const qp_upload *slot = &validator->slots[i].upload;
        if (slot->texture == batch->texture && slot->page == quad->page && left >= (float)slot->x &&
            top >= (float)slot->y && right <= (float)(slot->x + slot->width) &&
            bottom <= (float)(slot->y + slot->height)) {
            require(!slot->bare || batch->sampling == QP_SAMPLING_ALIGNED);
            return &validator->slots[i];
        }
    }
}

/// Returns the sum of the hashes of the pixels that `quad` draws from the run bitmap `upload`.
static uint64_t hash_pixels(const qp_upload *upload, const qp_batch *batch, const qp_quad *quad)
{
    uint64_t sum = 0;
    const int left = (int)quad->u - upload->x, top = (int)quad->v - upload->y;
    for (int y = 0; y < (int)quad->height; y++) {
        const uint8_t *texel =
            upload->texels + ((size_t)(top + y) * (size_t)upload->width + (size_t)left) * 4;
        for (int x = 0; x < (int)quad->width; x++, texel += 4) {
            require(texel[0] <= texel[3] && texel[1] <= texel[3] && texel[2] <= texel[3]);
            if (texel[3] == 0)
                continue;
            const float pixel[] = {quad->origin.x + (float)x, quad->origin.y + (float)y,
                                   quad->origin.z, batch->depth_test};
            sum += XXH3_64bits_withSeed(pixel, sizeof pixel, XXH3_64bits(texel, 4));
        }
    }
    return sum;
}

static bool is_point_finite(qp_point p)
{
    return isfinite(p.x) && isfinite(p.y) && isfinite(p.z) && isfinite(p.w);
}

static void check_aligned(const qp_draw_list *list, const qp_quad *quad)
{
    const qp_point origin = quad->origin;
    require(origin.x == floorf(origin.x) && origin.y == floorf(origin.y) && origin.w == 1);
    require(quad->across.x == quad->width && quad->across.y == 0);
    require(quad->down.y == quad->height && quad->down.x == 0);
    require(origin.x >= 0 && origin.x + quad->width <= (float)list->width_px);
    require(origin.y >= 0 && origin.y + quad->height <= (float)list->height_px);
}

static void check_and_hash_quad(list_validator *validator, const qp_draw_list *list,
                                const qp_batch *batch, qp_quad quad)
{
    require(is_point_finite(quad.origin) && is_point_finite(quad.across) &&
            is_point_finite(quad.down));
    require(is_point_finite((qp_point){quad.u, quad.v, quad.width, quad.height}));
    require(isfinite(quad.edge.grow) && isfinite(quad.edge.blur));
    require(quad.width > 0 && quad.height > 0);
    const qp_color color = quad.color;
    require(color.r <= color.a && color.g <= color.a && color.b <= color.a);
    if (batch->sampling == QP_SAMPLING_ALIGNED)
        check_aligned(list, &quad);

    const resident_slot *slot =
        quad.page == QP_SOLID ? nullptr : find_slot(validator, batch, &quad);
    if (slot && slot->upload.bare) {
        validator->frame_hash += hash_pixels(&slot->upload, batch, &quad);
        return;
    }
    const uint64_t state[] = {batch->sampling, batch->depth_test, batch->depth_write,
                              slot ? slot->texel_hash : 0};
    quad.u = quad.v = 0;
    quad.page = 0;
    if (batch->sampling == QP_SAMPLING_CURVES)
        quad.table = (qp_table_origin){};
    validator->frame_hash = XXH3_64bits_withSeed(state, sizeof state, validator->frame_hash);
    validator->frame_hash = XXH3_64bits_withSeed(&quad, sizeof quad, validator->frame_hash);
}

void validator_check_list(list_validator *validator, const qp_draw_list *list)
{
    if (list->drop_textures)
        remove_textures(validator);
    for (size_t i = 0; i < list->texture_count; i++)
        change_texture(validator, list->textures[i]);
    for (size_t i = 0; i < list->upload_count; i++)
        add_upload(validator, list->uploads[i]);
    size_t quad_index = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        const qp_batch *batch = &list->batches[i];
        require(batch->first_quad == quad_index && batch->quad_count > 0);
        require(batch->quad_count <= list->quad_count - quad_index);
        for (; quad_index < batch->first_quad + batch->quad_count; quad_index++)
            check_and_hash_quad(validator, list, batch, list->quads[quad_index]);
    }
    require(quad_index == list->quad_count);
}

void validator_release(list_validator *validator)
{
    remove_textures(validator);
    free(validator->textures);
    free(validator->slots);
}
