// What soldiers decide: where to go, whom to fight and how to keep out of each other's way.
#include "game/sim/battle.h"

enum { STEPS_BETWEEN_THOUGHTS = 4 }; // a quarter of the soldiers think in each step

#define ELBOW_ROOM 0.25f // kept between bodies
#define SHOVE_SPEED 7.0f // for each metre of overlap
#define MAX_SHOVE_SPEED 5.0f
#define LEASH 22.0f         // how far from their posts those who hold will chase
#define BEACON_BLOWS 700.0f // by a footman, to bring it down
#define CLUB_RADIUS 2.6f

// What a soldier makes of those within arm's length.
typedef struct surroundings {
    vec2s shove;
    const neighbour *enemy; // the nearest, or NULL
    float enemy_gap;        // between the two bodies
} surroundings;

static sim_team enemies_of(const sim_soldier *soldier) {
    return soldier->team == SIM_DEFENDERS ? SIM_ATTACKERS : SIM_DEFENDERS;
}

static float awareness_of(const sim_soldier *soldier) {
    return soldier->kind == SIM_GIANT ? 2 * NEIGHBOUR_CELL_SIZE : NEIGHBOUR_CELL_SIZE;
}

static surroundings look_round(const sim_soldier *soldier, int index, const neighbour *near,
                               int count) {
    const kind_traits *traits = &kinds[soldier->kind];
    surroundings around = {.enemy_gap = SIGHT_RANGE};
    for (const neighbour *other = near; other < near + count; other++) {
        if (other->index == index) {
            continue;
        }
        vec2s away = glms_vec2_sub(place_of(soldier->position), other->place);
        // Two on the very same spot part east and west.
        away.x += other->index < index ? 1e-3f : -1e-3f;
        float distance = glms_vec2_norm(away) + 1e-6f;
        float gap = distance - traits->radius - kinds[other->kind].radius;
        float yielding = 2 * kinds[other->kind].mass / (kinds[other->kind].mass + traits->mass);
        float overlap = hr_maxf(ELBOW_ROOM - gap, 0);
        around.shove = moved(around.shove, away, SHOVE_SPEED * overlap * yielding / distance);
        if (other->team != soldier->team && gap < around.enemy_gap) {
            around.enemy = other;
            around.enemy_gap = gap;
        }
    }
    return around;
}

static bool reaches_beacon(const sim *battle, const sim_soldier *soldier) {
    const kind_traits *traits = &kinds[soldier->kind];
    return soldier->team == SIM_ATTACKERS && battle->state.beacon_health > 0 &&
           distance_to_beacon(battle, place_of(soldier->position)) < 2 * ROUTE_CELL_SIZE &&
           world_footprint_distance(BEACON, soldier->position.x, soldier->position.z) <
               traits->radius + traits->reach + 0.5f;
}

// The way that the soldier's order leads, at a length of at most 1.
static vec2s follow_order(const sim *battle, const sim_soldier *soldier, soldier_mind *mind) {
    vec2s place = place_of(soldier->position);
    if (mind->order == SIM_HOLD) {
        if (mind->timer > 0) {
            mind->post = place; // something is in the way back, and here will do
        }
        float distance = glms_vec2_distance(place, mind->post);
        return glms_vec2_scale(heading(place, mind->post), hr_clampf(distance / 2 - 0.4f, 0, 1));
    }
    if (soldier->team == SIM_ATTACKERS) {
        bool done = battle->state.beacon_health <= 0;
        return done ? glms_vec2_zero() : towards_beacon(battle, place);
    }
    const route_field *hunt = battle->hunt.ready;
    return hunt ? routes_direction(&battle->map, hunt, place) : glms_vec2_zero();
}

static const neighbour *pick_quarry(const sim *battle, const sim_soldier *soldier,
                                    const soldier_mind *mind) {
    vec2s place = place_of(soldier->position);
    sim_team enemies = enemies_of(soldier);
    // Runners make a dash for the beacon, and fight only those who bar the way.
    bool dashing =
        soldier->kind == SIM_RUNNER && soldier->team == SIM_ATTACKERS && mind->order == SIM_ADVANCE;
    if (mind->timer > 0 || dashing || battle->state.standing[enemies] == 0) {
        return NULL;
    }
    const neighbour *quarry = neighbours_sight(&battle->neighbours, place, enemies);
    if (quarry && mind->order == SIM_HOLD &&
        glms_vec2_distance2(quarry->place, mind->post) > LEASH * LEASH) {
        return NULL;
    }
    return quarry;
}

