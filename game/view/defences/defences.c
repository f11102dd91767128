#include "game/view/defences/defences.h"

#include "engine/base/random.h"
#include "game/sim/plane.h"
#include "game/view/defences/models.h"
#include "game/view/effects/blast.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"

#include <cglm/struct.h>
#include <stdlib.h>

#define MORTAR_ELEVATION 0.95f // radians
#define LEVEL_GROWTH 0.16f     // of a barrel, with each level
#define RECOIL_SECONDS 0.6f
#define SMOKE_SECONDS 1.6f
#define WRECK_SECONDS 12.0f // until it has sunk away
#define BALL_SECONDS 0.12f  // that a musket's ball is seen to fly
#define REACH 26.0f         // of a structure with its shadow
#define SHADOW_SOFTNESS 8.0f
#define GUN_SMOKE ((vec3s){{0.75f, 0.73f, 0.7f}})
#define GUN_FIRE ((vec3s){{7, 3.6f, 1.1f}})

// Each structure has a body, a carriage, a barrel and a flag for each level.
enum { MAX_PIECES = (SIM_MAX_STRUCTURES + 1) * (2 + SIM_LEVELS) + VIEW_MAX_MARKS };

typedef struct piece {
    defence_model model;
    bool shadowed;
    figure_instance instance;
} piece;

struct defences {
    hr_mesh *meshes[MODEL_COUNT];
    int piece_count;
    piece pieces[MAX_PIECES];
};

defences *defences_create(hr_error *error) {
    defences *works = calloc(1, sizeof *works);
    if (!works) {
        (void)hr_fail_memory(error);
    }
    for (int model = 0; works && model < MODEL_COUNT; model++) {
        works->meshes[model] = defence_model_build((defence_model)model, error);
        if (!works->meshes[model]) {
            defences_destroy(works);
            works = NULL;
        }
    }
    return works;
}

void defences_destroy(defences *works) {
    for (int model = 0; works && model < MODEL_COUNT; model++) {
        hr_mesh_destroy(works->meshes[model]);
    }
    free(works);
}

// Upright, with its z along the unit vector `ahead`.
static figure_instance pointing(vec3s origin, vec3s ahead, float scale) {
    static const mat4s rigid = {GLM_MAT4_IDENTITY_INIT};
    vec3s across = point_at(unit_or((vec2s){{ahead.z, -ahead.x}}, (vec2s){{1, 0}}), 0);
    return (figure_instance){.axes = {across, glms_vec3_cross(ahead, across), ahead},
                             .origin = origin,
                             .scale = scale,
                             .brightness = 1,
                             .ground = origin.y,
                             .bones = &rigid};
}

static void add(defences *works, defence_model model, bool shadowed, figure_instance instance) {
    works->pieces[works->piece_count++] = (piece){model, shadowed, instance};
}

static vec3s barrel_direction(const sim_structure *gun) {
    float elevation = gun->kind == SIM_CANNON_TOWER ? 0 : MORTAR_ELEVATION;
    return point_at(glms_vec2_scale(gun->facing, cosf(elevation)), sinf(elevation));
}

static float barrel_scale(const sim_structure *gun) {
    return (gun->kind == SIM_SIEGE_GUN ? 1.15f : 1) + LEVEL_GROWTH * (float)gun->level;
}

// It leans with the ground from end to end.
static figure_instance barricade_instance(const view_context *context, const sim_structure *fence) {
    figure_instance body = pointing(fence->position, point_at(fence->facing, 0), 1);
    vec3s half = glms_vec3_scale(body.axes[0], SIM_BARRICADE_LENGTH / 2), at = fence->position;
    half.y = (world_ground_height(context->valley, at.x + half.x, at.z + half.z) -
              world_ground_height(context->valley, at.x - half.x, at.z - half.z)) /
             2;
    body.axes[0] = glms_vec3_normalize(half);
    body.axes[1] = glms_vec3_cross(body.axes[2], body.axes[0]);
    return body;
}

