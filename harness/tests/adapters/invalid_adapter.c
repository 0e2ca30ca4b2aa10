// An adapter that draws nothing, with the defect that the environment variable DEFECT names.
#include <quadproof/adapter.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static bool has_defect(const char *name)
{
    const char *defect = getenv("DEFECT");
    return defect && strcmp(defect, name) == 0;
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    if (!has_defect("create"))
        return malloc(1);
    setup->report_error("the shader does not compile");
    return nullptr;
}

static bool draw_frame(void *, const qp_adapter_frame *)
{
    return !has_defect("draw");
}

const qp_adapter *qp_get_adapter(void)
{
    if (has_defect("crash"))
        raise(SIGSEGV);
    static qp_adapter adapter;
    adapter = (qp_adapter){
        .version = has_defect("no-version") ? 0 : QP_ADAPTER_VERSION + has_defect("newer"),
        .name = has_defect("no-name") ? nullptr : "invalid",
        .create = has_defect("no-create") ? nullptr : create_renderer,
        .draw_frame = has_defect("no-draw") ? nullptr : draw_frame,
        .destroy = has_defect("no-destroy") ? nullptr : free,
    };
    return has_defect("null") ? nullptr : &adapter;
}
