#include "engine/image/image.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { DEFLATE_LEVEL = 2, PNG_FILTER_AVERAGE = 3 };

static uint8_t *compress_rows(const uint8_t *rows, int size, int *compressed_size, int level) {
    (void)level;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor) {
        return NULL;
    }
    size_t capacity = libdeflate_zlib_compress_bound(compressor, size);
    uint8_t *compressed = malloc(capacity);
    if (compressed) {
        *compressed_size =
            (int)libdeflate_zlib_compress(compressor, rows, size, compressed, capacity);
    }
    libdeflate_free_compressor(compressor);
    return compressed;
}

// A private build of stb's writer, with libdeflate in place of its slow compressor and checksum.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS compress_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb_image_write.h>

// Trying all five filters on every row takes longer than the compression, and gains little.
__attribute__((constructor)) static void choose_png_filter(void) {
    stbi_write_force_png_filter = PNG_FILTER_AVERAGE;
}

static uint8_t *without_alpha(const hr_image *image) {
    uint8_t *packed = calloc((size_t)image->width * image->height + 1, 3);
    uint8_t *to = packed;
    for (int y = 0; packed && y < image->height; y++) {
        const uint8_t *row = hr_image_row(image, y);
        for (int x = 0, width = image->width; x < width; x++, to += 3) {
            memcpy(to, row + 4 * x, 4); // the next pixel overwrites the alpha
        }
    }
    return packed;
}

uint8_t *hr_image_encode_png(const hr_image *image, size_t *size) {
    int length = 0;
    uint8_t *file = NULL;
    if (hr_image_is_opaque(image)) {
        uint8_t *packed = without_alpha(image);
        if (packed) {
            file = stbi_write_png_to_mem(packed, 0, image->width, image->height, 3, &length);
        }
        free(packed);
    } else {
        file = stbi_write_png_to_mem(image->pixels, image->pitch, image->width, image->height, 4,
                                     &length);
    }
    *size = length;
    return file;
}

static void append(void *stream, void *bytes, int size) {
    fwrite(bytes, 1, size, stream);
}

uint8_t *hr_image_encode_jpeg(const hr_image *image, int quality, size_t *size) {
    char *file = NULL;
    uint8_t *packed = without_alpha(image);
    FILE *stream = packed ? open_memstream(&file, size) : NULL;
    if (stream) {
        stbi_write_jpg_to_func(append, stream, image->width, image->height, 3, packed, quality);
        bool failed = ferror(stream);
        if (fclose(stream) != 0 || failed) {
            free(file);
            file = NULL;
        }
    }
    free(packed);
    return (uint8_t *)file;
}

bool hr_image_commit_png(const hr_image *image, hr_output *output, hr_error *error) {
    size_t size = 0;
    uint8_t *file = hr_image_encode_png(image, &size);
    if (!file) {
        hr_output_discard(output);
        return hr_fail_memory(error);
    }
    fwrite(file, 1, size, output->file);
    free(file);
    return hr_output_commit(output, error);
}

bool hr_image_save_png(const hr_image *image, const char *path, hr_error *error) {
    hr_output output;
    return hr_output_open(&output, path, error) && hr_image_commit_png(image, &output, error);
}
