// The kinds of soldier, and drawing them up in ranks.
#include "game/sim/internal/battle.h"

#include <assert.h>
#include <string.h>

#define DROP_HEIGHT 14.0f
#define DROP_SPREAD 22.0f // in height, so that they patter down one after another
#define DROP_SPEED 8.0f
#define ROOM_CELL_SIZE 4.0f
#define ROOM_REACH 200.0f

// clang-format off
const kind_traits kinds[SIM_KIND_COUNT] = {
    //                 height radius mass  spacing speed stride health reach range damage blow points bounty
    [SIM_FOOTMAN]   = {1.9f,  0.55f, 1,    1.6f,   3.2f, 1.8f,  4,     0.7f, 0,    1,     1.0f, 10,   0.2f},
    [SIM_RUNNER]    = {1.6f,  0.45f, 0.7f, 1.9f,   6.4f, 3.0f,  2,     0.7f, 0,    0.8f,  0.6f, 15,   0.25f},
    [SIM_GIANT]     = {5.5f,  1.35f, 8,    7.0f,   2.9f, 4.4f,  45,    2.0f, 0,    3,     2.0f, 250,  5},
    [SIM_MUSKETEER] = {1.9f,  0.55f, 1,    1.8f,   3.0f, 1.8f,  2.5f,  0.7f, 42,   0.6f,  2.6f, 20,   0.4f},
};
// clang-format on

void soldier_animate(sim_soldier *soldier, sim_animation animation, float phase) {
    if (soldier->animation != animation) {
        soldier->earlier_animation = soldier->animation;
        soldier->earlier_phase = soldier->phase;
        soldier->animation = (uint8_t)animation;
        soldier->phase = phase;
        soldier->blend = 0;
    }
}

sim_block sim_troop_block(const sim *battle, const sim_troop *troop) {
    sim_block block = {.middle = routes_firm_place(&battle->map, troop->place),
                       .count = hr_clampi(troop->count, 1, SIM_MAX_SOLDIERS),
                       .spacing = kinds[troop->kind].spacing};
    vec2s march = towards_beacon(battle, block.middle, 0);
    block.facing =
        unit_or(troop->facing, troop->team == SIM_ATTACKERS ? march : glms_vec2_negate(march));
    int columns = troop->columns > 0 ? troop->columns : (int)ceilf(sqrtf(2 * (float)block.count));
    block.columns = hr_mini(columns, block.count);
    block.ranks = hr_divide_up(block.count, block.columns);
    return block;
}

vec2s sim_block_spot(const sim_block *block, int index) {
    int rank = index / block->columns;
    int in_rank = hr_mini(block->columns, block->count - rank * block->columns);
    float across = (float)(index % block->columns) - (float)(in_rank - 1) / 2;
    float forward = (float)(block->ranks - 1) / 2 - (float)rank;
    return moved(moved(block->middle, block->facing, forward * block->spacing),
                 right_of(block->facing), across * block->spacing);
}

// Of the battlefield, in squares of `size` metres, row after row.
static int square_at(vec2s place, float size) {
    float last = TAKEN_SIDE / size - 1;
    return (int)hr_clampf((place.y + WORLD_PLAY_EXTENT) / size, 0, last) * ((int)last + 1) +
           (int)hr_clampf((place.x + WORLD_PLAY_EXTENT) / size, 0, last);
}

static void mark_soldiers(const sim *battle, uint8_t *bits, float size) {
    for (int i = 0; i < battle->state.soldier_count; i++) {
        if (!is_fallen(&battle->minds[i])) {
            bits_add(bits, square_at(place_of(battle->state.soldiers[i].position), size));
        }
    }
}

// Looks at the block every few metres, and as far again beyond its edges.
static bool covers_nobody(const sim_block *block, const uint8_t *bits) {
    const float stride = 0.7f * ROOM_CELL_SIZE; // misses no square, however the block is turned
    int across = (int)((float)block->columns * block->spacing / 2 / stride) + 1;
    int deep = (int)((float)block->ranks * block->spacing / 2 / stride) + 1;
    for (int rank = -deep; rank <= deep; rank++) {
        vec2s middle = moved(block->middle, block->facing, (float)rank * stride);
        for (int file = -across; file <= across; file++) {
            vec2s spot = moved(middle, right_of(block->facing), (float)file * stride);
            if (bits_has(bits, square_at(spot, ROOM_CELL_SIZE))) {
                return false;
            }
        }
    }
    return true;
}

