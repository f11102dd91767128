#include "game/view/effects/plume.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "shaders_sw/scene.h"

#include <cglm/struct.h>

void plume_draw(particles *pool, const view_context *context, const plume *design, vec3s base,
                float size, uint32_t seed) {
    float start = (float)(seed >> 8 & 255) / 256;
    for (int i = 0; i < design->count; i++) {
        float cycles =
            context->uniforms->seconds / design->seconds + start + (float)i / (float)design->count;
        float share = cycles - floorf(cycles);
        int life = (int)cycles % (int)(SCENE_PERIOD_SECONDS / design->seconds + 0.5f);
        float chance = hr_random_unit(&(hr_random){(uint64_t)(seed + i) << 32 | life});
        float angle = 40 * chance;
        float out = design->spread * (1 - share), drift = design->drift * share * share;
        vec3s offset = {{out * cosf(angle) + SCENE_WIND_X * drift,
                         design->rise * share * (0.8f + 0.3f * chance),
                         out * sinf(angle) + SCENE_WIND_Z * drift}};
        particles_add_puff(
            pool, (puff_instance){
                      .centre = glms_vec3_muladds(offset, size, base),
                      .radius = size * hr_mixf(design->first_radius, design->last_radius, share),
                      .albedo = {{0.17f, 0.15f, 0.15f}},
                      .opacity = design->opacity * hr_smoothstepf(0, 0.12f, share) *
                                 hr_smoothstepf(1, 0.55f, share),
                      .turns = angle + 0.35f * share * (chance - 0.5f),
                      .picture = (float)(i % PUFF_PICTURES) +
                                 (design->heat > 0 ? 0.3f + 0.65f * share : 0),
                      .heat = design->heat * (1 - 0.55f * share),
                      .decay = 0.1f + 0.4f * share});
    }
}
