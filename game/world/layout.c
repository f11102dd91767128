#include "game/world/layout.h"

#include "engine/base/scalar.h"

#include <math.h>

#define SIDE WORLD_FORT_HALF_SIZE
#define GATE_WALL ((SIDE - WORLD_GATE_HALF_WIDTH) / 2) // half the length of a wall beside the gate
#define GATE_TOWER (WORLD_GATE_HALF_WIDTH + 2.2f)
#define IN_FORT(x, z)                                                                              \
    { WORLD_FORT_X + (x), WORLD_FORT_Z + (z) }

const world_building world_buildings[WORLD_BUILDING_COUNT] = {
    {WORLD_BEACON, {IN_FORT(0, 6), 3.5f, 3.5f, 0, 19}},
    {WORLD_WALL, {IN_FORT(GATE_WALL - SIDE, -SIDE), GATE_WALL, 1.2f, 0, 5.5f}},
    {WORLD_WALL, {IN_FORT(SIDE - GATE_WALL, -SIDE), GATE_WALL, 1.2f, 0, 5.5f}},
    {WORLD_WALL, {IN_FORT(0, SIDE), SIDE, 1.2f, 0, 5.5f}},
    {WORLD_WALL, {IN_FORT(-SIDE, 0), 1.2f, SIDE, 0, 5.5f}},
    {WORLD_WALL, {IN_FORT(SIDE, 0), 1.2f, SIDE, 0, 5.5f}},
    {WORLD_TOWER, {IN_FORT(-SIDE, -SIDE), 3.2f, 3.2f, 0, 11}},
    {WORLD_TOWER, {IN_FORT(SIDE, -SIDE), 3.2f, 3.2f, 0, 11}},
    {WORLD_TOWER, {IN_FORT(-SIDE, SIDE), 3.2f, 3.2f, 0, 11}},
    {WORLD_TOWER, {IN_FORT(SIDE, SIDE), 3.2f, 3.2f, 0, 11}},
    {WORLD_TOWER, {IN_FORT(-GATE_TOWER, -SIDE), 2.2f, 2.2f, 0, 9}},
    {WORLD_TOWER, {IN_FORT(GATE_TOWER, -SIDE), 2.2f, 2.2f, 0, 9}},
    {WORLD_CHAPEL, {{212, -138}, 2.8f, 2.8f, 0.2f, 21}},
    {WORLD_HOUSE, {{222, -140}, 7.0f, 4.2f, 0.2f, 9.5f}},
    {WORLD_HOUSE, {{172, -142}, 5.0f, 3.6f, -0.15f, 7.0f}},
    {WORLD_HOUSE, {{190, -146}, 4.4f, 3.4f, 0.1f, 6.5f}},
    {WORLD_HOUSE, {{246, -146}, 5.2f, 3.8f, 0.35f, 7.5f}},
    {WORLD_HOUSE, {{266, -154}, 4.2f, 3.2f, 0.5f, 6.0f}},
    {WORLD_HOUSE, {{180, -114}, 5.5f, 4.0f, 3.0f, 8.0f}},
    {WORLD_HOUSE, {{200, -112}, 4.2f, 3.4f, 3.3f, 6.5f}},
    {WORLD_HOUSE, {{221, -110}, 4.0f, 3.4f, 4.7f, 7.0f}},
    {WORLD_HOUSE, {{242, -116}, 5.6f, 3.8f, 3.4f, 7.5f}},
    {WORLD_HOUSE, {{263, -123}, 4.6f, 3.5f, 3.6f, 6.5f}},
    {WORLD_HOUSE, {{284, -136}, 5.0f, 3.6f, 5.2f, 7.0f}},
};

const world_point world_entries[WORLD_ENTRY_COUNT] = {{-150, -265}, {-240, -30}, {245, 10}};

const world_point world_road[WORLD_ROAD_POINTS] = {
    IN_FORT(0, -4),
    IN_FORT(0, -40),
    {8, 95},
    {4, 35},
    {-26, -35},
    {-72, -100},
    {WORLD_BRIDGE_X, WORLD_BRIDGE_Z + WORLD_BRIDGE_HALF_LENGTH + 6},
    {WORLD_BRIDGE_X, WORLD_BRIDGE_Z - WORLD_BRIDGE_HALF_LENGTH - 6},
    {-112, -236},
    {-150, -265},
};

bool world_is_on_bridge(float x, float z) {
    return fabsf(x - WORLD_BRIDGE_X) <= WORLD_BRIDGE_HALF_WIDTH &&
           fabsf(z - WORLD_BRIDGE_Z) <= WORLD_BRIDGE_HALF_LENGTH;
}

float world_bridge_deck(float z) {
    float along = hr_clampf((z - WORLD_BRIDGE_Z) / WORLD_BRIDGE_HALF_LENGTH, -1, 1);
    return WORLD_BRIDGE_END_HEIGHT + WORLD_BRIDGE_RISE * (1 - along * along);
}

float world_footprint_distance(const world_footprint *footprint, float x, float z) {
    float sine = sinf(footprint->yaw), cosine = cosf(footprint->yaw);
    float east = x - footprint->centre.x, south = z - footprint->centre.z;
    float across = fabsf(east * cosine - south * sine) - footprint->half_width;
    float along = fabsf(east * sine + south * cosine) - footprint->half_depth;
    if (across > 0 && along > 0) {
        return sqrtf(across * across + along * along);
    }
    return hr_maxf(across, along);
}
