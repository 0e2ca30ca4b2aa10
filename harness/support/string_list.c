#include "support/string_list.h"

#include <string.h>

bool qh_string_list_contains(const qh_string_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

void qh_string_list_add_unique(qh_string_list *list, const char *text)
{
    if (!qh_string_list_contains(list, text))
        *qh_array_push(list) = qh_format_string("%s", text);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void qh_string_list_sort(qh_string_list *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

void qh_string_list_free(qh_string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (qh_string_list){};
}
