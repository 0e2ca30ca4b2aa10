#include "check/same_as_cycle.h"

#include "support/files.h"
#include "support/string_map.h"

// Returns the path that the `same_as` key of `scene` names, or NULL. The caller frees the string.
static char *resolve_same_as_path(const qh_scene *scene)
{
    if (!scene->expectations.same_as.path)
        return nullptr;
    char *directory = qh_path_get_directory(scene->path);
    char *path = qh_path_join(directory, scene->expectations.same_as.path);
    char *resolved_path = realpath(path, nullptr);
    free(directory);
    free(path);
    return resolved_path;
}

bool qh_validate_same_as_chain(const qh_scene *scene, qh_error *error)
{
    qh_string_map visited_paths = {};
    char *path = resolve_same_as_path(scene);
    while (path && !qh_string_map_find(&visited_paths, path, &(size_t){})) {
        qh_string_map_put(&visited_paths, path, 0);
        // A scene that does not load ends the chain, and its own test reports the error.
        qh_scene other_scene = {};
        const bool loaded = qh_scene_load(&other_scene, path, scene->fonts, &(qh_error){""});
        free(path);
        path = loaded ? resolve_same_as_path(&other_scene) : nullptr;
        qh_scene_free(&other_scene);
    }
    const bool ok = !path || qh_fail(error,
                                     "%s:%u: same_as: %s is in a cycle of same_as keys, so no "
                                     "scene is compared with a golden",
                                     scene->path, scene->expectations.same_as.line, path);
    qh_string_map_free(&visited_paths);
    free(path);
    return ok;
}
