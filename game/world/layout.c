#include "game/world/layout.h"

#include "engine/base/scalar.h"

#include <math.h>

#define SIDE WORLD_FORT_HALF_SIZE
#define QUARTER (HR_PI / 2)
#define GATE_TOWER_HALF 2.2f
#define GATE_TOWER (WORLD_GATE_HALF_WIDTH + GATE_TOWER_HALF) // from the gate's middle to a tower's

// A place `along` the side of the fort that faces (x, z).
#define ON_SIDE(x, z, along) WORLD_IN_FORT((x)*SIDE + (z) * (along), (z)*SIDE + (x) * (along))

// Half of such a side, from its gate to a corner. `hand` is 1 or -1.
#define HALF_SIDE(x, z, yaw, hand)                                                                 \
    {WORLD_GATE_TOWER, {ON_SIDE(x, z, (hand)*GATE_TOWER), GATE_TOWER_HALF, 2.6f, yaw, 15}}, {      \
        WORLD_WALL, {                                                                              \
            ON_SIDE(x, z, (hand)*14.1f), 4.9f, 1.3f, yaw, 5.5f                                     \
        }                                                                                          \
    }

#define GATED_SIDE(x, z, yaw)                                                                      \
    {WORLD_GATE, {ON_SIDE(x, z, 0), WORLD_GATE_HALF_WIDTH, 1.5f, yaw, 9}},                         \
        HALF_SIDE(x, z, yaw, -1), HALF_SIDE(x, z, yaw, 1)

const world_building world_buildings[] = {
    {WORLD_BEACON, {WORLD_IN_FORT(0, 6), 3.5f, 3.5f, 2 * QUARTER, 19}},
    GATED_SIDE(0, -1, 2 * QUARTER),
    GATED_SIDE(-1, 0, -QUARTER),
    GATED_SIDE(1, 0, QUARTER),
    {WORLD_WALL, {WORLD_IN_FORT(0, SIDE), 19, 1.3f, 0, 5.5f}},
    {WORLD_TOWER, {WORLD_IN_FORT(-SIDE, -SIDE), 3.2f, 3.2f, 2 * QUARTER, 10}},
    {WORLD_TOWER, {WORLD_IN_FORT(SIDE, -SIDE), 3.2f, 3.2f, QUARTER, 10}},
    {WORLD_TOWER, {WORLD_IN_FORT(-SIDE, SIDE), 3.2f, 3.2f, -QUARTER, 10}},
    {WORLD_TOWER, {WORLD_IN_FORT(SIDE, SIDE), 3.2f, 3.2f, 0, 10}},
    {WORLD_STAIRS, {WORLD_IN_FORT(-14, -19.9f), 4.2f, 0.8f, 0, WORLD_WALL_WALK}},
    {WORLD_STAIRS, {WORLD_IN_FORT(19.9f, -14), 4.2f, 0.8f, -QUARTER, WORLD_WALL_WALK}},
    {WORLD_HALL, {WORLD_IN_FORT(-11.5f, 17.4f), 6.2f, 2.9f, 2 * QUARTER, 7.5f}},

    {WORLD_BRIDGE,
     {{WORLD_BRIDGE_X, WORLD_BRIDGE_Z},
      WORLD_BRIDGE_HALF_LENGTH,
      WORLD_BRIDGE_HALF_WIDTH,
      QUARTER,
      WORLD_BRIDGE_END_HEIGHT + WORLD_BRIDGE_RISE}},

    {WORLD_CHAPEL, {{212, -138}, 2.8f, 2.8f, 0.2f, 22}},
    {WORLD_HALL, {{221.3f, -139.9f}, 7.0f, 4.2f, 0.2f, 10.5f}},
    {WORLD_HOUSE, {{172, -137}, 5.0f, 3.6f, -0.15f, 8.8f}},
    {WORLD_HOUSE, {{188, -139}, 4.4f, 3.4f, 0.1f, 6.8f}},
    {WORLD_HOUSE, {{244, -144}, 5.2f, 3.8f, 0.25f, 9.2f}},
    {WORLD_HOUSE, {{261, -151}, 4.2f, 3.2f, 0.5f, 6.6f}},
    {WORLD_HOUSE, {{180, -114}, 5.5f, 4.0f, 3.0f, 9.4f}},
    {WORLD_HOUSE, {{197, -114}, 4.2f, 3.4f, 3.3f, 6.8f}},
    {WORLD_HOUSE, {{223, -112}, 4.0f, 3.4f, 4.7f, 8.6f}},
    {WORLD_HOUSE, {{242, -118}, 5.6f, 3.8f, 3.4f, 7.2f}},
    {WORLD_HOUSE, {{262, -124}, 4.6f, 3.5f, 3.6f, 8.8f}},
    {WORLD_BARN, {{284, -134}, 6.5f, 4.4f, 3.9f, 8.5f}},
    {WORLD_BARN, {{152, -103}, 6.0f, 4.2f, 2.6f, 8.0f}},
    {WORLD_BARN, {{-128, -108}, 6.0f, 4.2f, 0.6f, 8.0f}},
    {WORLD_WINDMILL, {{128, -66}, 3.2f, 3.2f, -1.2f, 14}},
};

