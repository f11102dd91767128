// The guns: whom towers and siege guns fire at, and which of the fort's fires next.
#include "game/sim/internal/battle.h"

#define STEP SIM_STEP_SECONDS
#define FLASH_SECONDS 0.25f
#define LOOK_AGAIN_SECONDS 0.4f
#define BALL_SPEED 90.0f
#define SIEGE_RANGE 190.0f
#define SIEGE_SCATTER 16.0f

enum { SHELLS_KEPT_FREE = 32 }; // of the limit, for the fort's guns

typedef struct gun_traits {
    float reload_seconds;
    int shells;
    float size, punch;
} gun_traits;

// The first giants have 110 health: five balls from a new cannon, and two from the best.
static const gun_traits cannons[SIM_LEVELS] = {
    {1.9f, 1, 2.4f, 22}, {1.6f, 1, 2.6f, 38}, {1.3f, 1, 2.8f, 58}};
static const gun_traits mortars[SIM_LEVELS] = {
    {3.8f, 1, 5.0f, 0}, {4.6f, 2, 4.6f, 0}, {5.2f, 3, 4.6f, 0}};
static const gun_traits siege_gun = {6.0f, 6, 3.5f, 0}; // many small shells, to fill the sky

float sim_tower_range(sim_structure_kind kind, int level) {
    return (kind == SIM_CANNON_TOWER ? 52.0f : 62.0f) + 6 * (float)level;
}

static bool fire(sim *battle, sim_structure *gun, sim_shell shell) {
    gun->facing = heading(place_of(gun->position), place_of(shell.to));
    gun->rest = 0;
    return ordnance_launch(battle, shell);
}

// The one that has rested longest; a near one counts as a little more rested.
static int next_fort_gun(const sim *battle, vec2s to) {
    const float rested_seconds = 2, metres_per_second = 100;
    int next = 0;
    float most = -INFINITY;
    for (int i = 0; i < SIM_FORT_GUNS; i++) {
        const sim_structure *gun = &battle->state.structures[i];
        float claim = hr_minf(gun->rest, rested_seconds) -
                      glms_vec2_distance(place_of(gun->position), to) / metres_per_second;
        if (claim > most) {
            most = claim;
            next = i;
        }
    }
    return next;
}

sim_shell guns_plan_fort_shell(const sim *battle, vec2s to, float size, float seconds) {
    vec3s target = battle_surface(battle, to);
    const sim_structure *gun = &battle->state.structures[next_fort_gun(battle, place_of(target))];
    return ordnance_plan_shell(gun->pivot, target, size, seconds);
}

bool guns_fire_from_fort(sim *battle, sim_shell shell) {
    return fire(battle, &battle->state.structures[next_fort_gun(battle, place_of(shell.to))],
                shell);
}

bool sim_fire_fort_gun(sim *battle, vec2s to, float size, float seconds) {
    return guns_fire_from_fort(battle, guns_plan_fort_shell(battle, to, size, seconds));
}

// One of `team` between the two ranges, or NULL. The search starts anywhere, so crowds draw the
// most fire.
static const neighbour *pick_target(sim *battle, const sim_structure *gun, sim_team team,
                                    float nearest, float farthest) {
    const neighbour_grid *grid = &battle->neighbours;
    const neighbour *pick = NULL;
    int start = grid->count ? hr_random_below(&battle->random, grid->count) : 0;
    for (int i = 0; i < grid->count; i++) {
        const neighbour *one =
            &grid->listed[start + i - (start + i < grid->count ? 0 : grid->count)];
        float squared = glms_vec2_distance2(one->place, place_of(gun->position));
        if (one->team != team || squared < nearest * nearest || squared > farthest * farthest) {
            continue;
        }
        if (gun->kind != SIM_CANNON_TOWER || one->kind == SIM_GIANT) {
            return one;
        }
        pick = pick ? pick : one;
    }
    return pick;
}

