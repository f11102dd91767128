// A game's start, and its steps.
#include "game/sim/internal/battle.h"

#define CART_TRAIL_SPACING 10.0f // within the reach of each other's blasts
enum { TRAIL_CARTS = 3, PICKETS_BY_CART = 14 };

vec2s sim_first_target(void) {
    return (vec2s){{WORLD_FORT_X - 2, WORLD_FORT_Z - 57}};
}

// A squad at the north gate, and enemy pickets idling by a trail of carts, to learn chains on.
static void set_the_scene(sim *battle) {
    const world_gate *gate = &world_gates[0];
    squads_fill(battle, 0, SIM_FOOTMAN,
                moved(place_on_map(gate->centre), place_on_map(gate->outwards), 16));
    vec2s place = sim_first_target();
    for (int i = 0; i < TRAIL_CARTS; i++) {
        vec2s outwards = battle_outwards(battle, place);
        sim_place_cart(battle, place, false);
        sim_spawn(battle, &(sim_troop){.team = SIM_ATTACKERS,
                                       .order = SIM_WAIT,
                                       .count = PICKETS_BY_CART,
                                       .columns = PICKETS_BY_CART / 2,
                                       .place = moved(place, outwards, 5)});
        place = moved(place, outwards, CART_TRAIL_SPACING);
    }
}

void sim_start(sim *battle, sim_rules rules) {
    sim_reset(battle, rules.seed);
    battle->game.status.rules = rules;
    battle->game.status.shells = SIM_RACK;
    battle->game.cogs = difficulties[rules.difficulty].cogs;
    set_the_scene(battle);
    waves_begin_respite(battle);
    tools_step(battle);
}

void sim_play(sim *battle) {
    sim_step(battle);
    squads_count(battle);
    if (battle_is_in_play(battle)) {
        waves_step(battle);
        tools_step(battle);
        battle->game.status.seconds += SIM_STEP_SECONDS;
    }
}

const sim_status *sim_get_status(const sim *battle) {
    return &battle->game.status;
}
