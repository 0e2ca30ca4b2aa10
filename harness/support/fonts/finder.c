// Fontconfig is used only to list the fonts, because its own matching always returns some font.
#include "support/fonts/finder.h"

#include "support/files.h"
#include "support/names.h"

#include <ctype.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <string.h>

struct qh_font_finder {
    FcConfig *config;
};

// The enumerators are in order of preference.
typedef enum match_kind {
    MATCH_FILE_NAME,
    MATCH_FAMILY_AND_STYLE,
    MATCH_FAMILY,
    MATCH_FULL_NAME,
    MATCH_NONE
} match_kind;

typedef struct font_candidate {
    match_kind match;
    double style_distance; ///< The distance from regular weight, width and slant.
    const char *path;
    int index;
} font_candidate;

qh_font_finder *qh_font_finder_create(void)
{
    return qh_alloc(1, sizeof(qh_font_finder));
}

void qh_font_finder_destroy(qh_font_finder *finder)
{
    if (finder && finder->config)
        FcConfigDestroy(finder->config);
    free(finder);
}

static const char *get_string_property(const FcPattern *font, const char *property, int index)
{
    FcChar8 *value = nullptr;
    return FcPatternGetString(font, property, index, &value) == FcResultMatch ? (char *)value
                                                                              : nullptr;
}

static bool has_name(const FcPattern *font, const char *property, const char *name)
{
    const char *value = nullptr;
    for (int i = 0; (value = get_string_property(font, property, i)); i++)
        if (FcStrCmpIgnoreCase((const FcChar8 *)value, (const FcChar8 *)name) == 0)
            return true;
    return false;
}

// Fonts and users disagree about spaces in a style, as in "Semi Bold" and "SemiBold".
static bool equals_ignoring_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return *a == *b;
    }
}

// Returns whether `name` is the typographic family of `font`, a space, and one of its styles.
static bool has_family_and_style(const FcPattern *font, const char *name)
{
    const char *family = get_string_property(font, FC_FAMILY, 0), *style = nullptr;
    bool matches = false;
    for (int i = 0; family && !matches && (style = get_string_property(font, FC_STYLE, i)); i++) {
        char full_name[256];
        snprintf(full_name, sizeof full_name, "%s %s", family, style);
        matches = equals_ignoring_spaces(full_name, name);
    }
    return matches;
}

// The upper 16 bits of an index select a named instance of a variable font.
static bool is_named_instance(const font_candidate *candidate)
{
    return candidate->index >> 16;
}

static double compute_property_distance(const FcPattern *font, const char *property, double regular)
{
    double value = regular;
    FcPatternGetDouble(font, property, 0, &value);
    return fabs(value - regular);
}

static font_candidate match_font(const FcPattern *font, const char *name)
{
    font_candidate candidate = {.match = MATCH_NONE, .path = get_string_property(font, FC_FILE, 0)};
    FcPatternGetInteger(font, FC_INDEX, 0, &candidate.index);
    // Fontconfig lists each instance of a variable font, and once more the font as a whole, which
    // has no one weight.
    FcBool is_entire_variable_font = FcFalse;
    FcPatternGetBool(font, FC_VARIABLE, 0, &is_entire_variable_font);
    if (!candidate.path || is_entire_variable_font)
        return candidate;
    if (strcmp(qh_path_get_basename(candidate.path), name) == 0)
        return (font_candidate){.match = MATCH_FILE_NAME, .path = candidate.path};
    // A named instance can repeat the full name of the default instance.
    if (has_family_and_style(font, name))
        candidate.match = MATCH_FAMILY_AND_STYLE;
    else if (has_name(font, FC_FAMILY, name))
        candidate.match = MATCH_FAMILY;
    else if (!is_named_instance(&candidate) && has_name(font, FC_FULLNAME, name))
        candidate.match = MATCH_FULL_NAME;
    candidate.style_distance = compute_property_distance(font, FC_WEIGHT, FC_WEIGHT_REGULAR) +
                               compute_property_distance(font, FC_WIDTH, FC_WIDTH_NORMAL) +
                               compute_property_distance(font, FC_SLANT, FC_SLANT_ROMAN) * 2;
    return candidate;
}

// Ties are broken by path, so that the result does not depend on the order of installation.
static bool is_better_candidate(const font_candidate *a, const font_candidate *b)
{
    if (a->match != b->match || a->match == MATCH_NONE)
        return a->match < b->match;
    if (a->style_distance != b->style_distance)
        return a->style_distance < b->style_distance;
    if (is_named_instance(a) != is_named_instance(b))
        return is_named_instance(b);
    const int order = strcmp(a->path, b->path);
    return order ? order < 0 : a->index < b->index;
}

static bool set_not_found_error(const FcFontSet *fonts, const char *name, qh_error *error)
{
    qh_name_suggestion suggestion = {.input = name};
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        const char *path = get_string_property(fonts->fonts[i], FC_FILE, 0);
        const char *family = get_string_property(fonts->fonts[i], FC_FAMILY, 0);
        if (path)
            qh_name_suggestion_add_candidate(&suggestion, qh_path_get_basename(path));
        if (family)
            qh_name_suggestion_add_candidate(&suggestion, family);
    }
    if (!fonts || fonts->nfont == 0)
        return qh_fail(error, "font \"%.200s\" not found: no such file, and no font is installed",
                       name);
    return qh_fail(error, "font \"%.200s\" not found: no such file, and it is not installed%s",
                   name, qh_format_suggestion(suggestion.best_match).message);
}

static bool find_installed_font(qh_font_finder *finder, const char *name, qh_font_file *out,
                                qh_error *error)
{
    if (!finder->config)
        finder->config = FcInitLoadConfigAndFonts();
    const FcFontSet *fonts =
        finder->config ? FcConfigGetFonts(finder->config, FcSetSystem) : nullptr;
    font_candidate best = {.match = MATCH_NONE};
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        const font_candidate next = match_font(fonts->fonts[i], name);
        if (is_better_candidate(&next, &best))
            best = next;
    }
    if (best.match == MATCH_NONE)
        return set_not_found_error(fonts, name, error);
    snprintf(out->path, sizeof out->path, "%s", best.path);
    out->index = best.index;
    return true;
}

bool qh_font_finder_find_file(qh_font_finder *finder, const char *name, const char *directory,
                              qh_font_file *out, qh_error *error)
{
    char *path = qh_path_join(directory, name);
    snprintf(out->path, sizeof out->path, "%s", path);
    out->index = 0;
    const bool exists = qh_is_file(path);
    free(path);
    if (exists)
        return true;
    if (strchr(name, '/'))
        return qh_fail(error, "font \"%.200s\" not found: there is no file %s", name, out->path);
    return find_installed_font(finder, name, out, error);
}
