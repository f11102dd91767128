#include "game/view/land/forest.h"

#include "engine/base/scalar.h"
#include "game/view/land/tree_model.h"
#include "game/view/ruin/wreck.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"

#include <assert.h>
#include <cglm/struct.h>
#include <stdlib.h>

static_assert((int)TREE_KINDS == WORLD_TREE_KIND_COUNT, "the atlas has a column for each kind");

#define FULL_REACH 950.0f // metres within which every tree is drawn
#define MOST_IMPORTANT 2.6f
#define TALLEST_TREE 32.0f

// At 1080 lines and the default lens, a card's texels are then about as large as pixels when it
// begins to give way to the mesh.
#define SOLID_REACH 2.4f
#define USUAL_FOCAL_PIXELS 1160.0f

// How far out a tree may be drawn, in full reaches. From afar the land is coarser, which cuts the
// tops off its knolls and would leave their trees in the air.
static float steadiness(const world *valley, const world_feature *tree) {
    const float cell = 24, lowland = 40; // metres; the first is the land's at about the full reach
    float proud = tree->y;
    for (int i = 0; tree->y > lowland && i < 4; i++) {
        proud -= world_terrain_height(valley, tree->x + (i & 1 ? cell : -cell),
                                      tree->z + (i & 2 ? cell : -cell)) /
                 4;
    }
    return tree->y > lowland && proud > 0 ? hr_maxf(sqrtf(0.5f * tree->size / proud), 0.75f)
                                          : MOST_IMPORTANT;
}

// A plot's n-th tree of `count` is drawn out to sqrt(count / n) times the full reach, so that the
// trees on a square of the screen stay about as many.
static void plant_plot(forest *woods, const world *valley, int plot) {
    const world_data *data = world_get_data(valley);
    world_span span = data->trees[plot];
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_broadcast(-INFINITY);
    for (uint32_t i = 0; i < span.count; i++) {
        const world_feature *tree = &data->features[span.first + i];
        vec3s foot = {{tree->x, tree->y, tree->z}};
        int picture = tree->kind + WORLD_TREE_KIND_COUNT * (tree->seed % TREE_VARIANTS);
        woods->trees[span.first + i] = (tree_instance){
            .foot = foot,
            .height = tree->size,
            .sun_low = (float)tree->sun_low / 255,
            .sun_high = (float)tree->sun_high / 255,
            .picture = (float)picture + (float)tree->seed / 256,
            .importance = hr_minf(sqrtf((float)span.count / (float)(i + 1)),
                                  hr_minf(steadiness(valley, tree), MOST_IMPORTANT))};
        low = glms_vec3_minv(low, glms_vec3_subs(foot, 0.3f * tree->size));
        high = glms_vec3_maxv(
            high, glms_vec3_add(foot, glms_vec3_scale((vec3s){{0.3f, 1, 0.3f}}, tree->size)));
    }
    woods->lowest[plot] = low.y;
    woods->bounds[plot] = glms_vec4(glms_vec3_center(low, high), glms_vec3_distance(low, high) / 2);
}

// The straight sides that hold a picture most tightly, as a card's top_share and bottom_share. The
// tip counts most, because nearer trees hide the rest.
static vec2s measure_taper(const hr_image *picture) {
    enum { SLOPES = 16 };
    float tops[SLOPES] = {0};
    for (int y = 0; y < picture->height; y++) {
        float widest = 0, down = (float)y / (float)picture->height;
        for (int x = 0; x < picture->width; x++) {
            float out = fabsf((float)(2 * x + 1) / (float)picture->width - 1);
            widest = hr_image_pixel(picture, x, y)[3] ? hr_maxf(widest, out) : widest;
        }
        for (int slope = 0; slope < SLOPES; slope++) {
            tops[slope] = hr_maxf(tops[slope], widest - (float)slope / 8 * down);
        }
    }
    int best = 0;
    for (int slope = 1; slope < SLOPES; slope++) {
        best = tops[slope] + (float)slope / 24 < tops[best] + (float)best / 24 ? slope : best;
    }
    return (vec2s){{tops[best], tops[best] + (float)best / 8}};
}

