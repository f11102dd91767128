// BMP, GIF and TGA files, by stb_image.
#include "engine/image/internal/decoding.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

// stb goes on with zeros where a file ends too early, and does not tell. But it asks for more bytes
// only when it needs one, so a file that is handed over in pieces shows it.
typedef struct stb_source {
    const hr_decoding *file;
    size_t position;
    const char *read_ahead; // where the first piece went: a short one for any other place is a cut
    bool cut_short;
} stb_source;

static int read_bytes(void *context, char *to, int wanted) {
    stb_source *source = context;
    size_t left = source->file->size - source->position;
    int size = left < (size_t)wanted ? (int)left : wanted;
    source->read_ahead = source->read_ahead ? source->read_ahead : to;
    source->cut_short |= size < (to == source->read_ahead ? 1 : wanted);
    memcpy(to, source->file->bytes + source->position, size);
    source->position += size;
    return size;
}

static void skip_bytes(void *context, int count) {
    stb_source *source = context;
    size_t left = source->file->size - source->position;
    source->position += (size_t)count > left ? left : (size_t)count;
}

static int is_at_end(void *context) {
    const stb_source *source = context;
    return source->position == source->file->size;
}

static bool read_pixels(hr_decoding *file) {
    stb_source source = {.file = file};
    int width = 0, height = 0;
    uint8_t *pixels = stbi_load_from_callbacks(
        &(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end}, &source, &width, &height, NULL, 4);
    file->image = (hr_image){pixels, width, height, 4 * width, pixels};
    if (source.cut_short || !pixels) {
        return hr_decoding_fail(file, source.cut_short ? HR_CUT_SHORT : stbi_failure_reason());
    }
    return (width > 0 && height > 0) || hr_decoding_fail(file, "it has no pixels");
}

// A BMP file may end with an ICC profile, which stb passes over. The offsets are those of
// BITMAPV5HEADER; the profile's own counts from the header's start.
static bool read_bmp_profile(hr_decoding *file) {
    enum { HEADER = 14, SPACE = HEADER + 56, PROFILE = HEADER + 112 };
    uint32_t place[2]; // offset and size
    if (file->size < PROFILE + sizeof place || memcmp(file->bytes, "BM", 2) != 0 ||
        memcmp(file->bytes + SPACE, "DEBM", 4) != 0) {
        return true;
    }
    memcpy(place, file->bytes + PROFILE, sizeof place);
    return (uint64_t)HEADER + place[0] + place[1] <= file->size
               ? hr_use_icc_profile(file, file->bytes + HEADER + place[0], place[1])
               : hr_decoding_fail(file, HR_CUT_SHORT);
}

bool hr_decode_with_stb(hr_decoding *file) {
    int width = 0, height = 0; // the height of a BMP file is negative if it starts at the top
    if (stbi_info_from_memory(file->bytes, (int)file->size, &width, &height, NULL) &&
        !hr_image_check_size(file->name, llabs(width), llabs(height), file->error)) {
        return false;
    }
    // Or stb would make up to 800 MB of zeros first. A GIF frame need not fill its picture.
    enum { PIXELS_A_BYTE_MOST = 64 }; // a run of 128 in two bytes of a TGA file
    if (strcmp(file->kind, "GIF") != 0 &&
        llabs((long long)width * height) / PIXELS_A_BYTE_MOST > (long long)file->size) {
        return hr_decoding_fail(file, HR_CUT_SHORT);
    }
    return read_pixels(file) && read_bmp_profile(file);
}
