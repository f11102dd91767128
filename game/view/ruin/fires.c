#include "game/view/ruin/fires.h"

#include "game/sim/plane.h"
#include "game/view/effects/plume.h"
#include "game/view/ruin/wreck.h"

#include <cglm/struct.h>

#define DUST_SECONDS 4.0f
#define SMOKE_SECONDS (1.6f * WRECK_BURN_SECONDS)
#define PLASTER ((vec3s){{0.5f, 0.44f, 0.36f}})

#define KINDLING_SECONDS 1.2f

// Only the latest trees in view burn. As more are kindled, the last of these shrink away.
#define MOST_FIRES 224.0f
#define FULL_FIRES 160.0f

// Flames, and smoke that outlasts them, over a fire of about this radius.
static void add_fire(particles *pool, const view_context *context, vec3s base, float radius,
                     float age, uint32_t seed) {
    static const plume flames = {6, 1.0f, 0.5f, 2.6f, 0.5f, 0.85f, 0.22f, 0.8f, 1};
    static const plume smoke = {4, 5.0f, 0.2f, 7, 4, 0.7f, 2.2f, 0, 0.5f};
    float fierce = hr_smoothstepf(0, KINDLING_SECONDS, age) *
                   hr_smoothstepf(1, 0.55f, age / WRECK_BURN_SECONDS);
    if (fierce > 0) {
        plume_draw(pool, context, &flames, base, radius * fierce, seed);
        particles_add_mark(pool, MARK_FIRELIGHT,
                           point_at(place_of(base), wreck_ground(context, base.x, base.z)),
                           3 * radius, 0, 0.12f * fierce);
    }
    if (seed % 2 == 0) { // one column serves for two fires
        plume thinning = smoke;
        thinning.opacity *=
            hr_smoothstepf(0.5f, 3, age) * hr_smoothstepf(1, 0.5f, age / SMOKE_SECONDS);
        base.y += radius;
        plume_draw(pool, context, &thinning, base, radius, seed);
    }
}

// A standing tree burns from its lowest boughs up. Of the felled, one in three burns.
static void burn_tree(particles *pool, const view_context *context, const sim_wreck *wreck,
                      wreck_site site, uint32_t seed) {
    float age = wreck_age(context, wreck->struck_step);
    wreck_tree_pose pose = wreck_pose_tree(context, wreck);
    bool felled_at_once = wreck->force > 0 && wreck->fell_step == wreck->struck_step;
    float up = felled_at_once ? 0.3f : hr_mixf(0.2f, 0.62f, hr_minf(age / WRECK_BURN_SECONDS, 1));
    if (!felled_at_once || seed % 3 == 0) {
        add_fire(pool, context, glms_vec3_muladds(pose.trunk, up * site.height, site.foot),
                 site.radius * (felled_at_once ? 0.45f : 0.85f), age, seed);
    }
}

static void raise_dust(particles *pool, wreck_site site, float age, hr_random random) {
    float share = age / DUST_SECONDS, swell = 1 - expf(-3 * age);
    for (int i = 0; share < 1 && i < 6; i++) {
        vec2s out = random_in_disc(&random, 0.5f + 0.7f * swell);
        float up = hr_random_range(&random, 0.1f, 0.5f) * (1 + share);
        particles_add_puff(
            pool, (puff_instance){.centre = point_at(moved(place_of(site.foot), out, site.radius),
                                                     site.foot.y + up * site.height),
                                  .radius = site.radius * (0.6f * swell + 0.3f * share),
                                  .albedo = PLASTER,
                                  .opacity = 0.7f * hr_smoothstepf(1, 0.3f, share),
                                  .turns = out.x + 0.1f * share,
                                  .picture = (float)(i % PUFF_PICTURES),
                                  .decay = 0.2f + 0.5f * share});
    }
}

static void burn_building(particles *pool, const view_context *context, const sim_wreck *wreck,
                          wreck_site site, uint32_t seed) {
    float age = wreck_age(context, wreck->struck_step);
    if (world_buildings[wreck->thing].kind == WORLD_BRIDGE) {
        site.radius = SIM_BRIDGE_GAP;
        site.foot.y = WORLD_WATER_LEVEL;
    } else {
        hr_random random = {seed};
        for (uint32_t i = 0; i < 3; i++) {
            vec2s place = moved(place_of(site.foot), random_in_disc(&random, 0.6f), site.radius);
            add_fire(pool, context, point_at(place, wreck_ground(context, place.x, place.y) + 0.5f),
                     0.27f * site.radius, age, seed + i);
        }
    }
    raise_dust(pool, site, age, (hr_random){seed});
}

void fires_add(particles *pool, const view_context *context) {
    const sim_ruins *ruins = wreck_ruins(context);
    float fires = 0;
    for (int i = ruins->wreck_count - 1; i >= 0 && fires < MOST_FIRES; i--) {
        const sim_wreck *wreck = &ruins->wrecks[i];
        float age = wreck_age(context, wreck->struck_step);
        if (age > SMOKE_SECONDS) {
            break;
        }
        wreck_site site = wreck_site_of(context, wreck);
        uint32_t seed = (uint32_t)hr_hash64(wreck->thing);
        if (!view_sees(context, site.foot, site.height + 8 * site.radius)) {
            continue;
        }
        if (wreck->thing >= SIM_FIRST_FEATURE) {
            site.radius *= hr_smoothstepf(MOST_FIRES, FULL_FIRES, fires);
            burn_tree(pool, context, wreck, site, seed);
            fires += hr_minf(age / KINDLING_SECONDS, 1);
        } else if (wreck->thing < SIM_FIRST_PROP) {
            burn_building(pool, context, wreck, site, seed);
        }
    }
}
