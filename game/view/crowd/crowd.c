// Three passes over the soldiers: the first picks how each one and its shadow are drawn, the second
// counts the batches, and the third fills them. Finer levels are nearer, so they are drawn first.
#include "game/view/crowd/stock.h"

#include "engine/base/scalar.h"
#include "engine/render/draw_list.h"
#include "game/view/crowd/shadows.h"
#include "game/view/effects/blast.h"
#include "game/world/world.h"
#include "shaders_sw/figure.h"
#include "shaders_sw/impostor.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/scene.h"

#include <cglm/struct.h>

// Sizes are in output pixels to one of the model's metres, at medium quality.
#define OUTLINE_ERROR 1.9f // pixels
#define CARD_BELOW 33.0f   // a soldier is a card
#define LEAST_CARD_DETAIL 0.85f
#define STAMP_BELOW 75.0f // its shadow is a stamp
#define SHADOW_LENGTH (2.05f / SCENE_SUN_Y)
#define FIGURE_RADIUS 1.7f // about the chest, with the weapon
#define DUST 0.55f         // of their colour is lost by the fallen, so that the living stand out
#define SHADOW_SOFTNESS 2.0f

enum {
    CARD = CROWD_LEVELS,
    NONE = -1,
    EXACT_LEVELS = 2,      // the finest have poses of their own
    BLENDED_LEVELS = 4,    // and these do while they pass from one animation to another
    NEAR_LEVELS = 2,       // have reflections for each pixel
    SHADOW_COARSENING = 1, // levels
    POSES_PER_JOB = 32,
    RANGES = 512, // metres within which soldiers are sorted
};

// Instances of one draw.
typedef struct batch {
    char *instances;
    int capacity, count;
} batch;

typedef struct batches {
    batch meshes[CROWD_LEVELS][SIM_KIND_COUNT][SIM_TEAM_COUNT];
    batch cards;
} batches;

typedef struct pose_order {
    pose_bones solved;
    sim_soldier soldier;
} pose_order;

typedef struct pose_orders {
    pose_order *orders;
    int count;
    float step_share;
} pose_orders;

typedef struct recording {
    crowd *figures;
    const view_context *context;
    batches bodies, shadows;
    pose_orders *poses;
    hr_mover *movers; // NULL if none are wanted
    int choice_count, pose_count, in_view;
} recording;

// A soldier between two steps.
typedef struct stance {
    vec3s feet;
    vec2s facing;
    float tumble, scale, brightness;
    pose_moment moment;
} stance;

static batch *batch_of(batches *all, int level, const sim_soldier *soldier) {
    return level == CARD ? &all->cards : &all->meshes[level][soldier->kind][soldier->team];
}

static void *take(batch *from, size_t size) {
    return from->instances + (size_t)from->count++ * size;
}

// Byte `index` of the soldier's seed, from -1 to 1.
static float quirk(const sim_soldier *soldier, int index) {
    return (float)(soldier->seed >> 8 * index & 255) * (2.0f / 255) - 1;
}

static bool has_own_pose(const sim_soldier *soldier, int level) {
    return level != NONE && level < (soldier->blend < 1 ? BLENDED_LEVELS : EXACT_LEVELS);
}

static int level_for(float size) {
    int level = 0;
    while (level + 1 < CROWD_LEVELS && crowd_tolerances[level + 1] * size < OUTLINE_ERROR) {
        level++;
    }
    return level;
}

static float scale_of(const view_context *context, const sim_soldier *soldier) {
    const view_guides *guides = context->frame->guides;
    return skeletons[soldier->kind].scale * (guides ? 1 + guides->enlargement : 1);
}

