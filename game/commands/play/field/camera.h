// The player's view: raised over the field like a commander's, on foot, or in free flight.
#pragma once

#include "game/commands/play/controls.h"
#include "game/sim/sim.h"

typedef enum camera_mode { CAMERA_RAISED, CAMERA_WALKING, CAMERA_FLYING } camera_mode;

typedef struct camera {
    const world *land;
    const sim *battle;
    camera_mode mode;
    vec3s eye;
    float yaw, pitch; // radians; yaw 0 is north, and it grows to the right
    vec3s velocity;

    vec3s focus; // that the raised view looks at and turns about
    float distance, wanted_distance;
    float tilt; // added to the pitch that goes with the distance

    vec3s earlier_eye, earlier_look; // from which it glides after a change of mode
    float glide;                     // 1 to 0
} camera;

// Raised, and facing north-east.
camera camera_start(const world *land, const sim *battle, vec2s focus, float distance);

// Zooming closes in on `pointed_at`.
void camera_update(camera *self, const steering *steer, vec3s pointed_at, float seconds);

// Walking from the raised view starts at its focus, or on a wall walk beside that.
void camera_set_mode(camera *self, camera_mode mode);

// Moves the raised view's focus `share` (0 to 1) of the way to `place`.
void camera_approach(camera *self, vec2s place, float share);

// What is shown, the glide included. The second is a unit vector.
vec3s camera_eye(const camera *self);
vec3s camera_look(const camera *self);
