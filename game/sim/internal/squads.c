// The player's squads: raising them, sending them about, and filling their ranks between waves.
#include "game/sim/internal/battle.h"

enum { FOOTMEN_IN_SQUAD = 30, MUSKETEERS_IN_SQUAD = 16 };
#define VETERAN_TOUGHNESS 2.0f // a squad holds up several times its number
#define SEASONING 0.25f        // added to that by each wave
#define ROUTE_REACH (3 * SIM_BUILDING_RANGE)

sim_troop squads_troop(const sim *battle, sim_kind kind, vec2s place) {
    bool muskets = kind == SIM_MUSKETEER;
    place = routes_firm_place(&battle->map, place);
    return (sim_troop){.team = SIM_DEFENDERS,
                       .kind = kind,
                       .order = SIM_HOLD,
                       .count = muskets ? MUSKETEERS_IN_SQUAD : FOOTMEN_IN_SQUAD,
                       .columns = muskets ? MUSKETEERS_IN_SQUAD / 2 : FOOTMEN_IN_SQUAD / 3,
                       .place = place,
                       .facing = battle_outwards(battle, place),
                       .dropped = true};
}

int squads_free_number(const sim *battle) {
    for (int squad = 0; squad < SIM_MAX_SQUADS; squad++) {
        if (battle->game.status.squads[squad].count == 0) {
            return squad;
        }
    }
    return -1;
}

// Gives each member a post in the block, and finds the routes there as far out as any of them is.
void squads_send(sim *battle, int squad, vec2s place) {
    sim_squad *sent = &battle->game.status.squads[squad];
    sim_troop troop = squads_troop(battle, sent->kind, place);
    sim_block block = sim_troop_block(battle, &troop);
    route_search *search = &battle->squad_search;
    sent->flag = battle_ground(battle, block.middle);
    routes_begin(search, &battle->squad_routes[squad], 0, false);
    routes_add_goal(search, routes_firm_cell(&battle->map, block.middle));
    float reached = 0;
    for (int i = 0, member = 0; i < battle->state.soldier_count; i++) {
        soldier_mind *mind = &battle->minds[i];
        if (mind->squad != squad + 1 || is_fallen(mind)) {
            continue;
        }
        mind->post = routes_firm_place(&battle->map, sim_block_spot(&block, member++));
        int cell = routes_firm_cell(&battle->map, place_of(battle->state.soldiers[i].position));
        while (reached < ROUTE_REACH && search->field->distance[cell] == ROUTE_UNKNOWN) {
            reached = routes_spread(search, &battle->map, ROUTE_SIDE);
        }
    }
    routes_spread(search, &battle->map, 4 * ROUTE_SIDE); // for those who are shoved aside
}

void squads_fill(sim *battle, int squad, sim_kind kind, vec2s place) {
    sim_squad *filled = &battle->game.status.squads[squad];
    sim_troop troop = squads_troop(battle, kind, place);
    float toughness = VETERAN_TOUGHNESS + SEASONING * (float)battle->game.status.wave;
    for (int i = 0; i < battle->state.soldier_count; i++) {
        if (battle->minds[i].squad == squad + 1 && !is_fallen(&battle->minds[i])) {
            battle->minds[i].health = toughness * kinds[kind].health;
        }
    }
    troop.count -= filled->count;
    filled->kind = kind;
    filled->count +=
        troops_spawn(battle, &troop, (troop_duty){.squad = squad + 1, .toughness = toughness});
    squads_send(battle, squad, place);
}

void squads_count(sim *battle) {
    int counts[SIM_MAX_SQUADS + 1] = {0}; // by soldier_mind's numbers
    for (int i = 0; i < battle->state.soldier_count; i++) {
        counts[battle->minds[i].squad] += !is_fallen(&battle->minds[i]);
    }
    for (int i = 0; i < SIM_MAX_SQUADS; i++) {
        sim_squad *squad = &battle->game.status.squads[i];
        bool stood = squad->count > 0;
        squad->count = counts[i + 1];
        if (stood && squad->count == 0 && battle_is_in_play(battle)) {
            battle_report(battle,
                          (sim_event){.kind = SIM_EVENT_SQUAD_LOST, .position = squad->flag});
        }
    }
}
