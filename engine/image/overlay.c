#include "engine/image/overlay.h"

#include "engine/base/scalar.h"

#include <stdlib.h>

bool hr_overlay_create(hr_overlay *overlay, int width, int height, hr_error *error) {
    *overlay = (hr_overlay){.columns = hr_divide_up(width, HR_OVERLAY_CELL_WIDTH),
                            .rows = hr_divide_up(height, HR_OVERLAY_CELL_HEIGHT)};
    if (!hr_image_create(&overlay->image, width, height, error)) {
        return false;
    }
    overlay->occupied = calloc(overlay->rows, overlay->columns);
    if (!overlay->occupied) {
        hr_overlay_free(overlay);
        return hr_fail_memory(error);
    }
    return true;
}

void hr_overlay_free(hr_overlay *overlay) {
    hr_image_free(&overlay->image);
    free(overlay->occupied);
    *overlay = (hr_overlay){0};
}
