#include "game/commands/play/field/commander.h"

#include "game/sim/plane.h"

_Static_assert(ACTION_UPGRADE - ACTION_MORTAR == SIM_TOOL_UPGRADE, "each tool has an action");

void commander_take(commander *player, sim_tool tool) {
    player->tool = tool;
    player->has_squad = false;
}

bool commander_cancel(commander *player, controls *input) {
    bool holding = player->tool != SIM_TOOL_MORTAR || player->has_squad;
    for (sim_tool tool = SIM_TOOL_MORTAR + 1; tool < SIM_TOOL_COUNT; tool++) {
        holding |= controls_down(input, commander_action(tool));
        controls_disarm(input, commander_action(tool));
    }
    commander_take(player, SIM_TOOL_MORTAR);
    return holding;
}

// After the last squad comes none.
static void pick_next_squad(commander *player, const sim_status *status) {
    int next = player->has_squad ? player->squad + 1 : 0;
    while (next < SIM_MAX_SQUADS && status->squads[next].count == 0) {
        next++;
    }
    player->tool = SIM_TOOL_MORTAR;
    player->has_squad = next < SIM_MAX_SQUADS;
    player->squad = next % SIM_MAX_SQUADS;
}

static void take_choices(commander *player, sim *battle, const controls *input) {
    int turn =
        controls_repeated(input, ACTION_NEXT_TOOL) - controls_repeated(input, ACTION_PREVIOUS_TOOL);
    if (turn) {
        commander_take(player, (sim_tool)((player->tool + turn + SIM_TOOL_COUNT) % SIM_TOOL_COUNT));
    }
    if (controls_tapped(input, ACTION_TURN)) {
        commander_take(player, SIM_TOOL_MORTAR);
    }
    if (controls_pressed(input, ACTION_NEXT_SQUAD)) {
        pick_next_squad(player, sim_get_status(battle));
    }
    if (controls_pressed(input, ACTION_NEXT_WAVE)) {
        sim_call_wave(battle);
    }
    player->has_squad &= sim_get_status(battle)->squads[player->squad].count > 0;
}

// Returns whether the tool was used.
static bool offer(commander *player, sim *battle, sim_tool tool, vec2s place, bool use) {
    player->previews = true;
    player->shown_tool = tool;
    player->preview = tool == SIM_TOOL_COUNT ? sim_preview_move(battle, player->squad, place)
                                             : sim_preview_tool(battle, tool, place);
    bool allowed = player->preview.verdict == SIM_ALLOWED;
    player->refused = use && !allowed && tool != SIM_TOOL_MORTAR;
    if (use && tool == SIM_TOOL_COUNT) {
        sim_move_squad(battle, player->squad, place);
    } else if (use) {
        sim_use_tool(battle, tool, place);
    }
    return use && allowed;
}

// Returns whether a tool's own key is aiming it.
static bool take_tool_keys(commander *player, sim *battle, const controls *input, vec2s place,
                           bool has_pointer) {
    for (sim_tool tool = SIM_TOOL_MORTAR + 1; tool < SIM_TOOL_COUNT; tool++) {
        action key = commander_action(tool);
        if (has_pointer && controls_pressed(input, key)) {
            commander_take(player, tool);
        } else if (!has_pointer && (controls_released(input, key) || controls_down(input, key))) {
            offer(player, battle, tool, place, controls_released(input, key));
            return true;
        }
    }
    return false;
}

void commander_update(commander *player, sim *battle, controls *input, vec2s place,
                      bool has_pointer, bool on_panel) {
    player->previews = player->refused = false;
    take_choices(player, battle, input);
    if (take_tool_keys(player, battle, input, place, has_pointer) || on_panel) {
        return;
    }
    bool pressed = controls_pressed(input, ACTION_MORTAR);
    bool firing = controls_down(input, ACTION_MORTAR);
    bool upgrading = player->tool == SIM_TOOL_UPGRADE && player->pointed.kind == BADGE_UPGRADE;
    // Fire that is being held sweeps over badges.
    bool free_hand = player->tool == SIM_TOOL_MORTAR && (pressed || !firing);
    bool done = false;
    if (free_hand && player->pointed.kind == BADGE_SQUAD) {
        player->squad = pressed ? player->pointed.squad : player->squad;
        player->has_squad |= pressed;
    } else if (player->has_squad) {
        done = offer(player, battle, SIM_TOOL_COUNT, place, pressed);
    } else if (upgrading || (free_hand && player->pointed.kind == BADGE_UPGRADE)) {
        done = offer(player, battle, SIM_TOOL_UPGRADE, place_of(player->pointed.position), pressed);
    } else if (player->tool == SIM_TOOL_MORTAR) {
        offer(player, battle, SIM_TOOL_MORTAR, place, firing);
        return;
    } else {
        done = offer(player, battle, player->tool, place, pressed);
    }
    if (pressed) {
        controls_disarm(input, ACTION_MORTAR); // or the same press would shell the spot
    }
    if (done && !controls_down(input, ACTION_SPRINT)) {
        commander_take(player, SIM_TOOL_MORTAR);
    }
}
