#include "engine/base/sort.h"

#include "engine/base/random.h"

#include <stdlib.h>

static int rising(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

void hr_sort_floats(float *values, int count) {
    qsort(values, count, sizeof *values, rising);
}

// Hoare's selection: puts at `place` what sorting would, with nothing greater before it. The pivots
// are drawn by lot, so that no pattern in the values makes it slow.
static float select_at(float *values, int count, int place) {
    hr_random random = {1};
    for (int first = 0, last = count - 1; first < last;) {
        float pivot = values[first + hr_random_below(&random, last - first + 1)];
        int up = first, down = last;
        while (up <= down) {
            if (values[up] < pivot) {
                up++;
            } else if (values[down] > pivot) {
                down--;
            } else {
                float held = values[up];
                values[up++] = values[down];
                values[down--] = held;
            }
        }
        first = down < place ? up : first;
        last = place < up ? down : last;
    }
    return values[place];
}

double hr_median_floats(float *values, int count) {
    double upper = select_at(values, count, count / 2);
    return count % 2 ? upper : (upper + select_at(values, count / 2, count / 2 - 1)) / 2;
}
