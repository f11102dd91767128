// Image files: round trips, orientation, damage and limits.
#include "engine/base/file.h"
#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "engine/image/photo.h"
#include "tests/support/support.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

enum { WIDTH = 37, HEIGHT = 5, PNG_HEADER_END = 33 };

typedef struct bytes {
    uint8_t data[8192];
    size_t size;
} bytes;

static hr_image noise(bool opaque) {
    static _Alignas(4) uint8_t pixels[4 * WIDTH * HEIGHT];
    hr_random random = {1};
    for (int i = 0; i < HR_COUNT(pixels); i++) {
        pixels[i] = (uint8_t)(opaque && i % 4 == 3 ? 255 : hr_random_bits(&random));
    }
    return (hr_image){pixels, WIDTH, HEIGHT, 4 * WIDTH, NULL};
}

static void append(void *context, void *data, int size) {
    bytes *file = context;
    assert_true(file->size + size <= sizeof file->data);
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

static bytes encoded(const char *name) {
    hr_image image = noise(true);
    bytes file = {0};
    if (strstr(name, ".bmp")) {
        stbi_write_bmp_to_func(append, &file, WIDTH, HEIGHT, 4, image.pixels);
    } else if (strstr(name, ".tga")) {
        stbi_write_tga_with_rle = name[0] == 'a';
        stbi_write_tga_to_func(append, &file, WIDTH, HEIGHT, 4, image.pixels);
    } else {
        size_t size = 0;
        uint8_t *data = strstr(name, ".png") ? hr_image_encode_png(&image, &size)
                                             : hr_image_encode_jpeg(&image, 90, &size);
        append(&file, data, (int)size);
        free(data);
    }
    return file;
}

static void put_big_endian(uint8_t *to, uint32_t value) {
    value = __builtin_bswap32(value);
    memcpy(to, &value, sizeof value);
}

static void seal_chunk(uint8_t *chunk, uint32_t length) {
    put_big_endian(chunk, length);
    put_big_endian(chunk + 8 + length, libdeflate_crc32(0, chunk + 4, 4 + length));
}

static void expect_refusal(const bytes *file, const char *name, hr_error_kind kind,
                           const char *cause) {
    hr_image image;
    hr_error error = {0};
    assert_false(hr_photo_decode(&image, file->data, file->size, name, NULL, &error));
    assert_null(image.pixels);
    assert_int_equal(error.kind, kind);
    if (!strstr(error.message, name) || !strstr(error.message, cause)) {
        fail_msg("'%s' does not say '%s'", error.message, cause);
    }
}

TEST(png_keeps_every_pixel_of_a_view) {
    for (int opaque = 0; opaque < 2; opaque++) {
        hr_image whole = noise(opaque), part = hr_image_view(&whole, (hr_rect){3, 1, 21, 3}), back;
        test_path path = scratch_path("round trip.png");
        assert_true(hr_image_save_png(&part, path.text, NULL));
        assert_true(hr_image_load(&back, path.text, NULL));
        assert_int_equal(hr_image_hash(&back), hr_image_hash(&part));
        assert_int_not_equal(hr_image_hash(&back), hr_image_hash(&whole));
        hr_image_free(&back);
    }
}

TEST(bmp_and_tga_are_read) {
    static const char *const names[] = {"a.bmp", "a.tga", "raw.tga"};
    for (int i = 0; i < HR_COUNT(names); i++) {
        bytes file = encoded(names[i]);
        hr_image image, original = noise(true);
        assert_true(hr_photo_decode(&image, file.data, file.size, names[i], NULL, NULL));
        assert_int_equal(hr_image_hash(&image), hr_image_hash(&original));
        hr_image_free(&image);
    }
}

static bytes png_with_orientation(int orientation) {
    uint8_t chunk[] = "....eXIfMM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0....";
    chunk[27] = (uint8_t)orientation;
    seal_chunk(chunk, sizeof chunk - 13);
    bytes plain = encoded("a.png"), file = {0};
    append(&file, plain.data, PNG_HEADER_END);
    append(&file, chunk, sizeof chunk - 1);
    append(&file, plain.data + PNG_HEADER_END, (int)plain.size - PNG_HEADER_END);
    return file;
}

TEST(all_eight_orientations_come_upright) {
    // From the EXIF standard: the sides on which the stored first row and first column belong.
    static const char *const sides[] = {"TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"};
    hr_image stored = noise(true);
    for (int i = 0; i < HR_COUNT(sides); i++) {
        bytes file = png_with_orientation(i + 1);
        hr_image shown;
        assert_true(hr_photo_decode(&shown, file.data, file.size, "a.png", NULL, NULL));
        bool turned = sides[i][0] == 'L' || sides[i][0] == 'R';
        assert_int_equal(shown.width, turned ? HEIGHT : WIDTH);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int x = turned ? at / WIDTH : at % WIDTH, y = turned ? at % WIDTH : at / WIDTH;
            x = strchr(sides[i], 'R') ? shown.width - 1 - x : x;
            y = strchr(sides[i], 'B') ? shown.height - 1 - y : y;
            assert_memory_equal(hr_image_pixel(&shown, x, y), stored.pixels + 4 * at, 4);
        }
        hr_image_free(&shown);
    }
}

