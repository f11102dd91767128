// Players of different skill and plans, who see the state and use the tools as a person does.
#pragma once

#include "engine/base/random.h"
#include "game/sim/game.h"

// Something to have at each gate that is under attack: so many metres out from it and to its right.
typedef struct purchase {
    sim_tool tool;
    float out, right;
    int from_wave;
} purchase;

typedef struct scripted_player {
    float seconds_per_action;
    float aim_error; // metres
    int targets_weighed;
    bool leads;           // aims where the target will be
    bool uses_powder;     // carts and barrages
    const purchase *plan; // in order of need; it ends with SIM_TOOL_MORTAR
    hr_random random;
    bool calls_waves;   // as soon as it can buy no more
    uint64_t next_step; // at which it acts
} scripted_player;

// The first is slow and inexact, and buys nothing. The builder raises no squad, and the captain
// builds no tower. The veteran is quick, and uses everything.
extern const scripted_player novice, builder, captain, veteran;

// Does what the player would before the coming step.
void scripted_player_act(scripted_player *player, sim *battle);
