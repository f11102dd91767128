#include "game/view/effects/particles.h"

#include "engine/base/scalar.h"
#include "game/world/world.h"
#include "shaders_sw/mark.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/sprite.h"
#include "shaders_sw/sun.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PUFFS = 12288, MAX_SPRITES = 8192, MAX_MARKS = 512, MAX_PROPS = 1024 };
enum { DISC_SIDES = 8, RING_SIDES = 32 };

#define PUFF_SAMPLE_SPACING (1.0f / 88)  // at medium quality
#define FIRE_SAMPLE_SPACING (1.0f / 256) // for fire that is so large as to show the difference
#define GLOW_SAMPLE_SPACING (1.0f / 32)
#define THINNEST_PIXELS 1.6f // a thinner spark is widened and dimmed, or it would flicker
#define MARK_LIFT 0.1f
#define MARK_SOFTNESS 8.0f
#define PROP_RADIUS 2.5f // at scale 1

typedef enum sprite_layer { BEHIND_PUFFS, BEFORE_PUFFS, LAYER_COUNT } sprite_layer;

typedef struct puff_order {
    float depth;
    int index;
} puff_order;

struct particles {
    hr_texture *puff_texture, *glow_texture, *scorch_texture;
    hr_mesh *disc, *ring, *prop_meshes[PROP_COUNT];

    const view_context *context;
    float screens;
    int puff_count, sprite_counts[LAYER_COUNT], mark_counts[MARK_KIND_COUNT],
        prop_counts[PROP_COUNT];
    puff_instance puffs[MAX_PUFFS];
    puff_order order[MAX_PUFFS];
    sprite_instance sprites[LAYER_COUNT][MAX_SPRITES];
    mark_instance marks[MARK_KIND_COUNT][MAX_MARKS];
    figure_instance props[PROP_COUNT][MAX_PROPS];
};

// Bands about the origin, between circles whose radius and weight are the x and y of `profile`.
static hr_mesh *make_bands(const vec2s *profile, int count, int sides, hr_error *error) {
    enum { MAX_VERTICES = 3 * RING_SIDES };
    vec3s vertices[MAX_VERTICES];
    uint32_t indices[6 * MAX_VERTICES], *index = indices;
    for (int i = 0; i < count * sides; i++) {
        vec2s circle = profile[i / sides];
        float angle = 2 * HR_PI * (float)(i % sides) / (float)sides;
        vertices[i] = (vec3s){{circle.x * cosf(angle), circle.x * sinf(angle), circle.y}};
        uint32_t next = i - i % sides + (i + 1) % sides;
        const uint32_t quad[] = {i, next, i - sides, next, next - sides, i - sides};
        for (int corner = 0; i >= sides && corner < HR_COUNT(quad); corner++) {
            *index++ = quad[corner];
        }
    }
    return hr_mesh_create(&(hr_mesh_options){.vertices = vertices->raw,
                                             .attribute_count = MARK_ATTRIBUTE_COUNT,
                                             .vertex_count = count * sides,
                                             .indices = indices,
                                             .triangle_count = (int)(index - indices) / 3},
                          error);
}

static bool load(particles *pool, const char *folder, hr_error *error) {
    const struct {
        hr_texture **place;
        const char *name;
        hr_texture_options options;
    } textures[] = {
        {&pool->puff_texture, "puffs.png", {.clamp = true}},
        {&pool->glow_texture, "glow.png", {.clamp = true, .alpha = HR_ALPHA_PREMULTIPLY}},
        {&pool->scorch_texture,
         "scorch.png",
         {.clamp = true, .lone_channels = 1 << SCORCH_EMBERS | 1 << SCORCH_SOOT}},
    };
    for (int i = 0; i < HR_COUNT(textures); i++) {
        *textures[i].place =
            view_load_texture(folder, textures[i].name, textures[i].options, error);
        if (!*textures[i].place) {
            return false;
        }
    }
    for (prop_kind kind = 0; kind < PROP_COUNT; kind++) {
        pool->prop_meshes[kind] = prop_build(kind, error);
        if (!pool->prop_meshes[kind]) {
            return false;
        }
    }
    const vec2s disc[] = {{{0, 1}}, {{1, 0}}}, ring[] = {{{0.87f, 0}}, {{0.97f, 1}}, {{1, 0}}};
    pool->disc = make_bands(disc, HR_COUNT(disc), DISC_SIDES, error);
    pool->ring = make_bands(ring, HR_COUNT(ring), RING_SIDES, error);
    return pool->disc && pool->ring;
}

