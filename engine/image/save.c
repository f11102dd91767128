// PNG files by libpng and libdeflate, and JPEG files by libjpeg-turbo.
#include "engine/image/image.h"

#include "engine/base/system.h"

#include <libdeflate.h>
#include <png.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h> // it needs <stdio.h> before it

// Where a PNG file goes: to `file`, which keeps its errors for the commit, or else to `bytes`.
typedef struct png_sink {
    FILE *file;
    uint8_t *bytes;
    size_t size, capacity;
} png_sink;

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_sink *sink = png_get_io_ptr(png);
    if (sink->file) {
        fwrite(bytes, 1, size, sink->file);
        return;
    }
    if (sink->size + size > sink->capacity) {
        sink->capacity = 2 * (sink->size + size);
        uint8_t *grown = realloc(sink->bytes, sink->capacity);
        if (!grown) {
            png_longjmp(png, 1);
        }
        sink->bytes = grown;
    }
    memcpy(sink->bytes + sink->size, bytes, size);
    sink->size += size;
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void on_png_error(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

// Each sample less the mean of those to its left and above it. `to` has space for four channels.
static void filter_row(uint8_t *restrict to, const uint8_t *row, const uint8_t *above, int width,
                       int channels) {
    for (int i = 0; i < 4; i++) {
        to[i] = (uint8_t)(row[i] - above[i] / 2);
    }
    for (int i = 4; i < 4 * width; i++) {
        to[i] = (uint8_t)(row[i] - (row[i - 4] + above[i]) / 2);
    }
    for (int x = 1; channels == 3 && x < width; x++) {
        memmove(to + 3 * x, to + 4 * x, 4);
    }
}

// The contents of the IDAT chunk, or NULL. Left to itself libpng uses zlib, whose files are 5 to
// 25% larger at this speed. Trying all five filters on each row gains little on photographs and
// frames.
static uint8_t *compress_pixels(const hr_image *image, int channels, size_t *size) {
    enum { LEVEL = 2 };
    size_t row_size = 1 + (size_t)channels * image->width, total = row_size * image->height;
    size_t capacity = libdeflate_zlib_compress_bound(NULL, total);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    uint8_t *rows = hr_allocate_large(total + image->width), *black = calloc(image->width, 4);
    uint8_t *compressed = compressor && rows && black ? malloc(capacity) : NULL;
    for (int y = 0; compressed && y < image->height; y++) {
        rows[y * row_size] = PNG_FILTER_VALUE_AVG;
        filter_row(rows + y * row_size + 1, hr_image_row(image, y),
                   y > 0 ? hr_image_row(image, y - 1) : black, image->width, channels);
    }
    *size =
        compressed ? libdeflate_zlib_compress(compressor, rows, total, compressed, capacity) : 0;
    libdeflate_free_compressor(compressor);
    hr_free_large(rows);
    free(black);
    return compressed;
}

// libpng's errors jump back to here.
static bool write_chunks(png_structp png, png_infop info, const hr_image *image, int colour_type,
                         const uint8_t *pixels, size_t size) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_IHDR(png, info, image->width, image->height, 8, colour_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", pixels, size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

// Fails only for lack of memory.
static bool write_png(const hr_image *image, png_sink *sink) {
    bool opaque = hr_image_is_opaque(image);
    size_t size = 0;
    uint8_t *pixels = compress_pixels(image, opaque ? 3 : 4, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, sink, write_bytes, flush_nothing);
    bool written = pixels && info &&
                   write_chunks(png, info, image, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
                                pixels, size);
    png_destroy_write_struct(&png, &info);
    free(pixels);
    return written;
}

uint8_t *hr_image_encode_png(const hr_image *image, size_t *size) {
    png_sink sink = {0};
    if (!write_png(image, &sink)) {
        free(sink.bytes);
        return NULL;
    }
    *size = sink.size;
    return sink.bytes;
}

bool hr_image_commit_png(const hr_image *image, hr_output *output, hr_error *error) {
    if (!write_png(image, &(png_sink){.file = output->file})) {
        hr_output_discard(output);
        return hr_fail_memory(error);
    }
    return hr_output_commit(output, error);
}

bool hr_image_save_png(const hr_image *image, const char *path, hr_error *error) {
    hr_output output;
    return hr_output_open(&output, path, error) && hr_image_commit_png(image, &output, error);
}

static void on_jpeg_error(j_common_ptr jpeg) {
    longjmp(*(jmp_buf *)jpeg->client_data, 1);
}

static bool write_jpeg(j_compress_ptr jpeg, const hr_image *image, int quality, uint8_t **bytes,
                       unsigned long *size) {
    if (setjmp(*(jmp_buf *)jpeg->client_data)) {
        return false;
    }
    jpeg_create_compress(jpeg);
    jpeg_mem_dest(jpeg, bytes, size);
    jpeg->image_width = image->width;
    jpeg->image_height = image->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < jpeg->image_height) {
        JSAMPROW row = hr_image_row(image, (int)jpeg->next_scanline);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

uint8_t *hr_image_encode_jpeg(const hr_image *image, int quality, size_t *size) {
    jmp_buf escape;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &escape};
    errors.error_exit = on_jpeg_error;
    uint8_t *bytes = NULL;
    unsigned long length = 0;
    bool written = write_jpeg(&jpeg, image, quality, &bytes, &length);
    if (!written && jpeg.dest) {
        jpeg.dest->term_destination(&jpeg); // which points `bytes` at the latest buffer
        free(bytes);
    }
    jpeg_destroy_compress(&jpeg);
    *size = length;
    return written ? bytes : NULL;
}
