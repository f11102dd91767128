#include "game/view/land/air.h"

#include "engine/base/scalar.h"
#include "game/world/world.h"
#include "shaders_sw/air.h"
#include "shaders_sw/billows.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/scene.h"

#include <math.h>

// Metres along the view. Each slab is thicker than the one before it by the same factor.
#define SHAFTS_FROM 3.0f
#define SHAFTS_TO 60.0f
#define BEAMS_FROM 150.0f
#define BEAMS_TO 4500.0f
#define CLOUDS_FROM 30000.0f // between the last mountain and the sun's disc

enum { RIDGE_TEXELS = 256, COARSEST = 8 };

typedef struct tier {
    int shaft_slabs, beam_slabs, steps;
    int cloud_pixels; // from one ray to the next
    float cloud_step;
    bool misty;
} tier;

static const tier tiers[VIEW_QUALITY_COUNT] = {
    [VIEW_QUALITY_HIGH] = {2, 3, 3, 4, 72, false},
    [VIEW_QUALITY_ULTRA] = {4, 6, 5, 2, 46, true},
};

// Each row runs away from the sun, and carries the shadow's height along.
static hr_texture *map_ridges(const world *valley, hr_error *error) {
    const float texel = AIR_RIDGES_SIDE / RIDGE_TEXELS;
    const float x = SCENE_SUN_X / SCENE_SUN_LEVEL, z = SCENE_SUN_Z / SCENE_SUN_LEVEL;
    hr_image map;
    if (!hr_image_create(&map, RIDGE_TEXELS, RIDGE_TEXELS, error)) {
        return NULL;
    }
    for (int row = 0; row < RIDGE_TEXELS; row++) {
        float shade = 0, aside = ((float)row + 0.5f) * texel - AIR_RIDGES_SIDE / 2;
        for (int column = 0; column < RIDGE_TEXELS; column++) {
            float sunward = AIR_RIDGES_SIDE / 2 - ((float)column + 0.5f) * texel;
            shade = hr_maxf(
                shade - texel * SCENE_SUN_Y / SCENE_SUN_LEVEL,
                world_terrain_height(valley, sunward * x + aside * z, sunward * z - aside * x));
            hr_image_pixel(&map, column, row)[0] =
                (uint8_t)(255 * hr_clampf(shade / AIR_RIDGES_TOP, 0, 1));
        }
    }
    hr_texture *ridges = hr_texture_create(
        &map, &(hr_texture_options){.clamp = true, .levels = 1, .lone_channels = 1}, error);
    hr_image_free(&map);
    return ridges;
}

bool air_load(air *volume, const world *valley, const char *texture_folder, hr_error *error) {
    volume->billows =
        view_load_texture(texture_folder, "billows.png", (hr_texture_options){.levels = 1}, error);
    if (!volume->billows) {
        return false;
    }
    if (volume->billows->width != BILLOW_PICTURE_SIDE ||
        volume->billows->height != BILLOW_PICTURE_SIDE) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s/billows.png must be %d pixels on each side",
                       texture_folder, BILLOW_PICTURE_SIDE);
    }
    volume->ridges = map_ridges(valley, error);
    return volume->ridges != NULL;
}

void air_free(air *volume) {
    hr_texture_destroy(volume->billows);
    hr_texture_destroy(volume->ridges);
}

// Fills the way between two distances with `instance_count` slabs, shaded at every `pixels`-th
// pixel.
static void add_slabs(hr_draw_list *list, hr_draw draw, float from, float to, int pixels) {
    air_slab *slabs = hr_draw_list_allocate(list, draw.instance_count * sizeof *slabs);
    float factor = powf(from / to, 1 / (float)draw.instance_count);
    for (int i = 0; slabs && i < draw.instance_count; i++) {
        slabs[i] = (air_slab){.front = to * factor, .back = to};
        to *= factor;
    }
    const hr_camera *camera = &list->view.camera;
    draw.pass = HR_PASS_BLEND;
    draw.instances = slabs;
    draw.instance_size = sizeof *slabs;
    draw.sample_spacing =
        1.1f * (float)pixels /
        (AIR_OVERHANG * (float)hr_mini(camera->output_width, camera->output_height));
    if (slabs && draw.uniforms) {
        hr_draw_list_add(list, &draw);
    }
}

void air_record(const air *volume, const hr_texture *clouds, const view_context *context) {
    if (!context->uniforms->shadows) {
        return;
    }
    const tier *own = &tiers[context->frame->quality];
    hr_draw_list *list = context->list;
    air_uniforms given = {*clouds,    *volume->billows, *volume->ridges,
                          own->steps, own->cloud_step,  own->misty};
    const air_uniforms *uniforms = hr_draw_list_copy(list, &given, sizeof given);
    add_slabs(list, (hr_draw){&material_cumulus, .uniforms = uniforms, .instance_count = 1},
              CLOUDS_FROM, CLOUDS_FROM + 1, own->cloud_pixels << context->mirrored);
    add_slabs(list,
              (hr_draw){&material_beams, .uniforms = uniforms, .instance_count = own->beam_slabs},
              BEAMS_FROM, BEAMS_TO, COARSEST);
    if (!context->mirrored) {
        add_slabs(
            list,
            (hr_draw){&material_shafts, .uniforms = uniforms, .instance_count = own->shaft_slabs},
            SHAFTS_FROM, SHAFTS_TO, COARSEST);
    }
}