TEST(a_file_cut_short_anywhere_is_refused) {
    static const char *const names[] = {"a.png", "a.jpg", "a.bmp", "a.tga", "raw.tga"};
    for (int i = 0; i < HR_COUNT(names); i++) {
        bytes file = encoded(names[i]);
        while (file.size-- > 0) {
            expect_refusal(&file, names[i], HR_ERROR_FORMAT, "");
        }
    }
}

TEST(a_changed_byte_in_a_png_is_found) {
    bytes file = encoded("a.png");
    file.data[file.size / 2] ^= 4;
    expect_refusal(&file, "a.png", HR_ERROR_FORMAT, "damaged");
}

TEST(a_size_past_the_limit_is_refused_from_the_header) {
    static const uint32_t sizes[][2] = {{20000, 20000}, {70000, 1}, {0x7fffffff, 0x7fffffff}};
    for (int i = 0; i < HR_COUNT(sizes); i++) {
        bytes file = encoded("a.png");
        put_big_endian(file.data + 16, sizes[i][0]);
        put_big_endian(file.data + 20, sizes[i][1]);
        seal_chunk(file.data + 8, 13);
        expect_refusal(&file, "a.png", HR_ERROR_LIMIT, "200 megapixels");
    }
    bytes file = encoded("a.jpg");
    uint8_t *frame_marker = file.data;
    while (memcmp(frame_marker, "\xff\xc0", 2) != 0) {
        frame_marker++;
    }
    memset(frame_marker + 5, 0xf0, 4);
    expect_refusal(&file, "a.jpg", HR_ERROR_LIMIT, "61680x61680");
    file = encoded("a.bmp");
    file.data[20] = 1;
    expect_refusal(&file, "a.bmp", HR_ERROR_LIMIT, "65573x5");
    file = encoded("a.tga");
    memset(file.data + 12, 0xf0, 4);
    expect_refusal(&file, "a.tga", HR_ERROR_LIMIT, "61680x61680");
    expect_refusal(&(bytes){"GIF89a\xf0\xf0\xf0\xf0", 10}, "a.gif", HR_ERROR_LIMIT, "61680x61680");
}

TEST(a_jpeg_with_a_hole_is_refused_and_one_with_stray_bytes_is_not) {
    bytes whole = encoded("a.jpg"), file = {0};
    append(&file, whole.data, (int)whole.size - 60);
    append(&file, (char[]){"\xff\xd9"}, 2);
    expect_refusal(&file, "a.jpg", HR_ERROR_FORMAT, "damaged");
    file = whole;
    file.size -= 2;
    append(&file, (char[]){"stray bytes\xff\xd9 and a trailer"}, 27);
    hr_image image;
    assert_true(hr_photo_decode(&image, file.data, file.size, "a.jpg", NULL, NULL));
    hr_image_free(&image);
}

TEST(other_kinds_of_file_are_named) {
    expect_refusal(&(bytes){"", 0}, "a.png", HR_ERROR_FORMAT, "empty");
    expect_refusal(&(bytes){"<html>", 6}, "a.png", HR_ERROR_FORMAT, "not a PNG");
    expect_refusal(&(bytes){"RIFF....WEBPVP8 ", 16}, "a.jpg", HR_ERROR_FORMAT, "WebP");
    bytes packed = encoded("a.bmp");
    packed.data[30] = 1;
    expect_refusal(&packed, "a.bmp", HR_ERROR_FORMAT, "RLE");
}

TEST(what_cannot_be_read_or_written_is_a_file_error) {
    hr_image image;
    hr_error error = {0};
    assert_false(hr_photo_load(&image, scratch_path("missing.png").text, NULL, &error));
    assert_int_equal(error.kind, HR_ERROR_FILE);
    assert_true(hr_make_folders(scratch_path("folder.png").text, NULL));
    assert_false(hr_photo_load(&image, scratch_path("folder.png").text, NULL, &error));
    assert_int_equal(error.kind, HR_ERROR_FILE);
#ifdef __linux__
    image = noise(true);
    assert_false(hr_image_save_png(&image, "/dev/full", &error));
    assert_non_null(strstr(error.message, "No space"));
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_keeps_every_pixel_of_a_view),
        cmocka_unit_test(bmp_and_tga_are_read),
        cmocka_unit_test(all_eight_orientations_come_upright),
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused),
        cmocka_unit_test(a_changed_byte_in_a_png_is_found),
        cmocka_unit_test(a_size_past_the_limit_is_refused_from_the_header),
        cmocka_unit_test(a_jpeg_with_a_hole_is_refused_and_one_with_stray_bytes_is_not),
        cmocka_unit_test(other_kinds_of_file_are_named),
        cmocka_unit_test(what_cannot_be_read_or_written_is_a_file_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
