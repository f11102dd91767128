// The kinds of soldier, and drawing them up in ranks.
#include "game/sim/battle.h"

#include <assert.h>

#define DROP_HEIGHT 14.0f
#define DROP_SPREAD 22.0f // in height, so that they patter down one after another
#define DROP_SPEED 8.0f

// clang-format off
const kind_traits kinds[SIM_KIND_COUNT] = {
    //               height radius mass spacing speed stride health reach damage blow points bounty
    [SIM_FOOTMAN] = {1.9f,  0.55f, 1,   1.6f,   3.2f, 1.8f,  4,     0.7f, 1,     1.0f, 10,   0.25f},
    [SIM_RUNNER]  = {1.6f,  0.45f, 0.7f, 1.9f,  6.4f, 3.0f,  2,     0.7f, 0.8f,  0.6f, 15,   0.35f},
    [SIM_GIANT]   = {5.5f,  1.35f, 8,   7.0f,   2.9f, 4.4f,  45,    2.0f, 3,     2.0f, 250,  6},
};
// clang-format on

static vec2s facing_of(const sim *battle, const sim_troop *troop, vec2s middle) {
    vec2s march = towards_beacon(battle, middle);
    return unit_or(troop->facing, troop->team == SIM_ATTACKERS ? march : glms_vec2_negate(march));
}

// Those who are moved to firm ground are scattered within its cell, so that they can part.
static vec2s find_footing(sim *battle, vec2s spot) {
    vec2s firm = routes_firm_place(&battle->map, spot);
    bool stays = firm.x == spot.x && firm.y == spot.y;
    return stays ? spot : glms_vec2_add(firm, random_in_disc(&battle->random, 0.9f));
}

static void enlist(sim *battle, const sim_troop *troop, vec2s place, vec2s facing) {
    int index = battle->state.soldier_count++;
    vec3s position = battle_ground(battle, place);
    if (troop->dropped) {
        position.y += DROP_HEIGHT + DROP_SPREAD * hr_random_unit(&battle->random);
    }
    uint8_t animation = troop->dropped ? SIM_FLAIL : SIM_IDLE;
    uint16_t seed = (uint16_t)hr_random_bits(&battle->random);
    battle->state.soldiers[index] = (sim_soldier){
        .position = position,
        .previous_position = position,
        .facing = facing,
        .previous_facing = facing,
        .phase = hr_random_unit(&battle->random),
        .blend = 1,
        .seed = seed,
        .team = (uint8_t)troop->team,
        .kind = (uint8_t)troop->kind,
        .animation = animation,
        .earlier_animation = animation,
    };
    battle->minds[index] = (soldier_mind){
        .velocity = {{0, troop->dropped ? -DROP_SPEED : 0, 0}},
        .gaze = facing,
        .post = place,
        .health = kinds[troop->kind].health,
        .stance = troop->dropped ? STANCE_DROPPING : STANCE_STANDING,
        .order = (uint8_t)troop->order,
    };
    battle->state.standing[troop->team]++;
}

int sim_spawn(sim *battle, const sim_troop *troop) {
    assert(troop->team < SIM_TEAM_COUNT && troop->kind < SIM_KIND_COUNT);
    int count = hr_clampi(troop->count, 0, SIM_MAX_SOLDIERS - battle->state.soldier_count);
    if (count < troop->count) {
        battle_report_limit(battle, troop->place, troop->count - count, SIM_MAX_SOLDIERS);
    }
    if (count == 0) {
        return 0;
    }
    vec2s middle = routes_firm_place(&battle->map, troop->place);
    vec2s ahead = facing_of(battle, troop, middle);
    int columns = troop->columns > 0 ? troop->columns : (int)ceilf(sqrtf(2 * (float)count));
    columns = hr_mini(columns, count);
    int ranks = hr_divide_up(count, columns);
    float spacing = kinds[troop->kind].spacing;
    for (int i = 0; i < count; i++) {
        int rank = i / columns, in_rank = hr_mini(columns, count - rank * columns);
        float across = (float)(i % columns) - (float)(in_rank - 1) / 2;
        float forward = (float)(ranks - 1) / 2 - (float)rank;
        vec2s spot =
            moved(moved(middle, ahead, forward * spacing), right_of(ahead), across * spacing);
        if (count > 1) {
            spot = glms_vec2_add(spot, random_in_disc(&battle->random, 0.1f * spacing));
        }
        enlist(battle, troop, find_footing(battle, spot), ahead);
    }
    battle_report(battle, (sim_event){.kind = SIM_EVENT_SPAWN,
                                      .position = battle_ground(battle, middle),
                                      .count = count});
    return count;
}
