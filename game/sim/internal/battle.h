// The inside of a simulation, shared by the files of this folder alone.
#pragma once

#include "game/sim/game.h"
#include "game/sim/internal/neighbours.h"
#include "game/sim/internal/routes.h"

#define GRAVITY 15.0f // more than the Earth's: clockwork should not float
#define BEACON (&world_buildings[0].footprint)

enum { EVENT_CAPACITY = 1024, CHAIN_CAPACITY = 512, MAX_BOILERS = 64 };

// What all soldiers of a kind share.
typedef struct kind_traits {
    float height, radius, mass;
    float spacing; // in ranks
    float speed;
    float stride; // ground covered in one cycle of the march
    float health;
    float reach; // of a blow, between the two bodies' edges
    float range; // of a shot, or 0
    float damage;
    float blow_seconds;
    int points;   // for felling one
    float bounty; // cogs, likewise
} kind_traits;

extern const kind_traits kinds[SIM_KIND_COUNT];

typedef enum soldier_stance {
    STANCE_STANDING,
    STANCE_DROPPING, // from the sky, to land on the feet
    STANCE_THROWN,
    STANCE_LYING,
    STANCE_RISING,
} soldier_stance;

// The side of a soldier that is not drawn.
typedef struct soldier_mind {
    vec3s velocity;
    vec2s wish;     // the velocity that the legs work towards
    vec2s gaze;     // the facing that the body turns towards
    vec2s post;     // for SIM_HOLD
    float health;   // at 0 or less the soldier has fallen for good
    float spin;     // radians a second, when thrown
    float timer;    // lying: seconds left; standing: seconds to trust the route over the eyes
    uint32_t chain; // of the blast that last struck, or 0
    uint8_t stance; // soldier_stance
    uint8_t order;  // sim_order
    uint8_t gate;   // from 1: the gate that an attacker makes for; or 0
    uint8_t squad;  // from 1: the squad that a defender belongs to; or 0
    bool aiming;    // along `gaze`, at something in range
    bool striking;
} soldier_mind;

// Blasts that set each other off.
typedef struct chain_reaction {
    int length;
    bool by_player;
} chain_reaction;

typedef struct cart_motion {
    float fall_speed;
    int gate; // from 1: it rolls to the beacon that way, with the attackers; 0 if it stands
} cart_motion;

// A felled giant's boiler, about to burst.
typedef struct boiler {
    vec2s place;
    float fuse;
    uint32_t chain;
} boiler;

// One side's routes to the other: one field is used while the next is found.
typedef struct hunt_routes {
    route_field fields[2];
    route_search search;
    int hunter_cells[SIM_MAX_SOLDIERS];
} hunt_routes;

typedef struct hunt_progress {
    const route_field *ready; // or NULL
    bool searching;
    int hunters_left; // whom the search has yet to reach
    float far_enough;
} hunt_progress;

enum { TAKEN_SIDE = 2 * (int)WORLD_PLAY_EXTENT };

// The square metres that soldiers stand in, for those who are spawned during one step.
typedef struct taken_ground {
    bool known;
    uint8_t bits[TAKEN_SIDE * TAKEN_SIDE / 8];
} taken_ground;

enum { CLEARED_SIDE = 2 * (int)WORLD_PLAY_EXTENT + 1 };

// The side of sim_ruins that is not drawn.
typedef struct ruin_progress {
    float bridge_damage;
    bool unsurveyed;                                      // ground was cleared by the latest blast
    uint8_t cleared[CLEARED_SIDE * CLEARED_SIDE / 8 + 1]; // square metres that no longer block
} ruin_progress;

typedef struct company {
    float seconds; // after the wave begins
    int front;
    sim_kind kind;
    int count;
    int carts, guns; // that come with it
} company;

enum { MAX_COMPANIES_OF_A_KIND = 5 }; // on one front

typedef struct wave_plan {
    const char *title, *advice;
    float distance; // from the beacon, at which its companies land
    float seconds;  // over which they do
    float toughness[SIM_KIND_COUNT];
    int company_count; // yet to land
    company companies[SIM_FRONTS * SIM_KIND_COUNT * MAX_COMPANIES_OF_A_KIND];
} wave_plan;

typedef struct difficulty_traits {
    float numbers, toughness, bounty; // multiply those of SIM_NORMAL
    float cogs;                       // at the start
} difficulty_traits;

extern const difficulty_traits difficulties[SIM_DIFFICULTY_COUNT];

