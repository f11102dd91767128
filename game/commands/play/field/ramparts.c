#include "game/commands/play/field/ramparts.h"

#include "game/sim/plane.h"

#define MARGIN 1.5f          // more than the simulation blocks round a building
#define BATTLEMENT 1.2f      // over the walk
#define OUTER_EDGE 0.25f     // of a wall, which the battlement takes
#define TOWER_CLEARANCE 4.5f // nearer, a tower would fill the view
#define LANDING_SHARE 0.1f   // of the stairs' length, at their top

static bool is_within(const world_building *building, vec2s place, float margin) {
    return world_footprint_distance(&building->footprint, place.x, place.y) <= margin;
}

// The footprint's own z axis. Its x axis is to the left of that.
static vec2s outwards_of(const world_footprint *site) {
    return (vec2s){{sinf(site->yaw), cosf(site->yaw)}};
}

static float top_of(const world_building *building, vec2s place) {
    const world_footprint *site = &building->footprint;
    vec2s offset = glms_vec2_sub(place, place_on_map(site->centre)), outwards = outwards_of(site);
    if (building->kind == WORLD_STAIRS) {
        float along = 0.5f - glms_vec2_dot(offset, right_of(outwards)) / (2 * site->half_width);
        return site->height * hr_minf(along / (1 - LANDING_SHARE), 1);
    }
    if (building->kind == WORLD_WALL) {
        bool outer = glms_vec2_dot(offset, outwards) > site->half_depth - OUTER_EDGE;
        return WORLD_WALL_WALK + (outer ? BATTLEMENT : 0);
    }
    return site->height;
}

bool ramparts_are_near(vec2s place) {
    bool found = false;
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        const world_building *building = &world_buildings[i];
        found |= (building->kind == WORLD_WALL || building->kind == WORLD_STAIRS) &&
                 is_within(building, place, MARGIN);
    }
    return found;
}

float ramparts_height(vec2s place) {
    float height = -INFINITY;
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        const world_building *building = &world_buildings[i];
        if (world_building_blocks(building) && is_within(building, place, 0)) {
            height = hr_maxf(height, WORLD_FORT_GROUND + top_of(building, place));
        }
    }
    return height;
}

bool ramparts_mount(vec2s *place) {
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        const world_footprint *site = &world_buildings[i].footprint;
        if (world_buildings[i].kind == WORLD_WALL &&
            is_within(&world_buildings[i], *place, 2 * MARGIN)) {
            vec2s centre = place_on_map(site->centre), along = right_of(outwards_of(site));
            float way = glms_vec2_dot(glms_vec2_sub(*place, centre), along);
            float end = site->half_width - TOWER_CLEARANCE;
            *place = moved(centre, along, hr_clampf(way, -end, end));
            return true;
        }
    }
    return false;
}
