#pragma once

#include "engine/render/shader.h"

// `size`, or 0 if a ball of this radius about a card's centre lies wholly to a side of the view. A
// card that is laid along the world needs this: beside the eye, hr_card_side_along grows without
// bound, and would stretch it over the screen.
HR_INLINE hr_f card_size_in_view(const hr_camera *camera, hr_v4 centre, hr_f radius, hr_f size) {
    hr_i across = hr_abs(centre.x) - centre.w <
                  radius * __builtin_sqrtf(1 + 1 / (camera->tangent_x * camera->tangent_x));
    hr_i upright = hr_abs(centre.y) - centre.w <
                   radius * __builtin_sqrtf(1 + 1 / (camera->tangent_y * camera->tangent_y));
    return hr_select(across & upright & (centre.w > radius), size, hr_splat(0));
}

// Small cards share a group of pixels, and each then writes all its varyings into it. So they keep
// two values to a varying, as the upper halves of their bits: each is good to 0.4%.
HR_INLINE hr_f card_pair(hr_f first, hr_f second) {
    return (hr_f)((((hr_u)first + 0x4000) & 0xffff0000) | ((hr_u)second + 0x8000) >> 16);
}

HR_INLINE hr_v2 card_unpair(const hr_pixels *pixels, int i, int varying) {
    hr_f pair = hr_varying(pixels, i, varying);
    return (hr_v2){pair, (hr_f)((hr_u)pair << 16)};
}
