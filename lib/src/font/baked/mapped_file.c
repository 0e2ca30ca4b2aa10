#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "font/baked/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

const char *qp_file_map(const char *path, qp_byte_span *out)
{
    struct stat file_info;
    if (stat(path, &file_info) != 0)
        return strerror(errno);
    if (!S_ISREG(file_info.st_mode))
        return "not a regular file";
    if (file_info.st_size == 0)
        return "the file is empty";
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return strerror(errno);
    out->size = (size_t)file_info.st_size;
    out->bytes = mmap(nullptr, out->size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const char *reason = out->bytes == MAP_FAILED ? strerror(errno) : nullptr;
    close(descriptor);
    return reason;
}

void qp_file_unmap(qp_byte_span file)
{
    munmap((void *)file.bytes, file.size);
}