static void think(sim *battle, int index) {
    const sim_soldier *soldier = &battle->state.soldiers[index];
    soldier_mind *mind = &battle->minds[index];
    const kind_traits *traits = &kinds[soldier->kind];
    vec2s place = place_of(soldier->position);
    neighbour near[MAX_NEIGHBOURS];
    int count = neighbours_near(&battle->neighbours, place, awareness_of(soldier), near);
    surroundings around = look_round(soldier, index, near, count);

    vec2s drive = glms_vec2_zero();
    mind->striking = true;
    if (around.enemy && around.enemy_gap < traits->reach) {
        mind->gaze = heading(place, around.enemy->place);
    } else if (reaches_beacon(battle, soldier)) {
        mind->gaze = heading(place, beacon_place());
    } else {
        const neighbour *quarry = around.enemy ? around.enemy : pick_quarry(battle, soldier, mind);
        drive = quarry ? heading(place, quarry->place) : follow_order(battle, soldier, mind);
        mind->gaze = unit_or(drive, mind->gaze);
        mind->striking = false;
    }

    // Who is shoved back stops pressing on. Else the ranks behind would crush those in front.
    float resistance = hr_maxf(-glms_vec2_dot(around.shove, drive), 0);
    float pace = traits->speed * hr_maxf(1 - 0.6f * resistance, 0);
    float shove = glms_vec2_norm(around.shove);
    if (shove > MAX_SHOVE_SPEED) {
        around.shove = glms_vec2_scale(around.shove, MAX_SHOVE_SPEED / shove);
    }
    mind->wish = moved(around.shove, drive, pace);
}

void tactics_step(sim *battle) {
    const sim_state *state = &battle->state;
    neighbour_grid *grid = &battle->neighbours;
    if (state->soldier_count == 0 && grid->count == 0) {
        return;
    }
    grid->count = 0;
    for (int i = 0; i < state->soldier_count; i++) {
        const sim_soldier *soldier = &state->soldiers[i];
        grid->listed[grid->count] =
            (neighbour){place_of(soldier->position), (uint16_t)i, soldier->team, soldier->kind};
        grid->count += battle->minds[i].stance == STANCE_STANDING;
    }
    neighbours_sort(grid);
    for (int i = (int)(state->steps % STEPS_BETWEEN_THOUGHTS); i < state->soldier_count;
         i += STEPS_BETWEEN_THOUGHTS) {
        if (battle->minds[i].stance == STANCE_STANDING) {
            think(battle, i);
        }
    }
}

static void strike(sim *battle, const sim_soldier *striker, const neighbour *victim) {
    vec2s direction = heading(place_of(striker->position), victim->place);
    float damage = kinds[striker->kind].damage * hr_random_range(&battle->random, 0.6f, 1.4f);
    battle->minds[victim->index].chain = 0;
    bool felled = soldier_hurt(battle, victim->index, damage);
    if (victim->kind == SIM_GIANT) {
        return;
    }
    float luck = hr_random_range(&battle->random, 0.7f, 1.3f);
    if (striker->kind == SIM_GIANT) {
        soldier_throw(battle, victim->index, direction, 9 * luck, 10 * luck);
    } else if (felled) {
        soldier_throw(battle, victim->index, direction, 3 * luck, 4.5f * luck);
    } else if (battle->minds[victim->index].stance == STANCE_STANDING) {
        battle->minds[victim->index].velocity = point_at(glms_vec2_scale(direction, 3 * luck), 0);
    }
}

void tactics_land_blow(sim *battle, int index) {
    const sim_soldier *soldier = &battle->state.soldiers[index];
    const kind_traits *traits = &kinds[soldier->kind];
    vec2s place = place_of(soldier->position);
    neighbour near[MAX_NEIGHBOURS];
    int count = neighbours_near(&battle->neighbours, place, awareness_of(soldier), near);
    const neighbour *nearest = look_round(soldier, index, near, count).enemy;
    if (!nearest) {
        if (reaches_beacon(battle, soldier)) {
            battle_damage_beacon(battle, traits->damage * traits->mass / BEACON_BLOWS);
        }
        return;
    }
    vec2s impact = nearest->place;
    strike(battle, soldier, nearest);
    if (soldier->kind == SIM_GIANT) {
        for (const neighbour *other = near; other < near + count; other++) {
            if (other != nearest && other->team != soldier->team &&
                glms_vec2_distance(other->place, impact) < CLUB_RADIUS) {
                strike(battle, soldier, other);
            }
        }
    }
    battle_report_some(battle, &battle->next_clash_step,
                       (sim_event){.kind = SIM_EVENT_CLASH,
                                   .position = point_at(impact, soldier->position.y + 1),
                                   .size = traits->height});
}
