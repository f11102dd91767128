// Small pictures of the footmen and runners, in several poses and from several sides, for the
// materials of shaders_sw/impostor.h.
#pragma once

#include "engine/render/mesh.h"
#include "engine/render/texture.h"
#include "game/view/crowd_poses.h"

// One level of detail of every figure.
typedef struct figure_meshes {
    hr_mesh *meshes[SIM_KIND_COUNT][SIM_TEAM_COUNT];
} figure_meshes;

hr_texture *atlas_bake(const figure_meshes *figures, const pose_table *table, hr_error *error);

// The cell nearest to how a figure looks from `towards_viewer`, a vector of any length in the
// model's coordinates. A giant gets a footman's.
int atlas_cell(sim_kind kind, sim_team team, pose_moment moment, vec3s towards_viewer);