static bool frame_cards(forest *woods, hr_error *error) {
    int level = hr_mini(2, woods->colours->last_level);
    hr_image atlas;
    if (!hr_image_create(&atlas, woods->colours->width >> level, woods->colours->height >> level,
                         error)) {
        return false;
    }
    hr_texture_read(woods->colours, level, &atlas);
    int width = atlas.width / TREE_KINDS, height = atlas.height / TREE_VARIANTS;
    for (int i = 0; i < TREE_PICTURES; i++) {
        for (int layer = 0; layer < TREE_LAYERS; layer++) {
            woods->frames[layer][i] = tree_model_frame(i, (tree_layer)layer);
        }
        hr_image side =
            hr_image_view(&atlas, (hr_rect){i % TREE_KINDS * width, i / TREE_KINDS * height, width,
                                            (int)((float)height * TREE_SIDE_SHARE)});
        vec2s taper = measure_taper(&side);
        woods->frames[TREE_SIDE][i].top_share = taper.x;
        woods->frames[TREE_SIDE][i].bottom_share = taper.y;
    }
    hr_image_free(&atlas);
    return true;
}

static bool grow_meshes(forest *woods, hr_error *error) {
    tree_model *model = malloc(sizeof *model);
    bool made = model || hr_fail_memory(error);
    for (int i = 0; made && i < TREE_PICTURES; i++) {
        tree_model_grow(model, i);
        woods->meshes[i] = hr_mesh_create(
            &(hr_mesh_options){.vertices = model->vertices[0].position.raw,
                               .attribute_count = sizeof(tree_vertex) / sizeof(float),
                               .vertex_count = model->vertex_count,
                               .indices = model->triangles[0],
                               .triangle_count = model->triangle_count},
            error);
        made = woods->meshes[i] != NULL;
    }
    free(model);
    return made;
}

bool forest_load(forest *woods, const world *valley, const char *texture_folder, hr_error *error) {
    hr_texture_options options = {
        .clamp = true, .levels = 7, .blur = 0.45f, .alpha = HR_ALPHA_CUTOUT};
    woods->colours = view_load_texture(texture_folder, "trees.png", options, error);
    options.alpha = HR_ALPHA_PLAIN;
    woods->light = woods->colours
                       ? view_load_texture(texture_folder, "trees_light.png", options, error)
                       : NULL;
    options = (hr_texture_options){.clamp = true, .levels = 6, .alpha = HR_ALPHA_CUTOUT};
    woods->sprays =
        woods->light ? view_load_texture(texture_folder, "foliage.png", options, error) : NULL;
    if (!woods->sprays || !frame_cards(woods, error) || !grow_meshes(woods, error)) {
        return false;
    }
    woods->trees = calloc(WORLD_FEATURES_MAX, sizeof *woods->trees);
    if (!woods->trees) {
        return hr_fail_memory(error);
    }
    for (int plot = 0; plot < WORLD_PLOT_COUNT; plot++) {
        plant_plot(woods, valley, plot);
    }
    return true;
}

void forest_free(forest *woods) {
    hr_texture_destroy(woods->colours);
    hr_texture_destroy(woods->light);
    hr_texture_destroy(woods->sprays);
    for (int i = 0; i < TREE_PICTURES; i++) {
        hr_mesh_destroy(woods->meshes[i]);
    }
    free(woods->trees);
}

// `tree` is the first field of a tree_struck, if the uniforms say so.
static void record_mesh(const forest *woods, const view_context *context,
                        const tree_uniforms *uniforms, const tree_instance *tree) {
    vec3s middle = {{tree->foot.x, tree->foot.y + tree->height / 2, tree->foot.z}};
    int picture = (int)tree->picture;
    float radius =
        tree->height *
        (uniforms->struck ? 1.6f : hypotf(0.5f, woods->frames[TREE_SIDE][picture].half_width));
    if (glms_vec3_distance(middle, context->eye) <
            uniforms->solid_reach * (tree->height + TREE_SOLID_BONUS) &&
        view_sees(context, middle, radius)) {
        hr_draw_list_add(context->list, &(hr_draw){.material = &material_foliage,
                                                   .pass = HR_PASS_CUTOUT,
                                                   .uniforms = uniforms,
                                                   .mesh = woods->meshes[picture],
                                                   .instances = tree,
                                                   .instance_count = 1,
                                                   .two_sided = true,
                                                   .mask = woods->sprays});
    }
}

