#include "cli/comparison_options.h"

#include <limits.h>

static bool parse_rect(const char *text, qh_rect *rect, qh_error *error)
{
    int *const members[] = {&rect->x, &rect->y, &rect->width, &rect->height};
    const char *next = text;
    for (size_t i = 0; i < QH_COUNT(members); i++) {
        char *end = nullptr;
        const long value = strtol(next, &end, 10);
        const bool is_size = i >= 2, is_last = i + 1 == QH_COUNT(members);
        if (end == next || *end != (is_last ? '\0' : ',') || value < (is_size ? 1 : 0) ||
            value > INT_MAX)
            return qh_fail(error,
                           "--ignore takes X,Y,W,H, with X and Y at least 0 and W and H at least "
                           "1, not \"%s\"",
                           text);
        *members[i] = (int)value;
        next = end + 1;
    }
    return true;
}

bool qh_arguments_get_tolerance(const qh_command_line *arguments,
                                qh_rect rects[static QH_MAX_REPEATED_VALUES],
                                qh_tolerance *tolerance, qh_error *error)
{
    const bool has_delta = arguments->texts[QH_OPTION_TOLERANCE] != nullptr;
    *tolerance = (qh_tolerance){.mode = has_delta ? QH_TOLERANCE_UNIFORM : QH_TOLERANCE_DEFAULT,
                                .delta = (int)arguments->numbers[QH_OPTION_TOLERANCE],
                                .max_outliers = (size_t)arguments->numbers[QH_OPTION_OUTLIERS],
                                .ignored = rects,
                                .allowance = has_delta ? QH_ALLOW_NOTHING : QH_ALLOW_ROUNDING};
    if (arguments->texts[QH_OPTION_ALLOW])
        tolerance->allowance = QH_ALLOW_ANTIALIASING;
    for (size_t i = 0; i < arguments->repeated_value_count; i++)
        if (arguments->repeated_values[i].row == QH_OPTION_IGNORE &&
            !parse_rect(arguments->repeated_values[i].text, &rects[tolerance->ignored_count++],
                        error))
            return false;
    return true;
}

const char *qh_arguments_get_tolerance_source(const qh_command_line *arguments)
{
    return arguments->texts[QH_OPTION_TOLERANCE] ? "set by --tolerance" : "default";
}
