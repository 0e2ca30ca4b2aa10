#include "support/memory.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>

void qh_exit_out_of_memory(void)
{
    fputs("quadproof: out of memory\n", stderr);
    exit(2);
}

static void *require_allocation(void *block)
{
    if (!block)
        qh_exit_out_of_memory();
    return block;
}

void *qh_alloc(size_t count, size_t item_size)
{
    return require_allocation(calloc(count ? count : 1, item_size));
}

void *qh_realloc(void *block, size_t count, size_t item_size)
{
    return require_allocation(reallocarray(block, count ? count : 1, item_size));
}

char *qh_format_string(const char *format, ...)
{
    char *text = nullptr;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return require_allocation(length < 0 ? nullptr : text);
}

void qh_disable_heap_trimming(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

void *qh_array_ensure_capacity(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : 4;
    return qh_realloc(items, *capacity, item_size);
}
