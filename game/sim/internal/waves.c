// The attack: respites, the companies' landing, and how a wave and the game end.
#include "game/sim/internal/battle.h"

#define FIRST_RESPITE_SECONDS 60.0f
#define RESPITE_SECONDS 30.0f
#define COGS_PER_SECOND_SPARED 1.0f
#define REPAIR 0.15f          // of the beacon, after each wave
#define STRAGGLER_SHARE 0.02f // when no more of a wave are left, their springs run down
#define LONGEST_FIGHT 150.0f  // seconds after the last landing; then everybody's do
#define LONGEST_DELAY 30.0f   // seconds
#define LANDING_SPREAD 10.0f
#define SIEGE_GUN_SPACING 16.0f
enum { WAVE_POINTS = 500, WAVE_COGS = 40, BEACON_POINTS = 20000, STEPS_BETWEEN_TRACES = 20 };

static float landing_time(const sim *battle, const company *waiting) {
    return waiting->seconds + (float)battle->game.status.fronts[waiting->front].delay;
}

int waves_entering_within(const sim *battle, float seconds) {
    const game_progress *game = &battle->game;
    float until = game->wave_seconds - game->status.seconds_to_wave + seconds;
    int count = 0;
    for (int i = 0; battle_is_in_play(battle) && i < game->plan.company_count; i++) {
        const company *waiting = &game->plan.companies[i];
        count += landing_time(battle, waiting) <= until ? waiting->count : 0;
    }
    return count;
}

// How much farther the beacon is from `place` than before anything was built or broken.
static float lengthening(const sim *battle, vec2s place) {
    return distance_to_beacon(battle, place) -
           battle->map.surveyed[0].distance[routes_firm_cell(&battle->map, place)];
}

// The whole way up the valley is a long wait, so companies land part of the way along it. An army
// whose entry is cut off starts from the next one's.
static void trace_route(sim *battle, int front) {
    enum { STRIDES = 4 };
    sim_front *traced = &battle->game.status.fronts[front];
    int entry = front;
    for (int tries = 1;
         tries < SIM_FRONTS &&
         distance_to_beacon(battle, place_on_map(world_entries[entry])) == ROUTE_UNKNOWN;
         tries++) {
        entry = (entry + 1) % SIM_FRONTS;
    }
    vec2s place = routes_firm_place(&battle->map, place_on_map(world_entries[entry]));
    traced->route_length = traced->landing = 0;
    do {
        if (glms_vec2_distance(place, beacon_place()) > battle->game.plan.distance) {
            traced->landing = traced->route_length;
        }
        traced->route[traced->route_length++] = battle_ground(battle, place);
        for (int stride = 0; stride < STRIDES; stride++) {
            place =
                moved(place, towards_beacon(battle, place, front + 1), SIM_ROUTE_SPACING / STRIDES);
        }
    } while (traced->route_length < SIM_ROUTE_POINTS &&
             distance_to_beacon(battle, place) > SIM_ROUTE_SPACING / 2);
    float detour = lengthening(battle, place_of(traced->route[0])) -
                   lengthening(battle, place_of(traced->route[traced->landing]));
    traced->delay = (int)hr_clampf(detour / kinds[SIM_FOOTMAN].speed, 0, LONGEST_DELAY);
}

// Returns how many are yet to land.
static int count_fronts(sim *battle) {
    game_progress *game = &battle->game;
    for (sim_front *front = game->status.fronts; front < game->status.fronts + SIM_FRONTS;
         front++) {
        front->total = front->carts = front->guns = 0;
        for (sim_kind kind = 0; kind < SIM_KIND_COUNT; kind++) {
            front->soldiers[kind] = 0;
        }
    }
    int to_come = 0;
    for (int i = 0; i < game->plan.company_count; i++) {
        const company *waiting = &game->plan.companies[i];
        sim_front *front = &game->status.fronts[waiting->front];
        front->soldiers[waiting->kind] += waiting->count;
        front->total += waiting->count;
        front->carts += waiting->carts;
        front->guns += waiting->guns;
        to_come += waiting->count;
    }
    game->status.attackers_left = to_come + battle->state.standing[SIM_ATTACKERS];
    return to_come;
}

