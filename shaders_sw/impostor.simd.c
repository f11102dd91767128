#include "shaders_sw/impostor.h"

#include "shaders_sw/card_math.h"
#include "shaders_sw/figure_math.h"
#include "shaders_sw/shadows.h"

// RED, GREEN and BLUE are each a card_pair of the light and the veil. The last two are an
// hr_packed: the colour that details merge into, and as its alpha the share of them that is left.
enum { UV = 0, SUN = 2, RED, GREEN, BLUE, MERGED_RG, MERGED_BA, VARYING_COUNT };

// As a figure shrinks between these sizes, in pixels to the metre, its colours merge into one and
// its brightness into the others'. Details of a pixel or less would only sparkle.
#define CALM_FROM 30.0f
#define CALM_BY 7.0f
#define CALM_MOST 0.45f

// The mean light on a round thing, from the cosine of the angle between the lamp and the eye.
HR_INLINE hr_f phase_light(hr_f cosine) {
    return 0.42f + cosine * (0.34f + 0.1f * cosine);
}

// The card covers only the part of its cell that has a picture. `up` reaches the whole cell's top.
HR_INLINE void frame_card(const hr_cards *cards, hr_shaded_cards *out, hr_v3 middle, hr_v2 up,
                          hr_i picture) {
    const impostor_uniforms *uniforms = cards->uniforms;
    hr_v4 box = hr_gather4(&uniforms->pictures->bounds, picture);
    hr_v4 uv = hr_gather4(&uniforms->pictures->uv, picture);
    out->uv_low = (hr_v2){uv.x, uv.y};
    out->uv_high = (hr_v2){uv.z, uv.w};

    hr_f x = 0.5f * (box.x + box.z), y = -0.5f * (box.y + box.w);
    hr_f width = 0.5f * (box.z - box.x), height = 0.5f * (box.w - box.y);
    hr_v2 shift = hr_card_side(cards->camera, up.y * x + up.x * y, up.y * y - up.x * x);
    out->centre = hr_project(cards->camera, middle);
    out->centre.x += shift.x;
    out->centre.y += shift.y;
    out->right = hr_card_side(cards->camera, up.y * width, -up.x * width);
    out->up = hr_card_side(cards->camera, up.x * height, up.y * height);
}

static void card(const hr_cards *cards) {
    const scene_uniforms *scene = cards->globals;
    const impostor_uniforms *uniforms = cards->uniforms;
    for (int i = 0; i < cards->count; i++) {
        hr_v4 place = hr_card_floats(cards, i, offsetof(impostor_instance, centre));
        hr_v4 look = hr_card_floats(cards, i, offsetof(impostor_instance, up));
        hr_v3 centre = hr_xyz(place), offset = hr_sub3(centre, hr_splat3(scene->eye));
        hr_f distance = hr_length3(offset) + 1e-3f;
        hr_v3 to_eye = hr_scale3(offset, -1 / distance);
        hr_i picture = hr_truncate(place.w) * (int)sizeof(impostor_picture);

        hr_shaded_cards *out = &cards->out[i];
        float lead = cards->camera->parallel_at > 0 ? 0 : IMPOSTOR_LEAD; // none for a shadow
        hr_f half = IMPOSTOR_HALF_SIZE * (1 - lead / distance);
        frame_card(cards, out, hr_add_scaled3(centre, to_eye, hr_splat(lead)),
                   (hr_v2){look.x * half, look.y * half}, picture);
        out->cutoff = hr_splat(0.4f);

        hr_f sun = scene_sunlight(scene, centre) *
                   phase_light(hr_dot3(to_eye, hr_splat3(SCENE_SUN_DIRECTION)));
        hr_v4 fire = figure_fire(uniforms->fires, centre);
        hr_v3 light = hr_add_scaled3(scene_daylight(sun, hr_splat(0.9f * FIGURE_FILL)),
                                     hr_splat3(SCENE_FIRE_COLOUR),
                                     0.5f * fire.w + 0.3f * hr_dot3(hr_xyz(fire), to_eye));
        light = hr_add_scaled3(light, hr_splat3(SCENE_BOUNCE_COLOUR), hr_splat(0.6f));
        scene_haze haze = scene_haze_along(scene, offset, distance);
        hr_f calm = CALM_MOST * hr_ramp(CALM_FROM, CALM_BY,
                                        cards->camera->pixels_per_unit *
                                            hr_sqrt(look.x * look.x + look.y * look.y) / distance);
        hr_f brightness = hr_mix(look.z, hr_splat(1), calm) + FIGURE_FLASH * look.w * look.w;
        brightness *= haze.clear * (1.0f / HR_TEXEL_ONE / HR_TEXEL_ONE); // for a texel's square
        light = hr_scale3(light, brightness);
        out->varying[SUN] = sun * brightness; // its part of the light
        out->varying[RED] = card_pair(light.x, haze.veil.x);
        out->varying[GREEN] = card_pair(light.y, haze.veil.y);
        out->varying[BLUE] = card_pair(light.z, haze.veil.z);
        hr_v3 merged = hr_scale3(hr_xyz(hr_gather4(&uniforms->pictures->colour, picture)),
                                 calm * (float)HR_TEXEL_ONE);
        out->varying[MERGED_RG] = (hr_f)hr_pack_pair(merged.x, merged.y);
        out->varying[MERGED_BA] = (hr_f)hr_pack_pair(merged.z, (1 - calm) * (float)HR_TEXEL_ONE);
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    hr_packed texels[HR_BATCH];
    hr_sample_batch(pixels, ((const impostor_uniforms *)pixels->uniforms)->atlas, texels);
    hr_shadow shadows[HR_BATCH];
    if (scene->shadows) {
        shadows_on_pixels(pixels, IMPOSTOR_LEAD, 3 * FIGURE_CLEARANCE, shadows);
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_packed merged = {(hr_i)hr_varying(pixels, i, MERGED_RG),
                            (hr_i)hr_varying(pixels, i, MERGED_BA)};
        hr_i detail = hr_both_high(merged.blue_alpha);
        texels[i].red_green = hr_add16(hr_mul16(texels[i].red_green, detail), merged.red_green);
        texels[i].blue_alpha = hr_add16(hr_mul16(texels[i].blue_alpha, detail), merged.blue_alpha);
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_v2 red = card_unpair(pixels, i, RED), green = card_unpair(pixels, i, GREEN),
              blue = card_unpair(pixels, i, BLUE);
        hr_v3 paint = hr_linear3(hr_unpack(texels[i], 1, 1)), light = {red.x, green.x, blue.x};
        if (scene->shadows) {
            light = hr_add_scaled3(light, hr_splat3(SCENE_SUN_COLOUR),
                                   (shadows[i].light - 1) * hr_varying(pixels, i, SUN));
        }
        hr_output_colour(pixels, i,
                         hr_add3(hr_mul3(paint, light), (hr_v3){red.y, green.y, blue.y}));
    }
}

HR_MATERIAL(impostor, .card = card, .pixel = pixel, .varying_count = VARYING_COUNT,
            .textured = true);
