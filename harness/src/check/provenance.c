#include "check/provenance.h"

#include "support/files.h"
#include "support/json.h"

#include <errno.h>
#include <ft2build.h>
#include <hb.h>
#include <string.h>
#include <xxhash.h>
#include FT_FREETYPE_H

#define FONT_KEY_PREFIX "Font "
#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static constexpr int HASH_BLOCK_BYTES = 1 << 16;

void qh_provenance_add_driver(qh_metadata *provenance, const qh_offscreen_info *driver)
{
    const char *mesa = strstr(driver->version, "Mesa ");
    qh_metadata_add(provenance, "Renderer", driver->renderer);
    qh_metadata_add(provenance, mesa ? "Mesa" : "OpenGL",
                    mesa ? mesa + strlen("Mesa ") : driver->version);
}

void qh_provenance_add_text_libraries(qh_metadata *provenance)
{
    FT_Library freetype = nullptr;
    FT_Int major = 0, minor = 0, patch = 0;
    if (FT_Init_FreeType(&freetype) != 0)
        qh_exit_out_of_memory();
    FT_Library_Version(freetype, &major, &minor, &patch);
    FT_Done_FreeType(freetype);
    char *version = qh_format_string("%d.%d.%d", major, minor, patch);
    qh_metadata_add(provenance, "FreeType", version);
    qh_metadata_add(provenance, "HarfBuzz", hb_version_string());
    free(version);
}

static bool has_entry(const qh_metadata *provenance, const qh_metadata_entry *entry)
{
    for (size_t i = 0; i < provenance->count; i++)
        if (strcmp(provenance->items[i].key, entry->key) == 0 &&
            strcmp(provenance->items[i].value, entry->value) == 0)
            return true;
    return false;
}

// The file is read in blocks, because loading a whole CJK font costs several times as much as
// hashing it.
static bool hash_file(qh_string_map *font_hashes, const char *path, size_t *hash, qh_error *error)
{
    if (qh_string_map_find(font_hashes, path, hash))
        return true;
    FILE *file = fopen(path, "rb");
    if (!file)
        return qh_fail(error, "%s: cannot read: %s", path, strerror(errno));
    XXH32_state_t *state = XXH32_createState();
    if (!state)
        qh_exit_out_of_memory();
    XXH32_reset(state, 0);
    for (char block[HASH_BLOCK_BYTES]; !feof(file) && !ferror(file);)
        XXH32_update(state, block, fread(block, 1, sizeof block, file));
    const bool ok = !ferror(file) || qh_fail(error, "%s: cannot read: %s", path, strerror(errno));
    *hash = XXH32_digest(state);
    if (ok)
        qh_string_map_put(font_hashes, path, *hash);
    XXH32_freeState(state);
    fclose(file);
    return ok;
}

bool qh_provenance_add_font(qh_metadata *provenance, qh_string_map *font_hashes, const char *path,
                            qh_error *error)
{
    size_t hash = 0;
    if (!hash_file(font_hashes, path, &hash, error))
        return false;
    const qh_metadata_entry entry = {
        qh_format_string(FONT_KEY_PREFIX "%.70s", qh_path_get_basename(path)),
        qh_format_string("xxh32 %08zx", hash)};
    // A PNG keyword has at most 79 characters, from a restricted set.
    for (char *c = entry.key + strlen(FONT_KEY_PREFIX); *c; c++)
        if (*c <= ' ' || *c > '~')
            *c = '_';
    if (!has_entry(provenance, &entry))
        qh_metadata_add(provenance, entry.key, entry.value);
    free(entry.key);
    free(entry.value);
    return true;
}

static bool is_font_entry(const qh_metadata_entry *entry)
{
    return strncmp(entry->key, FONT_KEY_PREFIX, strlen(FONT_KEY_PREFIX)) == 0;
}

void qh_provenance_compare(const qh_metadata *golden, const qh_metadata *current,
                           qh_string_list *lines)
{
    bool has_provenance = false;
    for (size_t i = 0; i < current->count; i++)
        has_provenance |= qh_metadata_find(golden, current->items[i].key) != nullptr;
    if (!has_provenance) {
        *qh_array_push(lines) = qh_format_string("the golden has no provenance metadata");
        return;
    }
    const size_t initial_count = lines->count;
    for (size_t i = 0; i < current->count; i++) {
        const qh_metadata_entry *entry = &current->items[i];
        const char *old_value = qh_metadata_find(golden, entry->key);
        if (old_value ? !has_entry(golden, entry) : is_font_entry(entry))
            *qh_array_push(lines) =
                qh_format_string("changed since the golden: %s was %s, and is now %s", entry->key,
                                 old_value ? old_value : "not used", entry->value);
    }
    for (size_t i = 0; i < golden->count; i++)
        if (is_font_entry(&golden->items[i]) && !qh_metadata_find(current, golden->items[i].key))
            *qh_array_push(lines) = qh_format_string(
                "changed since the golden: %s is no longer used", golden->items[i].key);
    if (lines->count == initial_count)
        *qh_array_push(lines) = qh_format_string(
            "the driver, libraries and fonts that the golden records are unchanged");
}

char *qh_get_renderer_tag(const char *renderer)
{
    char *tag = qh_format_string("%.*s", (int)strspn(renderer, ALPHANUMERIC), renderer);
    for (char *c = tag; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c += 'a' - 'A';
    return tag;
}

json_t *qh_driver_to_json(const qh_offscreen_info *driver)
{
    return json_pack("{ss so so}", "backend", qh_gl_backend_get_name(driver->backend), "renderer",
                     qh_json_create_string(driver->renderer), "version",
                     qh_json_create_string(driver->version));
}
