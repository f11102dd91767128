// The player's body and aim.
#include "game/sim/battle.h"

#define STEP SIM_STEP_SECONDS
#define EYE_HEIGHT 3.0f // as from a saddle: it sees over the ranks
#define BODY_RADIUS 0.45f
#define WALK_SPEED 9.0f
#define SPRINT_SPEED 18.0f
#define JUMP_SPEED 8.0f
#define FLY_SPEED 28.0f
#define FAST_FLY_SPEED 110.0f
#define RESPONSE 0.3f // share of the way to the wished velocity, each step
#define FLIGHT_CLEARANCE 1.2f
#define CEILING 900.0f
#define GAME_RANGE 210.0f
#define SANDBOX_RANGE 900.0f
#define CART_AIM_RADIUS 1.6f

static vec3s look_or(vec3s look, vec3s fallback) {
    float squared = glms_vec3_norm2(look);
    return squared > 1e-12f && squared < 1e30f ? glms_vec3_scale(look, 1 / sqrtf(squared))
                                               : fallback;
}

static float axis(float value) {
    return isnan(value) ? 0 : hr_clampf(value, -1, 1);
}

static vec2s level_ahead(vec3s look) {
    return unit_or(place_of(look), (vec2s){{0, -1}});
}

void player_place(sim *battle, vec2s place, float height, vec3s look) {
    sim_player *player = &battle->state.player;
    player->eye = battle_ground(battle, routes_clear_place(&battle->map, place));
    player->eye.y += EYE_HEIGHT + height;
    player->previous_eye = player->eye;
    player->look = look_or(look, (vec3s){{0, 0, -1}});
    battle->game.player_velocity = glms_vec3_zero();
    sim_aim(battle, player->look, 1);
}

// The body is a square, and every move can be walked back: so nowhere is a trap.
static bool has_room(const world *land, vec2s place) {
    for (int corner = 0; corner < 4; corner++) {
        if (!world_is_walkable(land, place.x + (corner & 1 ? BODY_RADIUS : -BODY_RADIUS),
                               place.y + (corner & 2 ? BODY_RADIUS : -BODY_RADIUS))) {
            return false;
        }
    }
    return true;
}

void sim_set_flying(sim *battle, bool flying) {
    sim_player *player = &battle->state.player;
    bool lands = player->flying && !flying;
    player->flying = flying;
    if (lands) {
        vec2s place = routes_clear_place(&battle->map, place_of(player->eye));
        float height = player->eye.y - battle_ground(battle, place).y - EYE_HEIGHT;
        player_place(battle, place, hr_maxf(height, 0), player->look);
    }
}

static vec3s wished_velocity(vec3s ahead, const sim_input *input, float up, float speed) {
    vec3s wish = point_at(glms_vec2_scale(right_of(level_ahead(ahead)), axis(input->right)), up);
    wish = glms_vec3_muladds(ahead, axis(input->forward), wish);
    return glms_vec3_scale(wish, speed / hr_maxf(glms_vec3_norm(wish), 1));
}

static void fly(sim *battle, const sim_input *input) {
    sim_player *player = &battle->state.player;
    vec3s *velocity = &battle->game.player_velocity;
    vec3s wish = wished_velocity(player->look, input, axis(input->up),
                                 input->sprint ? FAST_FLY_SPEED : FLY_SPEED);
    *velocity = glms_vec3_lerp(*velocity, wish, RESPONSE / 2);
    vec3s next = glms_vec3_muladds(*velocity, STEP, player->eye);
    player->eye = battle_surface(battle, place_of(next));
    player->eye.y = hr_maxf(hr_minf(next.y, CEILING), player->eye.y + FLIGHT_CLEARANCE);
}

static void walk(sim *battle, const sim_input *input) {
    sim_player *player = &battle->state.player;
    vec3s *velocity = &battle->game.player_velocity;
    vec3s wish = wished_velocity(point_at(level_ahead(player->look), 0), input, 0,
                                 input->sprint ? SPRINT_SPEED : WALK_SPEED);
    wish.y = velocity->y;
    *velocity = glms_vec3_lerp(*velocity, wish, RESPONSE);

    vec2s place = place_of(player->eye);
    bool on_ground = player->eye.y <= battle_ground(battle, place).y + EYE_HEIGHT;
    for (int i = 0; i < 2; i++) { // one axis at a time, to slide along walls
        vec2s next = place;
        next.raw[i] += place_of(*velocity).raw[i] * STEP;
        place = has_room(battle->land, next) ? next : place;
    }
    float standing = battle_ground(battle, place).y + EYE_HEIGHT;
    if (on_ground && axis(input->up) <= 0.5f) {
        velocity->y = 0;
        player->eye = point_at(place, standing);
        return;
    }
    velocity->y = on_ground ? JUMP_SPEED : velocity->y - GRAVITY * STEP;
    player->eye = point_at(place, hr_maxf(player->eye.y + velocity->y * STEP, standing));
}

