// What blasts have done to the valley itself: craters in its ground, and wrecks of its trees, props
// and buildings. The baked world never changes; this lies over it. All zero is an unharmed valley.
#pragma once

#include "game/sim/bits.h"
#include "game/world/baked.h"

#include <cglm/types-struct.h>

enum {
    SIM_MAX_CRATERS = 512, // as the list fills, the oldest grow over
    SIM_MAX_WRECKS = 8192, // then nothing more breaks
    SIM_DENT_SPACING = 2,  // metres
    SIM_DENT_SIDE = WORLD_GRID_CELLS / SIM_DENT_SPACING + 1,
    SIM_DENTS_PER_METRE = 32,
};

// Whatever can break has a number: the world's buildings, then its props, then its features.
enum {
    SIM_FIRST_PROP = WORLD_BUILDING_COUNT,
    SIM_FIRST_FEATURE = SIM_FIRST_PROP + WORLD_PROPS_MAX,
    SIM_THING_COUNT = SIM_FIRST_FEATURE + WORLD_FEATURES_MAX,
};

#define SIM_BRIDGE_GAP 5.0f   // to either side of its middle: what falls of the bridge
#define SIM_CRATER_RIM 0.25f  // its height, in depths
#define SIM_CRATER_SKIRT 1.6f // where the rim's outer slope ends, in radii

typedef struct sim_crater {
    vec2s place;
    float size;   // of the blast, which burns the grass about that far
    float radius; // to the rim's crest
    float depth;
    float share; // rises to 1 as it is dug, and falls to 0 as it grows over
    uint32_t seed;
} sim_crater;

// How it burns, falls or flies apart is a pure function of these fields and the state's `steps`.
typedef struct sim_wreck {
    int thing;
    uint32_t struck_step; // when it caught fire or broke
    uint32_t fell_step;   // when it broke, if it has
    vec2s from;           // the blast that did the later of these
    float force;          // metres by which that overreached it; 0 for a tree that burns and stands
} sim_wreck;

typedef struct sim_ruins {
    int crater_count, wreck_count;
    bool bridge_down;
    sim_crater craters[SIM_MAX_CRATERS]; // oldest first
    sim_wreck wrecks[SIM_MAX_WRECKS];    // likewise
    uint8_t wrecked[SIM_THING_COUNT / 8 + 1];

    // What the craters add to the ground's height, laid out like a world_grid over ring 0.
    int8_t dents[SIM_DENT_SIDE * SIM_DENT_SIDE];
} sim_ruins;

static inline bool sim_is_wrecked(const sim_ruins *ruins, int thing) {
    return bits_has(ruins->wrecked, thing);
}

// How many of the `count` things from `first` on come before the first wreck.
int sim_count_whole(const sim_ruins *ruins, int first, int count);

// The fort cannot break.
bool sim_can_break(const world_building *building);

// From `place` to the footprint's edge, or 0 inside. The same bits on every machine.
float sim_site_distance(const world_footprint *site, vec2s place);

// A crater's height, in depths, at `out` radii from its middle.
float sim_crater_profile(float out);

// Metres to add to the baked ground's height at any (x, z).
float sim_dent_at(const sim_ruins *ruins, float x, float z);
