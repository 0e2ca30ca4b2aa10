#include "support/adapter/loader.h"

#include "support/files.h"
#include "support/subprocess.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct shipped_adapter {
    const char *name;
    const char *packages; ///< The Debian packages without which the build omits the adapter.
} shipped_adapter;

static const shipped_adapter SHIPPED_ADAPTERS[] = {
    {"quadproof", nullptr},
    {"ftgl", "libftgl-dev and g++"},
    {"imgui", "libimgui-dev and g++"},
    {"pango", "libpango1.0-dev"},
    {"stb", "libstb-dev"},
};

const char *qh_adapter_get_feature_name(uint32_t features)
{
#define RETURN_IF_SET(flag)                                                                        \
    if (features & (flag))                                                                         \
    return #flag
    RETURN_IF_SET(QP_ADAPTER_UNICODE);
    RETURN_IF_SET(QP_ADAPTER_ROTATION);
    RETURN_IF_SET(QP_ADAPTER_DEPTH);
    RETURN_IF_SET(QP_ADAPTER_UNHINTED);
    RETURN_IF_SET(QP_ADAPTER_SUBPIXEL_POSITIONS);
    RETURN_IF_SET(QP_ADAPTER_KERNING);
    RETURN_IF_SET(QP_ADAPTER_SHAPING);
    RETURN_IF_SET(QP_ADAPTER_RESTORES_STATE);
    RETURN_IF_SET(QP_ADAPTER_COMPATIBILITY_PROFILE);
    RETURN_IF_SET(QP_ADAPTER_MULTIPLE_FONTS);
    RETURN_IF_SET(QP_ADAPTER_BOXES);
    RETURN_IF_SET(QP_ADAPTER_SPANS);
    RETURN_IF_SET(QP_ADAPTER_EFFECTS);
    RETURN_IF_SET(QP_ADAPTER_COLOR_GLYPHS);
    RETURN_IF_SET(QP_ADAPTER_TRANSFORM);
    RETURN_IF_SET(QP_ADAPTER_PROJECTION);
    RETURN_IF_SET(QP_ADAPTER_NO_GL);
#undef RETURN_IF_SET
    return nullptr;
}

static char *find_shipped_adapter(const shipped_adapter *shipped, qh_error *error)
{
    char *file_name = qh_format_string("adapters/%s.so", shipped->name);
    char *expected_path = qh_get_libexec_path(file_name);
    char *path = realpath(expected_path, nullptr);
    if (!path && shipped->packages)
        qh_error_set(error, "this build has no %s adapter; install %s, and build quadproof again",
                     shipped->name, shipped->packages);
    else if (!path)
        qh_error_set(error, "%s: %s", expected_path, strerror(errno));
    free(expected_path);
    free(file_name);
    return path;
}

// Returns an absolute path, because dlopen() would search the library path for a bare file name.
static char *find_adapter(const char *name, qh_error *error)
{
    for (size_t i = 0; i < QH_COUNT(SHIPPED_ADAPTERS); i++)
        if (strcmp(name, SHIPPED_ADAPTERS[i].name) == 0)
            return find_shipped_adapter(&SHIPPED_ADAPTERS[i], error);
    char *path = realpath(name, nullptr);
    if (!path && strpbrk(name, "./")) {
        qh_error_set(error, "%s: %s", name, strerror(errno));
    } else if (!path) {
        qh_error_set(error, "unknown renderer \"%s\"; expected the path of an adapter, or one of",
                     name);
        for (size_t i = 0; i < QH_COUNT(SHIPPED_ADAPTERS); i++)
            qh_error_set(error, "%s%s %s", error->message, i ? "," : "", SHIPPED_ADAPTERS[i].name);
    }
    return path;
}

