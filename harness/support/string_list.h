// A growable list that owns its strings.
#ifndef QH_SUPPORT_STRING_LIST_H
#define QH_SUPPORT_STRING_LIST_H

#include "support/memory.h"

typedef QH_ARRAY(char *) qh_string_list;

bool qh_string_list_contains(const qh_string_list *list, const char *text);

/// Appends a copy of `text`, unless the list already contains it.
void qh_string_list_add_unique(qh_string_list *list, const char *text);

/// Sorts the list in byte order.
void qh_string_list_sort(qh_string_list *list);
void qh_string_list_free(qh_string_list *list);

#endif
