#include "game/view/land/buildings/structures.h"

#include "engine/base/scalar.h"
#include "game/view/land/buildings/designs.h"
#include "game/view/ruin/wreck.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/scene.h"

#include <stdlib.h>

// In output pixels.
#define FINE_FROM 6.0f // to a metre: from here on thin parts are drawn, at first under a pixel wide
#define SMALLEST 1.3f  // the height of a prop or a rock; it shrinks away below twice that

#define UNDER_TREES 0.4f // of their size counts for logs and stumps, which the forest soon hides
#define BANK_HEIGHT 3.0f // metres; the lake's mirror does not show small things that stand higher

#define SAIL_TURNS 90 // in the scene's period

static building_design *const designs[] = {
    [WORLD_BEACON] = design_beacon,     [WORLD_WALL] = design_wall,
    [WORLD_TOWER] = design_tower,       [WORLD_GATE_TOWER] = design_gate_tower,
    [WORLD_GATE] = design_gate,         [WORLD_STAIRS] = design_stairs,
    [WORLD_HALL] = design_hall,         [WORLD_CHAPEL] = design_chapel,
    [WORLD_HOUSE] = design_house,       [WORLD_BARN] = design_barn,
    [WORLD_WINDMILL] = design_windmill, [WORLD_BRIDGE] = design_bridge};

enum { SAILS = STRUCTURES_MODELS - 1 };

static kit design_model(int index, bool fine) {
    kit with = {shape_begin(), fine};
    if (index < WORLD_BUILDING_COUNT) {
        designs[world_buildings[index].kind](&with, &world_buildings[index]);
    } else if (index < SAILS) {
        design_prop(&with, (world_prop_kind)(index - WORLD_BUILDING_COUNT));
    } else {
        design_sails(&with);
    }
    return with;
}

// Buildings break without their thin parts, and the foot of their walls stays.
static bool cut_model(pieces *parts, int index) {
    const float far = 100;
    pieces_plan plan = {1.6f, 0.1f, AT(-far, -far, -far), AT(far, far, far)};
    if (index < WORLD_BUILDING_COUNT) {
        plan.size = 3.8f;
        plan.thickness = 0.35f;
        if (world_buildings[index].kind == WORLD_BRIDGE) {
            plan.low.x = -(plan.high.x = SIM_BRIDGE_GAP);
        } else {
            plan.low.y = 1.4f;
        }
    }
    kit with = design_model(index, index >= WORLD_BUILDING_COUNT);
    bool cut = !with.mesh.failed && pieces_cut(parts, &with.mesh, &plan, NULL);
    shape_free(&with.mesh);
    if (!cut) {
        pieces_free(parts);
        *parts = (pieces){0};
    }
    return cut;
}

static bool make_model(structures *built, int index, bool fine, hr_error *error) {
    structure_model *model = &built->models[index];
    kit with = design_model(index, fine);
    vec3s low = GLMS_VEC3_ZERO_INIT, high = low;
    for (int i = 0; i < with.mesh.vertex_count; i++) {
        low = glms_vec3_minv(low, with.mesh.vertices[i].position);
        high = glms_vec3_maxv(high, with.mesh.vertices[i].position);
    }
    model->middle = glms_vec3_center(low, high);
    model->radius = glms_vec3_distance(low, high) / 2;
    model->meshes[fine] = shape_finish(&with.mesh, error);
    return model->meshes[fine] != NULL;
}

bool structures_load(structures *built, const char *texture_folder, hr_error *error) {
    static const int divisions[STRUCTURES_ROCK_LEVELS] = {1, 2, 3, 6};
    built->patterns = view_load_texture(texture_folder, "patterns.png",
                                        (hr_texture_options){.levels = STRUCTURE_LEVELS}, error);
    built->parts = calloc(STRUCTURES_MODELS, sizeof *built->parts);
    bool made = built->patterns && (built->parts || hr_fail_memory(error)) &&
                debris_load(&built->litter, built->patterns, error);
    for (int i = 0; made && i < 2 * STRUCTURES_MODELS; i++) {
        made = make_model(built, i / 2, i % 2, error);
    }
    for (int kind = 0; kind < WORLD_ROCK_KIND_COUNT; kind++) {
        for (int level = 0; made && level < STRUCTURES_ROCK_LEVELS; level++) {
            kit with = {.mesh = shape_begin()};
            design_rock(&with, kind, divisions[level]);
            built->rocks[kind][level] = shape_finish(&with.mesh, error);
            made = built->rocks[kind][level] != NULL;
        }
    }
    return made;
}

void structures_free(structures *built) {
    hr_texture_destroy(built->patterns);
    debris_free(&built->litter);
    for (int i = 0; i < STRUCTURES_MODELS; i++) {
        hr_mesh_destroy(built->models[i].meshes[0]);
        hr_mesh_destroy(built->models[i].meshes[1]);
        if (built->parts) {
            pieces_free(&built->parts[i]);
        }
    }
    free(built->parts);
    for (int kind = 0; kind < WORLD_ROCK_KIND_COUNT; kind++) {
        for (int level = 0; level < STRUCTURES_ROCK_LEVELS; level++) {
            hr_mesh_destroy(built->rocks[kind][level]);
        }
    }
}

static structure_instance standing(vec3s place, float yaw, float scale) {
    float sine = sinf(yaw), cosine = cosf(yaw);
    return (structure_instance){
        {AT(cosine, 0, -sine), AT(0, 1, 0), AT(sine, 0, cosine)}, place, scale};
}

static vec3s in_world(const structure_instance *instance, vec3s own) {
    vec3s place = instance->place;
    for (int i = 0; i < 3; i++) {
        place = glms_vec3_muladds(instance->axes[i], own.raw[i] * instance->scale, place);
    }
    return place;
}

