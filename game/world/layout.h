// The valley's design: where things stand, whatever the seed. The baker shapes the ground to fit,
// the simulation plays on it and the view builds on it. Metres; +x is east, -z north and y up.
//
//        sun                  mountains                    -z
//           \        far bank        ~~~~~~~~~~~~~~         ^
//      ~~ ford ~~~~~~~ bridge ~~~~~~~~~~~ lake ~~~~~        +--> +x
//                         \                village
//       west entry         meadow (0, 0)       east entry
//             \              |               /
//              `- wood ---- fort ---- wood -'
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A place on the map.
typedef struct world_point {
    float x, z;
} world_point;

// A rectangle on the map. With yaw 0 its width lies along x and its depth along z; a positive yaw
// turns it about +y, which takes its own +z axis to (sin yaw, cos yaw).
typedef struct world_footprint {
    world_point centre;
    float half_width, half_depth;
    float yaw;    // radians
    float height; // of what stands there, above the ground; to the top of a roof, or to a deck
} world_footprint;

// The lake and the river share one level surface, from which heights are measured.
#define WORLD_WATER_LEVEL 0.0f

// Play stays within this distance of the origin on both axes. Cameras may go anywhere.
#define WORLD_PLAY_EXTENT 480.0f

// The battlefield: gently rolling fields about 5 m above the water, free of forest.
#define WORLD_MEADOW_HALF_WIDTH 150.0f
#define WORLD_MEADOW_HALF_DEPTH 110.0f

// The fort: a square of walls on a level top, with a gate in the middle of each
// but the south one.
#define WORLD_FORT_X 0.0f
#define WORLD_FORT_Z 185.0f
#define WORLD_FORT_GROUND 20.0f    // height of the level top
#define WORLD_FORT_HALF_SIZE 22.0f // to the middle of a wall
#define WORLD_IN_FORT(x, z)                                                                        \
    { WORLD_FORT_X + (x), WORLD_FORT_Z + (z) } // a world_point
#define WORLD_GATE_HALF_WIDTH 5.0f
#define WORLD_GATE_HEADROOM 7.6f // under the middle of its arch
#define WORLD_WALL_WALK 4.9f     // over the ground: the floor behind the battlements

// The bridge runs along z. Its deck is an arch: see world_bridge_deck.
#define WORLD_BRIDGE_X (-90.0f)
#define WORLD_BRIDGE_Z (-175.0f)
#define WORLD_BRIDGE_HALF_LENGTH 22.0f
#define WORLD_BRIDGE_HALF_WIDTH 5.0f
#define WORLD_BRIDGE_END_HEIGHT 3.0f // where the deck meets the road
#define WORLD_BRIDGE_RISE 1.8f       // of its middle over its ends

// Where the river can be waded.
#define WORLD_FORD_X (-222.0f)
#define WORLD_FORD_Z (-150.0f)

// The middle of the lake, which reaches about 370 m from there.
#define WORLD_LAKE_X 190.0f
#define WORLD_LAKE_Z (-540.0f)

// A building's own +z side faces outwards, or has its door. A roof's ridge lies along the width.
typedef enum world_building_kind {
    WORLD_BEACON, // the tower in the middle of the fort that carries the fire
    WORLD_WALL,
    WORLD_TOWER, // at a corner, with an open deck for a gun
    WORLD_GATE_TOWER,
    WORLD_GATE, // the arch between two gate towers
    WORLD_STAIRS,
    WORLD_HALL,   // of stone: the barracks, and the chapel's nave
    WORLD_CHAPEL, // the village's bell tower
    WORLD_HOUSE,
    WORLD_BARN,
    WORLD_WINDMILL,
    WORLD_BRIDGE, // it stands on the water's level
} world_building_kind;

// Its shadow is baked, and the ground under it is level.
typedef struct world_building {
    world_building_kind kind;
    world_footprint footprint;
} world_building;

// Small things, each kind of one size. The baker places them: see world_data.
typedef enum world_prop_kind {
    WORLD_FENCE, // a length of it; likewise the next
    WORLD_FIELD_WALL,
    WORLD_HAYSTACK,
    WORLD_WAGON,
    WORLD_BARRELS,
    WORLD_CRATES,
    WORLD_WOODPILE,
    WORLD_WELL,
    WORLD_TENT,
    WORLD_STALL,
    WORLD_LANTERN,
    WORLD_SIGNPOST,
    WORLD_BOAT,
    WORLD_LOG,
    WORLD_STUMP,
    WORLD_PROP_KIND_COUNT
} world_prop_kind;

typedef struct world_prop {
    float x, y, z; // the middle of its foot
    float yaw;     // as a footprint's
    float rise;    // of the ground along its width, for each metre
    uint32_t kind;
} world_prop;

world_footprint world_prop_footprint(const world_prop *prop);

typedef struct world_gate {
    world_point centre;
    world_point outwards; // a unit vector
} world_gate;

typedef struct world_line {
    const world_point *points;
    int count;
} world_line;

enum { WORLD_BUILDING_COUNT = 40, WORLD_GATE_COUNT = 3, WORLD_ENTRY_COUNT = WORLD_GATE_COUNT };

// The beacon is the first.
extern const world_building world_buildings[WORLD_BUILDING_COUNT];

// There are three approaches: north over the bridge, west and east. Waves enter each in the middle
// of a clearing of this radius. Its road runs from the fort's yard through its gate to there.
#define WORLD_ENTRY_RADIUS 40.0f
extern const world_point world_entries[WORLD_ENTRY_COUNT];
extern const world_gate world_gates[WORLD_GATE_COUNT];
extern const world_line world_roads[WORLD_GATE_COUNT];

// Nothing walks through a building, but for a gate or the bridge.
bool world_building_blocks(const world_building *building);

// Where its roof begins; its whole height if it has none.
float world_eaves_height(const world_building *building);

bool world_is_on_bridge(float x, float z);

// The height of the bridge's deck at `z`, which is clamped to the bridge's length.
float world_bridge_deck(float z);

// The distance from (x, z) to the footprint's edge; negative inside.
float world_footprint_distance(const world_footprint *footprint, float x, float z);
