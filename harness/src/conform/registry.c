#include "conform/registry.h"

#include "support/names.h"

static const qh_conformance_check *const FAMILIES[] = {
    qh_alpha_checks, qh_color_checks,    qh_atlas_checks, qh_position_checks, qh_glyph_checks,
    qh_text_checks,  qh_capacity_checks, qh_depth_checks, qh_gl_checks,
};

const qh_conformance_check *qh_get_conformance_check(size_t index)
{
    for (size_t i = 0; i < QH_COUNT(FAMILIES); i++)
        for (const qh_conformance_check *check = FAMILIES[i]; check->name; check++)
            if (index-- == 0)
                return check;
    return nullptr;
}

const qh_conformance_check *qh_find_conformance_check(const char *name)
{
    const qh_conformance_check *check = nullptr;
    for (size_t i = 0; (check = qh_get_conformance_check(i)) && strcmp(check->name, name) != 0; i++)
        continue;
    return check;
}

bool qh_conformance_check_matches(const qh_conformance_check *check, const char *selector)
{
    const size_t length = strlen(selector);
    return strncmp(check->name, selector, length) == 0 &&
           (check->name[length] == '\0' || check->name[length] == '/');
}

void qh_set_unknown_check_error(const char *name, qh_error *error)
{
    qh_name_suggestion suggestion = {.input = name};
    for (size_t i = 0; qh_get_conformance_check(i); i++)
        qh_name_suggestion_add_candidate(&suggestion, qh_get_conformance_check(i)->name);
    qh_error_set(error, "unknown check \"%s\"%s (`conform --list` lists them)", name,
                 qh_format_suggestion(suggestion.best_match).message);
}