typedef struct game_progress {
    sim_status status;
    float cogs;
    float shell_pause; // seconds until the next may be fired
    int barrage_left;
    vec2s barrage_place;
    wave_plan plan;
    int wave_size;
    float wave_seconds; // since it entered
} game_progress;

struct sim {
    const world *land;
    route_map map;
    hunt_routes hunt_routes[SIM_TEAM_COUNT];
    route_field squad_routes[SIM_MAX_SQUADS]; // each to its squad's flag
    route_search squad_search;
    taken_ground taken;
    neighbour_grid neighbours;
    sim_event events[EVENT_CAPACITY];
    uint64_t event_count;

    // Zeroed by sim_reset() from here on.
    hr_random random;
    hunt_progress hunts[SIM_TEAM_COUNT];
    game_progress game;
    uint64_t next_clash_step, next_thud_step, next_beacon_step, next_shot_step;
    float reloads[SIM_MAX_STRUCTURES]; // seconds left
    uint32_t chain_count;
    chain_reaction chains[CHAIN_CAPACITY];
    int boiler_count;
    boiler boilers[MAX_BOILERS];
    cart_motion cart_motions[SIM_MAX_CARTS];
    ruin_progress ruin;
    sim_state state;
    soldier_mind minds[SIM_MAX_SOLDIERS];
};

// Each file below calls only those above it.

// events.c
void battle_report(sim *battle, sim_event event);
// Reports an event that a crowd makes by the hundred, unless one of its sort was just reported.
void battle_report_some(sim *battle, uint64_t *next_step, sim_event event);
void battle_report_limit(sim *battle, vec2s place, int refused, int limit);

// troops.c
// What a game adds to a sim_troop.
typedef struct troop_duty {
    int gate, squad; // as in soldier_mind
    float toughness; // multiplies the kind's health
} troop_duty;

int troops_spawn(sim *battle, const sim_troop *troop, troop_duty duty);
void soldier_animate(sim_soldier *soldier, sim_animation animation, float phase);

// damage.c
#define FALLEN_REST_SECONDS 3.5f // that the fallen lie before they vanish
uint32_t damage_start_chain(sim *battle, bool by_player);
// Returns whether that felled the soldier for good.
bool damage_soldier(sim *battle, int index, float damage);
void damage_throw(sim *battle, int index, vec2s direction, float speed, float lift);
void damage_beacon(sim *battle, float share);
// For attackers felled by the defence, which counts only while a game is on.
void damage_credit(sim *battle, int felled, int points);

// structures.c
#define TOWER_RADIUS 2.8f
sim_structure structures_plan(sim_structure_kind kind, vec3s foot, vec2s facing);
// Returns its index, or -1 at SIM_MAX_STRUCTURES.
int structures_build(sim *battle, sim_structure_kind kind, vec2s place, vec2s facing);
void structures_damage(sim *battle, int index, float damage);
// From `place` to the structure's edge.
float structures_distance(const sim_structure *structure, vec2s place);
// The nearest of the defenders' towers within `range`, or -1.
int structures_nearest_tower(const sim *battle, vec2s place, float range);
// Leaves only the fort's guns.
void structures_clear(sim *battle);

// craters.c
void craters_dig(sim *battle, const sim_blast *blast);
void craters_step(sim *battle);

// wrecks.c
void ruins_strike(sim *battle, const sim_blast *blast);
void ruins_step(sim *battle);
void ruins_clear(sim *battle);
// world_surface_at(), as things stand now.
world_surface ruins_surface_at(const sim *battle, vec2s place);

// combat.c
// What a soldier makes of those within arm's length.
typedef struct surroundings {
    vec2s shove;
    neighbour enemy; // the nearest, if `enemy_gap` is less than SIGHT_RANGE
    float enemy_gap; // between the two bodies
} surroundings;

surroundings combat_look_round(const sim *battle, int index);
bool combat_reaches_beacon(const sim *battle, const sim_soldier *soldier);
// The structure that an attacker could strike along `direction`, or -1.
int combat_obstacle(const sim *battle, const sim_soldier *soldier, vec2s direction);

typedef struct shot_target {
    vec2s place;
    int soldier, structure; // one of them is -1
} shot_target;

// False if nothing is in range and in sight.
bool combat_find_target(const sim *battle, const sim_soldier *soldier, shot_target *target);
void combat_land_blow(sim *battle, int index);
void combat_age_shots(sim *battle);

// soldiers.c, tactics.c and hunt.c
void soldiers_step(sim *battle);
void tactics_step(sim *battle);
void hunt_step(sim *battle, sim_team hunters);

