#include "support/adapter/calibration.h"

#include "support/image/ink_bounds.h"
#include "support/memory.h"

#include <ft2build.h>
#include FT_FREETYPE_H

static constexpr int PROBE_SIZE_PX = 64;
static constexpr int FRAME_SIZE_PX = 4 * PROBE_SIZE_PX;
static constexpr int PROBE_ORIGIN_PX = FRAME_SIZE_PX / 2;

// Hinting and the threshold of the ink bounds each move an edge by up to half a pixel.
static constexpr double HEIGHT_TOLERANCE_PX = 1.5;
static constexpr double ORIGIN_TOLERANCE_PX = 2.5;

// All values are in ems, with y down.
typedef struct font_metrics {
    qh_box probe_bounds;
    double ascent, descent, line_spacing;
} font_metrics;

typedef struct convention {
    const char *name;
    double value;
} convention;

static bool read_font_metrics(qp_adapter_font font, font_metrics *out)
{
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    const bool ok = !FT_Init_FreeType(&library) &&
                    !FT_New_Face(library, font.path, font.index, &face) && FT_IS_SCALABLE(face) &&
                    FT_Get_Char_Index(face, 'H') && !FT_Load_Char(face, 'H', FT_LOAD_NO_SCALE) &&
                    face->glyph->metrics.height > 0;
    if (ok) {
        const FT_Glyph_Metrics *glyph = &face->glyph->metrics;
        const double em = face->units_per_EM;
        const double left = (double)glyph->horiBearingX / em;
        const double top = (double)-glyph->horiBearingY / em;
        *out = (font_metrics){
            .probe_bounds = {left, top, left + (double)glyph->width / em,
                             top + (double)glyph->height / em},
            .ascent = face->ascender / em,
            .descent = -face->descender / em,
            .line_spacing = face->height / em,
        };
    }
    FT_Done_FreeType(library);
    return ok;
}

// `*bounds` stays all zero if the renderer fails to draw.
static bool draw_probe(const qh_adapter *adapter, qh_offscreen *offscreen, qp_adapter_font font,
                       qh_rect *bounds, qh_error *error)
{
    qh_adapter_instance *instance = nullptr;
    if (!qh_offscreen_bind_framebuffer(offscreen, QH_TARGET_RGBA_DEPTH, FRAME_SIZE_PX,
                                       FRAME_SIZE_PX, error) ||
        !qh_adapter_instance_create(adapter, offscreen, &font, 1, &instance, error))
        return false;
    const qp_adapter_item item = {.utf8 = "H",
                                  .x = PROBE_ORIGIN_PX,
                                  .y = PROBE_ORIGIN_PX,
                                  .size_px = PROBE_SIZE_PX,
                                  .color = {255, 255, 255, 255}};
    const qp_adapter_frame frame = {
        .width_px = FRAME_SIZE_PX, .height_px = FRAME_SIZE_PX, .items = &item, .item_count = 1};
    qh_image image = {};
    qh_error draw_error;
    // The renderer's `create` may have bound a framebuffer of its own.
    if (qh_offscreen_bind_framebuffer(offscreen, QH_TARGET_RGBA_DEPTH, FRAME_SIZE_PX, FRAME_SIZE_PX,
                                      &draw_error)) {
        qh_offscreen_clear(offscreen, (qp_color){0, 0, 0, 255});
        const bool drawn = qh_adapter_instance_draw_frame(instance, &frame, &draw_error);
        qh_offscreen_take_gl_error(offscreen);
        if (drawn && qh_offscreen_read_image(offscreen, &image, &draw_error))
            *bounds = qh_find_ink_bounds(&image, (qh_rect){0, 0, image.width, image.height}, 0.5);
    }
    qh_image_free(&image);
    qh_adapter_instance_destroy(instance);
    qh_offscreen_take_gl_error(offscreen);
    return true;
}

// Returns the first convention whose value is within `tolerance` of the value of `measured`, or
// else `measured`.
static convention find_convention(const convention *conventions, size_t count, convention measured,
                                  double tolerance)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(conventions[i].value - measured.value) <= tolerance)
            return conventions[i];
    return measured;
}

