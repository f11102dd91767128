// What a player can do, and the keys and buttons that do it. The settings file, the help screen
// and the HUD's hints all come from the one table.
#pragma once

#include "engine/platform/input.h"
#include "game/support/cli/option.h"

typedef enum action {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_SPRINT,
    ACTION_LOOK_LEFT,
    ACTION_LOOK_RIGHT,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_TURN,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_VIEW,

    ACTION_MORTAR, // this and the next eight are in the order of sim_tool
    ACTION_SQUAD,
    ACTION_MUSKETEERS,
    ACTION_BARRICADE,
    ACTION_CANNON_TOWER,
    ACTION_MORTAR_TOWER,
    ACTION_CART,
    ACTION_BARRAGE,
    ACTION_UPGRADE,
    ACTION_PREVIOUS_TOOL,
    ACTION_NEXT_TOOL,
    ACTION_NEXT_SQUAD,
    ACTION_NEXT_WAVE,

    ACTION_SPAWN_1,
    ACTION_SPAWN_100,
    ACTION_SPAWN_1000,
    ACTION_TEAM,
    ACTION_KIND,
    ACTION_EXPLODE,
    ACTION_BIGGER,
    ACTION_SMALLER,
    ACTION_START,
    ACTION_RESET,
    ACTION_CLEAR,
    ACTION_FREEZE,
    ACTION_SLOW,
    ACTION_FLY,
    ACTION_RECORD,

    ACTION_MENU,
    ACTION_HELP,
    ACTION_OVERLAY,
    ACTION_TOUR,
    ACTION_HIDE_HUD,
    ACTION_ONE_TO_ONE,
    ACTION_SCREENSHOT,
    ACTION_COUNT
} action;

typedef enum action_group {
    ACTIONS_MOVING,
    ACTIONS_GAME,
    ACTIONS_SANDBOX,
    ACTIONS_GENERAL,
    ACTION_GROUP_COUNT
} action_group;

enum { BINDING_BUTTONS = 4 };

// Unused places hold HR_BUTTON_NONE.
typedef struct binding {
    hr_button buttons[BINDING_BUTTONS];
} binding;

typedef struct action_entry {
    const char *name;  // its key in the settings file
    const char *label; // for the screen
    action_group group;
    binding standard;
} action_entry;

extern const action_entry action_table[ACTION_COUNT];

// The action called `name`, in any case and with '_' for '-'; or ACTION_COUNT.
action action_find(const char *name);

extern const char *const action_group_names[ACTION_GROUP_COUNT];

// Whether `button`, bound to `taker`, must leave `other`: both are in use at one time, and they do
// not share it by default.
bool action_takes_button(action taker, action other, hr_button button);

bool binding_has(const binding *keys, hr_button button);
void binding_remove(binding *keys, hr_button button);

// Its first button on the gamepad, or the first that is not; or HR_BUTTON_NONE.
hr_button binding_first(const binding *keys, bool on_pad);

// Makes `button` the action's only one on its device, and takes it from those that it must leave.
// One that is left with none gets the taker's old button in exchange, if that is free.
void bindings_assign(binding keys[ACTION_COUNT], action taker, hr_button button);

// Reads "W, Up, Pad A" or "none". On failure `keys` is unchanged.
bool binding_parse(binding *keys, const char *text, hr_error *error);

// What binding_parse reads.
cli_text binding_text(const binding *keys);

// The label of binding_first; "" without one.
const char *binding_name(const binding *keys, bool on_pad, const hr_input *input);

// Whether any of its buttons is set in `states`, one of hr_input's arrays.
bool binding_is_set(const binding *keys, const bool states[HR_BUTTON_COUNT]);