static vec2s place_after(const sim *battle, const neighbour *target, float seconds) {
    return moved(target->place, place_of(battle->minds[target->index].velocity), seconds);
}

static bool endangers_defence(const sim *battle, vec2s place, float size) {
    const neighbour *friend =
        neighbours_sight(&battle->neighbours, place, SIM_DEFENDERS, SIGHT_RANGE);
    return (friend && glms_vec2_distance(friend->place, place) < size) ||
           world_footprint_distance(BEACON, place.x, place.y) < size;
}

// Each returns whether it found something to fire at.
static bool fire_tower(sim *battle, sim_structure *tower, const gun_traits *traits) {
    const float mortar_dead_zone = 12;
    bool flat = tower->kind == SIM_CANNON_TOWER;
    const neighbour *target = pick_target(battle, tower, SIM_ATTACKERS, flat ? 0 : mortar_dead_zone,
                                          sim_tower_range(tower->kind, tower->level));
    if (!target) {
        return false;
    }
    float distance = glms_vec2_distance(target->place, place_of(tower->position));
    float seconds = flat ? distance / BALL_SPEED : hr_random_range(&battle->random, 2.4f, 3.0f);
    vec2s to = place_after(battle, target, seconds);
    if (!(flat && target->kind == SIM_GIANT) && endangers_defence(battle, to, traits->size)) {
        return false;
    }
    sim_shell shell =
        ordnance_plan_shell(tower->pivot, battle_surface(battle, to), traits->size, seconds);
    shell.punch = traits->punch;
    shell.by_player = true;
    return fire(battle, tower, shell);
}

static bool fire_siege_gun(sim *battle, sim_structure *gun) {
    int tower = structures_nearest_tower(battle, place_of(gun->position), SIEGE_RANGE);
    const neighbour *soldier = pick_target(battle, gun, SIM_DEFENDERS, 0, SIEGE_RANGE);
    if (tower < 0 && !soldier) {
        return false;
    }
    vec2s to = tower >= 0 && (!soldier || hr_random_below(&battle->random, 2))
                   ? place_of(battle->state.structures[tower].position)
                   : soldier->place;
    to = glms_vec2_add(to, random_in_disc(&battle->random, SIEGE_SCATTER));
    return fire(battle, gun,
                ordnance_plan_shell(gun->pivot, battle_surface(battle, to), siege_gun.size,
                                    hr_random_range(&battle->random, 3.4f, 4.2f)));
}

// Returns the seconds until it is to try again.
static float try_to_fire(sim *battle, sim_structure *gun) {
    const gun_traits *tower = gun->kind == SIM_CANNON_TOWER ? cannons : mortars;
    const gun_traits *traits = gun->kind == SIM_SIEGE_GUN ? &siege_gun : &tower[gun->level];
    bool fired = false;
    for (int shell = 0; shell < traits->shells; shell++) {
        fired |=
            traits == &siege_gun ? fire_siege_gun(battle, gun) : fire_tower(battle, gun, traits);
    }
    return fired ? traits->reload_seconds : LOOK_AGAIN_SECONDS;
}

void guns_step(sim *battle) {
    for (int i = 0; i < battle->state.structure_count; i++) {
        sim_structure *gun = &battle->state.structures[i];
        gun->age += STEP;
        gun->rest += STEP;
        gun->flash = hr_maxf(gun->flash - STEP / FLASH_SECONDS, 0);
        battle->reloads[i] = hr_maxf(battle->reloads[i] - STEP, 0);
        bool armed = sim_is_tower(gun) || (gun->kind == SIM_SIEGE_GUN && gun->health > 0);
        bool sky_is_full = battle->state.shell_count > SIM_MAX_SHELLS - SHELLS_KEPT_FREE;
        if (armed && battle->reloads[i] == 0 && battle_is_in_play(battle) && !sky_is_full) {
            battle->reloads[i] = try_to_fire(battle, gun);
        }
    }
}
