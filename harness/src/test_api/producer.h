// Identifies the program that made a result. Programs share an output directory, so a run must tell
// its own earlier results from those of other programs and of other selections of its tests.
#ifndef QH_TEST_API_PRODUCER_H
#define QH_TEST_API_PRODUCER_H

#include <jansson.h>

/// Returns a new object that describes the calling process.
json_t *qh_producer_create(void);

// Each of the following functions returns false if an argument is NULL.

/// A process and its forked children count as one.
bool qh_is_same_process(const json_t *producer, const json_t *other);

/// Returns whether the two are different processes of one executable path.
bool qh_is_other_process_of_program(const json_t *producer, const json_t *other);

/// Returns whether `producer` runs the command line of `earlier` again.
bool qh_is_repeated_command(const json_t *producer, const json_t *earlier);

/// Returns whether `producer` is another build of the program of `earlier`.
bool qh_is_rebuilt_program(const json_t *producer, const json_t *earlier);

#endif
