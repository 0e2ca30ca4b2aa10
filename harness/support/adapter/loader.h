// Finds an adapter, loads its shared object and validates its table.
#ifndef QH_SUPPORT_ADAPTER_LOADER_H
#define QH_SUPPORT_ADAPTER_LOADER_H

#include "support/error.h"

#include <quadproof/adapter.h>

typedef struct qh_adapter {
    qp_adapter api;      ///< A copy of the adapter's table, with the variant's `features`.
    const char *variant; ///< The selected element of `api.variants`, or NULL for the default.
    char *name;          ///< `api.name`, followed by ":VARIANT" if a variant is selected.
    char *path;          ///< The absolute path of the shared object.
    /// `path`, followed by ":VARIANT" if a variant is selected. It loads the same adapter from any
    /// working directory.
    char *specifier;
    /// The caller may set the benchmark's callbacks here. Each later instance starts from a copy.
    qp_adapter_setup base_setup;
} qh_adapter;

/// Loads the adapter that `specifier`, the value of `--renderer`, selects: the NAME of a shipped
/// adapter or the PATH of a shared object, either with an optional ":VARIANT". The call needs no GL
/// context. The shared object is never unloaded, since GL libraries do not survive that.
bool qh_adapter_load(const char *specifier, qh_adapter *out, qh_error *error);
void qh_adapter_free(qh_adapter *adapter);

/// Returns whether the adapter declares every flag in `features`.
static inline bool qh_adapter_has_features(const qh_adapter *adapter, uint32_t features)
{
    return (adapter->api.features & features) == features;
}

/// Returns the name of the lowest flag in `features`, such as "QP_ADAPTER_DEPTH", or NULL if there
/// is none.
const char *qh_adapter_get_feature_name(uint32_t features);

#endif
