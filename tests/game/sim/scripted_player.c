#include "tests/game/sim/scripted_player.h"

#include "game/sim/plane.h"

#define PRESSING_DISTANCE 60.0f // from the beacon: such a crowd is worth a cart from the savings

static const purchase nothing[] = {{0}};

// clang-format off
static const purchase towers[] = {
    {SIM_TOOL_BARRICADE, 0, 0, 1},
    {SIM_TOOL_MORTAR_TOWER, 14, 16, 1},
    {SIM_TOOL_CANNON_TOWER, 8, -14, 4},
    {SIM_TOOL_UPGRADE, 14, 16, 3},
    {SIM_TOOL_MORTAR_TOWER, 20, -20, 4},
    {SIM_TOOL_UPGRADE, 8, -14, 5},
    {SIM_TOOL_UPGRADE, 20, -20, 5},
    {SIM_TOOL_UPGRADE, -14, 0, 5}, // the fort's guns
    {SIM_TOOL_MORTAR_TOWER, -8, 11, 6},
    {SIM_TOOL_UPGRADE, -8, 11, 6},
    {SIM_TOOL_CANNON_TOWER, 7, 15, 7},
    {SIM_TOOL_MORTAR_TOWER, 14, -22, 7},
    {SIM_TOOL_MORTAR_TOWER, 16, 23, 7},
    {SIM_TOOL_UPGRADE, 7, 15, 7},
    {SIM_TOOL_UPGRADE, 14, -22, 7},
    {SIM_TOOL_UPGRADE, 16, 23, 7},
    {0}};

static const purchase squads[] = {
    {SIM_TOOL_FOOTMEN, 16, 0, 1},
    {SIM_TOOL_BARRICADE, 0, 0, 2},
    {SIM_TOOL_MUSKETEERS, 7, 0, 2},
    {SIM_TOOL_UPGRADE, -14, 0, 3},
    {SIM_TOOL_MUSKETEERS, -7, 0, 5},
    {SIM_TOOL_FOOTMEN, -3, 0, 6},
    {0}};

static const purchase everything[] = {
    {SIM_TOOL_BARRICADE, 0, 0, 1},
    {SIM_TOOL_FOOTMEN, 16, 0, 1},
    {SIM_TOOL_UPGRADE, -14, 0, 2},
    {SIM_TOOL_MUSKETEERS, 7, 0, 3},
    {SIM_TOOL_FOOTMEN, -3, 0, 4},
    {SIM_TOOL_CANNON_TOWER, -8, 11, 4},
    {SIM_TOOL_MUSKETEERS, -7, 0, 6},
    {SIM_TOOL_UPGRADE, -8, 11, 7},
    {0}};
// clang-format on

const scripted_player novice = {2.2f, 8, 1, .plan = nothing, {1}};
const scripted_player builder = {0.9f, 3, 6, .leads = true, .plan = towers, {2}};
const scripted_player captain = {
    0.7f, 3, 6, .leads = true, .uses_powder = true, .plan = squads, {3}, .calls_waves = true};
const scripted_player veteran = {
    0.5f, 2, 10, .leads = true, .uses_powder = true, .plan = everything, {4}, .calls_waves = true};

static bool has_squad_at(const sim_status *status, vec2s place) {
    for (const sim_squad *squad = status->squads; squad < status->squads + SIM_MAX_SQUADS;
         squad++) {
        if (squad->count > 0 && glms_vec2_distance(place_of(squad->flag), place) < 3) {
            return true;
        }
    }
    return false;
}

// Buys the first thing that is lacking, or saves for it. False if nothing is.
static bool follow_plan(const scripted_player *player, sim *battle) {
    const sim_status *status = sim_get_status(battle);
    for (const purchase *item = player->plan; item->tool != SIM_TOOL_MORTAR; item++) {
        for (int front = 0; front < SIM_FRONTS && status->wave >= item->from_wave; front++) {
            vec2s outwards = place_on_map(world_gates[front].outwards);
            vec2s place = moved(moved(place_on_map(world_gates[front].centre), outwards, item->out),
                                right_of(outwards), item->right);
            bool squad = item->tool == SIM_TOOL_FOOTMEN || item->tool == SIM_TOOL_MUSKETEERS;
            bool threatened = status->fronts[front].total > 0 || status->wave >= SIM_WAVES - 1;
            if (!threatened || (squad && has_squad_at(status, place))) {
                continue;
            }
            sim_verdict verdict = sim_use_tool(battle, item->tool, place);
            if (verdict == SIM_ALLOWED || verdict == SIM_TOO_DEAR) {
                return true;
            }
        }
    }
    return false;
}

