// The battlefield: soldiers, shells, powder carts and blasts, advanced in fixed steps. It draws
// nothing, allocates only when created, and gives the same bits on every machine for the same seed
// and calls. One thread at a time.
//
//     sim *battle = sim_create(world, seed, &error);
//     sim_spawn(battle, &(sim_troop){.team = SIM_ATTACKERS, .count = 100, .place = {{x, z}}});
//     sim_step(battle);
//     draw(sim_get_state(battle));
//
// Places on the ground are (x, z). game.h adds the rules of a game.
#pragma once

#include "engine/base/error.h"
#include "game/sim/state.h"

typedef struct world world;
typedef struct sim sim;

// An empty battlefield. `land` must outlive it.
sim *sim_create(const world *land, uint64_t seed, hr_error *error);
void sim_destroy(sim *battle);

// Back to what sim_create() gives, without its cost.
void sim_reset(sim *battle, uint64_t seed);

// Advances by SIM_STEP_SECONDS.
void sim_step(sim *battle);

// The pointer stays the same for the life of `battle`.
const sim_state *sim_get_state(const sim *battle);

// A digest of the whole state, to compare runs by.
uint64_t sim_hash(const sim *battle);

// Lower-case names for files and menus, such as "attackers", "footman" and "hold".
extern const char *const sim_team_names[SIM_TEAM_COUNT];
extern const char *const sim_kind_names[SIM_KIND_COUNT];

// Unless they wait, soldiers go for enemies who come near.
typedef enum sim_order {
    SIM_ADVANCE, // attackers make for the beacon, defenders for the attackers
    SIM_HOLD,    // stand where placed
    SIM_CHARGE,  // make for the other side's soldiers, and cheer once there are none
    SIM_WAIT,    // stand where placed, and fight nobody
    SIM_ORDER_COUNT
} sim_order;

extern const char *const sim_order_names[SIM_ORDER_COUNT];

// A block of soldiers in ranks.
typedef struct sim_troop {
    sim_team team;
    sim_kind kind;
    sim_order order;
    int count;
    vec2s place;  // the middle of the block
    vec2s facing; // any length; zero faces the way they will march
    int columns;  // soldiers in a rank; 0 makes the block about twice as wide as deep
    bool dropped; // they rain from the sky instead of standing there at once
} sim_troop;

// Returns how many were placed: fewer than asked only at SIM_MAX_SOLDIERS, which is also reported
// as SIM_EVENT_LIMIT. Those whose spot is in water, a cliff, a wall or off the battlefield go to
// the nearest firm ground, and those whose spot is taken go to the edge of the crowd.
int sim_spawn(sim *battle, const sim_troop *troop);

// The rectangle that a troop stands in.
typedef struct sim_block {
    vec2s middle, facing; // the second is a unit vector
    int count, columns, ranks;
    float spacing;
} sim_block;

// The block that sim_spawn() would draw up.
sim_block sim_troop_block(const sim *battle, const sim_troop *troop);

// Where the block's soldier number `index` stands.
vec2s sim_block_spot(const sim_block *block, int index);

// The place nearest to the troop's own at which its block covers nobody, if there is one in 200 m.
vec2s sim_find_room(const sim *battle, const sim_troop *troop);

// A blast on the ground or the water, now. Sizes are clamped to the range in state.h.
void sim_explode(sim *battle, vec2s place, float size);

// A shell that bursts at `to` after `seconds` (0.1 to 10). Unlike sim_explode(), it is seen coming
// and is part of the forecast. False at SIM_MAX_SHELLS.
bool sim_lob(sim *battle, vec2s from, vec2s to, float size, float seconds);

// sim_lob() from one of the fort's guns, which take turns.
bool sim_fire_fort_gun(sim *battle, vec2s to, float size, float seconds);

// A powder cart on the nearest firm ground. A blast nearby lights it. False at SIM_MAX_CARTS.
bool sim_place_cart(sim *battle, vec2s place, bool dropped);

// Removes all soldiers, shells, carts and blasts and all that was built, and mends the valley.
void sim_clear(sim *battle);

// The ground or water that a ray meets; `look` is a unit vector. Over level ground a ray through a
// soldier's chest would land far behind, so it stops at attackers and carts as well.
vec3s sim_point_at(const sim *battle, vec3s eye, vec3s look);

// On the ground as blasts have left it, or on the water.
vec3s sim_surface(const sim *battle, vec2s place);

bool sim_is_walkable(const sim *battle, vec2s place);

// The nearest place that is a metre or more from any obstacle, and from which the beacon is
// reached.
vec2s sim_clear_place(const sim *battle, vec2s place);

typedef enum sim_event_kind {
    SIM_EVENT_BLAST,   // size: its radius
    SIM_EVENT_LAUNCH,  // a shell leaves; size: its blast's radius
    SIM_EVENT_FUSE,    // a cart is lit
    SIM_EVENT_CLASH,   // a blow lands (a few of them, in a crowd); size: the striker's height
    SIM_EVENT_SHOT,    // a musket goes off (a few of them)
    SIM_EVENT_BUILT,   // a structure is begun or improved
    SIM_EVENT_WRECKED, // count: its sim_structure_kind
    SIM_EVENT_THUD,    // a soldier or cart comes down (a few of them)
    SIM_EVENT_BEACON_HIT,
    SIM_EVENT_SQUAD_LOST,
    SIM_EVENT_SPAWN,       // count: soldiers placed, or 0 for a cart
    SIM_EVENT_LIMIT,       // count: soldiers, carts or shells refused; size: the limit that was met
    SIM_EVENT_SCORE,       // the player's blast felled some; count: points; chain: the multiplier
    SIM_EVENT_WAVE,        // count: its number, from 1
    SIM_EVENT_WAVE_BEATEN, // count: bonus points
    SIM_EVENT_WON,
    SIM_EVENT_LOST,
} sim_event_kind;

typedef struct sim_event {
    sim_event_kind kind;
    vec3s position;
    float size;
    int count;
    int chain; // for blasts and scores: 1 for the first blast of a chain reaction, then 2, ...
} sim_event;

// Each reader keeps a `cursor`, at first 0, and calls this until it returns NULL. A reader who is
// more than 1,024 events behind misses the oldest. Cursors stay valid across sim_reset().
const sim_event *sim_next_event(const sim *battle, uint64_t *cursor);

// Drawing load that is sure to come, for the resolution controller's hints.
typedef struct sim_forecast {
    float blast_cover; // about how many screens the coming fireballs will cover, added up
    int soldiers;      // about to enter
} sim_forecast;

// What will appear within `seconds` to someone at `eye` who looks along the unit vector `look`.
sim_forecast sim_forecast_load(const sim *battle, vec3s eye, vec3s look, float seconds);