static crowd_choice choose(const view_context *context, const sim_soldier *soldier) {
    crowd_choice choice = {.body = NONE, .shadow = NONE};
    float scale = scale_of(context, soldier), radius = FIGURE_RADIUS * scale;
    float half_shadow = 0.5f * SHADOW_LENGTH * scale;
    vec3s chest = soldier->position;
    chest.y += IMPOSTOR_MIDDLE * scale;
    vec3s shade = glms_vec3_muladds(SCENE_SUN_DIRECTION, -half_shadow, chest);

    if (!view_sees(context, shade, half_shadow + radius)) {
        return choice;
    }
    // Each soldier changes level at a distance of its own, so no line sweeps through the ranks.
    float range = glms_vec3_distance(chest, context->eye) + 0.1f;
    float size =
        context->focal_pixels * context->detail * scale * (1 + 0.1f * quirk(soldier, 0)) / range;
    choice.range = (uint16_t)hr_minf(range, RANGES - 1);
    // Giants have no cards. Below medium detail cards come little nearer, since they would be a
    // blur.
    float card_below = CARD_BELOW * hr_minf(context->detail / LEAST_CARD_DETAIL, 1);
    int level = size < card_below && soldier->kind != SIM_GIANT ? CARD : level_for(size);
    if (view_sees(context, chest, radius)) {
        choice.body = (int8_t)level;
    }
    if (!view_has_flat_shadows(context)) {
        return choice;
    }
    // A stamp stands upright, which suits a flying soldier less.
    if (size >= (soldier->tumble != 0 ? 0.45f : 1) * STAMP_BELOW || soldier->kind == SIM_GIANT) {
        choice.shadow = (int8_t)hr_mini(level + SHADOW_COARSENING, CROWD_LEVELS - 1);
    } else if (range < SHADOWS_REACH) {
        choice.shadow = CARD;
    }
    return choice;
}

static void choose_all(recording *work) {
    const sim_state *state = work->context->frame->state;
    for (int i = 0; i < state->soldier_count; i++) {
        const sim_soldier *soldier = &state->soldiers[i];
        crowd_choice choice = choose(work->context, soldier);
        choice.soldier = (uint16_t)i;
        work->figures->choices[work->choice_count] = choice;
        work->choice_count += choice.body != NONE || choice.shadow != NONE;
    }
}

// A counting sort. What is hidden behind nearer soldiers is then cheap to draw.
static void sort_choices(const recording *work) {
    const crowd_choice *choices = work->figures->choices;
    int starts[RANGES + 1] = {0};
    for (int i = 0; i < work->choice_count; i++) {
        starts[choices[i].range + 1]++;
    }
    for (int i = 0; i < RANGES; i++) {
        starts[i + 1] += starts[i];
    }
    for (int i = 0; i < work->choice_count; i++) {
        work->figures->nearest_first[starts[choices[i].range]++] = choices[i];
    }
}

// The finest level for the soldier with `nearer` others before it. A packed crowd with the eye in
// its midst stays within these shares, so they only bound the cost of a heap or a long lens.
static int finest_level(const view_context *context, int nearer, sim_kind kind) {
    static const float most_within[CROWD_LEVELS] = {64, 256, 768, 2048, 3072, 4096};
    int level = 0;
    while (level < (kind == SIM_GIANT ? CARD - 1 : CARD) &&
           (float)nearer >= most_within[level] * context->detail * context->detail) {
        level++;
    }
    return level;
}

static void count_batches(recording *work) {
    for (int i = 0; i < work->choice_count; i++) {
        crowd_choice *choice = &work->figures->nearest_first[i];
        const sim_soldier *soldier = &work->context->frame->state->soldiers[choice->soldier];
        if (choice->body != NONE) {
            choice->body =
                (int8_t)hr_maxi(choice->body, finest_level(work->context, i, soldier->kind));
            batch_of(&work->bodies, choice->body, soldier)->capacity++;
            work->pose_count += has_own_pose(soldier, choice->body);
            work->in_view++;
        }
        if (choice->shadow != NONE) {
            // Shadows run out of meshes sooner, as they are coarser to begin with.
            int finest = choice->range < SHADOWS_REACH
                             ? finest_level(work->context, 3 * i, soldier->kind)
                             : 0;
            choice->shadow = (int8_t)hr_maxi(choice->shadow, finest);
            batch_of(&work->shadows, choice->shadow, soldier)->capacity++;
        }
    }
}

