#include "results/coverage.h"

#include "support/string_map.h"

#include <string.h>
#include <xxhash.h>

// Takes ownership of `name` and `reason`.
static void add_error(qh_run *merged, char *name, char *reason)
{
    qh_result *result = qh_array_push(&merged->results);
    *result = (qh_result){.status = QH_STATUS_ERROR};
    result->name = name;
    result->reason = reason;
}

// Shards complement each other only if they have the same count and the same options.
static char *describe_shard(const qh_run *part, int index)
{
    return part->options ? qh_format_string("%d/%d (%s)", index, part->shard.count, part->options)
                         : qh_format_string("%d/%d", index, part->shard.count);
}

static void check_shards(const qh_run *parts, size_t part_count, qh_run *merged)
{
    qh_string_map known_shards = {};
    for (size_t i = 0; i < part_count; i++) {
        char *shard = describe_shard(&parts[i], parts[i].shard.index);
        qh_string_map_put(&known_shards, shard, 0);
        free(shard);
    }
    for (size_t i = 0; i < part_count; i++) {
        for (int index = 1; index <= parts[i].shard.count; index++) {
            char *shard = describe_shard(&parts[i], index);
            if (!qh_string_map_find(&known_shards, shard, &(size_t){})) {
                qh_string_map_put(&known_shards, shard, 0);
                add_error(merged, qh_format_string("shard-%d-of-%d", index, parts[i].shard.count),
                          qh_format_string("the results of shard %s are missing", shard));
            }
            free(shard);
        }
    }
    qh_string_map_free(&known_shards);
}

// Returns a key that is equal for the shards `index` of runs that discovered the same scenes.
static char *format_partition_key(const qh_run *part, int index, XXH64_hash_t names_hash)
{
    char *shard = describe_shard(part, index);
    char *key = qh_format_string("%s %llx", shard, (unsigned long long)names_hash);
    free(shard);
    return key;
}

static XXH64_hash_t hash_scene_names(const qh_run *part)
{
    XXH64_hash_t hash = 0;
    for (size_t i = 0; i < part->suite_scenes.count; i++) {
        const char *name = part->suite_scenes.items[i].name;
        hash = XXH64(name, strlen(name), hash);
    }
    return hash;
}

// Every scene may have run although one was removed between two shards. Each shard must therefore
// have a successor, in cyclic order, that discovered the same scenes.
static void check_same_scenes(const qh_run *parts, size_t part_count, qh_run *merged)
{
    qh_string_map known_keys = {};
    for (size_t i = 0; i < part_count; i++) {
        char *key =
            format_partition_key(&parts[i], parts[i].shard.index, hash_scene_names(&parts[i]));
        qh_string_map_put(&known_keys, key, 0);
        free(key);
    }
    for (const qh_run *part = parts; part < parts + part_count; part++) {
        if (part->shard.count == 0)
            continue;
        const int next_index = part->shard.index % part->shard.count + 1;
        char *key = format_partition_key(part, next_index, hash_scene_names(part));
        if (!qh_string_map_find(&known_keys, key, &(size_t){}))
            add_error(merged, qh_format_string("shard-%d-of-%d", next_index, part->shard.count),
                      qh_format_string("shard %d/%d saw other scenes than shard %d/%d", next_index,
                                       part->shard.count, part->shard.index, part->shard.count));
        free(key);
    }
    qh_string_map_free(&known_keys);
}

// Returns what differs between two versions of one scene, or NULL.
static const char *find_changed_part(const qh_scene_version *a, const qh_scene_version *b)
{
    if (strcmp(a->hash, b->hash) != 0)
        return "scene";
    return a->golden_hash && b->golden_hash && strcmp(a->golden_hash, b->golden_hash) != 0
               ? "golden of"
               : nullptr;
}

static void merge_suite_scenes(const qh_run *parts, size_t part_count, qh_run *merged)
{
    qh_string_map indices = {}, changed_names = {};
    for (size_t i = 0; i < part_count; i++) {
        for (size_t j = 0; j < parts[i].suite_scenes.count; j++) {
            const qh_scene_version *scene = &parts[i].suite_scenes.items[j];
            size_t index = 0;
            if (!qh_string_map_find(&indices, scene->name, &index)) {
                qh_string_map_put(&indices, scene->name, merged->suite_scenes.count);
                qh_run_add_suite_scene(merged, scene->name, scene->hash, scene->golden_hash);
                continue;
            }
            qh_scene_version *first = &merged->suite_scenes.items[index];
            const char *changed_part = find_changed_part(first, scene);
            if (!first->golden_hash && scene->golden_hash)
                first->golden_hash = qh_format_string("%s", scene->golden_hash);
            if (changed_part && !qh_string_map_find(&changed_names, scene->name, &(size_t){})) {
                qh_string_map_put(&changed_names, scene->name, 0);
                add_error(merged, qh_format_string("%s", scene->name),
                          qh_format_string("the %s %s changed between the merged runs, so one "
                                           "of its versions was not tested",
                                           changed_part, scene->name));
            }
        }
    }
    qh_string_map_free(&indices);
    qh_string_map_free(&changed_names);
}

static void check_scenes_ran(const qh_run *parts, size_t part_count, qh_run *merged)
{
    qh_string_map result_names = {};
    for (size_t i = 0; i < part_count; i++)
        for (size_t j = 0; j < parts[i].results.count; j++)
            qh_string_map_put(&result_names, parts[i].results.items[j].name, 0);
    for (size_t i = 0; i < merged->suite_scenes.count; i++) {
        const char *name = merged->suite_scenes.items[i].name;
        if (!qh_string_map_find(&result_names, name, &(size_t){}))
            add_error(merged, qh_format_string("%s", name),
                      qh_format_string("the scene %s did not run in any of the merged runs", name));
    }
    qh_string_map_free(&result_names);
}

void qh_check_coverage(const qh_run *parts, size_t part_count, qh_run *merged)
{
    const size_t initial_count = merged->results.count;
    check_shards(parts, part_count, merged);
    merge_suite_scenes(parts, part_count, merged);
    check_scenes_ran(parts, part_count, merged);
    // The errors above are more specific.
    if (merged->results.count == initial_count)
        check_same_scenes(parts, part_count, merged);
}