// blasts.c
#define CART_BLAST_SIZE 10.0f
#define BOILER_BLAST_SIZE 7.0f
void blasts_set_off(sim *battle, vec2s place, float size, float punch, uint32_t chain);
void blasts_step(sim *battle);

// ordnance.c
sim_shell ordnance_plan_shell(vec3s from, vec3s to, float size, float seconds);
bool ordnance_launch(sim *battle, sim_shell shell);
void ordnance_roll_cart(sim *battle, vec2s place, int gate);
void ordnance_step(sim *battle);

// guns.c
// The shell that the next of the fort's guns would fire.
sim_shell guns_plan_fort_shell(const sim *battle, vec2s to, float size, float seconds);
bool guns_fire_from_fort(sim *battle, sim_shell shell);
void guns_step(sim *battle);

// squads.c
sim_troop squads_troop(const sim *battle, sim_kind kind, vec2s place);
// One that no squad has, or -1.
int squads_free_number(const sim *battle);
// Brings the squad up to strength at `place`.
void squads_fill(sim *battle, int squad, sim_kind kind, vec2s place);
void squads_send(sim *battle, int squad, vec2s place);
void squads_count(sim *battle);

// tools.c
void tools_step(sim *battle);

// wave_plan.c and waves.c
void wave_plan_make(wave_plan *plan, sim_rules rules, int wave);
void waves_begin_respite(sim *battle);
void waves_step(sim *battle);
int waves_entering_within(const sim *battle, float seconds);

static inline bool is_fallen(const soldier_mind *mind) {
    return mind->health <= 0;
}

static inline bool is_hunting(sim_team team, const soldier_mind *mind) {
    return !is_fallen(mind) &&
           (mind->order == SIM_CHARGE || (mind->order == SIM_ADVANCE && team == SIM_DEFENDERS));
}

static inline sim_team enemies_of(sim_team team) {
    return team == SIM_DEFENDERS ? SIM_ATTACKERS : SIM_DEFENDERS;
}

static inline bool battle_is_in_play(const sim *battle) {
    sim_stage stage = battle->game.status.stage;
    return stage == SIM_STAGE_RESPITE || stage == SIM_STAGE_WAVE;
}

// Where the bridge has fallen.
static inline bool battle_is_in_gap(const sim *battle, vec2s place) {
    return battle->state.ruins.bridge_down && fabsf(place.y - WORLD_BRIDGE_Z) < SIM_BRIDGE_GAP &&
           world_is_on_bridge(place.x, place.y);
}

static inline bool battle_is_walkable(const sim *battle, vec2s place) {
    return ruins_surface_at(battle, place) == WORLD_OPEN;
}

static inline vec3s battle_ground(const sim *battle, vec2s place) {
    float baked = battle_is_in_gap(battle, place)
                      ? WORLD_WATER_LEVEL
                      : world_ground_height(battle->land, place.x, place.y);
    return point_at(place, baked + sim_dent_at(&battle->state.ruins, place.x, place.y));
}

// On the ground or the water, whichever is higher. Places off the battlefield go to its edge.
static inline vec3s battle_surface(const sim *battle, vec2s place) {
    place.x = hr_clampf(place.x, -WORLD_PLAY_EXTENT, WORLD_PLAY_EXTENT);
    place.y = hr_clampf(place.y, -WORLD_PLAY_EXTENT, WORLD_PLAY_EXTENT);
    return point_at(place, hr_maxf(battle_ground(battle, place).y, WORLD_WATER_LEVEL));
}

// The structure that stands at `place`, or -1.
static inline int battle_barrier(const sim *battle, vec2s place) {
    return battle->map.cells[routes_cell(place)].barrier - 1;
}

// By way of `gate` (from 1), or of any for 0.
static inline vec2s towards_beacon(const sim *battle, vec2s place, int gate) {
    const route_map *map = &battle->map;
    bool known = map->to_beacon[gate]->distance[routes_firm_cell(map, place)] < ROUTE_UNKNOWN;
    return unit_or(routes_direction(map, map->to_beacon[known ? gate : 0], place),
                   heading(place, beacon_place()));
}

// The way that attackers would come from, were nothing built.
static inline vec2s battle_outwards(const sim *battle, vec2s place) {
    vec2s inwards = routes_direction(&battle->map, &battle->map.surveyed[0], place);
    return unit_or(glms_vec2_negate(inwards), heading(beacon_place(), place));
}

// On foot.
static inline float distance_to_beacon(const sim *battle, vec2s place) {
    return battle->map.to_beacon[0]->distance[routes_firm_cell(&battle->map, place)];
}
