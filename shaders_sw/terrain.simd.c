// The land. Its colour and sunlight are baked; its pixels find their place from their depth.
#include "engine/render/anisotropy.h"
#include "shaders_sw/ground.h"

// Grain is detail that is too fine for the ground maps: a coarse layer and a fine one. Lengths are
// metres, and were chosen by eye. Each kind repeats after its tile.
#define COARSE_TILE 40.0f // tussocks
#define FINE_TILE 5.3f    // blades or gravel
#define CRAG_HEIGHT 60.0f // above it, the coarse grain is crags
#define CRAG_TILE 170.0f
#define ROCK_TILE 26.5f   // and on bare ground the fine grain is crags again
#define COARSE_START 4.0f // nearer than this, coarse grain would be a blur
#define SEAM_WIDTH 14.0f  // over which it fades, towards COARSE_START and CRAG_HEIGHT

// Grain is gone where a pixel covers 2 to this power metres, and whole at half that size. The maps
// hold the larger crags.
#define COARSE_LOD 1.0f
#define FINE_LOD (-3.7f)
#define ROCK_LOD (-1.4f)

// Coarse grain also pushes the look-up in the ground map aside, by this many texels for each unit.
// The map's soft edges so become ragged and sharp, and its texels do not show.
#define WARP 3.0f

// Grain stands for bumps under a low sun, so it changes the sunlight more than the albedo. Tips are
// riper than hollows, so red changes most.
#define GRAIN_ON_ALBEDO ((vec3s){{1.25f, 0.85f, 0.6f}})
#define GRAIN_ON_SUN 1.3f
#define DARKEST_GRAIN (-0.55f) // where both grains are dark, the sunlight must stay above 0

#define TAPS_SLANT 0.24f  // the sine of the steepest ray that gains from more taps
#define TAPS_REACH 450.0f // of anisotropic filtering

enum { TURF, EARTH, CRAGS, TUSSOCKS }; // channels of the detail

// The vertices in a patch's cells, or with `step` 2 the even ones that they slide on to.
HR_INLINE void find_vertices(const hr_vertices *vertices, float step, hr_v3 *found) {
    const terrain_patch patch = *(const terrain_patch *)vertices->instance;
    ground_place places[HR_VERTEX_BATCH];
    for (int i = 0; i < vertices->count; i++) {
        hr_v2 cell = hr_attribute2(vertices, i, 0);
        found[i].x = hr_floor(cell.x * (1 / step)) * (step * patch.cell) + patch.x;
        found[i].z = hr_floor(cell.y * (1 / step)) * (step * patch.cell) + patch.z;
        ground_find(&places[i], vertices->uniforms, found[i].x, found[i].z);
    }
    for (int i = 0; i < vertices->count; i++) {
        found[i].y = ground_height(vertices->uniforms, &places[i]);
    }
    for (int i = 0; patch.dented && i < vertices->count; i++) {
        found[i].y += ground_dent(vertices->globals, found[i].x, found[i].z);
    }
}

HR_INLINE void morph_vertices(const hr_vertices *vertices, hr_v3 *own) {
    const terrain_patch patch = *(const terrain_patch *)vertices->instance;
    vec3s eye = vertices->camera->eye;
    hr_v3 even[HR_VERTEX_BATCH];
    find_vertices(vertices, 2, even);
    for (int i = 0; i < vertices->count; i++) {
        hr_v3 offset = {own[i].x - eye.x, hr_splat(patch.eye_height), own[i].z - eye.z};
        hr_f morph = hr_ramp(patch.morph_from, patch.morph_to, hr_length3(offset));
        hr_store3(&own[i].x, hr_select3(morph >= 1, even[i], hr_mix3(own[i], even[i], morph)));
    }
}

static void vertex(const hr_vertices *vertices) {
    const terrain_patch patch = *(const terrain_patch *)vertices->instance;
    hr_v3 at[HR_VERTEX_BATCH];
    find_vertices(vertices, 1, at);
    if (patch.morph_to > 0) {
        morph_vertices(vertices, at);
    }
    for (int i = 0; i < vertices->count; i++) {
        at[i].y = hr_max(at[i].y, hr_splat(patch.floor));
        hr_set_position(vertices, i, hr_project(vertices->camera, at[i]));
    }
}

