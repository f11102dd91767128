#include "game/commands/play/panels/map.h"

#include "game/hud/theme.h"
#include "game/sim/plane.h"
#include "game/world/world.h"

#include <string.h>

#define SWEEP_SECONDS 0.25f
#define SPAN 512.0f // metres across
#define WEST (WORLD_FORT_X - SPAN / 2)
#define NORTH (WORLD_FORT_Z + 75 - SPAN)
#define CELL_METRES (SPAN / MAP_CELLS)
#define CELL_UNITS ((float)MAP_SIZE / MAP_CELLS)
#define ROAD 0xa8936cffu

enum { MEADOW, SLOPE, HILL, WOOD, ROCK, WATER, TERRAIN_COUNT };
enum { OBSTRUCTED = 8 }; // added to the terrain that is found in a cell
static const hr_ui_colour terrain_colours[TERRAIN_COUNT] = {0,           0x587238ffu, 0x687e42ffu,
                                                            0x28432cffu, 0x62605affu, 0x2c5478ffu};
#define MEADOW_COLOUR 0x4a6632ffu

// Of two things in one cell, the later shows.
enum { EMPTY, DEFENDER, ATTACKER, CART, MARK_COUNT };
static const hr_ui_colour mark_colours[MARK_COUNT] = {0, THEME_BLUE, THEME_ORANGE, THEME_YELLOW};

static uint8_t terrain_in(const match *field, vec2s corner) {
    const world *land = field->setup.land;
    vec2s middle = glms_vec2_adds(corner, CELL_METRES / 2);
    world_surface surface = world_surface_at(land, middle.x, middle.y);
    if (surface == WORLD_WATER || surface == WORLD_CLIFF) {
        return surface == WORLD_WATER ? WATER : ROCK;
    }
    const float contour = 8; // metres
    int ground =
        (int)hr_clampf(world_ground_height(land, middle.x, middle.y) / contour, MEADOW, HILL);
    for (int i = 0; i < (int)(CELL_METRES * CELL_METRES); i++) {
        int column = i % (int)CELL_METRES, row = i / (int)CELL_METRES;
        vec2s spot = {{corner.x + (float)column + 0.5f, corner.y + (float)row + 0.5f}};
        if (!sim_is_walkable(field->battle, spot)) {
            return (uint8_t)(ground + OBSTRUCTED);
        }
    }
    return (uint8_t)ground;
}

// A lone trunk or boulder is no wood: most of the cells round one are wooded too.
static void weed_row(field_map *map, int row) {
    enum { LEAST_WOODED = 5 };
    for (int column = 0; column < MAP_CELLS; column++) {
        int wooded = 0;
        for (int i = 0; i < 9; i++) {
            wooded += map->found[hr_clampi(row + i / 3 - 1, 0, MAP_CELLS - 1)]
                                [hr_clampi(column + i % 3 - 1, 0, MAP_CELLS - 1)] >= OBSTRUCTED;
        }
        uint8_t ground = map->found[row][column] % OBSTRUCTED;
        map->terrain[row][column] = wooded >= LEAST_WOODED && ground != WATER ? WOOD : ground;
    }
}

static void survey_row(field_map *map, const match *field, int row) {
    for (int column = 0; column < MAP_CELLS; column++) {
        map->found[row][column] = terrain_in(
            field, (vec2s){{WEST + CELL_METRES * (float)column, NORTH + CELL_METRES * (float)row}});
    }
}

void map_survey(field_map *map, const match *field) {
    for (int row = 0; row < MAP_CELLS; row++) {
        survey_row(map, field, row);
    }
    for (int row = 0; row < MAP_CELLS; row++) {
        weed_row(map, row);
    }
    map->seconds_to_sweep = 0;
}

// In cells. What lies beyond shows on the edge.
static hr_ui_point on_map(vec2s place) {
    return (hr_ui_point){hr_clampf((place.x - WEST) / CELL_METRES, 0.5f, MAP_CELLS - 0.5f),
                         hr_clampf((place.y - NORTH) / CELL_METRES, 0.5f, MAP_CELLS - 0.5f)};
}

static void mark(field_map *map, vec3s position, uint8_t kind) {
    hr_ui_point at = on_map(place_of(position));
    uint8_t *cell = &map->marks[(int)at.y][(int)at.x];
    *cell = kind > *cell ? kind : *cell;
}

