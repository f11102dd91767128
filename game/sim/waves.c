// The attack: which companies enter when, and how a wave and the game end.
#include "game/sim/battle.h"

#define FIRST_RESPITE_SECONDS 4.0f
#define RESPITE_SECONDS 12.0f
#define COGS_PER_SECOND_SPARED 2.0f
#define REPAIR 0.1f           // of the beacon, after each wave
#define STRAGGLER_SHARE 0.03f // when no more of a wave are left, their springs run down
#define ENEMY_BLAST_SIZE 5.0f
enum { MAX_COMPANIES = 14, WAVE_POINTS = 500, WAVE_COGS = 20, BEACON_POINTS = 20000 };

enum { NORTH, WEST, EAST }; // as in world_entries

typedef struct company {
    float seconds; // after the wave begins
    int entry;
    sim_kind kind;
    int count;
    int carts; // that roll in its midst
} company;

typedef struct wave {
    const char *title, *advice;
    float distance;      // from the beacon, on foot, at which its companies land
    float salvo_seconds; // between the attackers' shells; 0 if they have no guns
    company companies[MAX_COMPANIES];
} wave;

#define FOOT SIM_FOOTMAN
#define RUN SIM_RUNNER
#define GIANT SIM_GIANT

// clang-format off
static const wave waves[] = {
    {"The scouts", "Shell them before they reach the beacon. Hit a powder cart as they pass it.",
     135, 0, {{0, NORTH, FOOT, 100, 0}, {11, NORTH, FOOT, 100, 0}, {20, NORTH, FOOT, 120, 0}}},
    {"The runners", "Runners outpace your shells. Drop a squad in their way.",
     165, 0, {{0, WEST, FOOT, 160, 0}, {6, NORTH, RUN, 40, 0}, {16, NORTH, FOOT, 160, 0},
              {22, WEST, RUN, 40, 0}, {32, EAST, RUN, 50, 0}}},
    {"The powder train", "Their carts will wreck the beacon. Set them off among their escort.",
     175, 0, {{0, NORTH, FOOT, 240, 3}, {10, EAST, FOOT, 200, 2}, {22, WEST, FOOT, 240, 3},
              {30, EAST, RUN, 60, 0}}},
    {"The giants", "Giants shrug off shells, but not carts. Their boilers burst when they fall.",
     185, 0, {{0, NORTH, GIANT, 3, 0}, {3, NORTH, FOOT, 240, 0}, {14, WEST, GIANT, 3, 0},
              {17, WEST, FOOT, 260, 2}, {28, EAST, FOOT, 260, 0}, {34, NORTH, RUN, 90, 0}}},
    {"The pincer", "They come from both sides. Hold one with squads, and call a barrage.",
     200, 0, {{0, WEST, FOOT, 320, 1}, {1, EAST, FOOT, 320, 1}, {14, WEST, RUN, 100, 0},
              {15, EAST, RUN, 100, 0}, {24, WEST, GIANT, 3, 0}, {25, EAST, GIANT, 3, 0},
              {28, WEST, FOOT, 300, 0}, {29, EAST, FOOT, 300, 0}}},
    {"The guns", "Their guns aim at your squads. Spread out, and lay carts in chains.",
     210, 2.5f, {{0, NORTH, FOOT, 450, 2}, {8, WEST, FOOT, 350, 0}, {14, EAST, GIANT, 6, 0},
                 {18, EAST, FOOT, 400, 2}, {26, NORTH, RUN, 160, 0}, {32, NORTH, FOOT, 450, 0},
                 {40, WEST, RUN, 140, 0}}},
    {"The stampede", "Every route ends at the gate. Let them crowd, then light the powder.",
     220, 2.0f, {{0, NORTH, FOOT, 500, 2}, {4, WEST, RUN, 200, 0}, {10, EAST, RUN, 200, 0},
                 {14, WEST, FOOT, 450, 0}, {20, NORTH, GIANT, 8, 0}, {24, EAST, FOOT, 500, 2},
                 {32, NORTH, RUN, 260, 0}, {38, NORTH, FOOT, 450, 0}, {44, WEST, RUN, 220, 0}}},
    {"The grand army", "This is all that they have. Spend every cog.",
     230, 1.2f, {{0, NORTH, FOOT, 700, 3}, {2, WEST, FOOT, 500, 1}, {4, EAST, FOOT, 500, 1},
                 {12, NORTH, GIANT, 10, 0}, {18, WEST, RUN, 240, 0}, {20, EAST, RUN, 240, 0},
                 {24, NORTH, FOOT, 700, 2}, {30, WEST, GIANT, 6, 0}, {31, EAST, GIANT, 6, 0},
                 {36, WEST, FOOT, 550, 1}, {38, EAST, FOOT, 550, 1}, {48, NORTH, RUN, 300, 0},
                 {52, NORTH, FOOT, 600, 0}}},
};
// clang-format on