// Those of each layer of cards, and then those of the meshes.
static const tree_uniforms *make_uniforms(const forest *woods, const view_context *context,
                                          bool struck) {
    float magnified = context->detail * context->focal_pixels / USUAL_FOCAL_PIXELS;
    float solid_reach = context->mirrored ? 0 : SOLID_REACH * hr_clampf(magnified, 0.6f, 2.5f);
    tree_uniforms all[TREE_LAYERS + 1] = {
        [TREE_LAYERS] = {woods->sprays, solid_reach, .struck = struck}};
    for (int layer = 0; layer < TREE_LAYERS; layer++) {
        all[layer] =
            (tree_uniforms){woods->colours,
                            solid_reach,
                            struck,
                            woods->light,
                            woods->frames[layer],
                            (tree_layer)layer,
                            .reach = FULL_REACH * context->detail * (context->mirrored ? 0.5f : 1)};
    }
    return hr_draw_list_copy(context->list, all, sizeof all);
}

// Trees in a row, none of which is nearer than `nearest` or stands below `lowest`.
static void record_trees(const forest *woods, const view_context *context,
                         const tree_uniforms *uniforms, const void *trees, int count, float nearest,
                         float lowest) {
    size_t size = uniforms->struck ? sizeof(tree_struck) : sizeof(tree_instance);
    bool from_above = !context->mirrored && context->eye.y - lowest > TREE_SLICES_FROM * nearest;
    for (int layer = 0; layer < (from_above ? TREE_LAYERS : 1); layer++) {
        hr_draw_list_add(context->list, &(hr_draw){.material = &material_tree,
                                                   .pass = HR_PASS_CUTOUT,
                                                   .uniforms = &uniforms[layer],
                                                   .instances = trees,
                                                   .instance_size = size,
                                                   .instance_count = count,
                                                   .mask = woods->colours});
    }
    bool any_solid = nearest < uniforms->solid_reach * (TALLEST_TREE + TREE_SOLID_BONUS);
    for (int i = 0; any_solid && i < count; i++) {
        record_mesh(woods, context, &uniforms[TREE_LAYERS],
                    (const tree_instance *)((const char *)trees + i * size));
    }
}

// For as long as they have foliage. The newest wrecks are the last.
static void record_struck_trees(const forest *woods, const view_context *context) {
    const sim_ruins *ruins = wreck_ruins(context);
    const sim_wreck *end = ruins->wrecks + ruins->wreck_count, *first = end;
    while (first > ruins->wrecks &&
           wreck_age(context, first[-1].struck_step) <= WRECK_BURN_SECONDS) {
        first--;
    }
    tree_struck *trees =
        first < end ? hr_draw_list_allocate(context->list, (end - first) * sizeof *trees) : NULL;
    int count = 0;
    for (const sim_wreck *wreck = first; trees && wreck < end; wreck++) {
        wreck_site site = wreck_site_of(context, wreck);
        if (wreck_tree(context, wreck) && view_sees(context, site.foot, 1.1f * site.height)) {
            wreck_tree_pose pose = wreck_pose_tree(context, wreck);
            trees[count] = (tree_struck){woods->trees[wreck->thing - SIM_FIRST_FEATURE],
                                         glms_vec3_sub(pose.trunk, GLMS_YUP), pose.withered};
            count += pose.withered < 1;
        }
    }
    const tree_uniforms *uniforms = count ? make_uniforms(woods, context, true) : NULL;
    if (uniforms) {
        record_trees(woods, context, uniforms, trees, count, 0, -INFINITY);
    }
}

int forest_record(const forest *woods, const view_context *context) {
    const tree_uniforms *uniforms = make_uniforms(woods, context, false);
    const world_span *spans = world_get_data(context->valley)->trees;
    int total = 0;
    for (int plot = 0; uniforms && plot < WORLD_PLOT_COUNT; plot++) {
        vec4s bounds = woods->bounds[plot];
        if (!spans[plot].count || !view_sees(context, glms_vec3(bounds), bounds.w)) {
            continue;
        }
        float nearest = glms_vec3_distance(glms_vec3(bounds), context->eye) - bounds.w;
        float far = hr_maxf(nearest / uniforms->reach, 1);
        int count = far < MOST_IMPORTANT ? (int)((float)spans[plot].count / (far * far)) : 0;
        for (int first = (int)spans[plot].first, end = first + count; first < end;) {
            int whole =
                sim_count_whole(wreck_ruins(context), SIM_FIRST_FEATURE + first, end - first);
            record_trees(woods, context, uniforms, woods->trees + first, whole, nearest,
                         woods->lowest[plot]);
            first += whole + 1;
        }
        total += count;
    }
    record_struck_trees(woods, context);
    return total;
}
