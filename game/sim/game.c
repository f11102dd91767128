// What the player can do, and what it costs.
#include "game/sim/battle.h"

#define RELOAD_SECONDS 1.25f
#define BARRAGE_RADIUS 17.0f
#define BARRAGE_BLAST_SIZE 7.0f
#define BARRAGE_FLIGHT_SECONDS 2.4f
#define SANDBOX_HEIGHT 22.0f

enum {
    RACK_SIZE = 5,
    STARTING_COGS = 60,
    SQUAD_SIZE = 32,
    GARRISON_SIZE = 24,
    BARRAGE_SHELLS = 14,
    STEPS_BETWEEN_BARRAGE_SHELLS = 7,
};

static const vec2s start_place = {{-12, 138}};

static bool fire_mortar(sim *battle) {
    const sim_player *player = &battle->state.player;
    return ordnance_launch(battle, player_plan_shell(battle, player->eye, player->target));
}

static bool call_squad(sim *battle) {
    return sim_spawn(battle, &(sim_troop){.team = SIM_DEFENDERS,
                                          .order = SIM_HOLD,
                                          .count = SQUAD_SIZE,
                                          .columns = SQUAD_SIZE / 3 + 1,
                                          .place = place_of(battle->state.player.target),
                                          .dropped = true}) > 0;
}

static bool drop_cart(sim *battle) {
    return sim_place_cart(battle, place_of(battle->state.player.target), true);
}

static bool call_barrage(sim *battle) {
    battle->game.barrage_left = BARRAGE_SHELLS;
    battle->game.barrage_place = place_of(battle->state.player.target);
    return true;
}

static const struct {
    bool (*perform)(sim *battle); // false if a limit stood in the way
    int cost;
    float repeat_seconds;
} actions[SIM_ACTION_COUNT] = {
    [SIM_ACTION_MORTAR] = {fire_mortar, 0, 0.3f},
    [SIM_ACTION_SQUAD] = {call_squad, 30, 0.6f},
    [SIM_ACTION_CART] = {drop_cart, 12, 0.3f},
    [SIM_ACTION_BARRAGE] = {call_barrage, 90, 2.0f},
};

// A garrison at the gate, and a trail of carts where the first wave will pass, to learn chains on.
static void set_the_scene(sim *battle) {
    vec2s gate = {{WORLD_FORT_X, WORLD_FORT_Z - WORLD_FORT_HALF_SIZE - 6}};
    sim_spawn(battle, &(sim_troop){.team = SIM_DEFENDERS,
                                   .order = SIM_HOLD,
                                   .count = GARRISON_SIZE,
                                   .place = gate,
                                   .facing = {{0, -1}}});
    vec2s place = place_of(battle->game.status.threat);
    for (int metres = 1; metres <= 42; metres++) {
        place = moved(place, towards_beacon(battle, place), 1);
        if (metres >= 22 && metres % 10 == 2) {
            sim_place_cart(battle, glms_vec2_add(place, random_in_disc(&battle->random, 1)), false);
        }
    }
}

void sim_start(sim *battle, sim_mode mode, uint64_t seed) {
    sim_reset(battle, seed);
    game_progress *game = &battle->game;
    game->mode = mode;
    game->status.shells = RACK_SIZE;
    game->status.rack_size = RACK_SIZE;
    if (mode == SIM_MODE_SANDBOX) {
        battle->state.player.flying = true;
        player_place(battle, (vec2s){{0, 90}}, SANDBOX_HEIGHT, (vec3s){{-0.25f, -0.3f, -1}});
        return;
    }
    game->cogs = STARTING_COGS;
    game->status.cogs = STARTING_COGS;
    for (int action = 0; action < SIM_ACTION_COUNT; action++) {
        game->status.cost[action] = actions[action].cost;
    }
    waves_start(battle);
    set_the_scene(battle);
    // The view starts just ahead of the first company, so that a first shell hits.
    vec2s landing = place_of(game->status.threat);
    vec3s aim = battle_ground(battle, moved(landing, towards_beacon(battle, landing), 6));
    player_place(battle, start_place, 0, glms_vec3_zero());
    player_place(battle, start_place, 0, glms_vec3_sub(aim, battle->state.player.eye));
}

static void try_action(sim *battle, sim_action action) {
    game_progress *game = &battle->game;
    bool uses_shell = action == SIM_ACTION_MORTAR && game->mode == SIM_MODE_GAME;
    float cost = (float)game->status.cost[action];
    if (game->cogs < cost || (uses_shell && game->status.shells < 1)) {
        // The refusal is heard once for each press; holding on fires as soon as it can.
        if (!game->held[action]) {
            battle_report(battle, (sim_event){.kind = SIM_EVENT_REFUSED,
                                              .position = battle->state.player.eye,
                                              .count = (int)action});
        }
        return;
    }
    game->cooldown[action] = actions[action].repeat_seconds;
    if (actions[action].perform(battle)) {
        game->cogs -= cost;
        game->status.shells -= uses_shell ? 1.0f : 0.0f;
    }
}

// The fort's guns fire from its beacon.
static void continue_barrage(sim *battle) {
    game_progress *game = &battle->game;
    if (game->barrage_left == 0 || battle->state.steps % STEPS_BETWEEN_BARRAGE_SHELLS != 0) {
        return;
    }
    game->barrage_left--;
    vec2s to = glms_vec2_add(game->barrage_place, random_in_disc(&battle->random, BARRAGE_RADIUS));
    sim_shell shell =
        ordnance_plan_shell(point_at(beacon_place(), WORLD_FORT_GROUND + BEACON->height),
                            battle_surface(battle, to), BARRAGE_BLAST_SIZE, BARRAGE_FLIGHT_SECONDS);
    shell.by_player = true;
    ordnance_launch(battle, shell);
}

void sim_play(sim *battle, const sim_input *input) {
    game_progress *game = &battle->game;
    sim_status *status = &game->status;
    bool over = status->stage == SIM_STAGE_WON || status->stage == SIM_STAGE_LOST;
    sim_move_player(battle, input);
    for (int action = 0; action < SIM_ACTION_COUNT; action++) {
        game->cooldown[action] = hr_maxf(game->cooldown[action] - SIM_STEP_SECONDS, 0);
        if (input->act[action] && game->cooldown[action] == 0 && !over) {
            try_action(battle, (sim_action)action);
        }
        game->held[action] = input->act[action];
    }
    continue_barrage(battle);
    sim_step(battle);
    if (game->mode == SIM_MODE_GAME) {
        waves_step(battle, input->call_wave);
        status->cogs = (int)game->cogs;
    }
    status->shells = hr_minf(status->shells + SIM_STEP_SECONDS / RELOAD_SECONDS, RACK_SIZE);
    status->seconds += over ? 0 : SIM_STEP_SECONDS;
}

const sim_status *sim_get_status(const sim *battle) {
    return &battle->game.status;
}
