// What blasts break: trees, props, houses and the bridge, and how that changes where one may walk.
#include "game/sim/internal/battle.h"

#include <string.h>

// A thing breaks within a share of a blast's radius, less its own strength in metres. So a mortar
// shell fells the trees beside it and breaks a fence, but must land on a house.
#define FELLING_SHARE 0.85f
#define BURNING_SHARE 1.2f // trees that it does not fell catch fire this far out
#define TREE_STRENGTH_PER_METRE 0.08f
#define BUILDING_STRENGTH 4.0f
#define BRIDGE_STRENGTH 26.0f // blasts add up to this: one huge one, three carts or five shells

#define PROP_MARGIN 0.6f // just over what the baker blocks round a prop

// For a place within WORLD_PLAY_EXTENT.
static int square_at(vec2s place) {
    return (int)(place.y + WORLD_PLAY_EXTENT) * CLEARED_SIDE + (int)(place.x + WORLD_PLAY_EXTENT);
}

world_surface ruins_surface_at(const sim *battle, vec2s place) {
    if (battle_is_in_gap(battle, place)) {
        return WORLD_WATER;
    }
    world_surface baked = world_surface_at(battle->land, place.x, place.y);
    if (baked != WORLD_BLOCKED) {
        return baked;
    }
    return bits_has(battle->ruin.cleared, square_at(place)) ? WORLD_OPEN : baked;
}

static bool is_walkable(const void *battle, float x, float z) {
    return ruins_surface_at(battle, (vec2s){{x, z}}) == WORLD_OPEN;
}

static bool is_built_on(vec2s place) {
    bool built = false;
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        const world_footprint *site = &world_buildings[i].footprint;
        built |= glms_vec2_distance(place, place_on_map(site->centre)) <
                     site->half_width + site->half_depth + 1 &&
                 sim_site_distance(site, place) < PROP_MARGIN;
    }
    return built;
}

// Opens the square metres whose middles lie within `margin` of `site`, if they are dry.
static void clear_ground(sim *battle, const world_footprint *site, float margin) {
    int reach = (int)(site->half_width + site->half_depth + margin) + 1;
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            vec2s place = {{floorf(site->centre.x) + (float)column + 0.5f,
                            floorf(site->centre.z) + (float)row + 0.5f}};
            if (world_surface_at(battle->land, place.x, place.y) == WORLD_BLOCKED &&
                sim_site_distance(site, place) <= margin && !is_built_on(place) &&
                world_terrain_height(battle->land, place.x, place.y) > WORLD_WATER_LEVEL) {
                bits_add(battle->ruin.cleared, square_at(place));
                battle->ruin.unsurveyed = true;
            }
        }
    }
}

// Sets a thing alight, or with a `force` above 0 breaks it. Returns whether it broke just now.
static bool wreck(sim *battle, int thing, const sim_blast *blast, float force) {
    sim_ruins *ruins = &battle->state.ruins;
    uint32_t step = (uint32_t)battle->state.steps;
    sim_wreck made = {thing, step, step, place_of(blast->position), hr_maxf(force, 0)};
    if (!sim_is_wrecked(ruins, thing)) {
        if (ruins->wreck_count == SIM_MAX_WRECKS) {
            return false;
        }
        bits_add(ruins->wrecked, thing);
        ruins->wrecks[ruins->wreck_count++] = made;
        return force > 0;
    }
    for (int i = ruins->wreck_count - 1; force > 0 && i >= 0; i--) {
        if (ruins->wrecks[i].thing == thing) {
            bool stood = ruins->wrecks[i].force == 0;
            made.struck_step = ruins->wrecks[i].struck_step;
            ruins->wrecks[i] = stood ? made : ruins->wrecks[i];
            return stood;
        }
    }
    return false;
}