const world_point world_entries[WORLD_ENTRY_COUNT] = {{-150, -265}, {-240, -30}, {245, 10}};

const world_gate world_gates[WORLD_GATE_COUNT] = {
    {ON_SIDE(0, -1, 0), {0, -1}}, {ON_SIDE(-1, 0, 0), {-1, 0}}, {ON_SIDE(1, 0, 0), {1, 0}}};

static const world_point north_road[] = {
    WORLD_IN_FORT(0, -4),
    WORLD_IN_FORT(0, -40),
    {8, 95},
    {4, 35},
    {-26, -35},
    {-72, -100},
    {WORLD_BRIDGE_X, WORLD_BRIDGE_Z + WORLD_BRIDGE_HALF_LENGTH + 6},
    {WORLD_BRIDGE_X, WORLD_BRIDGE_Z - WORLD_BRIDGE_HALF_LENGTH - 6},
    {-112, -236},
    {-150, -265}};
static const world_point west_road[] = {WORLD_IN_FORT(-8, 0), WORLD_IN_FORT(-40, 0),
                                        {-90, 185},           {-136, 177},
                                        {-160, 148},          {-157, 85},
                                        {-180, 12},           {-240, -30}};
static const world_point east_road[] = {WORLD_IN_FORT(8, 0), WORLD_IN_FORT(40, 0),
                                        {90, 185},           {136, 177},
                                        {160, 148},          {162, 92},
                                        {190, 40},           {245, 10}};

const world_line world_roads[WORLD_GATE_COUNT] = {{north_road, HR_COUNT(north_road)},
                                                  {west_road, HR_COUNT(west_road)},
                                                  {east_road, HR_COUNT(east_road)}};

world_footprint world_prop_footprint(const world_prop *prop) {
    static const struct {
        float half_width, half_depth, height;
    } sizes[WORLD_PROP_KIND_COUNT] = {
        [WORLD_FENCE] = {2, 0.15f, 1.2f},       [WORLD_FIELD_WALL] = {2, 0.4f, 1.1f},
        [WORLD_HAYSTACK] = {1.5f, 1.5f, 3.6f},  [WORLD_WAGON] = {1.9f, 1, 1.9f},
        [WORLD_BARRELS] = {1, 0.8f, 1.1f},      [WORLD_CRATES] = {1.2f, 0.7f, 1.5f},
        [WORLD_WOODPILE] = {1.5f, 0.5f, 1.2f},  [WORLD_WELL] = {1.1f, 1.1f, 3},
        [WORLD_TENT] = {1.9f, 1.9f, 3.6f},      [WORLD_STALL] = {1.6f, 1, 2.6f},
        [WORLD_LANTERN] = {0.15f, 0.15f, 3.2f}, [WORLD_SIGNPOST] = {0.15f, 0.15f, 2.6f},
        [WORLD_BOAT] = {2.2f, 0.8f, 0.5f},      [WORLD_LOG] = {3, 0.35f, 0.6f},
        [WORLD_STUMP] = {0.4f, 0.4f, 0.6f},
    };
    return (world_footprint){{prop->x, prop->z},
                             sizes[prop->kind].half_width,
                             sizes[prop->kind].half_depth,
                             prop->yaw,
                             sizes[prop->kind].height};
}

bool world_building_blocks(const world_building *building) {
    return building->kind != WORLD_GATE && building->kind != WORLD_BRIDGE;
}

float world_eaves_height(const world_building *building) {
    static const float roof_shares[WORLD_BRIDGE + 1] = {
        [WORLD_GATE_TOWER] = 0.27f, [WORLD_HALL] = 0.45f, [WORLD_CHAPEL] = 0.38f,
        [WORLD_HOUSE] = 0.45f,      [WORLD_BARN] = 0.55f, [WORLD_WINDMILL] = 0.25f};
    return building->footprint.height * (1 - roof_shares[building->kind]);
}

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
