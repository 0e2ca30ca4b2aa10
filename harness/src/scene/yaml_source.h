// Reads the YAML events of a file, and reports syntax errors with their line and likely cause.
#ifndef QH_SCENE_YAML_SOURCE_H
#define QH_SCENE_YAML_SOURCE_H

#include "support/files.h"

#include <yaml.h>

/// An open source must not be moved, because `parser` points to itself.
typedef struct qh_yaml_source {
    const char *path;
    qh_bytes bytes;
    yaml_parser_t parser;
    size_t last_event_line; ///< The line on which the last valid event started.
} qh_yaml_source;

/// Fails if the file is larger than `max_bytes`. Only a source that opened must be closed.
bool qh_yaml_source_open(qh_yaml_source *source, const char *path, size_t max_bytes,
                         qh_error *error);
void qh_yaml_source_close(qh_yaml_source *source);

/// After a success, the caller releases `event` with yaml_event_delete().
bool qh_yaml_source_read_event(qh_yaml_source *source, yaml_event_t *event, qh_error *error);

#endif
