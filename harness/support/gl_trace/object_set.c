#include "support/gl_trace/object_set.h"

#include <string.h>

// Returns the index of the first object whose name is at least `name`.
static size_t find_lower_bound(const qh_gl_object_set *set, uint64_t name)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (set->items[middle].name < name)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

qh_gl_object *qh_gl_object_set_find(const qh_gl_object_set *set, uint32_t name)
{
    const size_t index = find_lower_bound(set, name);
    return index < set->count && set->items[index].name == name ? &set->items[index] : nullptr;
}

qh_gl_object *qh_gl_object_set_insert(qh_gl_object_set *set, uint32_t name)
{
    qh_gl_object *object = qh_gl_object_set_find(set, name);
    if (object)
        return object;
    const size_t index = find_lower_bound(set, name);
    const qh_gl_object *last = qh_array_push(set);
    object = &set->items[index];
    memmove(object + 1, object, (size_t)(last - object) * sizeof *object);
    *object = (qh_gl_object){.name = name};
    return object;
}

void qh_gl_object_set_remove(qh_gl_object_set *set, uint32_t first_name, uint32_t count)
{
    const size_t start = find_lower_bound(set, first_name);
    const size_t end = find_lower_bound(set, (uint64_t)first_name + count);
    if (start == end)
        return;
    memmove(set->items + start, set->items + end, (set->count - end) * sizeof *set->items);
    set->count -= end - start;
}