static void add_gun(defences *works, const sim_structure *gun) {
    float kick = hr_smoothstepf(RECOIL_SECONDS, 0, gun->rest), scale = barrel_scale(gun);
    vec3s way = barrel_direction(gun);
    bool towed = gun->kind == SIM_SIEGE_GUN;
    figure_instance carriage = pointing(gun->pivot, point_at(gun->facing, 0), 1);
    carriage.ground = gun->position.y;
    add(works, towed ? MODEL_SIEGE_CARRIAGE : MODEL_CARRIAGE, towed, carriage);
    add(works, gun->kind == SIM_CANNON_TOWER ? MODEL_CANNON : MODEL_MORTAR, false,
        pointing(glms_vec3_muladds(way, -0.8f * kick * kick, gun->pivot), way, scale));
    for (int level = 0; level < gun->level; level++) {
        vec3s foot = glms_vec3_add(gun->pivot, (vec3s){{level ? 1.6f : -1.6f, -1.3f, 1.2f}});
        add(works, MODEL_FLAG, false, pointing(foot, (vec3s){{1, 0, 0}}, 0.85f));
    }
    if (gun->kind == SIM_CANNON_TOWER || gun->kind == SIM_MORTAR_TOWER) {
        add(works, gun->kind == SIM_CANNON_TOWER ? MODEL_CANNON_TOWER : MODEL_MORTAR_TOWER, true,
            pointing(gun->position, (vec3s){{0, 0, 1}}, 1));
    }
}

static void add_structure(defences *works, const view_context *context,
                          const sim_structure *built) {
    if (!view_sees(context, built->position, REACH)) {
        return;
    }
    int first = works->piece_count;
    float sunk = (built->pivot.y - built->position.y + 2.5f) *
                 hr_smoothstepf(SIM_RISE_SECONDS, 0, built->age);
    if (built->health <= 0 && built->age < WRECK_SECONDS) {
        sunk = 1.5f * hr_smoothstepf(WRECK_SECONDS / 2, WRECK_SECONDS, built->age);
        add(works, MODEL_WRECK, false, pointing(built->position, point_at(built->facing, 0), 1));
    } else if (built->health > 0 && built->kind == SIM_BARRICADE) {
        add(works, MODEL_BARRICADE, true, barricade_instance(context, built));
        for (int side = -1; side <= 1; side += 2) { // by which it is seen on cratered earth
            const figure_instance *body = &works->pieces[first].instance;
            vec3s end = glms_vec3_muladds(body->axes[0], 0.35f * SIM_BARRICADE_LENGTH * (float)side,
                                          body->origin);
            add(works, MODEL_FLAG, false, pointing(end, (vec3s){{1, 0, 0}}, 1.2f));
        }
    } else if (built->health > 0) {
        add_gun(works, built);
    }
    for (int i = first; i < works->piece_count; i++) {
        works->pieces[i].instance.origin.y -= sunk;
        works->pieces[i].instance.flash = 0.6f * built->flash;
        works->pieces[i].instance.brightness = 0.6f + 0.4f * built->health;
    }
}

// A glowing surface has no normals, so its axes may be stretched.
static void add_mark(defences *works, const view_context *context, const view_mark *mark) {
    float length = glms_vec3_distance(mark->from, mark->to);
    if (!(length > 0) || !view_sees(context, mark->from, length + 5 * mark->width)) {
        return;
    }
    figure_instance instance = pointing(
        mark->from, glms_vec3_divs(glms_vec3_sub(mark->to, mark->from), length), mark->width);
    if (mark->shape == VIEW_FLAG) {
        add(works, mark->tint == VIEW_TINT_ATTACKERS ? MODEL_ATTACKERS_FLAG : MODEL_FLAG, true,
            instance);
        return;
    }
    instance.axes[2] = glms_vec3_scale(instance.axes[2], length / mark->width);
    add(works, (defence_model)(MODEL_FIRST_MARK + mark->shape * VIEW_TINT_COUNT + mark->tint),
        false, instance);
}

// One draw of the pieces of a model, or of those of them that cast shadows.
static void draw_pieces(const defences *works, const view_context *context, defence_model model,
                        hr_draw draw) {
    hr_draw_list *list = context->list;
    bool casting = context->casting || draw.pass == HR_PASS_DECAL;
    figure_instance *instances = NULL;
    for (int i = 0; i < works->piece_count; i++) {
        const piece *one = &works->pieces[i];
        if (one->model == model && (one->shadowed || !casting)) {
            size_t size = (size_t)(works->piece_count - i) * sizeof *instances;
            instances = instances ? instances : hr_draw_list_allocate(list, size);
            if (!instances) {
                return;
            }
            instances[draw.instance_count++] = one->instance;
        }
    }
    draw.mesh = works->meshes[model];
    draw.instances = instances;
    draw.instance_size = sizeof *instances;
    if (instances) {
        hr_draw_list_add(list, &draw);
    }
}

