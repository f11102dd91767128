// A tree's cards, one layer to a draw.
#include "shaders_sw/card_math.h"
#include "shaders_sw/shadows.h"
#include "shaders_sw/tree_math.h"

// SIDES and ENDS hold the bits of two 16-bit weights each, for the four channels of the light.
// The last two are each a card_pair.
enum { UV = 0, SUN = 2, SUN_PER_V, SIDES, ENDS, VEIL_RG, VEIL_B_TINT, VARYING_COUNT };

// It stands on the trunk. Its top is level with the screen, which is quickest to draw, unless it is
// seen from above: then it turns about the trunk, to face the eye.
HR_INLINE void place_side(const hr_camera *camera, const tree_pose *pose, hr_f size,
                          hr_f half_width, hr_shaded_cards *out) {
    half_width *= size * pose->breadth * pose->trunk.y;
    out->up = hr_card_side_along(camera, out->centre, hr_scale3(pose->trunk, 0.5f * size));
    out->right = hr_card_side(camera, half_width, hr_splat(0));
    hr_f steep = hr_ramp(0.1f, TREE_SLICES_FROM, -pose->offset.y / pose->distance);
    if (hr_any(steep > 0)) {
        hr_v3 across = hr_normalize3((hr_v3){-pose->offset.z, hr_splat(0), pose->offset.x + 1e-3f});
        hr_v2 turned = hr_card_side_along(camera, out->centre, hr_scale3(across, half_width));
        out->right = (hr_v2){hr_mix(out->right.x, turned.x, steep), turned.y * steep};
    }
}

HR_INLINE void place_slice(const hr_camera *camera, const tree_pose *pose, hr_f half_width,
                           hr_shaded_cards *out) {
    half_width *=
        hr_ramp(TREE_SLICES_FROM, TREE_SLICES_FROM + 0.2f, -pose->offset.y / pose->distance);
    hr_f x = half_width * pose->turn.x, z = half_width * pose->turn.y;
    out->right = hr_card_side_along(camera, out->centre, (hr_v3){x, hr_splat(0), z});
    out->up = hr_card_side_along(camera, out->centre, (hr_v3){z, hr_splat(0), -x});
}

enum { FULL_WEIGHT = 1 << 14 };

// The square of `cosine`, in the low half if that is negative, or else in the high half.
HR_INLINE hr_f weights_of(hr_f cosine) {
    hr_i weight = hr_truncate(cosine * cosine * (float)FULL_WEIGHT);
    return (hr_f)hr_select_int((hr_i)cosine, weight, weight << 16);
}