static const wave *current_wave(const sim *battle) {
    return &waves[battle->game.status.wave - 1];
}

// Of the companies from `first` on, how many soldiers enter by `seconds` into the wave.
static int soldiers_due(const wave *plan, int first, float seconds) {
    int count = 0;
    for (int i = first; i < MAX_COMPANIES; i++) {
        count += plan->companies[i].seconds <= seconds ? plan->companies[i].count : 0;
    }
    return count;
}

int waves_entering_within(const sim *battle, float seconds) {
    const game_progress *game = &battle->game;
    if (game->status.stage != SIM_STAGE_RESPITE && game->status.stage != SIM_STAGE_WAVE) {
        return 0;
    }
    return soldiers_due(current_wave(battle), game->next_company,
                        game->wave_seconds - game->status.seconds_to_wave + seconds);
}

// The whole way up the valley is a long wait, so companies land part of the way along it.
static vec2s landing_place(const sim *battle, const company *entering) {
    const world_point *entry = &world_entries[entering->entry];
    vec2s place = routes_firm_place(&battle->map, (vec2s){{entry->x, entry->z}});
    for (int strides = 0;
         strides < ROUTE_SIDE && distance_to_beacon(battle, place) > current_wave(battle)->distance;
         strides++) {
        place = moved(place, towards_beacon(battle, place), ROUTE_CELL_SIZE);
    }
    return place;
}

static void begin_respite(sim *battle, float seconds) {
    game_progress *game = &battle->game;
    sim_status *status = &game->status;
    status->stage = SIM_STAGE_RESPITE;
    status->wave++;
    status->seconds_to_wave = seconds;
    const wave *plan = current_wave(battle);
    status->wave_title = plan->title;
    status->advice = plan->advice;
    status->attackers_left = soldiers_due(plan, 0, INFINITY);
    status->threat = battle_ground(battle, landing_place(battle, &plan->companies[0]));
    game->wave_seconds = 0;
    game->next_company = 0;
}

void waves_start(sim *battle) {
    battle->game.status.wave_count = HR_COUNT(waves);
    begin_respite(battle, FIRST_RESPITE_SECONDS);
}

static void step_respite(sim *battle, bool call_wave) {
    sim_status *status = &battle->game.status;
    status->seconds_to_wave -= SIM_STEP_SECONDS;
    if (status->seconds_to_wave > 0 && !call_wave) {
        return;
    }
    battle->game.cogs += COGS_PER_SECOND_SPARED * hr_maxf(status->seconds_to_wave, 0);
    status->seconds_to_wave = 0;
    status->stage = SIM_STAGE_WAVE;
    battle_report(
        battle,
        (sim_event){.kind = SIM_EVENT_WAVE, .position = status->threat, .count = status->wave});
}

static void send_in(sim *battle, const company *entering) {
    vec2s place = landing_place(battle, entering);
    vec2s across = right_of(towards_beacon(battle, place));
    place = moved(place, across,
                  hr_random_range(&battle->random, -4, 4) * (float)battle->game.next_company);
    sim_spawn(battle, &(sim_troop){.team = SIM_ATTACKERS,
                                   .kind = entering->kind,
                                   .count = entering->count,
                                   .place = place,
                                   .dropped = true});
    for (int i = 0; i < entering->carts; i++) {
        float offset = (float)i - (float)(entering->carts - 1) / 2;
        ordnance_roll_cart(battle, moved(place, across, offset * 1.1f * CART_BLAST_SIZE));
    }
}

