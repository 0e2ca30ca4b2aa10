#include "results/scene_hash.h"

#include "results/content_hash.h"
#include "results/font_pages.h"
#include "scene/document.h"
#include "support/files.h"

#include <dirent.h>
#include <string.h>

typedef struct input_hasher {
    char *scene_directory;
    qh_string_map *input_hashes;
    size_t hash; ///< The combined hash of the inputs that have been visited.
} input_hasher;

// The result is a sum, so it does not depend on the order of the directory's entries.
static size_t hash_font_pages(const char *descriptor_path)
{
    qh_bytes descriptor;
    if (!qh_read_font_descriptor(descriptor_path, &descriptor))
        return 0;
    char *directory = qh_path_get_directory(descriptor_path);
    DIR *stream = opendir(directory);
    size_t sum = 0;
    for (const struct dirent *entry = nullptr; stream && (entry = readdir(stream));) {
        const char *name = entry->d_name;
        if ((qh_path_has_extension(name, ".png") || qh_path_has_extension(name, ".tga")) &&
            qh_descriptor_references_page(descriptor_path, &descriptor, name)) {
            char *page_path = qh_path_join(directory, name);
            sum += qh_hash_to_integer(qh_hash_binary_file(page_path));
            free(page_path);
        }
    }
    if (stream)
        closedir(stream);
    free(directory);
    free(descriptor.data);
    return sum;
}

// A baked font's descriptor may be text, so every input is hashed as text.
static void add_input(input_hasher *hasher, const char *relative_path)
{
    char *path = qh_path_join(hasher->scene_directory, relative_path);
    size_t hash = 0;
    if (!qh_string_map_find(hasher->input_hashes, path, &hash)) {
        hash = qh_hash_to_integer(qh_hash_text_file(path));
        if (hash && qh_has_font_descriptor_extension(path))
            hash += hash_font_pages(path);
        qh_string_map_put(hasher->input_hashes, path, hash);
    }
    hasher->hash = hasher->hash * 31 + hash;
    free(path);
}

// `is_path` is set at and below the keys `fonts` and `file`, where a scalar may name an input.
// NOLINTNEXTLINE(misc-no-recursion): QH_MAX_NESTING_DEPTH limits the depth.
static void visit_node(input_hasher *hasher, const qh_node *node, bool is_path)
{
    if (node->kind == QH_NODE_SCALAR && is_path && node->text[0] != '/')
        add_input(hasher, node->text);
    for (size_t i = 0; node->kind == QH_NODE_LIST && i < node->count; i++)
        visit_node(hasher, &node->children[i], is_path);
    for (size_t i = 0; node->kind == QH_NODE_MAP && i + 1 < node->count; i += 2) {
        const char *key = node->children[i].kind == QH_NODE_SCALAR ? node->children[i].text : "";
        visit_node(hasher, &node->children[i + 1],
                   is_path || strcmp(key, "fonts") == 0 || strcmp(key, "file") == 0);
    }
}

char *qh_hash_scene(const char *path, qh_string_map *input_hashes)
{
    input_hasher hasher = {qh_path_get_directory(path), input_hashes, 0};
    qh_document document = {};
    // An invalid scene has no inputs, and its test reports the error.
    if (qh_is_file(path) && qh_document_read(&document, path, &(qh_error){""}))
        visit_node(&hasher, &document.root, false);
    qh_document_free(&document);
    free(hasher.scene_directory);
    return qh_format_string("%016zx", qh_hash_to_integer(qh_hash_text_file(path)) + hasher.hash);
}