static void strike_plot(sim *battle, const sim_blast *blast, world_span span) {
    const world_feature *features = world_get_data(battle->land)->features;
    for (int i = (int)span.first; i < (int)(span.first + span.count); i++) {
        const world_feature *tree = &features[i];
        float distance = glms_vec3_distance(blast->position, (vec3s){{tree->x, tree->y, tree->z}});
        float force = FELLING_SHARE * blast->size - distance - TREE_STRENGTH_PER_METRE * tree->size;
        if (distance < BURNING_SHARE * blast->size && (force > 0 || !blast->on_water) &&
            wreck(battle, SIM_FIRST_FEATURE + i, blast, force) && tree->obstacle > 0) {
            clear_ground(battle, &(world_footprint){.centre = {tree->x, tree->z}}, tree->obstacle);
        }
    }
}

static int plot_along(float coordinate) {
    return (int)(coordinate / WORLD_PLOT_SIZE + WORLD_PLOTS_ACROSS / 2.0f);
}

static void strike_trees(sim *battle, const sim_blast *blast) {
    const world_span *plots = world_get_data(battle->land)->trees;
    float reach = BURNING_SHARE * blast->size, x = blast->position.x, z = blast->position.z;
    for (int row = plot_along(z - reach); row <= plot_along(z + reach); row++) {
        for (int column = plot_along(x - reach); column <= plot_along(x + reach); column++) {
            strike_plot(battle, blast, plots[row * WORLD_PLOTS_ACROSS + column]);
        }
    }
}

static void strike_props(sim *battle, const sim_blast *blast) {
    const world_data *data = world_get_data(battle->land);
    for (int i = 0; i < (int)data->prop_count; i++) {
        const world_prop *prop = &data->props[i];
        vec3s foot = {{prop->x, prop->y, prop->z}};
        float force = blast->size - glms_vec3_distance(blast->position, foot);
        if (force > 0 && wreck(battle, SIM_FIRST_PROP + i, blast, force)) {
            world_footprint site = world_prop_footprint(prop);
            clear_ground(battle, &site, PROP_MARGIN);
        }
    }
}

static void strike_bridge(sim *battle, const sim_blast *blast, int thing) {
    world_footprint span = world_buildings[thing].footprint;
    span.half_width = SIM_BRIDGE_GAP;
    float force = blast->size - sim_site_distance(&span, place_of(blast->position));
    battle->ruin.bridge_damage += hr_maxf(force, 0);
    if (force > 0 && battle->ruin.bridge_damage >= BRIDGE_STRENGTH &&
        wreck(battle, thing, blast, force)) {
        battle->state.ruins.bridge_down = true;
        routes_resurvey(&battle->map, place_on_map(span.centre), SIM_BRIDGE_GAP, is_walkable,
                        battle);
    }
}

// The foot of a house's walls is left, and blocks the way as the house did.
static void strike_buildings(sim *battle, const sim_blast *blast) {
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        const world_building *building = &world_buildings[i];
        float force = blast->size - BUILDING_STRENGTH -
                      sim_site_distance(&building->footprint, place_of(blast->position));
        if (building->kind == WORLD_BRIDGE) {
            strike_bridge(battle, blast, i);
        } else if (force > 0 && sim_can_break(building)) {
            wreck(battle, i, blast, force);
        }
    }
}

void ruins_strike(sim *battle, const sim_blast *blast) {
    const float longest_prop = 4;
    craters_dig(battle, blast);
    strike_buildings(battle, blast);
    strike_props(battle, blast);
    strike_trees(battle, blast);
    if (battle->ruin.unsurveyed) {
        routes_resurvey(&battle->map, place_of(blast->position), blast->size + longest_prop,
                        is_walkable, battle);
        battle->ruin.unsurveyed = false;
    }
}

void ruins_step(sim *battle) {
    craters_step(battle);
    for (int i = 0; battle->state.ruins.bridge_down && i < battle->state.soldier_count; i++) {
        const sim_soldier *soldier = &battle->state.soldiers[i];
        if (battle->minds[i].stance == STANCE_STANDING &&
            battle_is_in_gap(battle, place_of(soldier->position))) {
            damage_throw(battle, i, soldier->facing, 1, 2);
        }
    }
}

void ruins_clear(sim *battle) {
    memset(&battle->state.ruins, 0, sizeof battle->state.ruins);
    memset(&battle->ruin, 0, sizeof battle->ruin);
}
