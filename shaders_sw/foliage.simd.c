// A near tree: a cutout mesh of tree_vertex, lit at its vertices.
#include "shaders_sw/shadows.h"
#include "shaders_sw/tree_math.h"

#define RUSTLE 0.03f         // of the way from a spray's root
#define RUSTLE_BEATS 700.0f  // in the scene's period
#define FIRELIT_ALBEDO 0.12f // stands for the tree's own, which the pixels are not told

enum { UV = 0, COLOUR = 2, VARYING_COUNT = 5 };

#define ATTRIBUTE(field) ((int)(offsetof(tree_vertex, field) / sizeof(float)))

static void vertex(const hr_vertices *vertices) {
    const scene_uniforms *scene = vertices->globals;
    const tree_uniforms *uniforms = vertices->uniforms;
    const tree_instance tree = *(const tree_instance *)vertices->instance;
    const tree_struck *struck = vertices->instance;
    hr_v4 harm = {0};
    if (uniforms->struck) {
        harm = (hr_v4){hr_splat(struck->fall.x), hr_splat(struck->fall.y), hr_splat(struck->fall.z),
                       hr_splat(struck->withered)};
    }
    hr_v3 foot = hr_splat3(tree.foot);
    tree_pose pose = tree_pose_of(scene, uniforms, foot, hr_splat(tree.height),
                                  hr_fract(hr_splat(tree.picture)), harm);
    hr_f grown = 2 * hr_ramp(1, 0.84f, pose.remoteness) * (1 - harm.w);
    hr_f sunlight = scene_cloud_light(scene, hr_add_scaled3(foot, pose.trunk, hr_splat(0.5f))) *
                    (TREE_SIDELIT * pose.side * pose.side +
                     hr_select(pose.front < 0, hr_splat(TREE_BACKLIT), hr_splat(TREE_FRONTLIT)) *
                         pose.front * pose.front);
    scene_haze haze = scene_haze_along(scene, pose.offset, pose.distance);
    float beat = scene->seconds * (RUSTLE_BEATS / SCENE_PERIOD_SECONDS) + tree.picture;
    for (int i = 0; i < vertices->count; i++) {
        hr_v3 root = hr_attribute3(vertices, i, ATTRIBUTE(root));
        hr_v3 reach = hr_sub3(hr_attribute3(vertices, i, ATTRIBUTE(position)), root);
        hr_f lateness = hr_attribute(vertices, i, ATTRIBUTE(lateness));
        reach.y += RUSTLE * (hr_abs(reach.x) + hr_abs(reach.z)) * hr_sin_turns(beat + 7 * lateness);
        // Wood comes last, or the trunk would show through the card before boughs hide it.
        hr_v3 own = hr_add_scaled3(
            root, reach, hr_saturate(grown - hr_select(lateness > 0, lateness, hr_splat(1))));
        hr_v3 at = hr_add_scaled3(foot, pose.trunk, own.y - 0.015f);
        at.x += own.x * pose.turn.x - own.z * pose.turn.y;
        at.z += own.x * pose.turn.y + own.z * pose.turn.x;
        hr_set_position(vertices, i, hr_project(vertices->camera, at));
        hr_set_varying2(vertices, i, UV, hr_attribute2(vertices, i, ATTRIBUTE(uv)));
        hr_shadow shadow = {.light = hr_splat(1)};
        if (scene->shadows && !vertices->depth_only) {
            shadows_on(scene, &at, NULL, TREE_CLEARANCE, 1, &shadow);
        }
        hr_f sun = hr_attribute(vertices, i, ATTRIBUTE(sun)) * sunlight * shadow.light *
                   (tree.sun_low + (tree.sun_high - tree.sun_low) * own.y);
        hr_v3 colour = hr_mul3(hr_attribute3(vertices, i, ATTRIBUTE(albedo)),
                               scene_daylight(sun, hr_attribute(vertices, i, ATTRIBUTE(sky))));
        hr_set_varying3(vertices, i, COLOUR,
                        hr_scale3(scene_through(haze, hr_scale3(colour, pose.tint)), hr_splat(2)));
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    hr_packed texels[HR_BATCH];
    hr_sample_batch(pixels, ((const tree_uniforms *)pixels->uniforms)->colours, texels);
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 colour = hr_varying3(pixels, i, COLOUR);
        if (pixels->has_decals) {
            colour = hr_add_scaled3(colour, hr_splat3(SCENE_FIRE_COLOUR),
                                    2 * FIRELIT_ALBEDO * hr_decal(pixels, i).z);
        }
        hr_output_colour(pixels, i, hr_mul3(colour, hr_linear3(hr_unpack_texel(texels[i]))));
    }
}

HR_MATERIAL(foliage, .vertex = vertex, .pixel = pixel, .varying_count = VARYING_COUNT,
            .textured = true);