typedef struct ground_batch {
    hr_f lod[HR_BATCH];   // of a pixel's size in metres
    hr_f grain[HR_BATCH]; // about 0
    hr_spot spots[HR_BATCH];
    hr_packed texel[HR_BATCH];
} ground_batch;

// Towards the eye: from 1 in 50 at the lake to 1 in 3 above 160 m.
HR_INLINE hr_f guessed_slope(hr_f height) {
    return hr_clamp(height * 0.002f, 0.02f, 0.32f);
}

HR_INLINE void find_levels(const hr_pixels *pixels, const scene_batch *at, ground_batch *ground) {
    float eye_y = pixels->camera->eye.y;
    hr_f bias = -127 - hr_log2(hr_splat(pixels->camera->pixels_per_unit));
    // A pixel covers distance / pixels_per_unit metres one way, and that over `facing` the other:
    // the sine of the angle at which the ray meets the ground. Their geometric mean sets the level.
    // `across` is facing times distance: the drop to level ground, plus the slope. A float's
    // bits, over 2^23 and less 127, are roughly its logarithm, so halving is a square root.
    for (int i = 0; i < at->count; i++) {
        hr_f y = at->position[i].y, distance = at->distance[i];
        hr_f across = hr_abs(y - eye_y) + distance * guessed_slope(y);
        hr_i bits = (hr_i)distance + (((hr_i)distance - (hr_i)across) >> 1);
        ground->lod[i] = hr_to_float(bits) * 0x1p-23f + bias;
    }
}

HR_INLINE void locate_grain(hr_spot *spot, const hr_texture *detail, hr_v3 p, hr_f lod,
                            hr_f per_metre, hr_i channel) {
    hr_locate(spot, detail, (hr_v2){p.x * per_metre, p.z * per_metre},
              hr_nearest_level(detail, lod + hr_rough_log2(per_metre)));
    hr_step_channel(spot, detail, TURF, channel);
}

HR_INLINE hr_f grain_at(const hr_texture *detail, const hr_spot *spot) {
    return hr_unpack_channel(hr_fetch_channel(detail, TURF, spot));
}

HR_INLINE void add_coarse_grain(const hr_texture *detail, const scene_batch *at,
                                ground_batch *ground) {
    hr_spot spots[HR_BATCH];
    for (int i = 0; i < at->count; i++) {
        hr_i high = at->position[i].y > CRAG_HEIGHT;
        locate_grain(&spots[i], detail, at->position[i], ground->lod[i],
                     hr_select(high, hr_splat(1 / CRAG_TILE), hr_splat(1 / COARSE_TILE)),
                     hr_select_int(high, hr_splat_int(CRAGS), hr_splat_int(TUSSOCKS)));
    }
    for (int i = 0; i < at->count; i++) {
        hr_f to_seam =
            hr_min(hr_abs(at->position[i].y - CRAG_HEIGHT), at->distance[i] - COARSE_START);
        hr_f share = hr_min(to_seam * (1 / SEAM_WIDTH), COARSE_LOD - ground->lod[i]);
        ground->grain[i] = grain_at(detail, &spots[i]) * hr_saturate(share);
    }
    for (int i = 0; i < at->count; i++) {
        // Along a bent line, since an edge that ran along a straight push would stay soft.
        ground_push(&ground->spots[i], WARP * ground->grain[i],
                    WARP * 0.7f * hr_abs(ground->grain[i]));
    }
}

// As ground_turf, but all or nothing: whether blue is under 23/32 of green.
HR_INLINE hr_i is_turf(hr_packed texel) {
    return (texel.red_green >> 16) * 23 > (texel.blue_alpha & 0xffff) << 5;
}