void sim_move_player(sim *battle, const sim_input *input) {
    sim_player *player = &battle->state.player;
    player->previous_eye = player->eye;
    player->look = look_or(input->look, player->look);
    if (player->flying) {
        fly(battle, input);
    } else {
        walk(battle, input);
    }
    // Left to decay, the speed would spend long among the slow denormal numbers.
    if (glms_vec3_norm2(battle->game.player_velocity) < 1e-8f) {
        battle->game.player_velocity = glms_vec3_zero();
    }
    sim_aim(battle, player->look, 1);
}

static bool meets_attacker(const sim *battle, vec3s point, float height) {
    if (height > kinds[SIM_GIANT].height) {
        return false;
    }
    neighbour near[MAX_NEIGHBOURS];
    int count =
        neighbours_near(&battle->neighbours, place_of(point), kinds[SIM_GIANT].radius, near);
    for (int i = 0; i < count; i++) {
        const kind_traits *traits = &kinds[near[i].kind];
        if (near[i].team == SIM_ATTACKERS && height < 0.8f * traits->height &&
            glms_vec2_distance(near[i].place, place_of(point)) < traits->radius + 0.2f) {
            return true;
        }
    }
    return false;
}

// How far along the ray the first cart is, or `range`.
static float distance_to_cart(const sim_state *state, vec3s eye, vec3s look, float range) {
    for (int i = 0; i < state->cart_count; i++) {
        vec3s offset = glms_vec3_sub(state->carts[i].position, eye);
        offset.y += CART_AIM_RADIUS / 2;
        float along = glms_vec3_dot(offset, look);
        if (along > 0 && along < range &&
            glms_vec3_norm2(offset) - along * along < CART_AIM_RADIUS * CART_AIM_RADIUS) {
            range = along;
        }
    }
    return range;
}

// Over level ground a ray through a soldier's chest lands far behind, so for the mortar it stops
// at attackers and carts as well.
static vec3s find_target(const sim *battle, vec3s eye, vec3s look) {
    bool in_game = battle->game.mode == SIM_MODE_GAME;
    float range = in_game ? distance_to_cart(&battle->state, eye, look, GAME_RANGE) : SANDBOX_RANGE;
    float distance = 0, height = eye.y - battle_surface(battle, place_of(eye)).y;
    while (distance < range) {
        float stride = hr_minf(hr_maxf(height / 3, 0.8f), range - distance + 1e-3f);
        vec3s point = glms_vec3_muladds(look, distance + stride, eye);
        float next_height = point.y - battle_surface(battle, place_of(point)).y;
        if (next_height <= 0) {
            distance += stride * hr_clampf(height / (height - next_height), 0, 1);
            break;
        }
        distance += stride;
        height = next_height;
        if (in_game && distance > 2 * MORTAR_BLAST_SIZE && meets_attacker(battle, point, height)) {
            break;
        }
    }
    return battle_surface(battle, place_of(glms_vec3_muladds(look, distance, eye)));
}

// The muzzle is low on the right, so that the arc is seen from the side and not as a line.
sim_shell player_plan_shell(const sim *battle, vec3s eye, vec3s target) {
    vec2s ahead = heading(place_of(eye), place_of(target));
    vec2s muzzle = moved(moved(place_of(eye), ahead, 1.6f), right_of(ahead), 1.3f);
    float seconds = 0.25f + 0.14f * sqrtf(glms_vec3_distance(eye, target));
    float size =
        MORTAR_BLAST_SIZE + MORTAR_GROWTH * (float)hr_maxi(battle->game.status.wave - 1, 0);
    sim_shell shell = ordnance_plan_shell(point_at(muzzle, eye.y - 1.1f), target, size, seconds);
    shell.by_player = true;
    return shell;
}

void sim_aim(sim *battle, vec3s look, float share) {
    sim_player *player = &battle->state.player;
    vec3s eye = share < 1 ? glms_vec3_lerp(player->previous_eye, player->eye, hr_maxf(share, 0))
                          : player->eye;
    player->target = find_target(battle, eye, look_or(look, player->look));
    sim_shell shell = player_plan_shell(battle, eye, player->target);
    for (int i = 0; i < SIM_ARC_POINTS; i++) {
        player->arc[i] = sim_shell_position(&shell, shell.flight * (float)i / (SIM_ARC_POINTS - 1));
    }
    player->arc_blast_size = shell.size;
    sim_stage stage = battle->game.status.stage;
    player->show_arc = stage == SIM_STAGE_RESPITE || stage == SIM_STAGE_WAVE;
}
