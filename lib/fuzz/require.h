// Declares libFuzzer's entry point, and the assertion macro that all fuzz targets use.
#ifndef QP_FUZZ_REQUIRE_H
#define QP_FUZZ_REQUIRE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// Works like assert(), but is also active with NDEBUG.
#define require(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition),      \
            abort()))

#endif
