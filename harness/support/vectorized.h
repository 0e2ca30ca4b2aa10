// An attribute for functions whose loops over pixels the compiler vectorizes.
#ifndef QH_SUPPORT_VECTORIZED_H
#define QH_SUPPORT_VECTORIZED_H

#include <stdint.h> // This header defines __GLIBC__.

/// Also compiles a static function for AVX2, and selects the version at run time. Clang makes
/// NAME.resolver a global symbol, so no two such functions may have the same name.
#if defined(__x86_64__) && defined(__GLIBC__)
#define QH_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define QH_VECTORIZED
#endif

#endif
