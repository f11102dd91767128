#include "engine/image/image.h"

#include "engine/base/file.h"

#include <stb_image.h>
#include <stdlib.h>

bool hr_image_load(hr_image *image, const char *path, hr_error *error) {
    *image = (hr_image){0};
    hr_bytes file;
    if (!hr_read_file(&file, path, HR_IMAGE_MAX_FILE_BYTES, error)) {
        return false;
    }
    int width = 0, height = 0;
    uint8_t *pixels =
        stbi_load_from_memory((const uint8_t *)file.data, (int)file.size, &width, &height, NULL, 4);
    free(file.data);
    *image = (hr_image){pixels, width, height, 4 * width, pixels};
    bool loaded = pixels && width > 0 && height > 0
                      ? hr_image_check_size(path, width, height, error)
                      : hr_fail(error, HR_ERROR_FORMAT, "%s: damaged, or not an image", path);
    if (!loaded) {
        hr_image_free(image);
    }
    return loaded;
}
