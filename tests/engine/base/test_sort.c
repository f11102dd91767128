#include "engine/base/random.h"
#include "engine/base/sort.h"
#include "tests/support/support.h"

#include <string.h>

TEST(the_median_is_the_middle_of_the_sorted_values) {
    enum { MOST = 40 };
    hr_random random = {1};
    for (int round = 0; round < 2000; round++) {
        int count = 1 + round % MOST, kinds = 1 + hr_random_below(&random, 2 * count);
        float values[MOST], sorted[MOST];
        for (int i = 0; i < count; i++) {
            values[i] = (float)(hr_random_below(&random, kinds) - 3);
        }
        memcpy(sorted, values, count * sizeof *values);
        hr_sort_floats(sorted, count);
        assert_true(2 * hr_median_floats(values, count) ==
                    sorted[(count - 1) / 2] + sorted[count / 2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_median_is_the_middle_of_the_sorted_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
