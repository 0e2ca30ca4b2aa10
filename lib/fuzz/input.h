// Converts a fuzzer's bytes to API arguments: mostly typical, and sometimes extreme or invalid.
#ifndef QP_FUZZ_INPUT_H
#define QP_FUZZ_INPUT_H

#include <quadproof/quadproof.h>

/// Values are consumed from the end and characters from the start, so that any text file is a good
/// seed. Once the input is exhausted, every value is 0.
typedef struct fuzz_input {
    const uint8_t *start, *end;
} fuzz_input;

uint8_t consume_byte(fuzz_input *input);
bool consume_bool(fuzz_input *input);
qp_color consume_color(fuzz_input *input);

/// Returns a value in 0..`count` - 1, or rarely -1 or `count`.
int consume_choice(fuzz_input *input, int count);

/// Usually returns a value in 0..`typical_max`, but can return any float.
float consume_float(fuzz_input *input, float typical_max);

static constexpr int FUZZ_FONT_COUNT = 6;
static constexpr int FUZZ_SPAN_COUNT = 3;

/// A context with fonts of every kind, and an allocator that can be made to fail.
typedef struct fuzz_context {
    qp_allocator allocator;
    unsigned allocations_until_failure; ///< 0 disables the failure.
    qp_context *ctx;
    qp_font *fonts[FUZZ_FONT_COUNT];
} fuzz_context;

/// Initializes `context` unless that was done before. `context` must not move, and is never freed.
void fuzz_context_init(fuzz_context *context, bool no_word_cache);

/// Returns whether `status` is QP_OK. Aborts if a failure has no error message.
bool fuzz_check_status(const fuzz_context *context, qp_status status);

/// Returns up to `max_bytes` of text in an arbitrary style. The result points to `spans`.
qp_text consume_text(fuzz_input *input, const fuzz_context *context, size_t max_bytes,
                     qp_span spans[FUZZ_SPAN_COUNT]);

#endif