particles *particles_create(const char *texture_folder, hr_error *error) {
    particles *pool = calloc(1, sizeof *pool);
    if (!pool) {
        (void)hr_fail_memory(error);
    } else if (!load(pool, texture_folder, error)) {
        particles_destroy(pool);
        pool = NULL;
    }
    return pool;
}

void particles_destroy(particles *pool) {
    if (!pool) {
        return;
    }
    hr_texture_destroy(pool->puff_texture);
    hr_texture_destroy(pool->glow_texture);
    hr_texture_destroy(pool->scorch_texture);
    hr_mesh_destroy(pool->disc);
    hr_mesh_destroy(pool->ring);
    for (int kind = 0; kind < PROP_COUNT; kind++) {
        hr_mesh_destroy(pool->prop_meshes[kind]);
    }
    free(pool);
}

void particles_begin(particles *pool, const view_context *context) {
    pool->context = context;
    pool->screens = 0;
    pool->puff_count = 0;
    memset(pool->sprite_counts, 0, sizeof pool->sprite_counts);
    memset(pool->mark_counts, 0, sizeof pool->mark_counts);
    memset(pool->prop_counts, 0, sizeof pool->prop_counts);
}

static float depth_of(const view_context *context, vec3s point) {
    return glms_vec3_dot(glms_vec3_sub(point, context->eye), context->forward);
}

// A card fades as the eye comes near, well before it would vanish at the near plane.
static float near_fade(float depth, float radius) {
    return hr_smoothstepf(0.8f * radius + 0.2f, 2.2f * radius + 0.6f, depth);
}

static void count_area(particles *pool, float depth, float half_width, float half_height) {
    const hr_camera *camera = &pool->context->list->view.camera;
    pool->screens += hr_minf(half_width / (depth * camera->tangent_x), 1) *
                     hr_minf(half_height / (depth * camera->tangent_y), 1);
}

float particles_screens(const particles *pool) {
    return pool->screens;
}

void particles_add_puff(particles *pool, puff_instance puff) {
    float depth = depth_of(pool->context, puff.centre);
    puff.opacity *= near_fade(depth, puff.radius);
    if (puff.opacity > 0.025f && pool->puff_count < MAX_PUFFS &&
        view_sees(pool->context, puff.centre, puff.radius * (1 + fmodf(puff.picture, 1)))) {
        count_area(pool, depth, puff.radius, puff.radius);
        pool->order[pool->puff_count] = (puff_order){depth, pool->puff_count};
        pool->puffs[pool->puff_count++] = puff;
    }
}

static void add_sprite(particles *pool, sprite_layer layer, vec3s centre, vec3s half_length,
                       float radius, vec3s colour) {
    const view_context *context = pool->context;
    float depth = depth_of(context, centre), fade = near_fade(depth, 0.4f * radius);
    vec2s along = {
        {glms_vec3_dot(half_length, context->right), glms_vec3_dot(half_length, context->up)}};
    float length = glms_vec2_norm(along);
    if (fade == 0 || pool->sprite_counts[layer] == MAX_SPRITES ||
        !view_sees(context, centre, radius + length)) {
        return;
    }
    float drawn = hr_maxf(radius, THINNEST_PIXELS * depth / context->focal_pixels);
    count_area(pool, depth, drawn, length + drawn);
    along = length > 1e-4f ? glms_vec2_scale(along, 1 / length) : (vec2s){{0, 1}};
    pool->sprites[layer][pool->sprite_counts[layer]++] =
        (sprite_instance){.centre = centre,
                          .softness = radius,
                          .right = {{along.y * drawn, -along.x * drawn}},
                          .up = glms_vec2_scale(along, length + drawn),
                          .uv_high = {{1, 1}},
                          .tint = glms_vec4(glms_vec3_scale(colour, fade * radius / drawn), 0)};
}

