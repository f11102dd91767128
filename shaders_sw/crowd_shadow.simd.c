#include "shaders_sw/crowd_shadow.h"

#include "engine/render/shader.h"

// Corners are picked, not mixed, so that neighbouring patches meet exactly.
static void vertex(const hr_vertices *vertices) {
    const crowd_shadow_patch *patch = vertices->instance;
    for (int i = 0; i < vertices->count; i++) {
        hr_i right = hr_attribute(vertices, i, 0) > 0, far = hr_attribute(vertices, i, 1) > 0;
        hr_v3 corner = hr_select3(
            far,
            hr_select3(right, hr_splat3(patch->corners[1][1]), hr_splat3(patch->corners[1][0])),
            hr_select3(right, hr_splat3(patch->corners[0][1]), hr_splat3(patch->corners[0][0])));
        hr_set_position(vertices, i, hr_project(vertices->camera, corner));
    }
}

// A coordinate on the map is at_eye + (ahead + screen . across) * distance, in 128ths of a texel.
typedef struct map_axis {
    float at_eye, ahead, per_x, per_y, last;
} map_axis;

HR_INLINE map_axis axis_of(const hr_camera *camera, vec3s to_map, int size) {
    float x = 128 * to_map.x, z = 128 * to_map.y;
    return (map_axis){x * camera->eye.x + z * camera->eye.z + 128 * to_map.z,
                      x * camera->forward.x + z * camera->forward.z,
                      (x * camera->right.x + z * camera->right.z) * camera->tangent_x,
                      (x * camera->up.x + z * camera->up.z) * camera->tangent_y,
                      128 * (float)(size - 2)};
}

HR_INLINE hr_i along_axis(map_axis axis, hr_v2 screen, hr_f distance) {
    hr_f slope = axis.ahead + screen.x * axis.per_x + screen.y * axis.per_y;
    return hr_truncate(hr_clamp(axis.at_eye + slope * distance, 0, axis.last));
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const crowd_shadow_map map = *(const crowd_shadow_map *)pixels->uniforms;
    const map_axis across = axis_of(pixels->camera, map.to_column, map.columns);
    const map_axis along = axis_of(pixels->camera, map.to_row, map.rows);
    hr_i u[HR_BATCH], v[HR_BATCH], offsets[HR_BATCH], footprints[HR_BATCH];
    for (int i = 0; i < pixels->count; i++) {
        hr_v2 screen = hr_screen(pixels, i);
        hr_f distance = hr_distance(pixels, i);
        u[i] = along_axis(across, screen, distance);
        v[i] = along_axis(along, screen, distance);
    }
    for (int i = 0; i < pixels->count; i++) {
        offsets[i] = (v[i] >> 7) * map.columns + (u[i] >> 7);
    }
    for (int i = 0; i < pixels->count; i++) {
        footprints[i] = (hr_gather_at(map.texels, &offsets[i], 1) & 0xffff) |
                        (hr_i)((hr_u)hr_gather_at(map.texels + map.columns, &offsets[i], 1) << 16);
    }
    for (int i = 0; i < pixels->count; i++) {
        // The dot product takes signed texels, so they go in less 128 and get it back below.
        hr_i rows = hr_dot_byte_pairs(hr_both_low((u[i] & 127) * 255 + 128),
                                      footprints[i] ^ (int32_t)0x80808080);
        rows = hr_add16(rows, hr_splat_int(128 * 128 * 0x10001));
        hr_output_decal_bytes(pixels, i, hr_mix16(rows, rows >> 16, (v[i] & 127) << 8) >> 7 & 255);
    }
}

HR_MATERIAL(crowd_shadow, .vertex = vertex, .pixel = pixel);