void map_update(field_map *map, const match *field, float seconds) {
    const sim_state *state = sim_get_state(field->battle);
    survey_row(map, field, map->next_row);
    weed_row(map, map->next_row);
    map->next_row = (map->next_row + 1) % MAP_CELLS;
    map->seconds_to_sweep -= seconds;
    if (map->seconds_to_sweep > 0) {
        return;
    }
    map->seconds_to_sweep = SWEEP_SECONDS;
    memset(map->marks, EMPTY, sizeof map->marks);
    for (int i = 0; i < state->soldier_count; i++) {
        const sim_soldier *soldier = &state->soldiers[i];
        if (soldier->animation != SIM_FALL) {
            mark(map, soldier->position, soldier->team == SIM_ATTACKERS ? ATTACKER : DEFENDER);
        }
    }
    for (int i = 0; i < state->cart_count; i++) {
        mark(map, state->carts[i].position, CART);
    }
}

static hr_ui_point on_screen(hr_ui_rect area, vec2s place) {
    hr_ui_point at = on_map(place);
    return (hr_ui_point){area.x + at.x * CELL_UNITS, area.y + at.y * CELL_UNITS};
}

vec2s map_place(hr_ui_rect area, hr_ui_point point) {
    return (vec2s){{WEST + (point.x - area.x) * SPAN / MAP_SIZE,
                    NORTH + (point.y - area.y) * SPAN / MAP_SIZE}};
}

// One box for each run of a row's cells that are alike and not 0.
static void draw_cells(const uint8_t cells[MAP_CELLS][MAP_CELLS], const hr_ui_colour *colours,
                       hr_ui_rect area, hr_ui *ui) {
    for (int row = 0; row < MAP_CELLS; row++) {
        for (int first = 0, end = 1; first < MAP_CELLS; first = end++) {
            while (end < MAP_CELLS && cells[row][end] == cells[row][first]) {
                end++;
            }
            if (cells[row][first]) {
                hr_ui_box(ui,
                          (hr_ui_rect){area.x + CELL_UNITS * (float)first,
                                       area.y + CELL_UNITS * (float)row,
                                       CELL_UNITS * (float)(end - first), CELL_UNITS},
                          0, colours[cells[row][first]]);
            }
        }
    }
}

static void draw_ways(const sim_status *status, hr_ui_rect area, hr_ui *ui) {
    enum { STRIDE = 3 };
    for (const world_line *road = world_roads; road < world_roads + WORLD_GATE_COUNT; road++) {
        for (int i = 1; i < road->count; i++) {
            hr_ui_line(ui, on_screen(area, place_on_map(road->points[i - 1])),
                       on_screen(area, place_on_map(road->points[i])), 2, ROAD);
        }
    }
    for (const sim_front *front = status->fronts; front < status->fronts + SIM_FRONTS; front++) {
        for (int i = front->landing; front->total > 0 && i < front->route_length; i += STRIDE) {
            hr_ui_disc(ui, on_screen(area, place_of(front->route[i])), i == front->landing ? 6 : 2,
                       THEME_VIOLET);
        }
    }
}

static hr_ui_point towards(hr_ui_point from, float yaw, float distance) {
    return (hr_ui_point){from.x + distance * sinf(yaw), from.y - distance * cosf(yaw)};
}

void map_draw(const field_map *map, const match *field, hr_ui_rect area, hr_ui *ui) {
    const float wall = WORLD_FORT_HALF_SIZE / SPAN * MAP_SIZE + 2;
    const sim_state *state = sim_get_state(field->battle);
    theme_panel(ui, hr_ui_inset(area, -7));
    hr_ui_box(ui, area, 0, MEADOW_COLOUR);
    draw_cells(map->terrain, terrain_colours, area, ui);
    hr_ui_point fort = on_screen(area, (vec2s){{WORLD_FORT_X, WORLD_FORT_Z}});
    hr_ui_rect walls = {fort.x - wall, fort.y - wall, 2 * wall, 2 * wall};
    hr_ui_box(ui, walls, 2, terrain_colours[HILL]);
    hr_ui_outline(ui, walls, 2, 3, THEME_MUTED);
    draw_ways(sim_get_status(field->battle), area, ui);
    hr_ui_disc(ui, on_screen(area, beacon_place()), 4, THEME_ACCENT);
    draw_cells(map->marks, mark_colours, area, ui);
    for (int i = SIM_FORT_GUNS; i < state->structure_count; i++) {
        const sim_structure *built = &state->structures[i];
        if (built->health > 0) {
            hr_ui_point at = on_screen(area, place_of(built->position));
            hr_ui_disc(ui, at, 4, THEME_INK);
            hr_ui_disc(ui, at, 2.8f, built->kind == SIM_SIEGE_GUN ? THEME_BAD : THEME_GOOD);
        }
    }
    const camera *viewpoint = &field->view;
    hr_ui_point at = on_screen(
        area, place_of(viewpoint->mode == CAMERA_RAISED ? viewpoint->focus : viewpoint->eye));
    hr_ui_triangle(ui, towards(at, viewpoint->yaw, 10), towards(at, viewpoint->yaw + 2.4f, 7),
                   towards(at, viewpoint->yaw - 2.4f, 7), THEME_TEXT);
}