void particles_add_halo(particles *pool, vec3s centre, float radius, vec3s colour) {
    add_sprite(pool, BEHIND_PUFFS, centre, GLMS_VEC3_ZERO, radius, colour);
}

void particles_add_streak(particles *pool, vec3s centre, vec3s half_length, float radius,
                          vec3s colour) {
    add_sprite(pool, BEFORE_PUFFS, centre, half_length, radius, colour);
}

void particles_add_glow(particles *pool, vec3s centre, float radius, vec3s colour) {
    particles_add_streak(pool, centre, GLMS_VEC3_ZERO, radius, colour);
}

// Half the rise of the ground across a mark, along `side`.
static float rise_along(const world *valley, vec3s centre, vec3s side) {
    float x = 0.6f * side.x, z = 0.6f * side.z;
    return (hr_maxf(world_ground_height(valley, centre.x + x, centre.z + z), WORLD_WATER_LEVEL) -
            hr_maxf(world_ground_height(valley, centre.x - x, centre.z - z), WORLD_WATER_LEVEL)) /
           1.2f;
}

void particles_add_mark(particles *pool, mark_kind kind, vec3s centre, float radius, float angle,
                        float strength) {
    if (pool->mark_counts[kind] == MAX_MARKS || !view_sees(pool->context, centre, radius)) {
        return;
    }
    float x = radius * cosf(angle), z = radius * sinf(angle);
    mark_instance mark = {centre, strength, {{x, 0, z}}, {{-z, 0, x}}};
    mark.centre.y += MARK_LIFT;
    mark.across.y = rise_along(pool->context->valley, centre, mark.across);
    mark.along.y = rise_along(pool->context->valley, centre, mark.along);
    pool->marks[kind][pool->mark_counts[kind]++] = mark;
}

void particles_add_prop(particles *pool, prop_kind kind, vec3s origin, mat3s turn, float scale,
                        float flash) {
    static const mat4s rigid = {GLM_MAT4_IDENTITY_INIT};
    const view_context *context = pool->context;
    float reach = (kind == PROP_CART ? 1 / SCENE_SUN_Y : 1) * PROP_RADIUS * scale;
    if (pool->prop_counts[kind] == MAX_PROPS || !view_sees(context, origin, reach) ||
        scale * context->focal_pixels * context->detail < depth_of(context, origin)) {
        return;
    }
    pool->props[kind][pool->prop_counts[kind]++] =
        (figure_instance){.axes = {turn.col[0], turn.col[1], turn.col[2]},
                          .origin = origin,
                          .scale = scale,
                          .brightness = 1,
                          .flash = flash,
                          .ground = world_ground_height(context->valley, origin.x, origin.z),
                          .bones = &rigid};
}

// Adds a draw of a copy of the instances.
static void add_copy(hr_draw_list *list, hr_draw draw, const void *instances, int count,
                     size_t size) {
    draw.instances = count ? hr_draw_list_copy(list, instances, count * size) : NULL;
    draw.instance_count = count;
    draw.instance_size = size;
    if (draw.instances) {
        hr_draw_list_add(list, &draw);
    }
}

static void draw_marks(const particles *pool) {
    static const vec4s firelight = {{0, 0, 0.55f, 0.1f}}, ring = {{0, 0, 0, 1}};
    const hr_draw draws[MARK_KIND_COUNT] = {
        [MARK_SCORCH] = {&material_scorch, .uniforms = pool->scorch_texture, .mesh = pool->disc},
        [MARK_FIRELIGHT] = {&material_halo, .uniforms = &firelight, .mesh = pool->disc},
        [MARK_RING] = {&material_halo, .uniforms = &ring, .mesh = pool->ring},
    };
    for (int kind = 0; kind < MARK_KIND_COUNT; kind++) {
        hr_draw draw = draws[kind];
        draw.pass = HR_PASS_DECAL;
        draw.two_sided = true;
        draw.softness = MARK_SOFTNESS;
        add_copy(pool->context->list, draw, pool->marks[kind], pool->mark_counts[kind],
                 sizeof(mark_instance));
    }
}

