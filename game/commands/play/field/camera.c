#include "game/commands/play/field/camera.h"

#include "game/commands/play/field/ramparts.h"
#include "game/sim/plane.h"
#include "game/world/world.h"

#define GLIDE_SECONDS 0.6f
#define MAX_PITCH 1.5f
#define RESPONSE 14.0f     // a second: how fast speed and zoom follow the controls
#define CLEARANCE 1.2f     // of the eye over the ground, and round a building
#define LONGEST_STEP 0.02f // seconds; a longer stride could pass through a wall

#define NEAREST 2.5f    // a soldier's face fills the view
#define FARTHEST 480.0f // the whole field does
#define START_YAW 0.5f  // with the fort to one side, where it hides nothing
#define ZOOM_STEP 1.25f
#define FOCUS_HEIGHT 1.5f
#define FOCUS_EXTENT 330.0f // from the meadow's middle
#define PAN_RATE 0.8f       // distances a second

#define EYE_HEIGHT 3.0f // as from a saddle: it sees over the ranks
#define BODY_RADIUS 0.45f
#define HIGHEST_STEP 1.0f
#define WALK_SPEED 9.0f
#define JUMP_SPEED 8.0f
#define GRAVITY 15.0f
#define FLY_SPEED 28.0f
#define CEILING 900.0f

static vec3s direction(float yaw, float pitch) {
    return (vec3s){{cosf(pitch) * sinf(yaw), sinf(pitch), -cosf(pitch) * cosf(yaw)}};
}

static float surface_at(const camera *self, vec2s place) {
    // The raised eye can be beyond the battlefield, where sim_surface() does not reach.
    float dent = sim_dent_at(&sim_get_state(self->battle)->ruins, place.x, place.y);
    return hr_maxf(world_ground_height(self->land, place.x, place.y) + dent, WORLD_WATER_LEVEL);
}

static float easing(float seconds) {
    return 1 - expf(-RESPONSE * seconds);
}

// Eases the velocity towards what the controls ask for, with `ahead` as forwards.
static void accelerate(camera *self, const steering *steer, vec3s ahead, float up, float speed,
                       float seconds) {
    vec3s wish = glms_vec3_scale(direction(self->yaw + HR_PI / 2, 0), steer->right);
    wish = glms_vec3_muladds(ahead, steer->forward, wish);
    wish.y += up;
    wish = glms_vec3_scale(wish, speed / hr_maxf(glms_vec3_norm(wish), 1));
    self->velocity = glms_vec3_lerp(self->velocity, wish, easing(seconds));
    // Left to decay, the speed would spend long among the slow denormal numbers.
    if (glms_vec3_norm2(self->velocity) < 1e-8f) {
        self->velocity = glms_vec3_zero();
    }
}

// The lowest that the raised eye may be: it rides over buildings as over hills.
static float floor_at(const camera *self, vec2s place) {
    float ground = surface_at(self, place), floor = ground;
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        const world_footprint *footprint = &world_buildings[i].footprint;
        float outside = world_footprint_distance(footprint, place.x, place.y);
        floor = hr_maxf(floor, ground + footprint->height * hr_smoothstepf(4, 0.5f, outside));
    }
    return floor + CLEARANCE;
}

// Nearly level at a face, and ever steeper farther out.
static void place_raised_eye(camera *self) {
    float zoomed_out = logf(self->distance / NEAREST) / logf(FARTHEST / NEAREST);
    float natural = -hr_mixf(0.14f, 0.76f, zoomed_out * sqrtf(hr_maxf(zoomed_out, 0)));
    self->pitch = hr_clampf(natural + self->tilt, -MAX_PITCH, -0.02f);
    self->tilt = self->pitch - natural;
    self->eye = glms_vec3_muladds(direction(self->yaw, self->pitch), -self->distance, self->focus);
    self->eye.y = hr_maxf(self->eye.y, floor_at(self, place_of(self->eye)));
    self->pitch = atan2f(self->focus.y - self->eye.y, self->distance * cosf(self->pitch));
}

// It keeps to the ground as it was baked, so that craters do not jolt a pan.
static void set_focus(camera *self, vec2s place, float share) {
    place = glms_vec2_clamp(place, -FOCUS_EXTENT, FOCUS_EXTENT);
    float ground = hr_maxf(world_ground_height(self->land, place.x, place.y), WORLD_WATER_LEVEL);
    self->focus = point_at(place, hr_mixf(self->focus.y, ground + FOCUS_HEIGHT, share));
}

static void hover(camera *self, const steering *steer, vec3s pointed_at, float seconds) {
    self->tilt += steer->tilt;
    self->wanted_distance =
        hr_clampf(self->wanted_distance * powf(ZOOM_STEP, -steer->zoom), NEAREST, FARTHEST);
    float ratio = powf(self->wanted_distance / self->distance, easing(seconds));
    self->distance *= ratio;
    accelerate(self, steer, direction(self->yaw, 0), 0,
               PAN_RATE * (self->distance + 5) * (steer->sprint ? 2.2f : 1), seconds);
    vec2s place = moved(place_of(self->focus), place_of(self->velocity), seconds);
    vec2s lead = glms_vec2_sub(place_of(pointed_at), place);
    // What is pointed at on the horizon is too far to close in on.
    float reach = hr_minf(glms_vec2_norm(lead), 1.5f * self->distance);
    set_focus(self, moved(place, unit_or(lead, glms_vec2_zero()), reach * hr_maxf(1 - ratio, 0)),
              easing(seconds));
    place_raised_eye(self);
}