typedef struct target {
    const sim_soldier *soldier;
    int crowd; // attackers about it
    float worth;
} target;

static bool is_threat(const sim_soldier *soldier) {
    return soldier->team == SIM_ATTACKERS && soldier->animation != SIM_FALL &&
           soldier->animation != SIM_FLAIL;
}

static target weigh(const sim_state *state, const sim_soldier *soldier) {
    target result = {.soldier = soldier};
    for (const sim_soldier *other = state->soldiers; other < state->soldiers + state->soldier_count;
         other++) {
        if (is_threat(other) && glms_vec3_distance2(other->position, soldier->position) < 36) {
            result.crowd += other->kind == SIM_GIANT ? 12 : 1;
        }
    }
    result.worth = (float)(result.crowd + 3) /
                   (20 + glms_vec2_distance(place_of(soldier->position), beacon_place()));
    for (int i = 0; i < state->shell_count; i++) {
        if (glms_vec3_distance(state->shells[i].to, soldier->position) < 9) {
            result.worth /= 4;
        }
    }
    return result;
}

static target pick_target(scripted_player *player, const sim_state *state) {
    target best = {0};
    for (int tries = 0, weighed = 0; tries < 100 && weighed < player->targets_weighed; tries++) {
        const sim_soldier *soldier =
            &state->soldiers[hr_random_below(&player->random, state->soldier_count)];
        if (is_threat(soldier)) {
            target candidate = weigh(state, soldier);
            best = candidate.worth > best.worth ? candidate : best;
            weighed++;
        }
    }
    return best;
}

// A siege gun, or a cart with attackers in reach of its blast, that no shell is on its way to.
static bool find_prize(const sim_state *state, vec2s *place) {
    for (int i = 0; i < state->cart_count + state->structure_count; i++) {
        const sim_structure *gun =
            i < state->cart_count ? NULL : &state->structures[i - state->cart_count];
        const sim_soldier stand_in = {.position = gun ? gun->position : state->carts[i].position};
        bool wanted = gun ? gun->kind == SIM_SIEGE_GUN && gun->health > 0
                          : weigh(state, &stand_in).crowd > 10;
        for (int shell = 0; shell < state->shell_count; shell++) {
            wanted &= glms_vec3_distance(state->shells[shell].to, stand_in.position) > 9;
        }
        if (wanted) {
            *place = place_of(stand_in.position);
            return true;
        }
    }
    return false;
}

void scripted_player_act(scripted_player *player, sim *battle) {
    const sim_state *state = sim_get_state(battle);
    const sim_status *status = sim_get_status(battle);
    if (state->steps < player->next_step) {
        return;
    }
    player->next_step = state->steps + (uint64_t)(player->seconds_per_action / SIM_STEP_SECONDS);
    int cogs = status->cogs;
    bool saving = follow_plan(player, battle);
    if (player->calls_waves && status->cogs == cogs) {
        sim_call_wave(battle);
    }
    target aim = state->soldier_count ? pick_target(player, state) : (target){0};
    if (status->cogs != cogs || !aim.soldier) {
        return; // one thing at a time
    }
    vec2s place = place_of(aim.soldier->position);
    sim_tool tool = SIM_TOOL_MORTAR;
    if (player->uses_powder && aim.crowd > 25 && !saving &&
        cogs >= status->cost[SIM_TOOL_BARRAGE]) {
        tool = SIM_TOOL_BARRAGE;
    } else if (player->uses_powder && aim.crowd > 15 && status->shells < 1 &&
               (!saving || glms_vec2_distance(place, beacon_place()) < PRESSING_DISTANCE)) {
        tool = SIM_TOOL_CART;
    }
    if (player->leads) {
        vec2s stride = glms_vec2_sub(place, place_of(aim.soldier->previous_position));
        place = moved(place, stride, (tool == SIM_TOOL_MORTAR ? 1.6f : 3.2f) / SIM_STEP_SECONDS);
    }
    if (player->leads && tool == SIM_TOOL_MORTAR) {
        find_prize(state, &place);
    }
    place = glms_vec2_add(place, random_in_disc(&player->random, player->aim_error));
    sim_preview preview = sim_preview_tool(battle, tool, place);
    if (!player->leads || (preview.friends < 10 && (!preview.harms_beacon || aim.crowd > 10))) {
        sim_use_tool(battle, tool, place);
    }
}