static void draw_props(const particles *pool, const fire_lights *fires) {
    hr_draw_list *list = pool->context->list;
    for (int kind = 0; kind < PROP_COUNT; kind++) {
        hr_draw draw = {view_figure_material(pool->context), .uniforms = fires,
                        .mesh = pool->prop_meshes[kind]};
        draw.distrust =
            kind == PROP_CART ? 0 : 0.5f; // the others fly, and are not among the movers
        add_copy(list, draw, pool->props[kind], pool->prop_counts[kind], sizeof(figure_instance));
    }
    hr_draw shadows = {&material_figure_shadow, HR_PASS_DECAL, .mesh = pool->prop_meshes[PROP_CART],
                       .softness = MARK_SOFTNESS};
    add_copy(list, shadows, pool->props[PROP_CART],
             view_has_flat_shadows(pool->context) ? pool->prop_counts[PROP_CART] : 0,
             sizeof(figure_instance));
}

static int farthest_first(const void *left, const void *right) {
    const puff_order *a = left, *b = right;
    return a->depth == b->depth ? a->index - b->index : a->depth < b->depth ? 1 : -1;
}

// Even so it is shaded at every second pixel at most.
static bool is_large_fire(const particles *pool, puff_order entry) {
    const puff_instance *puff = &pool->puffs[entry.index];
    const view_context *context = pool->context;
    float pixels = 2 * puff->radius * context->list->view.camera.pixels_per_unit / entry.depth;
    return puff->heat > 0 && !context->casting && pixels * FIRE_SAMPLE_SPACING > 1;
}

// One draw for each run of puffs that are sampled alike.
static void draw_puffs(particles *pool) {
    const view_context *context = pool->context;
    const float spacings[2] = {PUFF_SAMPLE_SPACING / context->detail,
                               FIRE_SAMPLE_SPACING / hr_minf(context->detail, 1)};
    puff_instance *sorted =
        hr_draw_list_allocate(context->list, (pool->puff_count + 1) * sizeof *sorted);
    puff_uniforms *uniforms = hr_draw_list_allocate(context->list, 2 * sizeof *uniforms);
    if (!sorted || !uniforms) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        uniforms[i] = (puff_uniforms){pool->puff_texture, log2f(spacings[i]) - 1};
    }
    qsort(pool->order, pool->puff_count, sizeof *pool->order, farthest_first);
    for (int first = 0, end = 0; first < pool->puff_count; first = end) {
        bool fine = is_large_fire(pool, pool->order[first]);
        for (; end < pool->puff_count && is_large_fire(pool, pool->order[end]) == fine; end++) {
            sorted[end] = pool->puffs[pool->order[end].index];
        }
        hr_draw_list_add(
            context->list,
            &(hr_draw){.material = context->casting ? &material_puff_shadow : &material_puff,
                       .pass = HR_PASS_BLEND,
                       .uniforms = &uniforms[fine],
                       .instances = sorted + first,
                       .instance_size = sizeof *sorted,
                       .instance_count = end - first,
                       .sample_spacing = spacings[fine]});
    }
}

static void draw_sprites(const particles *pool, sprite_layer layer) {
    hr_draw glows = {&material_sprite, HR_PASS_BLEND, pool->glow_texture,
                     .sample_spacing = GLOW_SAMPLE_SPACING};
    add_copy(pool->context->list, glows, pool->sprites[layer], pool->sprite_counts[layer],
             sizeof(sprite_instance));
}

int particles_finish(particles *pool, const fire_lights *fires) {
    draw_marks(pool);
    draw_props(pool, fires);
    draw_sprites(pool, BEHIND_PUFFS);
    draw_puffs(pool);
    draw_sprites(pool, BEFORE_PUFFS);
    return pool->puff_count + pool->sprite_counts[BEFORE_PUFFS] + pool->prop_counts[PROP_CLOD] +
           pool->prop_counts[PROP_COG];
}
