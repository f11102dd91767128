// The hints of a game's first minute. Each stays until it has been followed.
#pragma once

#include "game/commands/play/field/camera.h"
#include "game/sim/game.h"

typedef enum lesson {
    LESSON_FIRE,
    LESSON_BUILD,
    LESSON_SQUAD,
    LESSON_LOOK,
    LESSON_CALL,
    LESSON_NONE
} lesson;

// The first that is still to be followed; none once the first wave is on.
lesson lessons_current(const sim *battle, bool has_looked_round);

typedef struct lesson_text {
    char text[200];
} lesson_text;

// With the keys or buttons that are in use.
lesson_text lessons_text(lesson current, const controls *input);

#define LESSON_RING_RADIUS 4.5f

// The place on the field that the current hint speaks of, which is ringed. False if there is none.
bool lessons_place(const sim *battle, vec2s *place);
