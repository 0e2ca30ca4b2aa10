// The fixture that all library tests share: cmocka, fonts, and a context whose allocator counts its
// calls and can be made to fail.
#ifndef QP_TESTS_SUPPORT_FIXTURE_H
#define QP_TESTS_SUPPORT_FIXTURE_H

#include <quadproof/quadproof.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof *(array))

typedef struct test_heap {
    qp_allocator allocator;
    size_t allocation_count; ///< The number of allocation requests, including failed ones.
    size_t allocations_left; ///< The number of allocations that succeed before one fails.
    bool fails_once;         ///< If set, the allocations after that failure succeed again.
    size_t live_bytes;
} test_heap;

typedef struct fixture {
    test_heap heap;
    qp_context *ctx;
} fixture;

/// fixture_teardown() destroys the context, and fails if anything is still allocated.
int fixture_setup(void **state);
int fixture_teardown(void **state);
#define fixture_test(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

#define assert_ok(f, call)                                                                         \
    do {                                                                                           \
        if ((call) != QP_OK)                                                                       \
            fail_msg("%s: %s", #call, qp_context_error((f)->ctx));                                 \
    } while (0)

/// Returns the path of the installed font `file_name`, or fails the test. The path is valid until
/// the next call.
const char *find_font_path(const char *file_name);
qp_font *fixture_load_font(fixture *f, const char *file_name);

/// Returns a pseudorandom number below `limit`. The sequence is the same on every machine.
uint32_t generate_random_below(uint64_t *state, uint32_t limit);

#endif