void waves_begin_respite(sim *battle) {
    game_progress *game = &battle->game;
    sim_status *status = &game->status;
    status->stage = SIM_STAGE_RESPITE;
    status->seconds_to_wave = ++status->wave == 1 ? FIRST_RESPITE_SECONDS : RESPITE_SECONDS;
    wave_plan_make(&game->plan, status->rules, status->wave);
    status->wave_title = game->plan.title;
    status->advice = game->plan.advice;
    game->wave_seconds = 0;
    game->wave_size = count_fronts(battle);
    for (int front = 0; front < SIM_FRONTS; front++) {
        trace_route(battle, front);
    }
}

void sim_call_wave(sim *battle) {
    sim_status *status = &battle->game.status;
    if (status->stage != SIM_STAGE_RESPITE) {
        return;
    }
    battle->game.cogs += (float)status->cogs_for_calling;
    status->seconds_to_wave = 0;
    status->cogs_for_calling = 0;
    status->stage = SIM_STAGE_WAVE;
    for (int i = 0; i < battle->state.soldier_count; i++) {
        if (battle->minds[i].order == SIM_WAIT) {
            battle->minds[i].order = SIM_ADVANCE; // the pickets of a new game
        }
    }
    battle_report(battle, (sim_event){.kind = SIM_EVENT_WAVE, .count = status->wave});
}

// The place of number `index` of `count` in a row about `middle`.
static vec2s in_row(vec2s middle, vec2s across, int index, int count, float spacing) {
    return moved(middle, across, ((float)index - (float)(count - 1) / 2) * spacing);
}

static void send_in(sim *battle, const company *entering) {
    const sim_front *front = &battle->game.status.fronts[entering->front];
    int gate = entering->front + 1;
    vec2s landing = place_of(front->route[front->landing]);
    vec2s ahead = towards_beacon(battle, landing, gate), across = right_of(ahead);
    vec2s place = glms_vec2_add(landing, random_in_disc(&battle->random, LANDING_SPREAD));
    troops_spawn(
        battle,
        &(sim_troop){.team = SIM_ATTACKERS,
                     .kind = entering->kind,
                     .count = entering->count,
                     .place = place,
                     .facing = ahead,
                     .dropped = true},
        (troop_duty){.gate = gate, .toughness = battle->game.plan.toughness[entering->kind]});
    for (int i = 0; i < entering->carts; i++) {
        ordnance_roll_cart(battle,
                           in_row(place, across, i, entering->carts, 1.1f * CART_BLAST_SIZE), gate);
    }
    for (int i = 0; i < entering->guns; i++) {
        vec2s site = in_row(place, across, i, entering->guns, SIEGE_GUN_SPACING);
        structures_build(battle, SIM_SIEGE_GUN, routes_firm_place(&battle->map, site), ahead);
    }
}

// A company that the field has no room for waits.
static void send_in_those_due(sim *battle) {
    wave_plan *plan = &battle->game.plan;
    for (int i = 0; i < plan->company_count; i++) {
        const company *next = &plan->companies[i];
        if (landing_time(battle, next) <= battle->game.wave_seconds &&
            battle->state.soldier_count + next->count <= SIM_MAX_SOLDIERS) {
            send_in(battle, next);
            plan->companies[i] = plan->companies[--plan->company_count];
            return;
        }
    }
}

static void find_threat(sim *battle) {
    const neighbour_grid *grid = &battle->neighbours;
    float least = ROUTE_UNKNOWN;
    for (const neighbour *one = grid->listed; one < grid->listed + grid->count; one++) {
        float squared = glms_vec2_distance2(one->place, beacon_place());
        if (one->team == SIM_ATTACKERS && squared < least) {
            least = squared;
            battle->game.status.threat = battle_ground(battle, one->place);
        }
    }
}