static float pixels_per_metre(const view_context *context, vec3s place) {
    return context->list->view.camera.pixels_per_unit * context->detail /
           (glms_vec3_distance(place, context->eye) + 0.1f);
}

// The scale of a small thing of this many pixels; 0 or less if it is not drawn.
static float dwindled(const view_context *context, vec3s foot, float pixels) {
    bool behind_bank = context->mirrored && foot.y > WORLD_WATER_LEVEL + BANK_HEIGHT;
    return behind_bank ? 0 : hr_minf(pixels / SMALLEST - 1, 1);
}

static void add(const structures *built, const view_context *context, const hr_mesh *mesh,
                structure_instance instance) {
    const structure_instance *kept = hr_draw_list_copy(context->list, &instance, sizeof instance);
    if (kept) {
        hr_draw_list_add(context->list, &(hr_draw){.material = &material_structure,
                                                   .uniforms = built->patterns,
                                                   .mesh = mesh,
                                                   .instances = kept,
                                                   .instance_count = 1});
    }
}

// Whole, unless there is a `wreck`.
static void add_model(const structures *built, const view_context *context, int index,
                      structure_instance instance, const sim_wreck *wreck) {
    const structure_model *model = &built->models[index];
    vec3s middle = in_world(&instance, model->middle);
    if (wreck) {
        pieces *parts = &built->parts[index];
        context->list->out_of_memory |= parts->count == 0 && !cut_model(parts, index);
        debris_scatter(&built->litter, context, wreck, parts, &instance);
    } else if (view_sees(context, middle, model->radius)) {
        add(built, context, model->meshes[pixels_per_metre(context, middle) > FINE_FROM], instance);
    }
}

static void record_building(const structures *built, const view_context *context, int index,
                            const sim_wreck *wreck) {
    const world_building *building = &world_buildings[index];
    world_point centre = building->footprint.centre;
    float ground = building->kind == WORLD_BRIDGE
                       ? WORLD_WATER_LEVEL
                       : world_terrain_height(context->valley, centre.x, centre.z);
    structure_instance instance =
        standing(AT(centre.x, ground, centre.z), building->footprint.yaw, 1);
    add_model(built, context, index, instance, wreck);
    if (building->kind == WORLD_WINDMILL) {
        float seconds =
            context->uniforms->seconds - (wreck ? wreck_age(context, wreck->fell_step) : 0);
        float angle = seconds * (2 * HR_PI * SAIL_TURNS / SCENE_PERIOD_SECONDS);
        instance.place = in_world(&instance, DESIGN_SAILS_HUB);
        for (int i = 0; i < 2; i++) {
            instance.axes[i] = glms_vec3_rotate(instance.axes[i], angle, instance.axes[2]);
        }
        add_model(built, context, SAILS, instance, wreck);
    }
}

static void record_prop(const structures *built, const view_context *context,
                        const world_prop *prop, const sim_wreck *wreck) {
    vec3s place = AT(prop->x, prop->y, prop->z);
    float height = world_prop_footprint(prop).height *
                   (prop->kind == WORLD_LOG || prop->kind == WORLD_STUMP ? UNDER_TREES : 1);
    float scale = dwindled(context, place, height * pixels_per_metre(context, place));
    if (scale > 0) {
        structure_instance instance = standing(place, prop->yaw, 1);
        instance.axes[0].y = prop->rise;
        instance.axes[1].y = scale;
        add_model(built, context, WORLD_BUILDING_COUNT + (int)prop->kind, instance, wreck);
    }
}

static void record_rock(const structures *built, const view_context *context,
                        const world_feature *rock) {
    vec3s place = AT(rock->x, rock->y, rock->z);
    float pixels = rock->size * pixels_per_metre(context, place);
    float scale = dwindled(context, place, pixels);
    if (scale > 0 && view_sees(context, place, 1.2f * rock->size)) {
        place.y += sim_dent_at(wreck_ruins(context), place.x, place.z);
        add(built, context, built->rocks[rock->kind][(pixels > 4) + (pixels > 9) + (pixels > 28)],
            standing(place, (float)rock->seed * (2 * HR_PI / 256), rock->size * scale));
    }
}

void structures_record(const structures *built, const view_context *context) {
    const world_data *data = world_get_data(context->valley);
    const sim_ruins *ruins = wreck_ruins(context);
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        if (!sim_is_wrecked(ruins, i)) {
            record_building(built, context, i, NULL);
        }
    }
    for (uint32_t i = 0; i < data->prop_count; i++) {
        if (!sim_is_wrecked(ruins, SIM_FIRST_PROP + (int)i)) {
            record_prop(built, context, &data->props[i], NULL);
        }
    }
    for (const sim_wreck *at = ruins->wrecks; at < ruins->wrecks + ruins->wreck_count; at++) {
        if (at->thing < SIM_FIRST_PROP) {
            record_building(built, context, at->thing, at);
        } else if (at->thing < SIM_FIRST_FEATURE) {
            record_prop(built, context, &data->props[at->thing - SIM_FIRST_PROP], at);
        }
    }
    debris_record(&built->litter, context);
    for (const world_span *plot = data->rocks; plot < data->rocks + WORLD_PLOT_COUNT; plot++) {
        const world_feature *first = &data->features[plot->first];
        if (plot->count &&
            view_sees(context, AT(first->x, first->y, first->z), 2 * WORLD_PLOT_SIZE)) {
            for (uint32_t i = 0; i < plot->count; i++) {
                record_rock(built, context, first + i);
            }
        }
    }
}
