#include "render/adapter_fonts.h"

#include "support/files.h"

#include <hb.h>
#include <string.h>

/// The bits of qp_font_desc.index above this value select a named instance.
static constexpr int MAX_FACE_INDEX = 0xFFFF;

static bool has_table(hb_face_t *face, const char *tag)
{
    hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(tag, -1));
    const bool exists = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return exists;
}

// Returns NULL for a TrueType or OpenType outline font with default settings.
static const char *find_unsupported_property(const qp_font_desc *desc)
{
    if (desc->axis_count || desc->index > MAX_FACE_INDEX)
        return "is an instance of a variable font";
    if (desc->hinting != QP_HINTING_NONE)
        return "has a hinting mode";
    if (desc->embolden_em != 0)
        return "has synthetic bold";
    hb_blob_t *file = hb_blob_create_from_file(desc->path);
    hb_face_t *face = hb_face_create(file, (unsigned)desc->index);
    const bool has_color = has_table(face, "COLR") || has_table(face, "CBDT") ||
                           has_table(face, "sbix") || has_table(face, "SVG ");
    const bool has_outlines =
        has_table(face, "glyf") || has_table(face, "CFF ") || has_table(face, "CFF2");
    hb_face_destroy(face);
    hb_blob_destroy(file);
    if (has_color)
        return "is a color font";
    return has_outlines ? nullptr : "is not a TrueType or OpenType outline font";
}

static uint32_t add_file(qh_adapter_fonts *fonts, const qp_font_desc *desc)
{
    for (uint32_t i = 0; i < fonts->files.count; i++)
        if (fonts->files.items[i].index == desc->index &&
            strcmp(fonts->files.items[i].path, desc->path) == 0)
            return i;
    *qh_array_push(&fonts->files) =
        (qp_adapter_font){qh_format_string("%s", desc->path), desc->index};
    return (uint32_t)fonts->files.count - 1;
}

bool qh_adapter_fonts_add(qh_adapter_fonts *fonts, const qh_font_cache *cache, const qp_font *font,
                          uint32_t *file_index, qh_error *reason)
{
    for (size_t i = 0; i < fonts->mappings.count; i++) {
        if (fonts->mappings.items[i].font == font) {
            *file_index = fonts->mappings.items[i].file_index;
            return true;
        }
    }
    const qp_font_desc desc = qh_font_cache_get_desc(cache, font);
    const char *property = find_unsupported_property(&desc);
    if (property)
        return qh_fail(reason, "%s %s, which the adapter interface does not support",
                       qh_path_get_basename(desc.path), property);
    *file_index = add_file(fonts, &desc);
    *qh_array_push(&fonts->mappings) = (qh_font_mapping){font, *file_index};
    return true;
}

void qh_adapter_fonts_free(qh_adapter_fonts *fonts)
{
    for (size_t i = 0; i < fonts->files.count; i++)
        free((char *)fonts->files.items[i].path);
    free(fonts->files.items);
    free(fonts->mappings.items);
}
