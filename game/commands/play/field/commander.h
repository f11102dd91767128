// The player's hand in a game: the tool that is held, the squad that is picked, and what a press
// would do. With a pointer, a tool's own key picks it, as its button does. At the crosshair, the
// key shows it while held and uses it when let go.
#pragma once

#include "game/commands/play/controls.h"
#include "game/sim/game.h"

// A mark over the field that can be pressed.
typedef struct badge {
    enum { BADGE_NONE, BADGE_SQUAD, BADGE_UPGRADE } kind;
    int squad;
    vec3s position;
} badge;

// All zero holds the mortar.
typedef struct commander {
    sim_tool tool;
    bool has_squad; // in place of the tool
    int squad;
    badge pointed; // the HUD sets it before each update

    // Of the latest update.
    bool previews;
    sim_tool shown_tool; // SIM_TOOL_COUNT for the squad's move
    sim_preview preview;
    bool refused;
} commander;

static inline action commander_action(sim_tool tool) {
    return (action)(ACTION_MORTAR + tool);
}

// `place` is pointed at, unless the pointer is on a panel.
void commander_update(commander *player, sim *battle, controls *input, vec2s place,
                      bool has_pointer, bool on_panel);

void commander_take(commander *player, sim_tool tool);

// Goes back to the mortar. False if there was nothing to put down.
bool commander_cancel(commander *player, controls *input);
