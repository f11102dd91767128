#include "game/view/sunlight.h"

#include "engine/render/shadows.h"
#include "game/world/world.h"
#include "shaders_sw/scene.h"

// The sun's eye stands this many metres off. Its `detail` lets trees show at that distance.
#define SUN_DISTANCE 2400.0f
#define SUN_DETAIL 4.0f

#define FOCUS 1.4f // heights of the eye: the way to the ground, when it looks 45 degrees down

#define CONTACT_RADIUS 0.7f // metres
#define CONTACT_DARKNESS 1.15f
#define EXPOSURE_GAIN 1.14f // makes up for the light that hollows and shadows lose

typedef struct tier {
    hr_shadow_options shadows;
    int ground_taps;
} tier;

// Sides that are powers of two would be slower: their rows share the sets of the cache.
static const tier tiers[VIEW_QUALITY_COUNT] = {
    [VIEW_QUALITY_HIGH] = {{1088, 3, {25, 92, 340}, SUN_DISTANCE}, 2},
    [VIEW_QUALITY_ULTRA] = {{1600, 4, {20, 58, 165, 480}, SUN_DISTANCE}, 3},
};

void sunlight_free(sunlight *sun) {
    for (int i = 0; i < VIEW_QUALITY_COUNT; i++) {
        hr_shadow_map_destroy(sun->maps[i]);
    }
}

int sunlight_begin(sunlight *sun, const view_context *context, scene_uniforms *uniforms) {
    const tier *own = &tiers[context->frame->quality];
    hr_shadow_map **map = &sun->maps[context->frame->quality];
    hr_draw_list *list = context->list;
    if (own->shadows.size && !*map) {
        *map = hr_shadow_map_create(&own->shadows, NULL);
        list->out_of_memory |= !*map;
    }
    sun->map = *map;
    vec3s eye = context->eye;
    float focus = FOCUS * (eye.y - world_terrain_height(context->valley, eye.x, eye.z));
    sun->shadows = *map ? hr_shadows_begin(*map, list, SCENE_SUN_DIRECTION, focus) : NULL;
    if (!sun->shadows) {
        return 0;
    }
    for (int i = 0; i < sun->shadows->cascade_count; i++) {
        hr_view *seen = &sun->shadows->casters[i]->view;
        uniforms->eye = seen->camera.eye;
        seen->globals = hr_draw_list_copy(list, uniforms, sizeof *uniforms);
    }
    uniforms->eye = eye;
    uniforms->shadows = sun->shadows;
    uniforms->ground_taps = own->ground_taps;
    list->view.exposure *= EXPOSURE_GAIN;
    list->view.contact_radius = CONTACT_RADIUS;
    list->view.contact_darkness = CONTACT_DARKNESS;
    return list->out_of_memory ? 0 : sun->shadows->cascade_count;
}

view_context sunlight_casters(const sunlight *sun, const view_context *context, int index) {
    view_context casting = view_context_for(context, sun->shadows->casters[index]);
    casting.casting = true;
    casting.focal_pixels /= SUN_DETAIL;
    casting.detail = SUN_DETAIL;
    return casting;
}

hr_draw_list *sunlight_smoke(const sunlight *sun, const view_context *context) {
    return hr_shadows_haze(sun->shadows, sun->map, context->list);
}