HR_INLINE void add_fine_grain(const hr_texture *detail, const scene_batch *at,
                              ground_batch *ground) {
    hr_spot spots[HR_BATCH];
    hr_f shares[HR_BATCH];
    for (int i = 0; i < at->count; i++) {
        hr_i bare = ~is_turf(ground->texel[i]), rock = bare & (at->position[i].y > CRAG_HEIGHT);
        locate_grain(&spots[i], detail, at->position[i], ground->lod[i],
                     hr_select(rock, hr_splat(1 / ROCK_TILE), hr_splat(1 / FINE_TILE)),
                     hr_select_int(rock, hr_splat_int(CRAGS), bare & EARTH));
        shares[i] =
            hr_saturate(hr_select(rock, hr_splat(ROCK_LOD), hr_splat(FINE_LOD)) - ground->lod[i]);
    }
    for (int i = 0; i < at->count; i++) {
        ground->grain[i] += grain_at(detail, &spots[i]) * shares[i];
    }
}

// Starts to load the maps' texels, at the levels in `ground`.
HR_INLINE void locate_maps(const terrain_uniforms *land, const scene_batch *at,
                           ground_batch *ground) {
    ground_locate_batch(ground->spots, land, at, ground->lod);
    for (int i = 0; i < at->count; i++) {
        hr_prefetch(&land->maps, &ground->spots[i]);
    }
}

// Far batches, which are most of the mountains, need no grain.
HR_INLINE void fetch_textures(const hr_pixels *pixels, const scene_batch *at,
                              ground_batch *ground) {
    const terrain_uniforms *land = pixels->uniforms;
    hr_texture detail = land->detail;
    detail.clamp = false; // as it is, but now the compiler knows
    hr_f finest = hr_splat(COARSE_LOD), highest = hr_splat(0);
    for (int i = 0; i < at->count; i++) {
        finest = hr_min(finest, ground->lod[i]);
        highest = hr_max(highest, at->position[i].y);
        ground->grain[i] = hr_splat(0);
    }
    if (hr_any(finest < COARSE_LOD)) {
        add_coarse_grain(&detail, at, ground);
    }
    hr_fetch_batch(pixels, &land->maps, ground->spots, ground->texel);
    if (hr_any(finest < hr_select(highest > CRAG_HEIGHT, hr_splat(ROCK_LOD), hr_splat(FINE_LOD)))) {
        add_fine_grain(&detail, at, ground);
    }
}

HR_INLINE void light(const hr_pixels *pixels, const ground_batch *ground, const hr_f *clouds,
                     bool marked, hr_v3 *colours) {
    const float unit = 1.0f / HR_TEXEL_ONE;
    for (int i = 0; i < pixels->count; i++) {
        hr_v4 texel = hr_unpack(ground->texel[i], 1, 1);
        hr_f grain = hr_max(ground->grain[i], hr_splat(DARKEST_GRAIN));
        hr_v3 albedo = hr_mul3(hr_linear3(texel),
                               hr_add_scaled3(hr_rgb(unit * unit, unit * unit, unit * unit),
                                              hr_splat3(GRAIN_ON_ALBEDO), grain * (unit * unit)));
        hr_f sun =
            texel.w * clouds[i] *
            (grain * (GRAIN_ON_SUN * SCENE_BAKED_SUN_RANGE * unit) + SCENE_BAKED_SUN_RANGE * unit);
        hr_store3(&colours[i].x, marked ? scene_marked(albedo, sun, hr_decal(pixels, i))
                                        : hr_mul3(albedo, scene_daylight(sun, hr_splat(1))));
    }
}

