// The shaders' functions do what their headers state, within the stated bounds.
#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "engine/render/sampler.h"
#include "tests/support/support.h"

#include <math.h>

enum { TRIES = 20000 };

TEST(powers_logarithms_and_sines_are_close) {
    hr_random random = {3};
    for (int i = 0; i < TRIES; i++) {
        float x = hr_random_range(&random, -20, 20), power = exp2f(x);
        assert_true(fabsf(hr_exp2(hr_splat(x))[0] / power - 1) < 0.0002f);
        assert_true(fabsf(hr_log2(hr_splat(power))[0] - x) < 0.002f);
        assert_true(fabsf(hr_rough_log2(hr_splat(power))[0] - x + 0.045f) < 0.0451f);
        assert_true(fabsf(hr_pow(hr_splat(power), 2.2f)[0] / powf(power, 2.2f) - 1) < 0.004f);
        assert_true(fabsf(hr_rough_inverse_sqrt(hr_splat(power))[0] * sqrtf(power) - 1) < 0.0004f);
        assert_true(fabs(hr_sin_turns(hr_splat(x))[0] - sin(2 * M_PI * x)) < 0.002);
        assert_true(fabs(hr_cos_turns(hr_splat(x))[0] - cos(2 * M_PI * x)) < 0.002);
    }
}

TEST(cross_products_are_right_handed) {
    hr_v3 normal = hr_cross3(hr_rgb(1, 2, 3), hr_rgb(4, 5, 7));
    assert_true(hr_all((normal.x == -1) & (normal.y == 5) & (normal.z == -3)));
}

TEST(a_sharp_sample_ignores_the_mips) {
    enum { SIDE = 16 };
    hr_image image;
    assert_true(hr_image_create(&image, SIDE, SIDE, NULL));
    for (int i = 0; i < SIDE * SIDE; i++) {
        hr_image_pixel(&image, i % SIDE, i / SIDE)[0] = i % 2 ? 255 : 0;
    }
    hr_texture *stripes = hr_texture_create(&image, &(hr_texture_options){0}, NULL);
    hr_v2 centres = {(hr_to_float(hr_lane_index()) + 0.5f) / (float)SIDE, hr_splat(0.5f)};
    hr_f sharp = hr_sample_sharp(stripes, centres).x;
    hr_f blurred = hr_sample(stripes, centres, hr_splat(0)).x;
    for (int lane = 0; lane < HR_LANES; lane++) {
        assert_float_equal(sharp[lane], (lane % 2), 0.005);
        assert_float_equal(blurred[lane], 0.5, 0.005);
    }
    hr_texture_destroy(stripes);
    hr_image_free(&image);
}

KERNEL_TESTS(cmocka_unit_test(powers_logarithms_and_sines_are_close),
             cmocka_unit_test(cross_products_are_right_handed),
             cmocka_unit_test(a_sharp_sample_ignores_the_mips))
