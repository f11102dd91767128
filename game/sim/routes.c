#include "game/sim/routes.h"

enum { OPEN_TOLL = 4, EDGE_TOLL = 10 }; // the higher toll keeps crowds off corners and shores

static const int sides[4] = {-1, 1, -ROUTE_SIDE, ROUTE_SIDE};

static vec2s middle_of(int cell) {
    int column = cell % ROUTE_SIDE, row = cell / ROUTE_SIDE;
    return (vec2s){{((float)column + 0.5f) * ROUTE_CELL_SIZE - WORLD_PLAY_EXTENT,
                    ((float)row + 0.5f) * ROUTE_CELL_SIZE - WORLD_PLAY_EXTENT}};
}

static void push(route_search *search, route_visit visit) {
    int slot = search->waiting++;
    while (slot > 0 && search->heap[(slot - 1) / 2].distance > visit.distance) {
        search->heap[slot] = search->heap[(slot - 1) / 2];
        slot = (slot - 1) / 2;
    }
    search->heap[slot] = visit;
}

static int pop(route_search *search) {
    route_visit *heap = search->heap;
    int nearest = heap[0].cell, count = --search->waiting, slot = 0;
    route_visit last = heap[count];
    for (int child = 1; child < count; child = 2 * slot + 1) {
        child += heap[child + 1].distance < heap[child].distance; // at worst that is `last`
        if (heap[child].distance >= last.distance) {
            break;
        }
        heap[slot] = heap[child];
        slot = child;
    }
    heap[slot] = last;
    return nearest;
}

// Fast marching: with a and b the least distances beside the cell on each axis, a straight front
// arrives at the d for which (d - a)^2 + (d - b)^2 = step^2. Adding up steps along the grid
// instead would bend every march onto the axes and diagonals.
static float arrival(const float *distance, int cell, float step) {
    float a = hr_minf(distance[cell - 1], distance[cell + 1]);
    float b = hr_minf(distance[cell - ROUTE_SIDE], distance[cell + ROUTE_SIDE]);
    float gap = fabsf(a - b);
    return gap >= step ? hr_minf(a, b) + step : (a + b + sqrtf(2 * step * step - gap * gap)) / 2;
}

static float step_across(const route_map *map, int cell) {
    return (float)map->toll[cell] * (ROUTE_CELL_SIZE / OPEN_TOLL);
}

void routes_begin(route_search *search, route_field *field) {
    search->field = field;
    search->waiting = 0;
    for (int cell = 0; cell < ROUTE_CELLS; cell++) {
        field->distance[cell] = ROUTE_UNKNOWN;
    }
}

void routes_add_goal(route_search *search, int cell) {
    if (search->field->distance[cell] > 0) {
        search->field->distance[cell] = 0;
        push(search, (route_visit){0, cell});
    }
}

// A cell is queued by its first estimate and corrected when its turn comes, which spares the heap
// from reordering.
float routes_spread(route_search *search, const route_map *map, int cells) {
    float *distance = search->field->distance;
    for (; cells > 0 && search->waiting > 0; cells--) {
        int cell = pop(search);
        distance[cell] = hr_minf(distance[cell], arrival(distance, cell, step_across(map, cell)));
        for (int side = 0; side < 4; side++) {
            int next = cell + sides[side];
            if (map->toll[next] != 0 && distance[next] == ROUTE_UNKNOWN) {
                distance[next] = arrival(distance, next, step_across(map, next));
                push(search, (route_visit){distance[next], next});
            }
        }
    }
    return search->waiting > 0 ? search->heap[0].distance : ROUTE_UNKNOWN;
}

static bool is_rim(int cell) {
    int column = cell % ROUTE_SIDE, row = cell / ROUTE_SIDE;
    return hr_mini(column, row) == 0 || hr_maxi(column, row) == ROUTE_SIDE - 1;
}