// Gives the batch its memory and adds its draw.
static bool open_batch(hr_draw_list *list, batch *opened, hr_draw draw) {
    if (opened->capacity == 0) {
        return true;
    }
    opened->instances = hr_draw_list_allocate(list, opened->capacity * draw.instance_size);
    draw.instances = opened->instances;
    draw.instance_count = opened->instances ? opened->capacity : 0;
    hr_draw_list_add(list, &draw);
    return opened->instances != NULL;
}

static bool open_meshes(const recording *work, batches *all, hr_draw draw) {
    bool opened = true;
    const hr_material *material = draw.material;
    draw.instance_size = sizeof(figure_instance);
    for (int level = 0; level < CROWD_LEVELS; level++) {
        draw.material =
            level < NEAR_LEVELS && all == &work->bodies ? &material_figure_near : material;
        for (int kind = 0; kind < SIM_KIND_COUNT; kind++) {
            for (int team = 0; team < SIM_TEAM_COUNT; team++) {
                draw.mesh = work->figures->levels[level].meshes[kind][team];
                opened &= open_batch(work->context->list, &all->meshes[level][kind][team], draw);
            }
        }
    }
    return opened;
}

static bool open_batches(recording *work) {
    hr_draw_list *list = work->context->list;
    const figure_atlas *atlas = &work->figures->atlas;
    const fire_lights *fires = blast_lights(work->context);
    const impostor_uniforms *cards = hr_draw_list_copy(
        list, &(impostor_uniforms){atlas->texture, atlas->pictures, fires}, sizeof *cards);
    pose_orders poses = {
        .orders = hr_draw_list_allocate(list, (work->pose_count + 1) * sizeof(pose_order)),
        .step_share = work->context->frame->step_share};
    work->poses = hr_draw_list_copy(list, &poses, sizeof poses);
    batch *casters = &work->shadows.cards;
    casters->instances =
        hr_draw_list_allocate(list, (casters->capacity + 1) * sizeof(shadow_caster));
    return fires && cards && casters->instances && poses.orders && work->poses &&
           open_meshes(
               work, &work->bodies,
               (hr_draw){.material = view_figure_material(work->context), .uniforms = fires}) &&
           open_meshes(work, &work->shadows,
                       (hr_draw){.material = &material_figure_shadow,
                                 .pass = HR_PASS_DECAL,
                                 .softness = SHADOW_SOFTNESS}) &&
           open_batch(list, &work->bodies.cards,
                      (hr_draw){.material = &material_impostor,
                                .pass = HR_PASS_CUTOUT,
                                .uniforms = cards,
                                .mask = atlas->texture,
                                .instance_size = sizeof(impostor_instance)});
}

static float fallen_share(const sim_soldier *soldier) {
    return hr_mixf(soldier->earlier_animation == SIM_FALL ? soldier->earlier_phase : 0,
                   soldier->animation == SIM_FALL ? soldier->phase : 0, soldier->blend);
}

static stance stance_of(const view_context *context, const sim_soldier *soldier) {
    float share = context->frame->step_share;
    vec2s facing = glms_vec2_lerp(soldier->previous_facing, soldier->facing, share);
    float length = glms_vec2_norm(facing), left = 1 - soldier->vanish * soldier->vanish;
    stance now = {.feet = glms_vec3_lerp(soldier->previous_position, soldier->position, share),
                  .facing = length > 0.1f ? glms_vec2_scale(facing, 1 / length) : soldier->facing,
                  .tumble = hr_mixf(soldier->previous_tumble, soldier->tumble, share),
                  .scale = scale_of(context, soldier) * (1 + 0.06f * quirk(soldier, 1)) * left,
                  .brightness = (1 + 0.1f * quirk(soldier, 0)) * (1 - DUST * fallen_share(soldier)),
                  .moment = pose_main_moment(soldier, share)};
    now.feet.y -= 0.3f * soldier->vanish;
    return now;
}

// A vector of the world in the coordinates of an upright figure.
static vec3s in_model(const stance *now, vec3s v) {
    return (vec3s){{v.x * now->facing.y - v.z * now->facing.x, v.y,
                    v.x * now->facing.x + v.z * now->facing.y}};
}

