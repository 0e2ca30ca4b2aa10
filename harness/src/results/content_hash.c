#include "results/content_hash.h"

#include "support/files.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

// Returns the new size of `block`.
static size_t normalize_text(char *block, size_t size, bool is_first_block)
{
    const bool has_bom = is_first_block && size >= 3 && memcmp(block, "\xEF\xBB\xBF", 3) == 0;
    size_t new_size = 0;
    for (size_t i = has_bom ? 3 : 0; i < size; i++)
        if (block[i] != '\r')
            block[new_size++] = block[i];
    return new_size;
}

static char *hash_file(const char *path, bool is_text)
{
    FILE *file = qh_is_file(path) ? fopen(path, "rbe") : nullptr;
    if (!file)
        return qh_format_string(QH_MISSING_FILE_HASH);
    XXH64_state_t *state = XXH64_createState();
    if (!state)
        qh_exit_out_of_memory();
    XXH64_reset(state, 0);
    char block[BUFSIZ];
    for (bool is_first_block = true; !feof(file) && !ferror(file); is_first_block = false) {
        const size_t size = fread(block, 1, sizeof block, file);
        XXH64_update(state, block, is_text ? normalize_text(block, size, is_first_block) : size);
    }
    char *hash = ferror(file) ? qh_format_string(QH_MISSING_FILE_HASH)
                              : qh_format_string("%016" PRIx64, XXH64_digest(state));
    XXH64_freeState(state);
    fclose(file);
    return hash;
}

char *qh_hash_binary_file(const char *path)
{
    return hash_file(path, false);
}

char *qh_hash_text_file(const char *path)
{
    return hash_file(path, true);
}

size_t qh_hash_to_integer(char *hash)
{
    const size_t value = strtoull(hash, nullptr, 16);
    free(hash);
    return value;
}
