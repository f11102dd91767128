// Everything that the simulation shows to the outside: enough to draw a frame, and nothing of how
// its actors make up their minds. Metres, seconds and radians; y is up.
//
// What moves has a value after the latest step and a `previous_` one from the step before. To draw
// between two steps, mix them by the share of a step that has passed.
#pragma once

#include <cglm/types-struct.h>
#include <stdbool.h>
#include <stdint.h>

// One step is one refresh of a 59.94 Hz display.
#define SIM_STEP_SECONDS (1001.0f / 60000.0f)
#define SIM_BLAST_SECONDS 6.0f  // a blast is listed until its smoke has gone
#define SIM_MIN_BLAST_SIZE 1.0f // radius; a mortar shell's is about 6, a powder cart's 10
#define SIM_MAX_BLAST_SIZE 40.0f

enum {
    SIM_MAX_SOLDIERS = 10000, // the fallen count until they have vanished
    SIM_MAX_SHELLS = 128,
    SIM_MAX_CARTS = 128,
    SIM_MAX_BLASTS = 128,   // one more replaces the oldest
    SIM_MAX_SCORCHES = 256, // likewise
    SIM_ARC_POINTS = 32,
    SIM_MAX_SCORE = 999999999,
};

typedef enum sim_team { SIM_DEFENDERS, SIM_ATTACKERS, SIM_TEAM_COUNT } sim_team;

// They stand 1.9, 1.6 and 5.5 m tall, and march 1.8, 3.0 and 4.4 m in one cycle of two paces.
typedef enum sim_kind { SIM_FOOTMAN, SIM_RUNNER, SIM_GIANT, SIM_KIND_COUNT } sim_kind;

typedef enum sim_animation {
    SIM_IDLE,   // loops
    SIM_MARCH,  // loops, in step with the ground covered
    SIM_ATTACK, // loops; the blow lands at phase 0.5
    SIM_FALL,   // from standing (0) to flat on the back (1); played backwards to get up
    SIM_FLAIL,  // loops while in the air
    SIM_CHEER,  // loops
    SIM_ANIMATION_COUNT
} sim_animation;

typedef struct sim_soldier {
    vec3s position, previous_position;    // the ground under the feet, unless in the air
    vec2s facing, previous_facing;        // unit vectors (x, z)
    float tumble, previous_tumble;        // backward somersault about the hips; 0 when upright
    float phase;                          // of `animation`, 0 to 1
    float phase_step;                     // what the latest step added to `phase`
    float earlier_phase;                  // where `earlier_animation` was left
    float blend;                          // 0 shows `earlier_animation`, 1 shows `animation`
    float flash;                          // 1 when struck, then fading to 0
    float vanish;                         // the fallen sink away as this goes from 0 to 1
    uint16_t seed;                        // fixed for life, for differences in looks
    uint8_t team, kind;                   // sim_team, sim_kind
    uint8_t animation, earlier_animation; // sim_animation
} sim_soldier;

// A shell in flight. sim_shell_position() gives any point of its arc, for drawing a trail.
typedef struct sim_shell {
    vec3s from, to;
    float height;      // of the arc's middle over the straight line
    float age, flight; // seconds: it bursts at `to` when `age` reaches `flight`
    float size;        // of its blast
    uint32_t seed;
    bool by_player;
} sim_shell;

typedef struct sim_cart {
    vec3s position, previous_position; // the ground between the wheels, unless in the air
    vec2s facing;
    float fuse; // seconds until it blows up, or 0 if it is not lit
    uint32_t seed;
    uint32_t chain; // the chain reaction that lit it
} sim_cart;

// A blast's fire, sparks, debris and smoke are a pure function of these fields.
typedef struct sim_blast {
    vec3s position;
    float size; // the radius within which soldiers are thrown
    float age;  // 0 to SIM_BLAST_SECONDS
    uint32_t seed;
    bool on_water;
} sim_blast;

typedef struct sim_scorch {
    vec3s position;
    float radius;
    uint32_t seed;
} sim_scorch;

typedef struct sim_player {
    vec3s eye, previous_eye;
    vec3s look; // unit vector; a new game sets it, and the input from then on
    bool flying;
    vec3s target; // the ground under the crosshair, brought into range
    // Where a shell fired now would fly, from the muzzle to `target`. Draw it if `show_arc`.
    vec3s arc[SIM_ARC_POINTS];
    float arc_blast_size;
    bool show_arc;
} sim_player;

// The order within each list is arbitrary unless stated, and may change with every step.
typedef struct sim_state {
    uint64_t steps; // taken since the start
    int soldier_count, shell_count, cart_count, blast_count, scorch_count;
    int standing[SIM_TEAM_COUNT]; // soldiers who have not fallen for good
    uint32_t scorch_revision;     // changes whenever `scorches` does
    float beacon_health;          // 1 to 0
    float beacon_flash;           // 1 when struck, then fading to 0
    sim_player player;
    sim_shell shells[SIM_MAX_SHELLS];
    sim_cart carts[SIM_MAX_CARTS];
    sim_blast blasts[SIM_MAX_BLASTS];      // oldest first
    sim_scorch scorches[SIM_MAX_SCORCHES]; // oldest first
    sim_soldier soldiers[SIM_MAX_SOLDIERS];
} sim_state;

// Where `shell` is at `age` seconds, which is clamped to its flight.
vec3s sim_shell_position(const sim_shell *shell, float age);
