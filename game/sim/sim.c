// A battlefield's life, its events and its ground.
#include "game/sim/battle.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_BETWEEN_CROWD_EVENTS = 4 };
#define BEACON_FLASH_SECONDS 0.4f

const char *const sim_team_names[SIM_TEAM_COUNT] = {"defenders", "attackers"};
const char *const sim_kind_names[SIM_KIND_COUNT] = {"footman", "runner", "giant"};
const char *const sim_order_names[SIM_ORDER_COUNT] = {"advance", "hold"};

sim *sim_create(const world *land, uint64_t seed, hr_error *error) {
    sim *battle = calloc(1, sizeof *battle);
    if (!battle) {
        (void)hr_fail_memory(error);
        return NULL;
    }
    battle->land = land;
    if (!routes_survey(&battle->map, land, &battle->hunt_routes.search)) {
        hr_error_set(error, HR_ERROR_FORMAT, "the baked world has no ground round the beacon");
        free(battle);
        return NULL;
    }
    sim_reset(battle, seed);
    return battle;
}

void sim_destroy(sim *battle) {
    free(battle);
}

void sim_reset(sim *battle, uint64_t seed) {
    uint32_t scorch_revision = battle->state.scorch_revision;
    memset((char *)battle + offsetof(sim, random), 0, sizeof *battle - offsetof(sim, random));
    battle->random.state = seed;
    battle->state.beacon_health = 1;
    battle->state.scorch_revision = scorch_revision;
    battle->game.mode = SIM_MODE_SANDBOX;
    battle->game.status.wave_title = battle->game.status.advice = "";
    sim_clear(battle);
}

void sim_clear(sim *battle) {
    sim_state *state = &battle->state;
    state->soldier_count = state->shell_count = state->cart_count = 0;
    state->blast_count = state->scorch_count = 0;
    state->standing[SIM_DEFENDERS] = state->standing[SIM_ATTACKERS] = 0;
    state->scorch_revision++;
    battle->boiler_count = battle->game.barrage_left = 0;
    battle->hunt = (hunt_progress){0};
    battle->neighbours.count = 0;
    neighbours_sort(&battle->neighbours);
}

void sim_step(sim *battle) {
    sim_state *state = &battle->state;
    state->steps++;
    state->beacon_flash = hr_maxf(state->beacon_flash - SIM_STEP_SECONDS / BEACON_FLASH_SECONDS, 0);
    blasts_step(battle);
    ordnance_step(battle);
    tactics_step(battle);
    hunt_step(battle);
    soldiers_step(battle);
}

const sim_state *sim_get_state(const sim *battle) {
    return &battle->state;
}

// Field by field where a struct has padding, whose bytes are arbitrary.
uint64_t sim_hash(const sim *battle) {
    const sim_state *state = &battle->state;
    const sim_status *status = &battle->game.status;
    uint64_t hash = hr_hash64(battle->random.state ^ state->steps);
    for (int i = 0; i < state->soldier_count; i++) {
        hash = hr_hash_bytes(hash, &state->soldiers[i], offsetof(sim_soldier, earlier_animation));
        hash = hr_hash_bytes(hash, &battle->minds[i], offsetof(soldier_mind, striking));
    }
    for (int i = 0; i < state->shell_count; i++) {
        hash = hr_hash_bytes(hash, &state->shells[i], offsetof(sim_shell, by_player));
    }
    for (int i = 0; i < state->blast_count; i++) {
        hash = hr_hash_bytes(hash, &state->blasts[i], offsetof(sim_blast, on_water));
    }
    hash = hr_hash_bytes(hash, state->carts, state->cart_count * sizeof(sim_cart));
    hash = hr_hash_bytes(hash, state->scorches, state->scorch_count * sizeof(sim_scorch));
    hash = hr_hash_bytes(hash, &state->player.eye, sizeof(vec3s));
    hash = hr_hash_bytes(hash, &state->beacon_health, sizeof(float));
    const int tally[] = {(int)status->stage, status->wave, status->score, status->cogs};
    return hr_hash_bytes(hash, tally, sizeof tally);
}

void battle_report(sim *battle, sim_event event) {
    battle->events[battle->event_count++ % EVENT_CAPACITY] = event;
}

void battle_report_some(sim *battle, uint64_t *next_step, sim_event event) {
    if (battle->state.steps >= *next_step) {
        *next_step = battle->state.steps + STEPS_BETWEEN_CROWD_EVENTS;
        battle_report(battle, event);
    }
}

void battle_report_limit(sim *battle, vec2s place, int refused, int limit) {
    battle_report(battle, (sim_event){.kind = SIM_EVENT_LIMIT,
                                      .position = battle_surface(battle, place),
                                      .size = (float)limit,
                                      .count = refused});
}

const sim_event *sim_next_event(const sim *battle, uint64_t *cursor) {
    if (*cursor >= battle->event_count) {
        return NULL;
    }
    if (battle->event_count - *cursor > EVENT_CAPACITY) {
        *cursor = battle->event_count - EVENT_CAPACITY;
    }
    return &battle->events[(*cursor)++ % EVENT_CAPACITY];
}

void battle_damage_beacon(sim *battle, float share) {
    sim_state *state = &battle->state;
    sim_stage stage = battle->game.status.stage;
    if (stage == SIM_STAGE_WAVE || stage == SIM_STAGE_RESPITE) {
        state->beacon_health = hr_maxf(state->beacon_health - share, 0);
    }
    state->beacon_flash = 1;
    battle_report_some(battle, &battle->next_beacon_step,
                       (sim_event){.kind = SIM_EVENT_BEACON_HIT,
                                   .position = battle_ground(battle, beacon_place())});
}

vec3s battle_ground(const sim *battle, vec2s place) {
    return point_at(place, world_ground_height(battle->land, place.x, place.y));
}

vec3s battle_surface(const sim *battle, vec2s place) {
    place.x = hr_clampf(place.x, -WORLD_PLAY_EXTENT, WORLD_PLAY_EXTENT);
    place.y = hr_clampf(place.y, -WORLD_PLAY_EXTENT, WORLD_PLAY_EXTENT);
    return point_at(place, hr_maxf(battle_ground(battle, place).y, WORLD_WATER_LEVEL));
}