// Hunting down the last few is dull: they topple of their own accord, one by one.
static void wind_down_straggler(sim *battle, bool giants_too) {
    const sim_state *state = &battle->state;
    int start = hr_random_below(&battle->random, state->soldier_count);
    for (int i = start; i < hr_mini(start + state->soldier_count / 16 + 1, state->soldier_count);
         i++) {
        if (state->soldiers[i].team == SIM_ATTACKERS &&
            (giants_too || state->soldiers[i].kind != SIM_GIANT) &&
            damage_soldier(battle, i, battle->minds[i].health)) {
            return;
        }
    }
}

static void end_game(sim *battle, sim_stage stage) {
    sim_status *status = &battle->game.status;
    status->stage = stage;
    status->advice = stage == SIM_STAGE_WON ? "The beacon burns on." : "The beacon is out.";
    battle_report(battle,
                  (sim_event){.kind = stage == SIM_STAGE_WON ? SIM_EVENT_WON : SIM_EVENT_LOST,
                              .position = battle_ground(battle, beacon_place())});
}

// What still stands of the defence is made whole.
static void repair(sim *battle) {
    sim_state *state = &battle->state;
    state->beacon_health = hr_minf(state->beacon_health + REPAIR, 1);
    for (int i = 0; i < state->structure_count; i++) {
        state->structures[i].health = state->structures[i].health > 0 ? 1 : 0;
    }
    for (int i = 0; i < SIM_MAX_SQUADS; i++) {
        const sim_squad *squad = &battle->game.status.squads[i];
        if (squad->count > 0) {
            squads_fill(battle, i, squad->kind, place_of(squad->flag));
        }
    }
}

static void end_wave(sim *battle) {
    sim_status *status = &battle->game.status;
    sim_state *state = &battle->state;
    bool last = status->wave == SIM_WAVES && !status->rules.endless;
    int bonus =
        WAVE_POINTS * status->wave + (last ? (int)(BEACON_POINTS * state->beacon_health) : 0);
    damage_credit(battle, 0, bonus);
    battle_report(battle, (sim_event){.kind = SIM_EVENT_WAVE_BEATEN, .count = bonus});
    for (int i = 0; i < state->cart_count; i++) {
        battle->cart_motions[i].gate = 0; // captured
    }
    for (int i = 0; i < state->structure_count; i++) {
        if (state->structures[i].kind == SIM_SIEGE_GUN) {
            structures_damage(battle, i, INFINITY);
        }
    }
    if (last) {
        end_game(battle, SIM_STAGE_WON);
        return;
    }
    battle->game.cogs += WAVE_COGS;
    repair(battle);
    waves_begin_respite(battle);
}

static void step_wave(sim *battle) {
    game_progress *game = &battle->game;
    game->wave_seconds += SIM_STEP_SECONDS;
    send_in_those_due(battle);
    int to_come = count_fronts(battle), left = game->status.attackers_left;
    bool overdue = game->wave_seconds > game->plan.seconds + LONGEST_FIGHT;
    if (left == 0) {
        end_wave(battle);
    } else if (to_come == 0 &&
               (overdue || (float)left <= STRAGGLER_SHARE * (float)game->wave_size + 3)) {
        wind_down_straggler(battle, overdue);
    }
}

void waves_step(sim *battle) {
    sim_status *status = &battle->game.status;
    if (battle->state.steps % STEPS_BETWEEN_TRACES == 0) {
        trace_route(battle, (int)(battle->state.steps / STEPS_BETWEEN_TRACES % SIM_FRONTS));
        find_threat(battle);
    }
    if (battle->state.beacon_health <= 0) {
        end_game(battle, SIM_STAGE_LOST);
        sim_explode(battle, beacon_place(), 2 * CART_BLAST_SIZE);
    } else if (status->stage == SIM_STAGE_WAVE) {
        step_wave(battle);
    } else {
        status->seconds_to_wave -= SIM_STEP_SECONDS;
        status->cogs_for_calling = (int)(COGS_PER_SECOND_SPARED * status->seconds_to_wave);
        if (status->seconds_to_wave <= 0) {
            sim_call_wave(battle);
        }
    }
}
