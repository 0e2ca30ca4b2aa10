#include "verify/verifier.h"

#include "compare/compare.h"
#include "verify/ink.h"
#include "workload/reduction.h"

bench_frame_spec bench_get_warmup_spec(const bench_workload *workload, size_t index)
{
    return (bench_frame_spec){index * workload->unit_count, workload->unit_count, index};
}

bool bench_verifier_init(bench_verifier *verifier, const bench_workload_data *data, qh_error *error)
{
    const bench_workload *workload = &data->workload;
    *verifier = (bench_verifier){.data = data};
    if (data->scene)
        return bench_render_expected_scene(data->scene, &verifier->expected, error);
    bench_build_frame(data, bench_get_warmup_spec(workload, workload->warmup_frame_count - 1),
                      &verifier->frame);
    return bench_render_expected_frame(data, &verifier->frame, nullptr, &verifier->expected, error);
}

void bench_verifier_release(bench_verifier *verifier)
{
    qh_surface_free(&verifier->expected);
    bench_frame_release(&verifier->frame);
}

bool bench_verify_exact_match(const bench_verifier *verifier, const qh_image *image,
                              qh_error *error)
{
    const qh_surface *surface = &verifier->expected;
    const qh_scene *scene = verifier->data->scene;
    qh_tolerance tolerance = scene ? scene->expectations.tolerance : (qh_tolerance){};
    tolerance.tolerance_map = surface->reference_tolerance_map;
    if (tolerance.tolerance_map)
        tolerance.mode = QH_TOLERANCE_PER_PIXEL;
    const qh_comparison comparison = qh_compare_images(&surface->image, image, &tolerance);
    if (!comparison.match) {
        char *difference = qh_comparison_format_mismatch(&comparison, &surface->image, image);
        qh_error_set(error, "differs from the %s: %s",
                     tolerance.tolerance_map ? "reference renderer" : "golden", difference);
        free(difference);
    }
    return comparison.match;
}

static bench_ink_tolerance get_ink_tolerance(const bench_workload_traits *traits)
{
    return (bench_ink_tolerance){.filtered = traits->zooms || traits->item_kind == BENCH_ITEM_GLYPH,
                                 .occluded = traits->item_kind == BENCH_ITEM_LABEL};
}

bool bench_verify_ink_match(const bench_verifier *verifier, const qh_image *image, qh_error *error)
{
    return bench_compare_ink(&verifier->expected.image, image, verifier->frame.params.background,
                             get_ink_tolerance(&verifier->data->workload.traits), error);
}

// A model draws no emoji, so the expected image takes their regions from the reference renderer's.
static void copy_emoji(const bench_verifier *verifier, const bench_frame *frame, qh_image *expected)
{
    const int size_px = (int)frame->params.size_px;
    for (const bench_item *item = frame->items; item < frame->items + frame->count; item++)
        for (int y = -size_px; item->font && y < size_px / 3; y++)
            for (int x = (int)item->x; x < (int)item->x + size_px * 3 / 2; x++)
                qh_image_get_row(expected, (int)item->y + y)[x] =
                    qh_image_get_row(&verifier->expected.image, (int)item->y + y)[x];
}

static bool match_model(const bench_verifier *verifier, const bench_frame *frame,
                        const bench_text_model *model, qh_error *error)
{
    bench_ink_tolerance tolerance = get_ink_tolerance(&verifier->data->workload.traits);
    tolerance.filtered = tolerance.scaled = true;
    // A halo hides a part of the glyph before it, which depends on how both are filtered.
    for (size_t i = 0; i < verifier->frame.count; i++)
        tolerance.occluded |= verifier->frame.items[i].outline_color.a != 0;
    qh_surface expected = {};
    bool matches = bench_render_expected_frame(verifier->data, frame, model, &expected, error);
    if (matches)
        copy_emoji(verifier, frame, &expected.image);
    matches = matches && bench_compare_ink(&expected.image, model->actual, frame->params.background,
                                           tolerance, error);
    qh_surface_free(&expected);
    return matches;
}

// The fit absorbs differences in layout, so only labels need a model for each layout. The error is
// that of the first model, which is the most likely one.
static bool match_any_model(const bench_verifier *verifier, const bench_frame *frame,
                            uint32_t features, const qh_image *image, qh_error *error)
{
    static const int load_flags[] = {FT_LOAD_NO_HINTING, FT_LOAD_TARGET_NORMAL,
                                     FT_LOAD_TARGET_LIGHT, FT_LOAD_FORCE_AUTOHINT};
    const size_t hinting_count = features & QP_ADAPTER_UNHINTED ? 1 : QH_COUNT(load_flags);
    const size_t layout_count =
        verifier->data->workload.traits.item_kind == BENCH_ITEM_LABEL ? 4 : 1;
    const bool declares_kerning = features & QP_ADAPTER_KERNING;
    qh_error later_error;
    for (size_t i = 0; i < hinting_count * layout_count; i++) {
        const size_t layout = i / hinting_count;
        const bench_text_model model = {.shapes = features & QP_ADAPTER_SHAPING,
                                        .kerns = layout < 2 ? declares_kerning : !declares_kerning,
                                        .rounds_advances = layout % 2,
                                        .load_flags = load_flags[i % hinting_count],
                                        .actual = image};
        if (match_model(verifier, frame, &model, i ? &later_error : error))
            return true;
    }
    return false;
}

bool bench_verify_approximate_match(const bench_verifier *verifier, uint32_t features,
                                    const qh_image *image, qh_error *error)
{
    bench_frame scratch = {};
    const bench_frame *frame = &verifier->frame;
    const bool matches_reference =
        bench_reduce_frame(verifier->data, frame, features, &scratch) == frame &&
        features & QP_ADAPTER_SHAPING && bench_verify_exact_match(verifier, image, error);
    // A model draws effects as copies, whatever the renderer does.
    const bool matches =
        matches_reference ||
        match_any_model(verifier,
                        bench_reduce_frame(verifier->data, frame,
                                           features & ~(uint32_t)QP_ADAPTER_EFFECTS, &scratch),
                        features, image, error);
    bench_frame_release(&scratch);
    return matches;
}