static bool read_table(const char *path, qp_adapter *out, qh_error *error)
{
    if (!qh_is_file(path))
        return qh_fail(error, "not an adapter: it is not a regular file");
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *cause = dlerror();
        const size_t length = strlen(path);
        if (strncmp(cause, path, length) == 0 && cause[length] == ':')
            cause += length + strlen(": ");
        return qh_fail(error, "cannot be loaded as an adapter: %s", cause);
    }
    typeof(&qp_get_adapter) get_adapter = (typeof(&qp_get_adapter))dlsym(library, "qp_get_adapter");
    if (!get_adapter)
        return qh_fail(error, "not an adapter: it does not export qp_get_adapter, which "
                              "<quadproof/adapter.h> declares");
    const qp_adapter *table = get_adapter();
    if (!table)
        return qh_fail(error, "qp_get_adapter returned NULL");
    if (table->version == 0)
        return qh_fail(error, "qp_adapter.version is 0; set it to QP_ADAPTER_VERSION");
    if (table->version > QP_ADAPTER_VERSION)
        return qh_fail(error,
                       "the adapter has version %u, which is newer than version %d of this "
                       "quadproof; upgrade quadproof, or build the adapter against its header",
                       table->version, QP_ADAPTER_VERSION);
    // Once there is a second version, only the members of `table->version` may be copied.
    static_assert(QP_ADAPTER_VERSION == 1);
    *out = *table;
    const char *missing_member = !out->name || !out->name[0] ? "name"
                                 : !out->create              ? "create"
                                 : !out->draw_frame          ? "draw_frame"
                                 : !out->destroy             ? "destroy"
                                                             : nullptr;
    return !missing_member || qh_fail(error, "qp_adapter.%s is not set", missing_member);
}

static int probe_table(const void *path)
{
    // A sanitizer's handlers would turn a crash into an ordinary exit.
    signal(SIGSEGV, SIG_DFL);
    signal(SIGBUS, SIG_DFL);
    read_table(path, &(qp_adapter){}, &(qh_error){});
    _exit(0);
}

// A truncated file or a faulty constructor crashes inside dlopen(), so a child process tries first.
static bool check_loadable(const char *path, qh_error *error)
{
    const qh_termination termination = qh_run_in_child_process(probe_table, path);
    if (termination.exit_status == 0)
        return true;
    char *description = qh_termination_format(termination);
    qh_error_set(error, "cannot be loaded as an adapter: the process that loaded it %s",
                 description);
    free(description);
    return false;
}

static bool select_variant(qh_adapter *adapter, const char *variant, qh_error *error)
{
    const char *const *variants = adapter->api.variants;
    if (!variants || !variants[0])
        return qh_fail(error, "unknown variant \"%s\"; the adapter has no variants", variant);
    qh_error_set(error, "unknown variant \"%s\"; expected one of", variant);
    for (size_t i = 0; variants[i]; i++) {
        if (strcmp(variants[i], variant) == 0)
            adapter->variant = variants[i];
        qh_error_set(error, "%s%s %s", error->message, i ? "," : "", variants[i]);
    }
    if (adapter->variant && adapter->api.get_variant_features)
        adapter->api.features = adapter->api.get_variant_features(adapter->variant);
    return adapter->variant;
}

static char *append_variant(const char *name, const char *variant)
{
    return variant ? qh_format_string("%s:%s", name, variant) : qh_format_string("%s", name);
}

bool qh_adapter_load(const char *specifier, qh_adapter *out, qh_error *error)
{
    // A colon in the name of a directory or of an existing file does not start a variant.
    char *name = qh_format_string("%s", specifier);
    char *variant = qh_is_file(name) ? nullptr : strrchr(name, ':');
    if (variant && strchr(variant, '/'))
        variant = nullptr;
    if (variant)
        *variant++ = '\0';

    *out = (qh_adapter){.path = find_adapter(name, error)};
    const bool loaded = out->path && check_loadable(out->path, error) &&
                        read_table(out->path, &out->api, error) &&
                        (!variant || select_variant(out, variant, error));
    if (loaded) {
        out->name = append_variant(out->api.name, out->variant);
        out->specifier = append_variant(out->path, out->variant);
    } else {
        if (out->path)
            qh_error_set(error, "%s: %s", name, error->message);
        qh_adapter_free(out);
    }
    free(name);
    return loaded;
}

void qh_adapter_free(qh_adapter *adapter)
{
    free(adapter->name);
    free(adapter->path);
    free(adapter->specifier);
    *adapter = (qh_adapter){};
}