static void fly(camera *self, const steering *steer, float seconds) {
    accelerate(self, steer, direction(self->yaw, self->pitch), steer->up,
               FLY_SPEED * (steer->sprint ? 4 : 1), seconds);
    vec3s next = glms_vec3_muladds(self->velocity, seconds, self->eye);
    vec2s place = glms_vec2_clamp(place_of(next), -WORLD_PLAY_EXTENT, WORLD_PLAY_EXTENT);
    self->eye =
        point_at(place, hr_maxf(hr_minf(next.y, CEILING), surface_at(self, place) + CLEARANCE));
}

// What the feet would rest on; INFINITY where something is in the way. The body is a square.
static float footing_at(const camera *self, vec2s place) {
    float height = surface_at(self, place);
    for (int corner = 0; corner < 4; corner++) {
        vec2s edge = moved(place, (vec2s){{corner & 1 ? 1 : -1, corner & 2 ? 1 : -1}}, BODY_RADIUS);
        if (ramparts_are_near(edge)) {
            height = hr_maxf(height, ramparts_height(edge));
        } else if (!sim_is_walkable(self->battle, edge)) {
            return INFINITY;
        }
    }
    return height;
}

static void walk(camera *self, const steering *steer, float seconds) {
    float rise = self->velocity.y, feet = self->eye.y - EYE_HEIGHT;
    accelerate(self, steer, direction(self->yaw, 0), 0, WALK_SPEED * (steer->sprint ? 2 : 1),
               seconds);
    vec2s place = place_of(self->eye);
    if (isinf(footing_at(self, place))) { // the ground has changed underfoot
        place = sim_clear_place(self->battle, place);
    }
    float footing = footing_at(self, place);
    bool on_ground = self->eye.y <= footing + EYE_HEIGHT;
    for (int i = 0; i < 2; i++) { // one axis at a time, to slide along walls
        vec2s next = place;
        next.raw[i] += place_of(self->velocity).raw[i] * seconds;
        float ahead = footing_at(self, next);
        if (ahead <= feet + HIGHEST_STEP) {
            place = next;
            footing = ahead;
        }
    }
    float jump = steer->up > 0.5f ? JUMP_SPEED : 0;
    self->velocity.y = on_ground ? jump : rise - GRAVITY * seconds;
    bool stays_down = on_ground && jump == 0 && footing > feet - HIGHEST_STEP;
    feet = stays_down ? footing : hr_maxf(feet + self->velocity.y * seconds, footing);
    self->eye = point_at(place, feet + EYE_HEIGHT);
}

camera camera_start(const world *land, const sim *battle, vec2s focus, float distance) {
    camera self = {.land = land,
                   .battle = battle,
                   .yaw = START_YAW,
                   .distance = distance,
                   .wanted_distance = distance};
    camera_approach(&self, focus, 1);
    return self;
}

void camera_update(camera *self, const steering *steer, vec3s pointed_at, float seconds) {
    self->glide = hr_maxf(self->glide - seconds / GLIDE_SECONDS, 0);
    self->yaw = remainderf(self->yaw + steer->turn, 2 * HR_PI);
    if (self->mode == CAMERA_RAISED) {
        hover(self, steer, pointed_at, seconds);
        return;
    }
    self->pitch = hr_clampf(self->pitch + steer->tilt, -MAX_PITCH, MAX_PITCH);
    int steps = (int)(seconds / LONGEST_STEP) + 1;
    for (int step = 0; step < steps; step++) {
        (self->mode == CAMERA_FLYING ? fly : walk)(self, steer, seconds / (float)steps);
    }
}

void camera_set_mode(camera *self, camera_mode mode) {
    vec3s eye = camera_eye(self), look = camera_look(self);
    self->earlier_eye = eye;
    self->earlier_look = look;
    self->glide = mode == CAMERA_FLYING ? 0 : 1;
    self->velocity = glms_vec3_zero();
    if (mode == CAMERA_RAISED) {
        camera_approach(self, place_of(eye), 1);
    } else if (mode == CAMERA_WALKING) {
        vec2s place = place_of(self->mode == CAMERA_RAISED ? self->focus : eye);
        place = ramparts_mount(&place) ? place : sim_clear_place(self->battle, place);
        self->eye = point_at(place, footing_at(self, place) + EYE_HEIGHT);
        self->pitch = -0.1f;
    }
    self->mode = mode;
}

void camera_approach(camera *self, vec2s place, float share) {
    set_focus(self, glms_vec2_lerp(place_of(self->focus), place, share), share);
    place_raised_eye(self);
}

vec3s camera_eye(const camera *self) {
    vec3s eye = glms_vec3_lerp(self->eye, self->earlier_eye, hr_smoothstepf(0, 1, self->glide));
    eye.y = hr_maxf(eye.y, surface_at(self, place_of(eye)) + CLEARANCE);
    return eye;
}

vec3s camera_look(const camera *self) {
    return glms_vec3_normalize(glms_vec3_lerp(direction(self->yaw, self->pitch), self->earlier_look,
                                              hr_smoothstepf(0, 1, self->glide)));
}
