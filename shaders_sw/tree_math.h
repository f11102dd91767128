// What a tree's cards and its mesh must agree on.
#pragma once

#include "shaders_sw/lighting.h"
#include "shaders_sw/tree.h"

#define TREE_GUSTS 312.0f   // in the scene's period
#define TREE_CLEARANCE 6.5f // metres: a crown has its own shade, so its shadow must not add to it

typedef struct tree_pose {
    hr_v3 offset; // of its middle from the eye
    hr_f distance;
    hr_f remoteness;  // 1 where the mesh begins to grow, and less nearer
    hr_v3 trunk;      // from its foot to its top
    hr_v2 turn;       // its own x axis on the map, as long as it is high and broad
    hr_f breadth;     // about 1
    hr_f tint;        // likewise
    hr_f side, front; // the sun's direction on the map: to the viewer's right, and to the viewer
} tree_pose;

// `chance` is the fraction of the instance's `picture`; `harm` is its `fall` and `withered`.
HR_INLINE tree_pose tree_pose_of(const scene_uniforms *scene, const tree_uniforms *uniforms,
                                 hr_v3 foot, hr_f height, hr_f chance, hr_v4 harm) {
    tree_pose pose;
    pose.offset = hr_sub3(foot, hr_splat3(scene->eye));
    pose.offset.y += 0.5f * height;
    pose.distance = hr_length3(pose.offset) + 1e-3f;
    pose.remoteness = pose.distance / (uniforms->solid_reach * (height + TREE_SOLID_BONUS) + 1e-3f);

    // Gusts travel through the forest, and each tree adds a beat of its own.
    hr_f turns =
        scene->seconds * (TREE_GUSTS / SCENE_PERIOD_SECONDS) - 0.011f * foot.x + 0.4f * chance;
    hr_f sway = height * (0.012f + 0.011f * hr_sin_turns(turns));
    pose.trunk = hr_add_scaled3((hr_v3){sway * SCENE_WIND_X, height, sway * SCENE_WIND_Z},
                                hr_xyz(harm), height);

    // It turns by half a radian at most, because its sunlight turns with it.
    hr_f sine = hr_fract(chance * 37) - 0.5f;
    pose.breadth = 0.88f + 0.24f * chance;
    pose.turn =
        (hr_v2){(1 - 0.53f * sine * sine) * pose.breadth * height, sine * pose.breadth * height};
    pose.tint = (0.75f + 0.5f * hr_fract(chance * 17)) * (1 - 0.85f * harm.w);

    hr_f x = pose.offset.x + 1e-3f, z = pose.offset.z, level = 1 / hr_sqrt(x * x + z * z + 1e-9f);
    pose.side = (x * SCENE_SUN_Z - z * SCENE_SUN_X) * level;
    pose.front = (x * -SCENE_SUN_X - z * SCENE_SUN_Z) * level;
    return pose;
}
