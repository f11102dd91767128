#include "game/commands/play/field/lessons.h"

#include "game/sim/plane.h"

#include <stdio.h>
#include <string.h>

lesson lessons_current(const sim *battle, bool has_looked_round) {
    const sim_status *status = sim_get_status(battle);
    const int *uses = status->uses;
    if (status->wave != 1 || status->stage != SIM_STAGE_RESPITE) {
        return LESSON_NONE;
    }
    if (status->best_chain < 2 && sim_get_state(battle)->cart_count > uses[SIM_TOOL_CART]) {
        return LESSON_FIRE;
    }
    if (uses[SIM_TOOL_MORTAR_TOWER] + uses[SIM_TOOL_CANNON_TOWER] == 0 &&
        status->cogs >= status->cost[SIM_TOOL_MORTAR_TOWER]) {
        return LESSON_BUILD;
    }
    if (status->moves == 0 && status->squads[0].count > 0) {
        return LESSON_SQUAD;
    }
    return has_looked_round ? LESSON_CALL : LESSON_LOOK;
}

// The action's key, or `words` if that is `usual`, whose name reads badly in a sentence.
static const char *spoken_key(const controls *input, action which, hr_button usual,
                              const char *words) {
    const char *name = controls_key(input, which);
    return strcmp(name, hr_button_name(usual)) == 0 ? words : name;
}

lesson_text lessons_text(lesson current, const controls *input) {
    lesson_text line = {""};
    const size_t size = sizeof line.text;
    const char *use = controls_short_key(input, ACTION_MORTAR);
    bool pad = input->on_pad;
    if (current == LESSON_FIRE) {
        snprintf(line.text, size, "Point at the yellow powder cart and fire the fort's guns (%s).",
                 use);
    } else if (current == LESSON_BUILD) {
        snprintf(
            line.text, size,
            "They will follow the violet arrows. Pick the mortar tower below%s and build it in the "
            "ring (%s).",
            pad ? " with Left and Right," : ",", use);
    } else if (current == LESSON_SQUAD) {
        snprintf(line.text, size,
                 "Squads take orders. Pick yours by its badge or with %s, then send it to the ring "
                 "(%s).",
                 controls_key(input, ACTION_NEXT_SQUAD), use);
    } else if (current == LESSON_LOOK && pad) {
        snprintf(line.text, size, "Move with the left stick. Turn and zoom with the right.");
    } else if (current == LESSON_LOOK) {
        snprintf(line.text, size, "Move with %s %s %s %s, zoom with %s, and drag with %s to turn.",
                 controls_key(input, ACTION_FORWARD), controls_key(input, ACTION_LEFT),
                 controls_key(input, ACTION_BACK), controls_key(input, ACTION_RIGHT),
                 spoken_key(input, ACTION_ZOOM_IN, HR_WHEEL_UP, "the wheel"),
                 spoken_key(input, ACTION_TURN, HR_MOUSE_RIGHT, "the right mouse button"));
    } else if (current == LESSON_CALL) {
        snprintf(line.text, size, "Ready? Call the wave with %s: each second spared pays a cog.",
                 controls_key(input, ACTION_NEXT_WAVE));
    }
    return line;
}

bool lessons_place(const sim *battle, vec2s *place) {
    // From the first cart: a tower to the left of the route, and the squad to its right.
    static const vec2s offsets[LESSON_NONE + 1] = {
        [LESSON_BUILD] = {{-24, 4}}, [LESSON_SQUAD] = {{10, -6}}};
    lesson current = lessons_current(battle, true);
    *place = glms_vec2_add(sim_first_target(), offsets[current]);
    *place = current == LESSON_FIRE ? *place : sim_clear_place(battle, *place);
    return current <= LESSON_SQUAD;
}
