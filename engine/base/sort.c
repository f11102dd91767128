#include "engine/base/sort.h"

#include <stdlib.h>

static int rising(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

void hr_sort_floats(float *values, int count) {
    qsort(values, count, sizeof *values, rising);
}

double hr_median_floats(float *values, int count) {
    hr_sort_floats(values, count);
    return ((double)values[(count - 1) / 2] + values[count / 2]) / 2;
}
