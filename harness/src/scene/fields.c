#include "scene/fields.h"

#include <math.h>
#include <quadproof/context.h>
#include <string.h>
#include <strings.h>

static constexpr int MAX_FIELDS = 64;

void qh_reader_prefix_location(qh_reader *reader, const qh_node *node)
{
    qh_error_set(reader->error, "%s:%u: %s", reader->path, (unsigned)node->line,
                 reader->error->message);
}

void qh_reader_set_type_error(qh_reader *reader, const qh_node *node, const char *key,
                              const char *expected)
{
    qh_error found = {"a mapping"};
    if (node->kind == QH_NODE_EMPTY && node->count)
        qh_error_set(&found, "%s", node->text);
    else if (node->kind == QH_NODE_EMPTY)
        qh_error_set(&found,
                     "no value (# starts a comment, so a value that begins with # must be quoted)");
    else if (node->kind == QH_NODE_SCALAR)
        qh_error_set(&found, "\"%.80s\"", node->text);
    else if (node->kind == QH_NODE_LIST)
        qh_error_set(&found, "a list of length %u", node->count);
    qh_error_set(reader->error, "%s: expected %s, but found %s", key, expected, found.message);
    qh_reader_prefix_location(reader, node);
}

static bool reject_unknown_key(qh_reader *reader, const qh_node *key, const char *map_name,
                               const qh_field *fields)
{
    qh_name_suggestion suggestion = {.input = key->text};
    for (const qh_field *field = fields; field->key; field++)
        qh_name_suggestion_add_candidate(&suggestion, field->key);
    const char *hint = "";
    if (key[1].kind == QH_NODE_EMPTY && !key[1].count)
        hint = " (inside braces, a value with a comma must be quoted, and a colon must be followed "
               "by a space)";
    return qh_reject_node(reader, key, "unknown key \"%.80s\" in %s%s%s", key->text, map_name,
                          qh_format_suggestion(suggestion.best_match).message, hint);
}

// Sets `keys[row]` to the key node that matches each row of `fields`. Absent keys stay NULL.
static bool match_keys(qh_reader *reader, const qh_node *map, const char *map_name,
                       const qh_field *fields, const qh_node **keys)
{
    for (size_t i = 0; i < map->count; i += 2) {
        const qh_node *key = &map->children[i];
        if (key->kind != QH_NODE_SCALAR)
            return qh_reject_type(reader, key, map_name, "a key");
        size_t row = 0;
        while (fields[row].key && strcmp(fields[row].key, key->text) != 0)
            row++;
        if (!fields[row].key)
            return reject_unknown_key(reader, key, map_name, fields);
        if (!keys[row])
            keys[row] = key;
        else if (!key->is_merged)
            return qh_reject_node(reader, key, "duplicate key \"%s\"; it is also on line %u",
                                  key->text, (unsigned)keys[row]->line);
    }
    return true;
}

bool qh_read_fields(qh_reader *reader, const qh_node *map, const char *map_name,
                    const qh_field *fields, void *out)
{
    if (map->kind != QH_NODE_MAP)
        return qh_reject_type(reader, map, map_name, "a mapping of keys to values");
    const qh_node *keys[MAX_FIELDS] = {};
    if (!match_keys(reader, map, map_name, fields, keys))
        return false;
    for (size_t row = 0; fields[row].key; row++) {
        const qh_field *field = &fields[row];
        if (!keys[row] && field->required)
            return qh_reject_node(reader, map, "%s requires the key \"%s\"", map_name, field->key);
        if (keys[row] && !field->read(reader, keys[row] + 1, field, (char *)out + field->offset))
            return false;
    }
    return true;
}

const qh_node *qh_find_tagged_key(const qh_node *map, const qh_field *fields, unsigned tags)
{
    for (size_t i = 0; i < map->count; i += 2) {
        const qh_node *key = &map->children[i];
        for (const qh_field *field = fields; field->key && key->kind == QH_NODE_SCALAR; field++)
            if (field->tags & tags && strcmp(field->key, key->text) == 0)
                return key;
    }
    return nullptr;
}

