#include "system_fonts.h"

#include <string.h>

// Returns the installed font that best matches `request`, or NULL if none has the character.
static FcPattern *match_font(FcConfig *config, const qp_font_request *request)
{
    FcCharSet *characters = FcCharSetCreate();
    FcCharSetAddChar(characters, request->code_point);
    FcPattern *pattern =
        FcPatternBuild(nullptr, FC_CHARSET, FcTypeCharSet, characters, FC_COLOR, FcTypeBool,
                       (FcBool)request->prefers_color, FC_FAMILY, FcTypeString,
                       request->prefers_color ? "Noto Color Emoji" : "sans-serif", nullptr);
    FcCharSetDestroy(characters);
    if (!pattern)
        return nullptr;
    if (request->language)
        FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)request->language);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(config, pattern, &result);
    FcPatternDestroy(pattern);
    if (match && (FcPatternGetCharSet(match, FC_CHARSET, 0, &characters) != FcResultMatch ||
                  !FcCharSetHasChar(characters, request->code_point))) {
        FcPatternDestroy(match);
        return nullptr;
    }
    return match;
}

static qp_font_desc describe_font(const FcPattern *match)
{
    FcChar8 *path = (FcChar8 *)"";
    int index = 0;
    FcPatternGetString(match, FC_FILE, 0, &path);
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    return (qp_font_desc){.path = (const char *)path, .index = index};
}

// An installed font that cannot be loaded leaves a box, and does not fail the layout.
static qp_status find_font(qp_font_provider *self, const qp_font_request *request, qp_font **out)
{
    system_fonts *fonts = (system_fonts *)self;
    FcPattern *match = match_font(fonts->config, request);
    if (!match)
        return QP_OK;
    const qp_font_desc desc = describe_font(match);
    for (size_t i = 0; i < fonts->count && !*out; i++) {
        const qp_font_desc loaded = describe_font(fonts->loaded[i].match);
        if (loaded.index == desc.index && strcmp(loaded.path, desc.path) == 0)
            *out = fonts->loaded[i].font;
    }
    if (*out || fonts->count == QP_MAX_CHAIN_FONTS ||
        qp_font_create(fonts->ctx, &desc, out) != QP_OK) {
        FcPatternDestroy(match);
        return QP_OK;
    }
    fonts->loaded[fonts->count].match = match;
    fonts->loaded[fonts->count++].font = *out;
    return QP_OK;
}

void system_fonts_init(system_fonts *fonts)
{
    *fonts = (system_fonts){.provider.find_font = find_font, .config = FcInitLoadConfigAndFonts()};
}

void system_fonts_release(system_fonts *fonts)
{
    for (size_t i = 0; i < fonts->count; i++)
        FcPatternDestroy(fonts->loaded[i].match);
    FcConfigDestroy(fonts->config);
}
