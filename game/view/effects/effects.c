#include "game/view/effects/effects.h"
#include "game/world/layout.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/view/defences/defences.h"
#include "game/view/effects/blast.h"
#include "game/view/effects/plume.h"
#include "game/view/ruin/fires.h"
#include "shaders_sw/scene.h"

#include <cglm/struct.h>

#define SHELL_RADIUS 0.3f
#define TRAIL_SPACING_SECONDS 0.016f
#define TRAIL_SECONDS 0.42f
#define FUSE_COLOUR ((vec3s){{7, 3, 0.7f}})
#define PALE_SMOKE ((vec3s){{0.55f, 0.52f, 0.5f}})

static float random_of(uint32_t seed, int index) {
    return hr_random_unit(&(hr_random){(uint64_t)seed << 32 | (uint32_t)index});
}

// Of shells and carts, which must stand out from the enlarged soldiers of a commander's view.
static float emphasis(const view_context *context) {
    const view_guides *guides = context->frame->guides;
    return 1 + (guides ? 2 * guides->enlargement : 0);
}

static void draw_shell(particles *pool, const view_context *context, const sim_shell *shell) {
    float age = shell->age - (1 - context->frame->step_share) * SIM_STEP_SECONDS;
    float scale = emphasis(context), spacing = scale * TRAIL_SPACING_SECONDS;
    vec3s position = sim_shell_position(shell, age);
    vec3s half_streak = glms_vec3_sub(position, sim_shell_position(shell, age - 0.02f * scale));
    mat3s turn = glms_mat4_pick3(glms_rotate_make(9 * age, (vec3s){{1, 0, 0.4f}}));
    // One that passes the eye must not fill the view.
    float clear = hr_smoothstepf(1, 8, glms_vec3_distance(position, context->eye));
    particles_add_prop(pool, PROP_SHELL, position, turn, SHELL_RADIUS * clear, 0);
    particles_add_streak(pool, glms_vec3_sub(position, half_streak), half_streak, 0.45f * scale,
                         glms_vec3_scale(FUSE_COLOUR, clear));

    // The trail ends with the shell, so it thins out just before.
    float ending = hr_smoothstepf(shell->flight, shell->flight - 0.2f, age);
    for (int i = (int)(age / spacing); i > 4; i--) {
        float birth = (float)i * spacing, share = (age - birth) / (scale * TRAIL_SECONDS);
        if (share >= 1) {
            break;
        }
        float chance = random_of(shell->seed, i);
        particles_add_puff(pool, (puff_instance){.centre = sim_shell_position(shell, birth),
                                                 .radius = sqrtf(scale) * (0.7f + 0.8f * share) *
                                                           (0.8f + 0.4f * chance),
                                                 .albedo = PALE_SMOKE,
                                                 .opacity = 0.6f * (1 - share) * ending,
                                                 .turns = 5 * chance,
                                                 .picture = (float)(i % PUFF_PICTURES),
                                                 .heat = hr_maxf(0.9f - 6 * share, 0),
                                                 .decay = 0.1f + 0.4f * share});
    }
}

static void draw_cart(particles *pool, const view_context *context, const sim_cart *cart) {
    vec3s position =
        glms_vec3_lerp(cart->previous_position, cart->position, context->frame->step_share);
    mat3s turn = {.col = {{{cart->facing.y, 0, -cart->facing.x}},
                          {{0, 1, 0}},
                          {{cart->facing.x, 0, cart->facing.y}}}};
    float lit = cart->fuse > 0 ? hr_smoothstepf(0.6f, 0, cart->fuse) : 0;
    float scale = emphasis(context);
    particles_add_prop(pool, PROP_CART, position, turn, scale + 0.15f * lit * lit, 0.7f * lit);
    if (cart->fuse > 0) {
        position.y += scale * PROP_FUSE_HEIGHT;
        particles_add_glow(pool, position, 0.7f, FUSE_COLOUR);
    }
}

static void draw_beacon(particles *pool, const view_context *context) {
    static const plume flames = {16, 1.0f, 0.9f, 5, 0.8f, 1.5f, 0.45f, 1.1f, 1};
    static const plume smoke = {18, 8.0f, 0.3f, 24, 12, 1, 4.5f, 0, 0.6f};
    const sim_state *state = context->frame->state;
    const world_footprint *tower = &world_buildings[0].footprint;
    vec3s base = {{tower->centre.x, WORLD_FORT_GROUND + tower->height + 0.9f, tower->centre.z}};
    float size = state->beacon_health > 0 ? 0.45f + 0.55f * state->beacon_health : 0;
    if (size > 0) {
        plume_draw(pool, context, &flames, base, size, 0);
        float flicker = 1 + 0.12f * sinf(2 * HR_PI * fmodf(3.5f * context->uniforms->seconds, 1));
        float glow = context->frame->no_flashes ? 1 : flicker + 2 * state->beacon_flash;
        particles_add_halo(pool, (vec3s){{base.x, base.y + 1.5f * size, base.z}}, 7 * size,
                           glms_vec3_scale((vec3s){{1, 0.36f, 0.07f}}, glow));
    }
    base.y += 3 * size;
    plume_draw(pool, context, &smoke, base, 1, 0);
}

int effects_record(particles *pool, const view_context *context) {
    const sim_state *state = context->frame->state;
    const fire_lights *fires = blast_lights(context);
    if (!fires) {
        return 0;
    }
    particles_begin(pool, context);
    draw_beacon(pool, context);
    defences_add_gunfire(pool, context);
    for (int i = 0; i < state->cart_count; i++) {
        draw_cart(pool, context, &state->carts[i]);
    }
    for (int i = 0; i < state->shell_count; i++) {
        draw_shell(pool, context, &state->shells[i]);
    }
    for (int i = state->blast_count - 1; i >= 0; i--) {
        blast_draw(pool, context, &state->blasts[i]);
    }
    fires_add(pool, context);
    return particles_finish(pool, fires);
}