bool qh_read_struct(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    return qh_read_fields(reader, node, field->key, field->fields, out);
}

// The harness never calls setlocale(), so the decimal separator is always a point.
bool qh_read_double(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    char *end = nullptr;
    const double number = node->kind == QH_NODE_SCALAR ? strtod(node->text, &end) : NAN;
    if (!isfinite(number) || end == node->text || end != node->text + node->count)
        return qh_reject_type(reader, node, field->key, "a finite number, such as 12 or 0.5");
    if (number < field->min || number > field->max)
        return qh_reject_node(reader, node, "%s: %.80s is outside the range %.10g to %.10g",
                              field->key, node->text, field->min, field->max);
    *(double *)out = number;
    return true;
}

bool qh_read_float(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    double number = 0;
    if (!qh_read_double(reader, node, field, &number))
        return false;
    *(float *)out = (float)number;
    return true;
}

bool qh_read_int(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    double number = 0;
    if (!qh_read_double(reader, node, field, &number))
        return false;
    if (number != floor(number))
        return qh_reject_type(reader, node, field->key, "an integer");
    *(int *)out = (int)number;
    return true;
}

bool qh_read_floats(qh_reader *reader, const qh_node *node, const qh_field *field, size_t min_count,
                    size_t max_count, float *out)
{
    if (node->kind != QH_NODE_LIST || node->count < min_count || node->count > max_count) {
        qh_error expected;
        if (min_count == max_count)
            qh_error_set(&expected, "a list of %zu numbers", min_count);
        else
            qh_error_set(&expected, "a list of %zu or %zu numbers", min_count, max_count);
        return qh_reject_type(reader, node, field->key, expected.message);
    }
    for (size_t i = 0; i < node->count; i++)
        if (!qh_read_float(reader, &node->children[i], field, &out[i]))
            return false;
    return true;
}

bool qh_read_vec3(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    return qh_read_floats(reader, node, field, 3, 3, out);
}

bool qh_read_vec2(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    return qh_read_floats(reader, node, field, 2, 2, out);
}

bool qh_read_vec3_or_scalar(qh_reader *reader, const qh_node *node, const qh_field *field,
                            void *out)
{
    float *components = out;
    if (node->kind == QH_NODE_LIST)
        return qh_read_vec3(reader, node, field, components);
    if (!qh_read_float(reader, node, field, components))
        return false;
    components[1] = components[2] = components[0];
    return true;
}

bool qh_read_bool(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; node->kind == QH_NODE_SCALAR && i < QH_COUNT(spellings); i++) {
        if (strcasecmp(node->text, spellings[i]) == 0) {
            *(bool *)out = i % 2;
            return true;
        }
    }
    return qh_reject_type(reader, node, field->key, "true or false");
}

bool qh_read_string(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    if (node->kind != QH_NODE_SCALAR || node->count == 0 || strlen(node->text) != node->count)
        return qh_reject_type(reader, node, field->key, "a non-empty string");
    *(const char **)out = node->text;
    return true;
}

bool qh_read_color(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    const size_t digit_count =
        node->kind == QH_NODE_SCALAR && node->text[0] == '#' ? node->count - 1 : 0;
    if ((digit_count != 3 && digit_count != 6 && digit_count != 8) ||
        strspn(node->text + 1, "0123456789abcdefABCDEF") != digit_count)
        return qh_reject_type(reader, node, field->key, "\"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"");

    unsigned long value = strtoul(node->text + 1, nullptr, 16);
    if (digit_count == 3)
        value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    if (digit_count != 8)
        value = value << 8 | 0xff;
    *(qp_color *)out = (qp_color){(uint8_t)(value >> 24), (uint8_t)(value >> 16),
                                  (uint8_t)(value >> 8), (uint8_t)value};
    return true;
}

bool qh_read_enum(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    const char *name = nullptr;
    if (!qh_read_string(reader, node, field, &name))
        return false;
    if (qh_parse_enum_name(field->get_name, field->key, name, out, reader->error))
        return true;
    qh_reader_prefix_location(reader, node);
    return false;
}
