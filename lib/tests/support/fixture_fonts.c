#include "fixture.h"

#include <fontconfig/fontconfig.h>
#include <stdio.h>
#include <string.h>

const char *find_font_path(const char *file_name)
{
    static char found_path[4096];
    found_path[0] = '\0';
    FcConfig *config = FcInitLoadConfigAndFonts();
    const FcFontSet *fonts = FcConfigGetFonts(config, FcSetSystem);
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcChar8 *path = nullptr;
        if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) == FcResultMatch &&
            strcmp(strrchr((const char *)path, '/') + 1, file_name) == 0)
            snprintf(found_path, sizeof found_path, "%s", path);
    }
    FcConfigDestroy(config);
    if (!found_path[0])
        fail_msg("the font %s is not installed: run ci/setup", file_name);
    return found_path;
}

qp_font *fixture_load_font(fixture *f, const char *file_name)
{
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create(f->ctx, &(qp_font_desc){.path = find_font_path(file_name)}, &font));
    return font;
}
