#include "results/font_pages.h"

#include <string.h>

static constexpr size_t MAX_DESCRIPTOR_BYTES = 64 << 20;

static bool contains_text(const qh_bytes *bytes, const char *text)
{
    return memmem(bytes->data, bytes->count, text, strlen(text));
}

bool qh_has_font_descriptor_extension(const char *path)
{
    return qh_path_has_extension(path, ".fnt") || qh_path_has_extension(path, ".json") ||
           qh_path_has_extension(path, ".xml");
}

// Other JSON and XML files, such as the results of a run, also name images.
bool qh_read_font_descriptor(const char *path, qh_bytes *descriptor)
{
    if (!qh_read_file(path, MAX_DESCRIPTOR_BYTES, descriptor, &(qh_error){""}))
        return false;
    if (qh_path_has_extension(path, ".fnt") || contains_text(descriptor, "xadvance") ||
        contains_text(descriptor, "\"atlasBounds\""))
        return true;
    free(descriptor->data);
    return false;
}

// The page of an msdf-atlas-gen layout has the layout's name.
static bool is_atlas_layout_page(const char *path, const qh_bytes *descriptor,
                                 const char *file_name)
{
    const char *name = qh_path_get_basename(path);
    const size_t stem_bytes = (size_t)(qh_path_get_extension(name) - name);
    return strncmp(file_name, name, stem_bytes) == 0 &&
           strcmp(file_name + stem_bytes, ".png") == 0 &&
           contains_text(descriptor, "\"atlasBounds\"");
}

// Every BMFont descriptor format stores the file names of its pages verbatim, preceded by a quote,
// an equals sign, a slash or a NUL, so a byte search needs no parser.
bool qh_descriptor_references_page(const char *path, const qh_bytes *descriptor,
                                   const char *file_name)
{
    const char *end = descriptor->data + descriptor->count;
    for (const char *match = descriptor->data;
         (match = memmem(match, (size_t)(end - match), file_name, strlen(file_name))); match++)
        if (match > descriptor->data && strchr("\"'=/\\", match[-1]))
            return true;
    return is_atlas_layout_page(path, descriptor, file_name);
}