static void select_conventions(qh_calibration *calibration, const font_metrics *font, qh_rect ink)
{
    const double expected_height_px = calibration->expected_height_px;
    const convention sizes[] = {
        {"the em", 1},
        {"ascent plus descent", 1 / (font->ascent + font->descent)},
        {"the line spacing", 1 / font->line_spacing},
        {"points at 96 dpi", 96.0 / 72},
    };
    const convention size = find_convention(
        sizes, QH_COUNT(sizes), (convention){"in another unit", ink.height / expected_height_px},
        HEIGHT_TOLERANCE_PX / expected_height_px);
    calibration->em_per_size = size.value;
    calibration->size_convention = size.name;

    const double em_px = PROBE_SIZE_PX * size.value;
    const double tolerance_em = ORIGIN_TOLERANCE_PX / em_px;
    const double x_em = (ink.x - PROBE_ORIGIN_PX) / em_px - font->probe_bounds.left;
    const double y_em = (ink.y + ink.height - PROBE_ORIGIN_PX) / em_px - font->probe_bounds.bottom;
    const convention origins[] = {
        {"the baseline", 0},
        {"the top of the line", font->ascent},
        {"the bottom of the line", -font->descent},
    };
    const convention origin = find_convention(origins, QH_COUNT(origins),
                                              (convention){"off the baseline", y_em}, tolerance_em);
    calibration->origin_y_em = origin.value;
    calibration->origin_convention = origin.name;
    // A smaller offset is a wrong side bearing, which is a defect and not a convention.
    calibration->origin_x_em = fabs(x_em) > 0.25 ? x_em : 0;
}

bool qh_calibrate(const qh_adapter *adapter, qh_offscreen *offscreen, qp_adapter_font font,
                  qh_calibration *out, qh_error *error)
{
    *out = (qh_calibration){.em_per_size = 1};
    font_metrics metrics;
    if (!read_font_metrics(font, &metrics))
        return true;
    qh_rect ink = {};
    if (!draw_probe(adapter, offscreen, font, &ink, error))
        return false;
    out->expected_height_px =
        (metrics.probe_bounds.bottom - metrics.probe_bounds.top) * PROBE_SIZE_PX;
    out->drawn_height_px = ink.height;
    // Ink of a very different height is not an "H" in any unit.
    out->measured =
        ink.height > out->expected_height_px / 3 && ink.height < out->expected_height_px * 2.5;
    if (out->measured)
        select_conventions(out, &metrics, ink);
    return true;
}

qp_adapter_item qh_calibration_apply(const qh_calibration *calibration, qp_adapter_item item)
{
    const double offset_x = round(calibration->origin_x_em * item.size_px);
    const double offset_y = round(calibration->origin_y_em * item.size_px);
    const double angle = item.rotate_deg * M_PI / 180;
    // Rounding to 1/64 px removes floating-point noise from values that should be integers.
    item.x -= (float)(round((offset_x * cos(angle) - offset_y * sin(angle)) * 64) / 64);
    item.y -= (float)(round((offset_x * sin(angle) + offset_y * cos(angle)) * 64) / 64);
    if (calibration->em_per_size != 1)
        item.size_px = (float)(round(item.size_px / calibration->em_per_size * 64) / 64);
    return item;
}

char *qh_calibration_format(const qh_calibration *calibration)
{
    if (!calibration->measured)
        return qh_format_string("no \"H\" was drawn at size %d; sizes and origins are unconverted",
                                PROBE_SIZE_PX);
    return qh_format_string("\"H\" at size %d is %d px high (%.1f in the font); size is %s "
                            "(%.3f em), origin is %s (%+.3f, %+.3f em)",
                            PROBE_SIZE_PX, calibration->drawn_height_px,
                            calibration->expected_height_px, calibration->size_convention,
                            calibration->em_per_size, calibration->origin_convention,
                            calibration->origin_x_em, calibration->origin_y_em);
}
