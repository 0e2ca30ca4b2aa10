#include "support/path.h"

#include "support/memory.h"

#include <string.h>

const char *qh_path_get_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *qh_path_get_extension(const char *path)
{
    const char *name = qh_path_get_basename(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool qh_path_has_extension(const char *path, const char *extension)
{
    return strcasecmp(qh_path_get_extension(path), extension) == 0;
}

char *qh_path_strip_extension(const char *path)
{
    return qh_format_string("%.*s", (int)(qh_path_get_extension(path) - path), path);
}

char *qh_path_get_directory(const char *path)
{
    const int length = (int)(qh_path_get_basename(path) - path);
    return length ? qh_format_string("%.*s", length > 1 ? length - 1 : 1, path)
                  : qh_format_string(".");
}

char *qh_path_join(const char *directory, const char *path)
{
    if (path[0] == '/' || !directory || !directory[0] || strcmp(directory, ".") == 0)
        return qh_format_string("%s", path);
    return qh_format_string("%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/",
                            path);
}

char *qh_quote_for_shell(const char *path)
{
    const char *safe_characters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    if (path[strspn(path, safe_characters)] == '\0')
        return qh_format_string("%s", path);
    char *quoted = qh_alloc(strlen(path) * 4 + 3, 1), *end = quoted;
    *end++ = '\'';
    for (; *path; path++)
        end = *path == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, path, 1);
    *end = '\'';
    return quoted;
}
