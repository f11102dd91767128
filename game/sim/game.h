// The player on the battlefield, and the two ways to play: holding the beacon, and the sandbox.
//
//     sim_start(battle, SIM_MODE_GAME, seed);
//     each step:  sim_play(battle, &input);     // in place of sim_step()
//     each frame: sim_aim(battle, look, share); // keeps the arc under the crosshair
#pragma once

#include "game/sim/sim.h"

typedef enum sim_mode {
    SIM_MODE_GAME,    // on foot, with waves, costs and a score
    SIM_MODE_SANDBOX, // in free flight; nothing costs anything and the beacon cannot fall
} sim_mode;

// Each acts on the ground under the crosshair.
typedef enum sim_action {
    SIM_ACTION_MORTAR,  // uses a shell; the rack refills by itself
    SIM_ACTION_SQUAD,   // defenders drop in and hold the spot
    SIM_ACTION_CART,    // a powder cart drops in; any blast sets it off
    SIM_ACTION_BARRAGE, // a rain of shells
    SIM_ACTION_COUNT
} sim_action;

// Values out of range, and NaN, are made harmless.
typedef struct sim_input {
    vec3s look;               // the view's direction, of any length; zero keeps the last
    float forward, right, up; // -1 to 1; `up` flies, or jumps when on foot
    bool sprint;
    bool act[SIM_ACTION_COUNT]; // while held, an action repeats at its own pace
    bool call_wave;             // brings the next wave at once, for bonus cogs
} sim_input;

typedef enum sim_stage {
    SIM_STAGE_NONE,    // the sandbox, or no player at all
    SIM_STAGE_RESPITE, // the next wave is yet to enter
    SIM_STAGE_WAVE,
    SIM_STAGE_WON,
    SIM_STAGE_LOST,
} sim_stage;

// What the HUD shows, beside sim_state's `beacon_health` and `standing`.
typedef struct sim_status {
    sim_stage stage;
    int wave, wave_count;   // the wave that is on or comes next, from 1
    const char *wave_title; // static text, such as "The giants"
    const char *advice;     // static text: one line on what to do now
    float seconds_to_wave;  // during a respite
    int attackers_left;     // of this wave, with those yet to enter
    vec3s threat;           // the attacker nearest the beacon, or else where the next enter
    int score, felled, best_chain;
    int cogs;                   // earned by felling attackers, spent on actions
    int cost[SIM_ACTION_COUNT]; // in cogs
    float shells;               // in the rack; the fraction is the one being loaded
    int rack_size;
    float seconds; // played
} sim_status;

// Resets the battlefield and puts the player at the start: take the view's direction from
// sim_state's `player.look` afterwards.
void sim_start(sim *battle, sim_mode mode, uint64_t seed);

// One step of the player, the rules and the battlefield. It goes on after a win or a loss.
void sim_play(sim *battle, const sim_input *input);

// Moves the player alone by one step, so that one can fly about while time is paused or slowed.
// Advance the rest with sim_step() then.
void sim_move_player(sim *battle, const sim_input *input);

// Brings `player.target` and `player.arc` up to date for a view along `look` from the eye at
// `share` (0 to 1) of the way through the latest step. It has no effect on the game's course.
void sim_aim(sim *battle, vec3s look, float share);

// Free flight, or walking. Meant for the sandbox.
void sim_set_flying(sim *battle, bool flying);

// The pointer stays the same for the life of `battle`.
const sim_status *sim_get_status(const sim *battle);
