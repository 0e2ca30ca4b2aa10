// A growable byte string.
#ifndef BENCH_CORPUS_BUFFER_H
#define BENCH_CORPUS_BUFFER_H

#include <stddef.h>

/// The owner frees `bytes`, which is NUL-terminated once anything has been appended.
typedef struct bench_buffer {
    char *bytes;
    size_t length, capacity;
} bench_buffer;

void bench_buffer_append(bench_buffer *buffer, const char *bytes, size_t length);

#endif
