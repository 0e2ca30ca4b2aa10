// The metrics of a bitmap-only OpenType font. Each strike has its own, whereas the tables that
// HarfBuzz reads describe one size at best.
#ifndef QP_FONT_STRIKE_METRICS_H
#define QP_FONT_STRIKE_METRICS_H

#include "font/opentype_face.h"

/// A pixel of nearly every strike is an integer number of these units, so advances are exact.
static constexpr int QP_STRIKE_UNITS_PER_EM = 1441440;

/// Returns whether the metrics of `face` come from its strikes.
bool qp_opentype_has_strike_metrics(const qp_opentype_face *face);

/// Sets `face->font.strike_ops`. `face->font.metrics` must have been read.
qp_status qp_opentype_read_strike_metrics(qp_opentype_face *face);

#endif
