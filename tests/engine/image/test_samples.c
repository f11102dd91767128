// Files from other programs, under $HEADROOM_SAMPLES.
#include "engine/base/file.h"
#include "engine/base/scalar.h"
#include "engine/image/metrics.h"
#include "engine/image/photo.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

static hr_image load(const char *path) {
    hr_image image;
    hr_error error = {0};
    if (!hr_photo_load(&image, path, NULL, &error)) {
        fail_msg("%s", error.message);
    }
    return image;
}

static double agreement_db(const char *first, const char *second) {
    hr_image a = load(first), b = load(second);
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    double db = hr_psnr(&a, &b);
    hr_image_free(&a);
    hr_image_free(&b);
    return db;
}

static int files_seen;

static void open_file(void *folder, const char *name) {
    hr_path path;
    hr_path_format(&path, NULL, "%s/%s", (char *)folder, name);
    hr_image image = load(path.text);
    hr_image_free(&image);
    files_seen++;
}

static void open_folder(void *images, const char *name) {
    hr_path folder;
    hr_path_format(&folder, NULL, "%s/%s", (char *)images, name);
    hr_list_folder(folder.text, open_file, folder.text);
}

TEST(every_sample_opens) {
    test_path images = sample_path("images");
    files_seen = 0;
    hr_list_folder(images.text, open_folder, images.text);
    assert_true(files_seen > 170);
}

static void compare_with_twin(void *folder, const char *name) {
    if (strncmp(name, "basi", 4) == 0) {
        hr_path path, twin;
        hr_path_format(&path, NULL, "%s/%s", (char *)folder, name);
        hr_path_format(&twin, NULL, "%s/basn%s", (char *)folder, name + 4);
        assert_true(isinf(agreement_db(path.text, twin.text)));
        files_seen++;
    }
}

TEST(interlaced_files_equal_their_plain_twins) {
    test_path folder = sample_path("images/pngsuite");
    files_seen = 0;
    hr_list_folder(folder.text, compare_with_twin, folder.text);
    assert_true(files_seen > 0);
}

// The eight differ in the figure that is written on them.
TEST(photographs_come_upright) {
    for (int orientation = 2; orientation <= 8; orientation++) {
        char name[64];
        snprintf(name, sizeof name, "images/jpeg/Landscape_%d.jpg", orientation);
        assert_true(agreement_db(sample_path("images/jpeg/Landscape_1.jpg").text,
                                 sample_path(name).text) > 22);
    }
}

TEST(cmyk_has_the_colours_of_its_rgb_twin) {
    assert_true(agreement_db(
                    sample_path("images/jpeg/flower_small.cmyk.jpg").text,
                    sample_path("images/jpeg/flower_small.q85_444_non_interleaved.jpg").text) > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_opens),
        cmocka_unit_test(interlaced_files_equal_their_plain_twins),
        cmocka_unit_test(photographs_come_upright),
        cmocka_unit_test(cmyk_has_the_colours_of_its_rgb_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