// Where the shadow of the top of the head would fall if the ground were level, moved onto the
// ground as it is.
static vec3s shadow_tip(const recording *work, vec3s feet, float travel) {
    vec3s tip = glms_vec3_muladds(SCENE_SUN_DIRECTION, -travel, feet);
    tip.y = hr_clampf(world_ground_height(work->context->valley, tip.x, tip.z),
                      feet.y - 0.3f * travel, feet.y + 0.3f * travel);
    return tip;
}

static void add_body_card(recording *work, const sim_soldier *soldier, const stance *now) {
    const view_context *context = work->context;
    vec3s centre = {{now->feet.x, now->feet.y + IMPOSTOR_MIDDLE * now->scale, now->feet.z}};
    vec3s to_eye = in_model(now, glms_vec3_sub(context->eye, centre));
    vec2s up = {{0, now->scale}};
    if (now->tumble != 0) {
        float angle = to_eye.x > 0 ? now->tumble : -now->tumble;
        up = (vec2s){{sinf(angle) * now->scale, cosf(angle) * now->scale}};
    }
    *(impostor_instance *)take(&work->bodies.cards, sizeof(impostor_instance)) =
        (impostor_instance){
            .centre = centre,
            .cell = (float)atlas_cell(soldier->kind, soldier->team, now->moment, to_eye),
            .up = up,
            .brightness = now->brightness,
            .flash = soldier->flash};
}

static void add_stamp(recording *work, const sim_soldier *soldier, const stance *now) {
    vec3s foot = now->feet;
    if (soldier->vanish > 0.5f) {
        return;
    }
    if (soldier->animation == SIM_FLAIL) {
        float height = foot.y - world_ground_height(work->context->valley, foot.x, foot.z);
        foot = glms_vec3_muladds(SCENE_SUN_DIRECTION, -height / SCENE_SUN_Y, foot);
    }
    int cell =
        atlas_cell(soldier->kind, soldier->team, now->moment, in_model(now, SCENE_SUN_DIRECTION));
    *(shadow_caster *)take(&work->shadows.cards, sizeof(shadow_caster)) =
        shadows_caster(foot, &work->figures->atlas.stamps[cell]);
}

static const pose_bones *find_pose(recording *work, const sim_soldier *soldier, const stance *now,
                                   int level) {
    if (!has_own_pose(soldier, level)) {
        return pose_table_find(&work->figures->table, soldier->kind, now->moment);
    }
    pose_order *order = &work->poses->orders[work->poses->count++];
    order->soldier = *soldier;
    return &order->solved;
}

static figure_instance place_figure(const sim_soldier *soldier, const stance *now) {
    vec3s ahead = {{now->facing.x, 0, now->facing.y}};
    figure_instance figure = {.axes = {{{ahead.z, 0, -ahead.x}}, {{0, 1, 0}}, ahead},
                              .origin = now->feet,
                              .scale = now->scale,
                              .brightness = now->brightness,
                              .flash = soldier->flash,
                              .ground = now->feet.y};
    if (now->tumble != 0) {
        float sine = sinf(now->tumble), cosine = cosf(now->tumble);
        float hip = skeletons[soldier->kind].hip * now->scale;
        figure.axes[1] = (vec3s){{-sine * ahead.x, cosine, -sine * ahead.z}};
        figure.axes[2] = (vec3s){{cosine * ahead.x, sine, cosine * ahead.z}};
        figure.origin = glms_vec3_muladds(figure.axes[1], -hip, figure.origin);
        figure.origin.y += hip;
    }
    return figure;
}