// At a defender who is picked by chance, if the pick is one.
static void fire_enemy_guns(sim *battle) {
    game_progress *game = &battle->game;
    const sim_state *state = &battle->state;
    const wave *plan = current_wave(battle);
    game->seconds_to_salvo -= SIM_STEP_SECONDS;
    if (plan->salvo_seconds == 0 || game->seconds_to_salvo > 0 || state->soldier_count == 0) {
        return;
    }
    const sim_soldier *pick =
        &state->soldiers[hr_random_below(&battle->random, state->soldier_count)];
    if (pick->team == SIM_DEFENDERS) {
        vec2s to = glms_vec2_add(place_of(pick->position), random_in_disc(&battle->random, 14));
        sim_lob(battle, landing_place(battle, &plan->companies[0]), to, ENEMY_BLAST_SIZE, 3.5f);
        game->seconds_to_salvo = plan->salvo_seconds;
    }
}

static void find_threat(sim *battle) {
    const neighbour_grid *grid = &battle->neighbours;
    float least = ROUTE_UNKNOWN;
    const neighbour *nearest = NULL;
    for (const neighbour *one = grid->listed; one < grid->listed + grid->count; one++) {
        if (one->team == SIM_ATTACKERS && distance_to_beacon(battle, one->place) < least) {
            least = distance_to_beacon(battle, one->place);
            nearest = one;
        }
    }
    if (nearest) {
        battle->game.status.threat = battle_ground(battle, nearest->place);
    }
}

// Hunting down the last few is dull: all but giants topple of their own accord, one by one.
static void wind_down_straggler(sim *battle) {
    const sim_state *state = &battle->state;
    int start = hr_random_below(&battle->random, state->soldier_count);
    for (int i = start; i < hr_mini(start + state->soldier_count / 16 + 1, state->soldier_count);
         i++) {
        if (state->soldiers[i].team == SIM_ATTACKERS && state->soldiers[i].kind != SIM_GIANT &&
            soldier_hurt(battle, i, battle->minds[i].health)) {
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

static void end_wave(sim *battle) {
    sim_status *status = &battle->game.status;
    sim_state *state = &battle->state;
    bool last = status->wave == status->wave_count;
    int bonus =
        WAVE_POINTS * status->wave + (last ? (int)(BEACON_POINTS * state->beacon_health) : 0);
    status->score += bonus;
    battle_report(
        battle,
        (sim_event){.kind = SIM_EVENT_WAVE_BEATEN, .position = state->player.eye, .count = bonus});
    for (int i = 0; i < state->cart_count; i++) {
        battle->cart_motions[i].rolling = false; // captured
    }
    if (last) {
        end_game(battle, SIM_STAGE_WON);
        return;
    }
    battle->game.cogs += WAVE_COGS;
    state->beacon_health = hr_minf(state->beacon_health + REPAIR, 1);
    begin_respite(battle, RESPITE_SECONDS);
}

static void step_wave(sim *battle) {
    game_progress *game = &battle->game;
    const wave *plan = current_wave(battle);
    game->wave_seconds += SIM_STEP_SECONDS;
    if (soldiers_due(plan, game->next_company, game->wave_seconds) > 0) {
        send_in(battle, &plan->companies[game->next_company]);
        game->next_company++;
    }
    fire_enemy_guns(battle);
    find_threat(battle);
    int to_come = soldiers_due(plan, game->next_company, INFINITY);
    int left = to_come + battle->state.standing[SIM_ATTACKERS];
    game->status.attackers_left = left;
    if (battle->state.beacon_health <= 0) {
        sim_explode(battle, beacon_place(), 2 * CART_BLAST_SIZE);
        end_game(battle, SIM_STAGE_LOST);
    } else if (left == 0) {
        end_wave(battle);
    } else if (to_come == 0 &&
               (float)left <= STRAGGLER_SHARE * (float)soldiers_due(plan, 0, INFINITY) + 3) {
        wind_down_straggler(battle);
    }
}

void waves_step(sim *battle, bool call_wave) {
    if (battle->game.status.stage == SIM_STAGE_RESPITE) {
        step_respite(battle, call_wave);
    } else if (battle->game.status.stage == SIM_STAGE_WAVE) {
        step_wave(battle);
    }
}
