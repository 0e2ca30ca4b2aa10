#include "support/directory_walk.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>

static bool is_excluded(const FTSENT *entry, const struct stat *excluded)
{
    return entry->fts_level > 0 &&
           (entry->fts_name[0] == '.' ||
            (excluded && entry->fts_info == FTS_D && entry->fts_statp->st_dev == excluded->st_dev &&
             entry->fts_statp->st_ino == excluded->st_ino));
}

bool qh_walk_directory(const char *directory, const char *excluded_directory, qh_file_visitor visit,
                       void *context, qh_error *error)
{
    struct stat excluded_status;
    const bool has_exclusion =
        excluded_directory && stat(excluded_directory, &excluded_status) == 0;
    FTS *walk =
        fts_open((char *[]){(char *)directory, nullptr}, FTS_LOGICAL | FTS_NOCHDIR, nullptr);
    if (!walk)
        return qh_fail(error, "%s: %s", directory, strerror(errno));
    bool ok = true;
    for (FTSENT *entry = nullptr; ok && (entry = fts_read(walk));) {
        const int kind = entry->fts_info;
        if (is_excluded(entry, has_exclusion ? &excluded_status : nullptr)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
            ok = qh_fail(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        } else if (kind == FTS_F || kind == FTS_SLNONE) {
            const char *suffix = entry->fts_path + strlen(directory);
            visit(context, entry->fts_path, suffix + strspn(suffix, "/"));
        }
    }
    fts_close(walk);
    return ok;
}
