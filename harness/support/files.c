#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_PREFIX ".quadproof-"

bool qh_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool qh_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool qh_is_same_file(const char *path, const char *other_path)
{
    struct stat a, b;
    return stat(path, &a) == 0 && S_ISREG(a.st_mode) && stat(other_path, &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

char *qh_resolve_directory(const char *directory, qh_error *error)
{
    char *resolved = realpath(directory, nullptr);
    if (!resolved) {
        qh_error_set(error, "%s: %s", directory, strerror(errno));
        return nullptr;
    }
    char *with_slash = qh_path_join(resolved, "");
    free(resolved);
    return with_slash;
}

char *qh_get_libexec_path(const char *name)
{
    char *program_path = realpath("/proc/self/exe", nullptr);
    char *directory = qh_path_get_directory(program_path ? program_path : "");
    const bool is_in_libexec = fnmatch("*/libexec/quadproof", directory, 0) == 0;
    char *path =
        qh_format_string("%s%s/%s", directory, is_in_libexec ? "" : "/../libexec/quadproof", name);
    free(directory);
    free(program_path);
    return path;
}

bool qh_create_directory(const char *path, qh_error *error)
{
    if (qh_is_directory(path))
        return true;
    char *prefix = qh_format_string("%s/", path);
    bool ok = true;
    for (char *slash = prefix; ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        const int error_number = mkdir(prefix, 0777) != 0 ? errno : 0;
        if (error_number && !qh_is_directory(prefix))
            ok = qh_fail(error, "%s: cannot create the directory: %s", prefix,
                         strerror(error_number));
        *slash = '/';
    }
    free(prefix);
    return ok;
}

// A pipe has no known size, so this function reads to end-of-file or to `max_size` + 1 bytes.
static void read_stream(FILE *file, size_t max_size, qh_bytes *bytes)
{
    for (size_t capacity = 1 << 16; bytes->count <= max_size; capacity *= 2) {
        const size_t requested = capacity <= max_size ? capacity : max_size + 1;
        bytes->data = qh_realloc(bytes->data, requested + 1, 1);
        bytes->count += fread(bytes->data + bytes->count, 1, requested - bytes->count, file);
        // NOLINTNEXTLINE(*ArrayBound): fread() never exceeds the requested size.
        bytes->data[bytes->count] = '\0';
        if (bytes->count < requested)
            break;
    }
}

bool qh_read_file(const char *path, size_t max_size, qh_bytes *bytes, qh_error *error)
{
    *bytes = (qh_bytes){};
    FILE *file = fopen(path, "rb");
    if (!file)
        return qh_fail(error, "%s: cannot read: %s", path, strerror(errno));
    struct stat status;
    const bool too_large = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > max_size;
    if (!too_large)
        read_stream(file, max_size, bytes);

    bool ok = true;
    if (ferror(file))
        ok = qh_fail(error, "%s: cannot read: %s", path, strerror(errno));
    else if (too_large || bytes->count > max_size)
        ok = qh_fail(error, "%s: the file exceeds the limit of %zu MiB", path, max_size >> 20);
    fclose(file);
    if (!ok) {
        free(bytes->data);
        *bytes = (qh_bytes){};
    }
    return ok;
}

bool qh_write_file(const char *path, const void *bytes, size_t count, qh_error *error)
{
    qh_atomic_file file;
    if (!qh_atomic_file_open(&file, path, error))
        return false;
    fwrite(bytes, 1, count, file.stream);
    return qh_atomic_file_commit(&file, error);
}

bool qh_flush_stdout(qh_error *error)
{
    if (fflush(stdout) != 0)
        return qh_fail(error, "cannot write to standard output: %s", strerror(errno));
    return !ferror(stdout) || qh_fail(error, "cannot write to standard output");
}

// In a container, each run may get the process ID of the run before it.
static bool is_abandoned_file(const char *name)
{
    if (fnmatch(TEMPORARY_PREFIX "[1-9]*-[0-9]*.tmp", name, 0) != 0)
        return false;
    const pid_t writer = (pid_t)strtol(name + strlen(TEMPORARY_PREFIX), nullptr, 10);
    return writer == getpid() || (kill(writer, 0) != 0 && errno == ESRCH);
}

void qh_remove_abandoned_files(const char *directory)
{
    DIR *stream = opendir(directory);
    if (!stream)
        return;
    for (const struct dirent *entry = nullptr; (entry = readdir(stream));) {
        if (!is_abandoned_file(entry->d_name))
            continue;
        char *path = qh_path_join(directory, entry->d_name);
        unlink(path);
        free(path);
    }
    closedir(stream);
}

// The temporary file is a hidden sibling of the target, because rename() cannot cross file systems.
static FILE *open_temporary_file(qh_atomic_file *file, const char *directory)
{
    for (unsigned attempt = 0;; attempt++) {
        free(file->temporary_path);
        file->temporary_path = qh_format_string("%s/" TEMPORARY_PREFIX "%ld-%u.tmp", directory,
                                                (long)getpid(), attempt);
        FILE *stream = fopen(file->temporary_path, "wbx");
        if (stream || errno != EEXIST)
            return stream;
    }
}

bool qh_atomic_file_open(qh_atomic_file *file, const char *path, qh_error *error)
{
    const bool is_special_file = access(path, F_OK) == 0 && !qh_is_file(path);
    // Resolving the path preserves a symbolic link and replaces its target.
    char *resolved = is_special_file ? nullptr : realpath(path, nullptr);
    *file = (qh_atomic_file){.path = resolved ? resolved : qh_format_string("%s", path)};

    char *directory = qh_path_get_directory(file->path);
    if (qh_create_directory(directory, error)) {
        file->stream = is_special_file ? fopen(path, "wb") : open_temporary_file(file, directory);
        if (!file->stream)
            qh_error_set(error, "%s: cannot write: %s", path, strerror(errno));
    }
    free(directory);
    if (file->stream)
        return true;
    free(file->path);
    free(file->temporary_path);
    return false;
}

bool qh_atomic_file_commit(qh_atomic_file *file, qh_error *error)
{
    bool ok = !ferror(file->stream);
    ok = fclose(file->stream) == 0 && ok;
    file->stream = nullptr;
    ok = ok && (!file->temporary_path || rename(file->temporary_path, file->path) == 0);
    if (ok) {
        free(file->temporary_path);
        file->temporary_path = nullptr;
    }
    if (!ok)
        qh_error_set(error, "%s: cannot write: %s", file->path, strerror(errno));
    qh_atomic_file_discard(file);
    return ok;
}

void qh_atomic_file_discard(qh_atomic_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary_path)
        unlink(file->temporary_path);
    free(file->path);
    free(file->temporary_path);
    *file = (qh_atomic_file){};
}
