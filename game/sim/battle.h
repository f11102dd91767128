// The inside of a simulation, shared by the files of this folder alone.
#pragma once

#include "game/sim/game.h"
#include "game/sim/neighbours.h"
#include "game/sim/routes.h"

#define GRAVITY 15.0f // more than the Earth's: toys should not float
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
    bool striking;
} soldier_mind;

// Blasts that set each other off.
typedef struct chain_reaction {
    int length;
    bool by_player;
} chain_reaction;

typedef struct cart_motion {
    float fall_speed;
    bool rolling; // towards the beacon, with the attackers
} cart_motion;

// A felled giant's boiler, about to burst.
typedef struct boiler {
    vec2s place;
    float fuse;
    uint32_t chain;
} boiler;

// The defenders' routes to the attackers: one field is used while the next is found.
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

typedef struct game_progress {
    sim_mode mode;
    sim_status status;
    vec3s player_velocity;
    float cogs;
    float cooldown[SIM_ACTION_COUNT]; // seconds
    bool held[SIM_ACTION_COUNT];
    int barrage_left;
    vec2s barrage_place;
    float wave_seconds; // since it entered
    int next_company;   // of the wave
    float seconds_to_salvo;
} game_progress;

struct sim {
    const world *land;
    route_map map;
    hunt_routes hunt_routes;
    neighbour_grid neighbours;
    sim_event events[EVENT_CAPACITY];
    uint64_t event_count;

    // Zeroed by sim_reset() from here on.
    hr_random random;
    hunt_progress hunt;
    game_progress game;
    uint64_t next_clash_step, next_thud_step, next_beacon_step;
    uint32_t chain_count;
    chain_reaction chains[CHAIN_CAPACITY];
    int boiler_count;
    boiler boilers[MAX_BOILERS];
    cart_motion cart_motions[SIM_MAX_CARTS];
    sim_state state;
    soldier_mind minds[SIM_MAX_SOLDIERS];
};

// sim.c
void battle_report(sim *battle, sim_event event);
// Reports an event that a crowd makes by the hundred, unless one of its sort was just reported.
void battle_report_some(sim *battle, uint64_t *next_step, sim_event event);
void battle_report_limit(sim *battle, vec2s place, int refused, int limit);
void battle_damage_beacon(sim *battle, float share);
vec3s battle_ground(const sim *battle, vec2s place);
// On the ground or the water, whichever is higher. Places off the battlefield go to its edge.
vec3s battle_surface(const sim *battle, vec2s place);

// soldiers.c
void soldiers_step(sim *battle);
// Returns whether that felled the soldier for good.
bool soldier_hurt(sim *battle, int index, float damage);
void soldier_throw(sim *battle, int index, vec2s direction, float speed, float lift);

// tactics.c
void tactics_step(sim *battle);
void tactics_land_blow(sim *battle, int index);

// hunt.c
void hunt_step(sim *battle);

// blasts.c
uint32_t blasts_start_chain(sim *battle, bool by_player);
void blasts_set_off(sim *battle, vec2s place, float size, uint32_t chain);
void blasts_light_boiler(sim *battle, vec2s place, uint32_t chain);
void blasts_step(sim *battle);

// ordnance.c
#define CART_BLAST_SIZE 10.0f
#define BOILER_BLAST_SIZE 7.0f
sim_shell ordnance_plan_shell(vec3s from, vec3s to, float size, float seconds);
bool ordnance_launch(sim *battle, sim_shell shell);
bool ordnance_roll_cart(sim *battle, vec2s place);
void ordnance_step(sim *battle);

// player.c
#define MORTAR_BLAST_SIZE 6.0f
#define MORTAR_GROWTH 0.45f // of its blast's radius, with each wave beaten
void player_place(sim *battle, vec2s place, float height, vec3s look);
// The shell that the mortar would fire from `eye` at `target`.
sim_shell player_plan_shell(const sim *battle, vec3s eye, vec3s target);

// waves.c
void waves_start(sim *battle);
void waves_step(sim *battle, bool call_wave);
int waves_entering_within(const sim *battle, float seconds);

static inline bool is_fallen(const soldier_mind *mind) {
    return mind->health <= 0;
}

static inline vec2s beacon_place(void) {
    return (vec2s){{BEACON->centre.x, BEACON->centre.z}};
}

static inline vec2s towards_beacon(const sim *battle, vec2s place) {
    vec2s route = routes_direction(&battle->map, &battle->map.to_beacon, place);
    return unit_or(route, heading(place, beacon_place()));
}

// On foot.
static inline float distance_to_beacon(const sim *battle, vec2s place) {
    return battle->map.to_beacon.distance[routes_firm_cell(&battle->map, place)];
}
