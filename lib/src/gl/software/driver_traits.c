#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "gl/software/driver_traits.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

/// Returns the major version of Mesa if the driver is llvmpipe, and otherwise 0.
static long get_llvmpipe_version(const qp_gl_api *gl)
{
    static const char prefix[] = "Mesa ";
    const char *driver_name = (const char *)gl->GetString(GL_RENDERER);
    const char *version = strstr((const char *)gl->GetString(GL_VERSION), prefix);
    // Zink and virgl name llvmpipe in parentheses if they run on it.
    if (!version || !driver_name || strstr(driver_name, "llvmpipe") != driver_name)
        return 0;
    return strtol(version + strlen(prefix), nullptr, 10);
}

/// GL has no query for this number, so it is derived as llvmpipe derives it.
static long count_raster_threads(void)
{
    const char *setting = getenv("LP_NUM_THREADS");
    cpu_set_t cores;
    if (setting)
        return strtol(setting, nullptr, 10);
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

qp_gl_driver_traits qp_gl_detect_driver_traits(const qp_gl_device *device)
{
    // Versions 22 and 26 were measured. Version 23 gets the safer value of each trait.
    const long version = get_llvmpipe_version(&device->api);
    return (qp_gl_driver_traits){.has_fast_path = version >= 22,
                                 .has_rgba_fast_path = version >= 24,
                                 .has_fast_blit_to_rgb = version == 22,
                                 .has_fast_blend_color = version == 22,
                                 .thread_count = count_raster_threads()};
}