void defences_record(defences *works, const view_context *context) {
    const sim_state *state = context->frame->state;
    const view_guides *guides = context->frame->guides;
    const fire_lights *fires = blast_lights(context);
    works->piece_count = 0;
    for (int i = 0; i < state->structure_count; i++) {
        add_structure(works, context, &state->structures[i]);
    }
    if (guides && guides->plan.health > 0) {
        sim_structure plan = guides->plan;
        plan.age = SIM_RISE_SECONDS;
        plan.flash = 1;
        add_structure(works, context, &plan);
    }
    for (int i = 0; guides && i < guides->mark_count; i++) {
        add_mark(works, context, &guides->marks[i]);
    }
    for (defence_model model = 0; fires && model < MODEL_COUNT; model++) {
        draw_pieces(works, context, model,
                    (hr_draw){view_figure_material(context), .uniforms = fires});
        if (view_has_flat_shadows(context)) {
            draw_pieces(
                works, context, model,
                (hr_draw){&material_figure_shadow, HR_PASS_DECAL, .softness = SHADOW_SOFTNESS});
        }
    }
}

// A flash, then `puffs` of smoke that roll on along `way`, as `share` goes from 0 to 1.
static void add_discharge(particles *pool, vec3s muzzle, vec3s way, float size, float share,
                          int puffs, uint32_t seed) {
    const float flash_share = 0.08f;
    hr_random random = {seed};
    if (share < flash_share) {
        vec3s half = glms_vec3_scale(way, 0.7f * size);
        particles_add_streak(pool, glms_vec3_add(muzzle, half), half, 0.8f * size,
                             glms_vec3_scale(GUN_FIRE, 1 - share / flash_share));
    }
    for (int i = 1; i <= puffs; i++) {
        vec3s centre = glms_vec3_muladds(way, 1.3f * size * (float)i * sqrtf(share), muzzle);
        centre.y += size * share;
        particles_add_puff(
            pool, (puff_instance){.centre = centre,
                                  .radius = size * (0.5f + 1.1f * sqrtf(share)),
                                  .albedo = GUN_SMOKE,
                                  .opacity = 0.7f * (1 - share),
                                  .turns = hr_random_unit(&random),
                                  .picture = (float)hr_random_below(&random, PUFF_PICTURES),
                                  .heat = hr_maxf(0.9f - 8 * share, 0),
                                  .decay = 0.1f + 0.5f * share});
    }
}

void defences_add_gunfire(particles *pool, const view_context *context) {
    const sim_state *state = context->frame->state;
    for (int i = 0; i < state->structure_count; i++) {
        const sim_structure *gun = &state->structures[i];
        float length = gun->kind == SIM_CANNON_TOWER ? MODEL_CANNON_LENGTH : MODEL_MORTAR_LENGTH;
        vec3s way = barrel_direction(gun);
        if (gun->health <= 0 && gun->age < SMOKE_SECONDS) {
            add_discharge(pool, gun->position, GLMS_YUP, 3, gun->age / SMOKE_SECONDS, 2, i);
        } else if (gun->rest < SMOKE_SECONDS) {
            add_discharge(pool, glms_vec3_muladds(way, length * barrel_scale(gun), gun->pivot), way,
                          1.3f, gun->rest / SMOKE_SECONDS, 3, i);
        }
    }
    for (const sim_shot *shot = state->shots; shot < state->shots + state->shot_count; shot++) {
        vec3s flight = glms_vec3_sub(shot->to, shot->from);
        add_discharge(pool, shot->from, glms_vec3_normalize(flight), 0.6f,
                      shot->age / SIM_SHOT_SECONDS, 1, shot->seed);
        if (shot->age < BALL_SECONDS) {
            float share = 0.1f + 0.8f * shot->age / BALL_SECONDS;
            particles_add_streak(pool, glms_vec3_muladds(flight, share, shot->from),
                                 glms_vec3_scale(flight, 0.1f), 0.12f, GUN_FIRE);
        }
    }
}