// The high qualities' ground: the mean of several samples along each pixel's footprint. Far
// off, where the land is steep and the maps are coarse, they close up into one. So they do
// underfoot.
HR_INLINE void filter_ground(const hr_pixels *pixels, const scene_batch *at, int taps,
                             ground_batch *mean) {
    const vec3s eye = pixels->camera->eye;
    hr_footprint patches[HR_BATCH];
    scene_batch moved;
    ground_batch tap;
    hr_i any_spread = hr_splat_int(0);
    moved.count = at->count;
    for (int i = 0; i < at->count; i++) {
        hr_v3 p = at->position[i];
        hr_f tilt = guessed_slope(p.y) / at->distance[i];
        tilt = hr_select(p.y > eye.y, -tilt, tilt); // so that the slope adds to the drop
        hr_v3 normal = {(eye.x - p.x) * tilt, hr_splat(1), (eye.z - p.z) * tilt};
        patches[i] = hr_footprint_on(pixels->camera, p, hr_normalize3(normal), taps);
        hr_f spread = hr_ramp(TAPS_REACH, 0.6f * TAPS_REACH, at->distance[i]) *
                      hr_ramp(TAPS_SLANT, 0.7f * TAPS_SLANT, hr_abs(p.y - eye.y) / at->distance[i]);
        any_spread |= spread > 0;
        hr_store3(&patches[i].span.x, hr_scale3(patches[i].span, spread));
        tap.lod[i] = patches[i].lod + (1 - spread) * (0.5f * __builtin_log2f((float)taps));
        moved.distance[i] = at->distance[i];
        mean->grain[i] = hr_splat(0);
    }
    taps = hr_any(any_spread) ? taps : 1;
    for (int k = 0; k < taps; k++) {
        for (int i = 0; i < at->count; i++) {
            hr_store3(&moved.position[i].x,
                      hr_footprint_tap(&patches[i], at->position[i], k, taps));
        }
        locate_maps(pixels->uniforms, &moved, &tap);
        fetch_textures(pixels, &moved, &tap);
        for (int i = 0; i < at->count; i++) {
            mean->texel[i] = hr_add_tap(mean->texel[i], tap.texel[i], k);
            mean->grain[i] += tap.grain[i] * (1 / (float)taps);
        }
    }
}

// The scene's own shadows take the place of those that are baked into the map.
HR_INLINE void receive_shadows(const hr_pixels *pixels, const scene_batch *at, ground_batch *ground,
                               hr_f *suns) {
    hr_shadow shadows[HR_BATCH];
    shadows_on(pixels->globals, at->position, NULL, 0, at->count, shadows);
    for (int i = 0; i < at->count; i++) {
        if (hr_any(shadows[i].known > 0)) {
            hr_packed texel = ground->texel[i];
            hr_f sun = ground_bare_sunlight(pixels->uniforms, at->position[i],
                                            hr_unpack_texel(texel).w, shadows[i].known);
            // The map has the square root of the albedo, and this is near that of the share.
            hr_i kept =
                hr_both_low(hr_truncate((1 + shadow_depth(shadows[i])) * (0.5f * INT16_MAX)));
            texel = hr_mul_packed(texel, (hr_packed){kept, kept});
            ground->texel[i].red_green = texel.red_green;
            ground->texel[i].blue_alpha =
                (texel.blue_alpha & 0xffff) | hr_truncate(sun * (float)HR_TEXEL_ONE) << 16;
            suns[i] *= shadows[i].light;
        }
    }
}

// Out of line, so that the lower qualities' shader stays compact.
HR_FUSED __attribute__((noinline)) static void
sample_finely(const hr_pixels *pixels, const scene_batch *at, ground_batch *ground, hr_f *suns) {
    filter_ground(pixels, at, ((const scene_uniforms *)pixels->globals)->ground_taps, ground);
    receive_shadows(pixels, at, ground, suns);
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    scene_batch at;
    ground_batch ground;
    hr_f suns[HR_BATCH];
    hr_v3 colours[HR_BATCH];
    scene_place_batch(pixels, &at);
    if (!scene->shadows) {
        find_levels(pixels, &at, &ground);
        locate_maps(pixels->uniforms, &at, &ground);
    }
    scene_cloud_light_batch(scene, at.position, at.count, suns); // while texels load
    if (scene->shadows) {
        sample_finely(pixels, &at, &ground, suns);
    } else {
        fetch_textures(pixels, &at, &ground);
    }
    if (pixels->has_decals) {
        light(pixels, &ground, suns, true, colours);
    } else {
        light(pixels, &ground, suns, false, colours);
    }
    scene_output_batch(pixels, &at, colours);
}

HR_MATERIAL(terrain, .vertex = vertex, .pixel = pixel);
