#include "test_api/producer.h"

#include "support/files.h"
#include "support/json.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

static constexpr size_t MAX_COMMAND_LINE_BYTES = 16 << 20;

// A process ID alone is not unique, because containers reuse it. Forked children inherit this
// value.
static char process_id[64];

__attribute__((constructor)) static void init_process_id(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    snprintf(process_id, sizeof process_id, "%ld-%lld.%09ld", (long)getpid(), (long long)now.tv_sec,
             now.tv_nsec);
}

// Only a hash is recorded, because arguments may be private.
static unsigned long long hash_arguments(void)
{
    qh_bytes command_line;
    if (!qh_read_file("/proc/self/cmdline", MAX_COMMAND_LINE_BYTES, &command_line, &(qh_error){""}))
        return 0;
    // The first argument is left out, since one program can be called by several paths.
    const size_t offset = strlen(command_line.data);
    XXH64_hash_t hash = XXH64(command_line.data + offset, command_line.count - offset, 0);
    free(command_line.data);
    // GoogleTest also selects tests by environment variables.
    static const char *const VARIABLES[] = {"GTEST_FILTER", "GTEST_SHARD_INDEX"};
    for (size_t i = 0; i < QH_COUNT(VARIABLES); i++) {
        const char *value = getenv(VARIABLES[i]);
        hash = XXH64(value ? value : "", value ? strlen(value) : 0, hash);
    }
    return hash;
}

json_t *qh_producer_create(void)
{
    char *path = realpath("/proc/self/exe", nullptr);
    struct stat status = {};
    stat("/proc/self/exe", &status);
    json_t *producer =
        json_pack("{so so so ss}", "program", qh_json_create_string(path ? path : ""), "build",
                  json_sprintf("%lld-%lld.%09ld", (long long)status.st_size,
                               (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec),
                  "arguments", json_sprintf("%016llx", hash_arguments()), "process", process_id);
    free(path);
    return producer;
}

static bool have_equal_member(const json_t *producer, const json_t *other, const char *key)
{
    return json_equal(json_object_get(producer, key), json_object_get(other, key));
}

bool qh_is_same_process(const json_t *producer, const json_t *other)
{
    return have_equal_member(producer, other, "process");
}

bool qh_is_other_process_of_program(const json_t *producer, const json_t *other)
{
    return have_equal_member(producer, other, "program") && !qh_is_same_process(producer, other);
}

bool qh_is_repeated_command(const json_t *producer, const json_t *earlier)
{
    return qh_is_other_process_of_program(producer, earlier) &&
           have_equal_member(producer, earlier, "arguments");
}

bool qh_is_rebuilt_program(const json_t *producer, const json_t *earlier)
{
    return qh_is_other_process_of_program(producer, earlier) &&
           !have_equal_member(producer, earlier, "build");
}