// The velocity does not tell of a somersault, of a mesh's limbs, or of the jump from one of a
// card's pictures to the next. The numbers were tuned as those of engine/temporal.
static void add_mover(recording *work, const sim_soldier *soldier, const stance *now, bool card) {
    const float reach = 2.2f, swing = 1.5f; // metres: to a spear's tip; that limbs go in a cycle
    const float jump_pixels = 2;
    const view_context *context = work->context;
    vec3s centre = {{now->feet.x, now->feet.y + IMPOSTOR_MIDDLE * now->scale, now->feet.z}};
    vec3s to_eye = glms_vec3_sub(context->eye, centre);
    float range = glms_vec3_norm(to_eye) + 0.1f;
    float metres = fabsf(soldier->tumble - soldier->previous_tumble) / 2 +
                   (card ? 0 : swing * soldier->phase_step);
    float pixels = metres * context->focal_pixels * now->scale / range;
    if (card) {
        pose_moment before = pose_main_moment(soldier, context->frame->step_share - 1);
        bool jumps = atlas_cell(soldier->kind, soldier->team, before, to_eye) !=
                     atlas_cell(soldier->kind, soldier->team, now->moment, to_eye);
        pixels += jumps ? jump_pixels : 0;
        centre = glms_vec3_muladds(to_eye, IMPOSTOR_LEAD / range, centre);
    }
    vec3s step = glms_vec3_sub(soldier->position, soldier->previous_position);
    work->movers[context->list->view.mover_count++] =
        (hr_mover){.centre = centre,
                   .radius = (card ? IMPOSTOR_HALF_SIZE : reach) * now->scale,
                   .velocity = glms_vec3_scale(step, 1 / SIM_STEP_SECONDS),
                   .distrust = 1 - 1 / (1 + pixels * pixels)};
}

static void add_soldier(recording *work, crowd_choice choice) {
    const view_frame *frame = work->context->frame;
    const sim_soldier *soldier = &frame->state->soldiers[choice.soldier];
    stance now = stance_of(work->context, soldier);
    if (work->movers && choice.body != NONE) {
        add_mover(work, soldier, &now, choice.body == CARD);
    }
    if (choice.body == CARD) {
        add_body_card(work, soldier, &now);
    }
    if (choice.shadow == CARD) {
        add_stamp(work, soldier, &now);
    }
    bool body = choice.body != NONE && choice.body != CARD;
    bool shadow = choice.shadow != NONE && choice.shadow != CARD;
    if (!body && !shadow) {
        return;
    }
    figure_instance figure = place_figure(soldier, &now);
    figure.looks = &work->figures->looks[soldier->seed % LOOKS_COUNT];
    figure.bones = find_pose(work, soldier, &now, choice.body)->bones;
    if (body) {
        *(figure_instance *)take(batch_of(&work->bodies, choice.body, soldier), sizeof figure) =
            figure;
    }
    if (shadow) {
        vec3s below = now.feet;
        below.y = figure.ground = world_ground_height(work->context->valley, below.x, below.z);
        float travel = hr_maxf(now.feet.y - below.y, 0) / SCENE_SUN_Y + SHADOW_LENGTH * now.scale;
        figure.slope = (shadow_tip(work, below, travel).y - below.y) / hr_maxf(travel, 0.01f);
        *(figure_instance *)take(batch_of(&work->shadows, choice.shadow, soldier), sizeof figure) =
            figure;
    }
}

static void solve_poses(void *context, int index, int worker) {
    (void)worker;
    const pose_orders *poses = context;
    int end = hr_mini((index + 1) * POSES_PER_JOB, poses->count);
    for (int i = index * POSES_PER_JOB; i < end; i++) {
        pose_solve(&poses->orders[i].soldier, poses->step_share, &poses->orders[i].solved);
    }
}

int crowd_record(crowd *figures, const view_context *context) {
    recording work = {.figures = figures, .context = context};
    choose_all(&work);
    sort_choices(&work);
    count_batches(&work);
    if (work.choice_count == 0 || !open_batches(&work)) {
        return 0;
    }
    if (context->frame->with_movers) {
        context->list->view.movers = work.movers =
            hr_draw_list_allocate(context->list, work.choice_count * sizeof *work.movers);
    }
    for (int i = 0; i < work.choice_count; i++) {
        add_soldier(&work, figures->nearest_first[i]);
    }
    shadows_record(context, figures->patch, (shadow_caster *)work.shadows.cards.instances,
                   work.shadows.cards.count);
    hr_draw_list_prepare(context->list, solve_poses, work.poses,
                         hr_divide_up(work.poses->count, POSES_PER_JOB));
    return work.in_view;
}
