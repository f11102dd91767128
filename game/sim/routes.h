// Finding the way, for any number of soldiers at once. A route field holds, for each cell of the
// battlefield, how far it is on foot to the nearest goal; walking downhill in it leads there.
#pragma once

#include "game/sim/plane.h"
#include "game/world/world.h"

#include <stdbool.h>

#define ROUTE_CELL_SIZE 2.0f
#define ROUTE_UNKNOWN 1e30f

enum {
    ROUTE_SIDE = 2 * (int)WORLD_PLAY_EXTENT / (int)ROUTE_CELL_SIZE,
    ROUTE_CELLS = ROUTE_SIDE * ROUTE_SIDE,
};

typedef struct route_field {
    float distance[ROUTE_CELLS];
} route_field;

typedef struct route_visit {
    float distance;
    int cell;
} route_visit;

// A field being filled outwards from its goals.
typedef struct route_search {
    route_field *field;
    int waiting;
    route_visit heap[ROUTE_CELLS]; // a cell enters once
} route_search;

// What never changes. Firm ground is ground from which the beacon can be reached.
typedef struct route_map {
    uint8_t toll[ROUTE_CELLS]; // for crossing, in quarters of the distance; 0 if it is shut
    int nearest_firm[ROUTE_CELLS];
    route_field to_beacon;
} route_map;

// Uses `search` as scratch memory. False if there is no ground round the beacon.
bool routes_survey(route_map *map, const world *land, route_search *search);

void routes_begin(route_search *search, route_field *field);
void routes_add_goal(route_search *search, int cell);

// Settles up to `cells` more cells. Returns the distance reached, or ROUTE_UNKNOWN when done.
float routes_spread(route_search *search, const route_map *map, int cells);

// Any place, even NaN, has a cell: the outermost ones, which are shut, stand for all beyond.
static inline int routes_cell(vec2s place) {
    float column = hr_clampf((place.x + WORLD_PLAY_EXTENT) / ROUTE_CELL_SIZE, 0, ROUTE_SIDE - 1);
    float row = hr_clampf((place.y + WORLD_PLAY_EXTENT) / ROUTE_CELL_SIZE, 0, ROUTE_SIDE - 1);
    return (int)row * ROUTE_SIDE + (int)column;
}

// The firm cell that `place` is in, or the nearest one.
static inline int routes_firm_cell(const route_map *map, vec2s place) {
    return map->nearest_firm[routes_cell(place)];
}

// `place` itself if it is firm, or else the middle of the nearest firm cell.
vec2s routes_firm_place(const route_map *map, vec2s place);

// The middle of routes_firm_cell(), which is a metre or more from any obstacle.
vec2s routes_clear_place(const route_map *map, vec2s place);

// The unit vector to walk along; zero at a goal and where the field is unknown.
vec2s routes_direction(const route_map *map, const route_field *field, vec2s place);
