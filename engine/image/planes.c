#include "engine/image/planes.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"

#include <assert.h>
#include <stdlib.h>

bool hr_planes_create(hr_planes *planes, int width, int height, hr_error *error) {
    assert(width > 0 && height > 0);
    size_t pitch = hr_round_up(width, 64) + (size_t)2 * HR_PLANES_MARGIN;
    size_t plane_bytes = pitch * height;
    uint8_t *memory = hr_allocate_large(3 * plane_bytes);
    *planes = (hr_planes){0};
    if (!memory) {
        return hr_fail_memory(error);
    }
    *planes = (hr_planes){.width = width, .height = height, .pitch = (int)pitch, .memory = memory};
    for (int channel = 0; channel < 3; channel++) {
        planes->channel[channel] = memory + channel * plane_bytes + HR_PLANES_MARGIN;
    }
    return true;
}

void hr_planes_free(hr_planes *planes) {
    free(planes->memory);
    *planes = (hr_planes){0};
}

hr_planes hr_planes_view(const hr_planes *planes, int x, int y, int width, int height) {
    assert(x >= 0 && width >= 0 && x + width <= planes->width);
    assert(y >= 0 && height >= 0 && y + height <= planes->height);
    hr_planes view = {.width = width, .height = height, .pitch = planes->pitch};
    for (int channel = 0; channel < 3; channel++) {
        view.channel[channel] = hr_planes_row(planes, channel, y) + x;
    }
    return view;
}
