#include "results/orphans.h"

#include "results/font_pages.h"
#include "support/directory_walk.h"
#include "support/files.h"
#include "support/image/png_file.h"

#include <string.h>

typedef struct orphan_search {
    qh_run *run;
    size_t suite_prefix_length; ///< The length of the suite directory with a trailing slash.
    const qh_string_map *test_names;
    qh_string_map tests_without_golden; ///< The scenes that are compared with another scene.
    qh_string_list font_descriptor_paths;
} orphan_search;

static const char SOURCE_KEY[] = "Source", CAPTURE_SOURCE[] = "quadproof capture";

void qh_mark_as_capture(qh_metadata *metadata)
{
    qh_metadata_add(metadata, SOURCE_KEY, CAPTURE_SOURCE);
}

static bool is_capture(const char *path)
{
    qh_image image = {};
    qh_metadata metadata = {};
    qh_png_read_with_metadata(path, &image, &metadata, &(qh_error){""});
    const char *source = qh_metadata_find(&metadata, SOURCE_KEY);
    const bool is_marked = source && strcmp(source, CAPTURE_SOURCE) == 0;
    qh_metadata_free(&metadata);
    qh_image_free(&image);
    return is_marked;
}

// In this file, a `stem` is the absolute path of a PNG file without its extension.
static bool is_artifact(const char *stem)
{
    const char *suffix = qh_path_get_extension(stem);
    for (qh_artifact artifact = 0; *suffix && artifact < QH_ARTIFACT_SCENE; artifact++)
        if (strcmp(suffix + 1, qh_artifact_get_name(artifact)) == 0)
            return true;
    return false;
}

static bool has_scene_file(const char *stem)
{
    static const char *const EXTENSIONS[] = {"yaml", "yml", "YAML", "YML"};
    bool found = false;
    for (size_t i = 0; !found && i < QH_COUNT(EXTENSIONS); i++) {
        char *scene_path = qh_format_string("%s.%s", stem, EXTENSIONS[i]);
        found = qh_is_file(scene_path);
        free(scene_path);
    }
    return found;
}

static bool has_test(const orphan_search *search, const char *stem)
{
    const char *name = stem + search->suite_prefix_length;
    if (search->test_names)
        return qh_string_map_find(search->test_names, name, &(size_t){});
    return !qh_string_map_find(&search->tests_without_golden, name, &(size_t){}) &&
           has_scene_file(stem);
}

static bool is_orphan(const orphan_search *search, const char *path)
{
    char *stem = qh_path_strip_extension(path);
    bool has_owner = is_artifact(stem) || has_test(search, stem);
    char *renderer_suffix = strrchr(qh_path_get_basename(stem), '@');
    if (!has_owner && renderer_suffix) {
        *renderer_suffix = '\0';
        has_owner = has_test(search, stem);
    }
    free(stem);
    return !has_owner && !is_capture(path);
}

static void visit_file(void *context, const char *path, const char *relative_path)
{
    orphan_search *search = context;
    if (qh_has_font_descriptor_extension(relative_path))
        *qh_array_push(&search->font_descriptor_paths) = qh_format_string("%s", path);
    else if (strcmp(qh_path_get_extension(relative_path), ".png") == 0 && is_orphan(search, path))
        qh_string_list_add_unique(&search->run->orphans, path + search->suite_prefix_length);
}

static void remove_font_pages(qh_string_list *orphans, const char *descriptor_path)
{
    qh_bytes descriptor;
    if (!qh_read_font_descriptor(descriptor_path, &descriptor))
        return;
    size_t remaining_count = 0;
    for (size_t i = 0; i < orphans->count; i++) {
        if (qh_descriptor_references_page(descriptor_path, &descriptor,
                                          qh_path_get_basename(orphans->items[i])))
            free(orphans->items[i]);
        else
            orphans->items[remaining_count++] = orphans->items[i];
    }
    orphans->count = remaining_count;
    free(descriptor.data);
}

static void collect_tests_without_golden(orphan_search *search)
{
    for (size_t i = 0; i < search->run->results.count; i++) {
        const qh_result *result = &search->run->results.items[i];
        // `has_golden` is meaningful only if the scene was rendered.
        const bool was_rendered =
            result->status == QH_STATUS_PASS || result->has_artifact[QH_ARTIFACT_ACTUAL];
        if (was_rendered && !result->has_golden)
            qh_string_map_put(&search->tests_without_golden, result->name, i);
    }
}

void qh_find_orphans(qh_run *run, const char *directory, const qh_string_map *test_names)
{
    char *root = realpath(directory, nullptr);
    char *suite_prefix = qh_path_join(run->suite_directory, "");
    orphan_search search = {run, strlen(suite_prefix), .test_names = test_names};
    collect_tests_without_golden(&search);
    if (root && strlen(root) + 1 >= search.suite_prefix_length)
        qh_walk_directory(root, nullptr, visit_file, &search, &(qh_error){""});
    for (size_t i = 0; run->orphans.count && i < search.font_descriptor_paths.count; i++)
        remove_font_pages(&run->orphans, search.font_descriptor_paths.items[i]);
    qh_string_list_sort(&run->orphans);
    qh_string_list_free(&search.font_descriptor_paths);
    qh_string_map_free(&search.tests_without_golden);
    free(root);
    free(suite_prefix);
}
