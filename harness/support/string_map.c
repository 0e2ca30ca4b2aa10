// The map is a Jansson object, whose randomly seeded hash prevents input from forcing collisions.
#include "support/string_map.h"

#include "support/memory.h"
#include "support/names.h"

#include <jansson.h>

void qh_string_map_put(qh_string_map *map, const char *key, size_t value)
{
    if (!map->table)
        map->table = json_object();
    if (json_object_set_new_nocheck(map->table, key, json_integer((json_int_t)value)) != 0)
        qh_exit_out_of_memory();
}

bool qh_string_map_find(const qh_string_map *map, const char *key, size_t *value)
{
    const json_t *entry = json_object_get(map->table, key);
    *value = (size_t)json_integer_value(entry);
    return entry != nullptr;
}

const char *qh_string_map_find_nearest_key(const qh_string_map *map, const char *input)
{
    qh_name_suggestion suggestion = {.input = input};
    for (void *iterator = json_object_iter(map->table); iterator;
         iterator = json_object_iter_next(map->table, iterator))
        qh_name_suggestion_add_candidate(&suggestion, json_object_iter_key(iterator));
    return suggestion.best_match;
}

void qh_string_map_free(qh_string_map *map)
{
    json_decref(map->table);
    map->table = nullptr;
}