static void card(const hr_cards *cards) {
    static const vec4s parts[TREE_LAYERS] = {{{0, 0, 1, TREE_SIDE_SHARE}},
                                             {{0, TREE_SIDE_SHARE, 0.5f, 1}},
                                             {{0.5f, TREE_SIDE_SHARE, 1, 1}}};
    const scene_uniforms *scene = cards->globals;
    const tree_uniforms *atlas = cards->uniforms;
    const vec4s part = parts[atlas->layer]; // of the atlas's cell: left, top, right and bottom
    for (int i = 0; i < cards->count; i++) {
        hr_v4 place = hr_card_floats(cards, i, offsetof(tree_instance, foot));
        hr_v4 looks = hr_card_floats(cards, i, offsetof(tree_instance, sun_low));
        hr_shaded_cards *out = &cards->out[i];
        hr_i picture = hr_truncate(looks.z);
        hr_v4 frame = hr_gather4(atlas->frames, picture * (int)sizeof(tree_frame));
        hr_v4 harm =
            atlas->struck ? hr_card_floats(cards, i, offsetof(tree_struck, fall)) : (hr_v4){0};
        tree_pose pose =
            tree_pose_of(scene, atlas, hr_xyz(place), place.w, hr_fract(looks.z), harm);
        hr_f dissolved = hr_max(hr_ramp(0.88f, 0.72f, pose.remoteness), harm.w);
        hr_f size =
            hr_select(dissolved < 1, hr_ramp(1, 0.88f, pose.distance / (atlas->reach * looks.w)),
                      hr_splat(0));
        hr_v3 middle = hr_add_scaled3(hr_xyz(place), pose.trunk, size * (frame.y - 0.015f));
        out->centre = hr_project(cards->camera, middle);
        size =
            card_size_in_view(cards->camera, out->centre, place.w * (0.35f + 1.3f * frame.x), size);
        out->cutoff = 0.5f + 0.51f * dissolved;
        out->top_share = frame.z;
        out->bottom_share = frame.w;
        hr_f column = hr_to_float(picture & (TREE_KINDS - 1)),
             row = hr_to_float(picture / TREE_KINDS);
        out->uv_low = (hr_v2){(column + part.x) * (1.0f / TREE_KINDS),
                              (row + part.y) * (1.0f / TREE_VARIANTS)};
        out->uv_high = (hr_v2){(column + part.z) * (1.0f / TREE_KINDS),
                               (row + part.w) * (1.0f / TREE_VARIANTS)};

        hr_f clouds = scene_cloud_light(scene, middle) *
                      (SCENE_BAKED_SUN_RANGE / FULL_WEIGHT / HR_TEXEL_ONE),
             top = looks.y, per_v = hr_splat(0);
        if (atlas->layer == TREE_SIDE) {
            place_side(cards->camera, &pose, size, frame.x, out);
            per_v = (looks.x - looks.y) * (TREE_VARIANTS / TREE_SIDE_SHARE);
        } else {
            place_slice(cards->camera, &pose, size * frame.x, out);
            top = hr_mix(looks.x, looks.y, frame.y);
        }
        out->varying[SIDES] = weights_of(pose.side);
        out->varying[ENDS] = weights_of(pose.front);
        out->varying[SUN] = (top - per_v * out->uv_low.y) * clouds;
        out->varying[SUN_PER_V] = per_v * clouds;
        scene_haze haze = scene_haze_along(scene, pose.offset, pose.distance);
        out->varying[VEIL_RG] = card_pair(haze.veil.x, haze.veil.y);
        out->varying[VEIL_B_TINT] = card_pair(haze.veil.z, haze.clear * pose.tint);
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const tree_uniforms *atlas = pixels->uniforms;
    hr_packed texels[HR_BATCH], lights[HR_BATCH];
    hr_f suns[HR_BATCH];
    hr_spot spots[HR_BATCH];
    hr_locate_batch(pixels, atlas->colours, spots);
    hr_prefetch_batch(pixels, atlas->colours, spots);
    hr_prefetch_batch(pixels, atlas->light, spots);
    hr_fetch_batch(pixels, atlas->colours, spots, texels);
    hr_fetch_batch(pixels, atlas->light, spots, lights);
    for (int i = 0; i < pixels->count; i++) {
        suns[i] =
            hr_to_float(hr_dot_pairs(lights[i].red_green, (hr_i)hr_varying(pixels, i, SIDES)) +
                        hr_dot_pairs(lights[i].blue_alpha, (hr_i)hr_varying(pixels, i, ENDS))) *
            (hr_varying(pixels, i, SUN) +
             hr_varying(pixels, i, SUN_PER_V) * hr_varying(pixels, i, UV + 1));
    }
    const scene_uniforms *scene = pixels->globals;
    if (scene->shadows) {
        hr_shadow shadows[HR_BATCH];
        shadows_on_pixels(pixels, 0, TREE_CLEARANCE, shadows);
        for (int i = 0; i < pixels->count; i++) {
            suns[i] *= shadows[i].light;
        }
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 albedo = hr_linear3(hr_unpack_texel(texels[i]));
        hr_v3 light = scene_daylight(suns[i], hr_splat(1));
        if (pixels->has_decals) {
            light = hr_add_scaled3(light, hr_splat3(SCENE_FIRE_COLOUR), hr_decal(pixels, i).z);
        }
        hr_v2 veil = card_unpair(pixels, i, VEIL_RG), rest = card_unpair(pixels, i, VEIL_B_TINT);
        hr_output_colour(
            pixels, i,
            hr_add_scaled3((hr_v3){veil.x, veil.y, rest.x}, hr_mul3(albedo, light), rest.y));
    }
}

HR_MATERIAL(tree, .card = card, .pixel = pixel, .varying_count = VARYING_COUNT, .textured = true);
