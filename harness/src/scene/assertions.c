#include "scene/assertions.h"

#include "scene/loader.h"

#include <math.h>

static constexpr double MAX_COUNTER_VALUE = 1e18;

static const qh_field bound_fields[] = {
    {"min", qh_read_double, offsetof(qh_counter_assertion, min), .max = MAX_COUNTER_VALUE},
    {"max", qh_read_double, offsetof(qh_counter_assertion, max), .max = MAX_COUNTER_VALUE},
    {},
};

// Reads either an exact value or {min, max}.
static bool read_assertion(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_counter_assertion *assertion = out;
    *assertion = (qh_counter_assertion){.line = node->line, .max = INFINITY};
    if (node->kind != QH_NODE_MAP) {
        const bool ok = qh_read_double(reader, node, field, &assertion->min);
        assertion->max = assertion->min;
        return ok;
    }
    if (!qh_read_fields(reader, node, field->key, bound_fields, assertion))
        return false;
    if (node->count == 0 || assertion->min > assertion->max)
        return qh_reject_node(reader, node,
                              "%s: expected \"min\", \"max\", or both with min <= max", field->key);
    return true;
}

#define COUNTER_FIELD(name, is_cumulative)                                                         \
    {#name, read_assertion, QH_COUNTER_##name * sizeof(qh_counter_assertion),                      \
     .max = MAX_COUNTER_VALUE},

/// The destination is an array of qh_counter_assertion, indexed by qh_counter.
static const qh_field counter_fields[] = {QH_COUNTERS(COUNTER_FIELD){}};

bool qh_read_assertions(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_counter_assertion assertions[QH_COUNTER_COUNT] = {};
    if (!qh_read_fields(reader, node, field->key, counter_fields, assertions))
        return false;

    qh_scene *scene = qh_get_loader(reader)->scene;
    const size_t first = scene->assertions.count;
    for (qh_counter counter = 0; counter < QH_COUNTER_COUNT; counter++) {
        assertions[counter].counter = counter;
        if (assertions[counter].line) // The line stays 0 if the key is absent.
            *qh_array_push(&scene->assertions) = assertions[counter];
    }
    *(qh_array_range *)out = (qh_array_range){first, scene->assertions.count - first};
    return true;
}
