// The rules that name the cause of the changes in a set of regions.
#ifndef QH_DIAGNOSE_RULES_H
#define QH_DIAGNOSE_RULES_H

#include "diagnose/pixel_samples.h"

static const qh_finding QH_LAYOUT_FINDING = {QH_CAUSE_LAYOUT,
                                             .detail = "ink moved by differing amounts"};

qh_finding qh_classify_samples(const qh_pixel_samples *samples);

#endif
