#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

void qh_error_set(qh_error *error, const char *format, ...)
{
    qh_error formatted = {""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    *error = formatted;
}
