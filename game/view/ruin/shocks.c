#include "game/view/ruin/shocks.h"

#include "engine/base/scalar.h"
#include "shaders_sw/scene.h"

#include <assert.h>

static_assert((int)SCENE_DENT_SIDE == SIM_DENT_SIDE &&
                  (int)SCENE_DENT_SPACING == SIM_DENT_SPACING &&
                  (int)SCENE_DENTS_PER_METRE == SIM_DENTS_PER_METRE,
              "the shaders read the simulation's dents");

#define ARRIVAL_SECONDS 0.25f
#define SHOCK_REACH 3.0f // in blast sizes: no wave gets farther

// There is room for few. As later ones arrive, a wave hurries to its end before it loses its place.
void shocks_describe(scene_uniforms *uniforms, const view_frame *frame, hr_draw_list *list) {
    const sim_state *state = frame->state;
    if (state->ruins.crater_count > 0) {
        uniforms->dents = hr_draw_list_copy(list, state->ruins.dents, sizeof state->ruins.dents);
    }
    float later[2] = {0}; // in grass, and in water
    for (int i = state->blast_count - 1; i >= 0; i--) {
        const sim_blast *blast = &state->blasts[i];
        scene_shocks *shocks = blast->on_water ? &uniforms->in_water : &uniforms->in_grass;
        float age = hr_maxf(blast->age - (1 - frame->step_share) * SIM_STEP_SECONDS, 0);
        if (shocks->count < SCENE_MAX_SHOCKS &&
            hr_camera_sees_sphere(&list->view.camera, blast->position, SHOCK_REACH * blast->size)) {
            float left =
                hr_smoothstepf(SCENE_MAX_SHOCKS - 1, SCENE_MAX_SHOCKS - 4, later[blast->on_water]);
            later[blast->on_water] += hr_minf(age / ARRIVAL_SECONDS, 1);
            shocks->list[shocks->count++] =
                (scene_shock){blast->position.x, blast->position.z, blast->size,
                              hr_mixf(1, age / SIM_BLAST_SECONDS, left)};
        }
    }
}
