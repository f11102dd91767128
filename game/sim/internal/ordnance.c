// Shells in flight and powder carts, up to the moment when they become blasts.
#include "game/sim/internal/battle.h"

#define SHELL_GRAVITY 26.0f // steep arcs that still arrive soon
#define CART_DROP_HEIGHT 16.0f
#define CART_DROP_SPEED 14.0f
#define CART_BEACON_DAMAGE 0.08f
#define CART_BEACON_FUSE 2.0f

vec3s sim_shell_position(const sim_shell *shell, float age) {
    float share = hr_clampf(age / shell->flight, 0, 1);
    vec3s position = glms_vec3_lerp(shell->from, shell->to, share);
    position.y += 4 * shell->height * share * (1 - share);
    return position;
}

// A fall of half the flight's time is g (t / 2)^2 / 2 deep.
sim_shell ordnance_plan_shell(vec3s from, vec3s to, float size, float seconds) {
    float flight = hr_clampf(seconds, 0.1f, 10);
    return (sim_shell){.from = from,
                       .to = to,
                       .height = SHELL_GRAVITY * flight * flight / 8,
                       .flight = flight,
                       .size = hr_clampf(size, SIM_MIN_BLAST_SIZE, SIM_MAX_BLAST_SIZE)};
}

bool ordnance_launch(sim *battle, sim_shell shell) {
    sim_state *state = &battle->state;
    if (state->shell_count == SIM_MAX_SHELLS) {
        battle_report_limit(battle, place_of(shell.to), 1, SIM_MAX_SHELLS);
        return false;
    }
    shell.seed = hr_random_bits(&battle->random);
    state->shells[state->shell_count++] = shell;
    battle_report(
        battle, (sim_event){.kind = SIM_EVENT_LAUNCH, .position = shell.from, .size = shell.size});
    return true;
}

bool sim_lob(sim *battle, vec2s from, vec2s to, float size, float seconds) {
    return ordnance_launch(battle, ordnance_plan_shell(battle_surface(battle, from),
                                                       battle_surface(battle, to), size, seconds));
}

bool sim_place_cart(sim *battle, vec2s place, bool dropped) {
    sim_state *state = &battle->state;
    if (state->cart_count == SIM_MAX_CARTS) {
        battle_report_limit(battle, place, 1, SIM_MAX_CARTS);
        return false;
    }
    vec3s position = battle_ground(battle, routes_firm_place(&battle->map, place));
    battle_report(battle, (sim_event){.kind = SIM_EVENT_SPAWN, .position = position});
    position.y += dropped ? CART_DROP_HEIGHT : 0;
    vec2s facing = heading(glms_vec2_zero(), random_in_disc(&battle->random, 1));
    battle->cart_motions[state->cart_count] =
        (cart_motion){.fall_speed = dropped ? CART_DROP_SPEED : 0};
    state->carts[state->cart_count++] = (sim_cart){.position = position,
                                                   .previous_position = position,
                                                   .facing = facing,
                                                   .seed = hr_random_bits(&battle->random)};
    return true;
}

void ordnance_roll_cart(sim *battle, vec2s place, int gate) {
    if (!sim_place_cart(battle, place, true)) {
        return;
    }
    int index = battle->state.cart_count - 1;
    battle->cart_motions[index].gate = gate;
    battle->state.carts[index].facing = towards_beacon(battle, place, gate);
}

// The attackers' carts roll along with their footmen, and light themselves at a barrier or the
// beacon.
static void roll(sim *battle, sim_cart *cart, int gate) {
    vec2s place = place_of(cart->position), route = towards_beacon(battle, place, gate);
    cart->facing = unit_or(glms_vec2_lerp(cart->facing, route, 0.05f), route);
    place = moved(place, route, kinds[SIM_FOOTMAN].speed * SIM_STEP_SECONDS);
    cart->position = battle_ground(battle, place);
    if (distance_to_beacon(battle, place) == 0 || battle_barrier(battle, place) >= 0) {
        cart->fuse = CART_BEACON_FUSE;
        cart->chain = damage_start_chain(battle, false);
        battle_report(battle, (sim_event){.kind = SIM_EVENT_FUSE, .position = cart->position});
    }
}

static void move_cart(sim *battle, sim_cart *cart, cart_motion *motion) {
    cart->previous_position = cart->position;
    if (motion->fall_speed == 0) {
        if (motion->gate && cart->fuse == 0 && battle->game.status.stage == SIM_STAGE_WAVE) {
            roll(battle, cart, motion->gate);
        }
        return;
    }
    motion->fall_speed += GRAVITY * SIM_STEP_SECONDS;
    cart->position.y -= motion->fall_speed * SIM_STEP_SECONDS;
    vec3s ground = battle_ground(battle, place_of(cart->position));
    if (cart->position.y <= ground.y) {
        cart->position = ground;
        motion->fall_speed = 0;
        battle_report(battle, (sim_event){.kind = SIM_EVENT_THUD, .position = ground, .size = 2});
    }
}

static void blow_up_cart(sim *battle, int index) {
    sim_state *state = &battle->state;
    sim_cart cart = state->carts[index];
    vec2s place = place_of(cart.position);
    if (battle->cart_motions[index].gate && distance_to_beacon(battle, place) == 0) {
        damage_beacon(battle, CART_BEACON_DAMAGE);
    } else if (battle->cart_motions[index].gate && battle_barrier(battle, place) >= 0) {
        structures_damage(battle, battle_barrier(battle, place), INFINITY);
    }
    state->carts[index] = state->carts[--state->cart_count];
    battle->cart_motions[index] = battle->cart_motions[state->cart_count];
    blasts_set_off(battle, place, CART_BLAST_SIZE, 0, cart.chain);
}

void ordnance_step(sim *battle) {
    sim_state *state = &battle->state;
    for (int i = state->cart_count - 1; i >= 0; i--) {
        sim_cart *cart = &state->carts[i];
        move_cart(battle, cart, &battle->cart_motions[i]);
        if (cart->fuse > SIM_STEP_SECONDS) {
            cart->fuse -= SIM_STEP_SECONDS;
        } else if (cart->fuse > 0) {
            blow_up_cart(battle, i);
        }
    }
    for (int i = state->shell_count - 1; i >= 0; i--) {
        state->shells[i].age += SIM_STEP_SECONDS;
        sim_shell shell = state->shells[i];
        if (shell.age >= shell.flight) {
            state->shells[i] = state->shells[--state->shell_count];
            blasts_set_off(battle, place_of(shell.to), shell.size, shell.punch,
                           damage_start_chain(battle, shell.by_player));
        }
    }
}