vec2s sim_find_room(const sim *battle, const sim_troop *troop) {
    // Behind, to the sides, and last ahead, where the enemy may be.
    static const vec2s ways[] = {{{0, -1}}, {{1, 0}}, {{-1, 0}}, {{1, -1}}, {{-1, -1}}, {{0, 1}}};
    enum { SIDE = TAKEN_SIDE / (int)ROOM_CELL_SIZE };
    uint8_t bits[SIDE * SIDE / 8] = {0};
    mark_soldiers(battle, bits, ROOM_CELL_SIZE);
    const sim_block wanted = sim_troop_block(battle, troop);
    for (int ring = 0; (float)ring * ROOM_CELL_SIZE < ROOM_REACH; ring++) {
        for (int way = 0; way < HR_COUNT(ways); way++) {
            vec2s offset = glms_vec2_scale(ways[way], (float)ring * ROOM_CELL_SIZE);
            vec2s middle = moved(moved(wanted.middle, wanted.facing, offset.y),
                                 right_of(wanted.facing), offset.x);
            sim_block block = wanted;
            block.middle = routes_firm_place(&battle->map, middle);
            if (covers_nobody(&block, bits)) {
                return block.middle;
            }
        }
    }
    return wanted.middle;
}

// Firm ground at `spot` or, if somebody stands there, along a straight line out of the crowd. Those
// who are moved take every other square, as on a chessboard, which leaves them elbow room.
static vec2s find_footing(sim *battle, vec2s spot) {
    enum { MOST_STRIDES = 400 };
    taken_ground *taken = &battle->taken;
    if (!taken->known) {
        memset(taken->bits, 0, sizeof taken->bits);
        mark_soldiers(battle, taken->bits, 1);
        taken->known = true;
    }
    spot = routes_firm_place(&battle->map, spot);
    vec2s footing = spot;
    if (bits_has(taken->bits, square_at(spot, 1))) {
        vec2s way = heading(glms_vec2_zero(), random_in_disc(&battle->random, 1));
        for (int stride = 1; stride < MOST_STRIDES; stride++) {
            int square = square_at(moved(spot, way, (float)stride), 1);
            int row = square / TAKEN_SIDE;
            square = (square & ~1) | (row & 1);
            int column = square % TAKEN_SIDE;
            vec2s middle =
                glms_vec2_adds((vec2s){{(float)column, (float)row}}, 0.5f - WORLD_PLAY_EXTENT);
            if (!bits_has(taken->bits, square) &&
                routes_firm_cell(&battle->map, middle) == routes_cell(middle)) {
                footing = glms_vec2_add(middle, random_in_disc(&battle->random, 0.2f));
                break;
            }
        }
    }
    bits_add(taken->bits, square_at(footing, 1));
    return footing;
}

static void enlist(sim *battle, const sim_troop *troop, troop_duty duty, vec2s place,
                   vec2s facing) {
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
        .health = kinds[troop->kind].health * duty.toughness,
        .stance = troop->dropped ? STANCE_DROPPING : STANCE_STANDING,
        .order = (uint8_t)troop->order,
        .gate = (uint8_t)duty.gate,
        .squad = (uint8_t)duty.squad,
    };
    battle->state.standing[troop->team]++;
}

int troops_spawn(sim *battle, const sim_troop *troop, troop_duty duty) {
    assert(troop->team < SIM_TEAM_COUNT && troop->kind < SIM_KIND_COUNT);
    int count = hr_clampi(troop->count, 0, SIM_MAX_SOLDIERS - battle->state.soldier_count);
    if (count < troop->count) {
        battle_report_limit(battle, troop->place, troop->count - count, SIM_MAX_SOLDIERS);
    }
    if (count == 0) {
        return 0;
    }
    sim_troop fitting = *troop;
    fitting.count = count;
    sim_block block = sim_troop_block(battle, &fitting);
    for (int i = 0; i < count; i++) {
        vec2s spot = sim_block_spot(&block, i);
        if (count > 1) {
            spot = glms_vec2_add(spot, random_in_disc(&battle->random, 0.1f * block.spacing));
        }
        enlist(battle, troop, duty, find_footing(battle, spot), block.facing);
    }
    battle_report(battle, (sim_event){.kind = SIM_EVENT_SPAWN,
                                      .position = battle_ground(battle, block.middle),
                                      .count = count});
    return count;
}

int sim_spawn(sim *battle, const sim_troop *troop) {
    return troops_spawn(battle, troop, (troop_duty){.toughness = 1});
}
