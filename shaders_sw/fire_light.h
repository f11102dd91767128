// The light that the brightest explosions throw on figures. The ground gets its share from decals.
#pragma once

#include "engine/render/vectors.h"

enum { FIRE_LIGHTS_MAX = 24 };

// At a share s of its reach, a light gives strength * (1 - s^2)^2 of SCENE_FIRE_COLOUR.
typedef struct fire_light {
    vec3s position;
    float reach, strength;
} fire_light;

typedef struct fire_lights {
    int count;
    fire_light lights[FIRE_LIGHTS_MAX];
} fire_lights;