static void set_tolls(route_map *map, const world *land) {
    for (int cell = 0; cell < ROUTE_CELLS; cell++) {
        vec2s middle = middle_of(cell);
        bool open = !is_rim(cell);
        for (int corner = 0; open && corner < 4; corner++) {
            open = world_is_walkable(land, middle.x + (corner & 1 ? 0.5f : -0.5f),
                                     middle.y + (corner & 2 ? 0.5f : -0.5f));
        }
        map->toll[cell] = open ? OPEN_TOLL : 0;
    }
    for (int cell = 0; cell < ROUTE_CELLS; cell++) {
        for (int side = 0; map->toll[cell] == OPEN_TOLL && side < 4; side++) {
            if (map->toll[cell + sides[side]] == 0) {
                map->toll[cell] = EDGE_TOLL;
            }
        }
    }
}

static void add_beacon_goals(const route_map *map, route_search *search) {
    const world_footprint *beacon = &world_buildings[0].footprint;
    const int reach = (int)(beacon->half_width / ROUTE_CELL_SIZE) + 2;
    int centre = routes_cell((vec2s){{beacon->centre.x, beacon->centre.z}});
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            int cell = centre + row * ROUTE_SIDE + column;
            vec2s middle = middle_of(cell);
            if (map->toll[cell] != 0 &&
                world_footprint_distance(beacon, middle.x, middle.y) < 1.5f * ROUTE_CELL_SIZE) {
                routes_add_goal(search, cell);
            }
        }
    }
}

// A flood outwards from all firm cells at once, queued in the search's heap.
static void find_nearest_firm(route_map *map, route_visit *queue) {
    int queued = 0;
    for (int cell = 0; cell < ROUTE_CELLS; cell++) {
        bool firm = map->to_beacon.distance[cell] < ROUTE_UNKNOWN;
        map->nearest_firm[cell] = firm ? cell : -1;
        if (firm) {
            queue[queued++].cell = cell;
        }
    }
    for (int taken = 0; taken < queued; taken++) {
        int cell = queue[taken].cell, column = cell % ROUTE_SIDE;
        for (int side = 0; side < 4; side++) {
            int next = cell + sides[side];
            bool wraps = (side == 0 && column == 0) || (side == 1 && column == ROUTE_SIDE - 1);
            if (!wraps && next >= 0 && next < ROUTE_CELLS && map->nearest_firm[next] < 0) {
                map->nearest_firm[next] = map->nearest_firm[cell];
                queue[queued++].cell = next;
            }
        }
    }
}

bool routes_survey(route_map *map, const world *land, route_search *search) {
    set_tolls(map, land);
    routes_begin(search, &map->to_beacon);
    add_beacon_goals(map, search);
    if (search->waiting == 0) {
        return false;
    }
    routes_spread(search, map, ROUTE_CELLS);
    find_nearest_firm(map, search->heap);
    return true;
}

vec2s routes_clear_place(const route_map *map, vec2s place) {
    return middle_of(routes_firm_cell(map, place));
}

vec2s routes_firm_place(const route_map *map, vec2s place) {
    int cell = routes_cell(place);
    return map->nearest_firm[cell] == cell ? place : routes_clear_place(map, place);
}

// How steeply the field falls along an axis, towards the lower of the two neighbours.
static float fall(float before, float here, float after) {
    return after < before ? hr_maxf(here - after, 0) : -hr_maxf(here - before, 0);
}

vec2s routes_direction(const route_map *map, const route_field *field, vec2s place) {
    int cell = routes_cell(place), firm = map->nearest_firm[cell];
    const float *here = &field->distance[firm];
    if (*here == ROUTE_UNKNOWN || *here == 0) {
        return glms_vec2_zero();
    }
    if (firm != cell) {
        return heading(place, middle_of(firm));
    }
    vec2s downhill = {
        {fall(here[-1], *here, here[1]), fall(here[-ROUTE_SIDE], *here, here[ROUTE_SIDE])}};
    return unit_or(downhill, glms_vec2_zero());
}
