// Groups the failing pixels of a comparison into regions.
#ifndef QH_DIAGNOSE_REGIONS_H
#define QH_DIAGNOSE_REGIONS_H

#include "compare/compare.h"
#include "diagnose/diagnosis.h"

/// Fills `regions`, `region_count`, `total_region_count` and `bounds` of `diagnosis`.
void qh_find_regions(const qh_diff_mask *mask, qh_diagnosis *diagnosis);

/// Keeps `diagnosis->regions` sorted by size, and drops the smallest region when the array is full.
void qh_insert_region(qh_diagnosis *diagnosis, qh_diff_region region);

#endif
