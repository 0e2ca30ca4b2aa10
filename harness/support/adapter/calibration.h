// Measures how a renderer interprets an item's size and origin, and converts items accordingly.
// Many renderers take the line height for the size, or the top of the line for the origin.
#ifndef QH_SUPPORT_ADAPTER_CALIBRATION_H
#define QH_SUPPORT_ADAPTER_CALIBRATION_H

#include "support/adapter/instance.h"

/// A measurement that is close to a known convention is replaced by that convention's exact value,
/// so calibration never compensates for hinting or for an error of one pixel.
typedef struct qh_calibration {
    /// `measured` is false if the font has no outline for "H" or the renderer drew none. The other
    /// members then select no conversion.
    bool measured;
    double em_per_size; ///< The em that the renderer draws, divided by the `size_px` that it gets.
    /// The offset from an item's (x, y) to the left end of the drawn baseline, in ems with y down.
    double origin_x_em, origin_y_em;
    const char *size_convention, *origin_convention; ///< Static phrases, such as "the em".
    int drawn_height_px;                             ///< The height of the drawn "H".
    double expected_height_px;                       ///< The height of the font's "H".
} qh_calibration;

/// Draws one "H" of `font` with a new instance, which it destroys again. The call rebinds the
/// framebuffer. It fails only if the instance or the framebuffer cannot be created.
bool qh_calibrate(const qh_adapter *adapter, qh_offscreen *offscreen, qp_adapter_font font,
                  qh_calibration *out, qh_error *error);

/// Returns the item that makes the renderer draw `item` as quadproof/adapter.h defines it. The
/// origin moves by whole pixels.
qp_adapter_item qh_calibration_apply(const qh_calibration *calibration, qp_adapter_item item);

/// Returns one line with the measurement and the conventions. The caller frees the string.
char *qh_calibration_format(const qh_calibration *calibration);

#endif
