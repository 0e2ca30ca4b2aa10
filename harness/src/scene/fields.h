// Deserializes YAML mappings into structs. A table has one qh_field for each key, which gives the
// function that reads the value and the offset of the destination member.
#ifndef QH_SCENE_FIELDS_H
#define QH_SCENE_FIELDS_H

#include "scene/document.h"
#include "support/names.h"

/// To give read functions more state, embed a qh_reader as the first member of a struct.
typedef struct qh_reader {
    const char *path; ///< The file that error messages name.
    qh_error *error;
} qh_reader;

typedef struct qh_field qh_field;

/// Reads `node` into `out`, the address of the member at `field->offset`. On failure the function
/// sets the reader's error and returns false.
typedef bool qh_read_function(qh_reader *reader, const qh_node *node, const qh_field *field,
                              void *out);

/// One row of a table. A table has at most 64 rows, and a zeroed row terminates it.
struct qh_field {
    const char *key;
    qh_read_function *read;
    size_t offset;
    double min, max;          ///< The inclusive range of a number.
    qh_enum_name_fn get_name; ///< The names that qh_read_enum() accepts.
    const qh_field *fields;   ///< The table that qh_read_struct() reads.
    bool required;
    unsigned tags; ///< A bit set for qh_find_tagged_key(). Each table defines its own bits.
};

/// Defines `function`, a qh_enum_name_fn, from the names of `count` enumerators in order.
#define QH_DEFINE_ENUM_NAMES(function, count, ...)                                                 \
    static const char *function(int value)                                                         \
    {                                                                                              \
        static const char *const names[(count) + 1] = {__VA_ARGS__};                               \
        return names[value];                                                                       \
    }

/// Prefixes the reader's current error message with "FILE:LINE: " for `node`.
void qh_reader_prefix_location(qh_reader *reader, const qh_node *node);

/// Sets a printf-style error at `node`, and evaluates to false.
#define qh_reject_node(reader, node, ...)                                                          \
    (qh_error_set((reader)->error, __VA_ARGS__), qh_reader_prefix_location(reader, node), false)

/// Sets the error "KEY: expected EXPECTED, but found ..." at `node`.
void qh_reader_set_type_error(qh_reader *reader, const qh_node *node, const char *key,
                              const char *expected);

/// Calls qh_reader_set_type_error(), and evaluates to false.
#define qh_reject_type(reader, node, key, expected)                                                \
    (qh_reader_set_type_error(reader, node, key, expected), false)

/// Reads the keys of `map` in table order, so a row can depend on earlier rows. A member whose
/// key is absent keeps its value. `map_name` identifies the mapping in error messages.
bool qh_read_fields(qh_reader *reader, const qh_node *map, const char *map_name,
                    const qh_field *fields, void *out);

/// Returns the first key of `map` whose row in `fields` has any of `tags`, or NULL.
const qh_node *qh_find_tagged_key(const qh_node *map, const qh_field *fields, unsigned tags);

/// Reads a list of `min_count` to `max_count` floats, each within the range of `field`.
bool qh_read_floats(qh_reader *reader, const qh_node *node, const qh_field *field, size_t min_count,
                    size_t max_count, float *out);

qh_read_function qh_read_int, qh_read_float, qh_read_double, qh_read_bool;
qh_read_function qh_read_vec2;           ///< Reads two adjacent floats.
qh_read_function qh_read_vec3;           ///< Reads three adjacent floats.
qh_read_function qh_read_vec3_or_scalar; ///< Reads three floats, or broadcasts one to all three.
qh_read_function qh_read_string;         ///< Reads a `const char *` that the document owns.
qh_read_function qh_read_color;          ///< Reads a qp_color.
qh_read_function qh_read_enum;           ///< Reads an int-sized enumeration by name.
qh_read_function qh_read_struct;         ///< Reads a nested mapping with `field->fields`.

#endif
