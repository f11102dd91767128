// Order statistics of measurements. None of the values may be NaN.
#pragma once

#include "engine/base/linkage.h"

HR_BEGIN_C

void hr_sort_floats(float *values, int count); // rising

// Reorders the values, of which there is at least one. Of an even count, the middle two's mean.
double hr_median_floats(float *values, int count);

HR_END_C
