// The error type of the harness and the benchmark: a one-line message for the user.
#ifndef QH_SUPPORT_ERROR_H
#define QH_SUPPORT_ERROR_H

#define QH_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct qh_error {
    char message[2048];
} qh_error;

/// Formats the message. An argument may point into `error->message`, so a caller can add a prefix.
void qh_error_set(qh_error *error, const char *format, ...) QH_PRINTF(2);

/// Sets the message and evaluates to false. This is a macro so that static analysis sees the value.
#define qh_fail(error, ...) (qh_error_set(error, __VA_ARGS__), false)

#endif
