#include "game/commands/play/profile/actions.h"

#include "engine/base/text.h"
#include "game/support/text/text_file.h"

#include <stdio.h>
#include <string.h>

#define KEY(capital) HR_KEY_LETTER(capital)
#define F(number) ((hr_button)(HR_KEY_F1 - 1 + (number)))
#define DIGIT(number) ((hr_button)(HR_KEY_1 - 1 + (number)))
#define PAGE_UP ((hr_button)75)
#define PAGE_DOWN ((hr_button)78)
#define MOVING ACTIONS_MOVING
#define GAME ACTIONS_GAME
#define SANDBOX ACTIONS_SANDBOX
#define GENERAL ACTIONS_GENERAL

// clang-format off
const action_entry action_table[ACTION_COUNT] = {
    [ACTION_FORWARD]    = {"forward", "Forward", MOVING, {{KEY('W')}}},
    [ACTION_BACK]       = {"back", "Backward", MOVING, {{KEY('S')}}},
    [ACTION_LEFT]       = {"left", "Left", MOVING, {{KEY('A')}}},
    [ACTION_RIGHT]      = {"right", "Right", MOVING, {{KEY('D')}}},
    [ACTION_UP]         = {"up", "Jump, or fly up", MOVING, {{HR_KEY_SPACE, HR_PAD_A}}},
    [ACTION_DOWN]       = {"down", "Fly down", MOVING, {{KEY('C'), HR_KEY_LEFT_CTRL, HR_PAD_B}}},
    [ACTION_SPRINT]     = {"sprint", "Sprint", MOVING, {{HR_KEY_LEFT_SHIFT, HR_PAD_LEFT_STICK}}},
    [ACTION_LOOK_LEFT]  = {"look-left", "Look left", MOVING, {{HR_KEY_LEFT}}},
    [ACTION_LOOK_RIGHT] = {"look-right", "Look right", MOVING, {{HR_KEY_RIGHT}}},
    [ACTION_LOOK_UP]    = {"look-up", "Look up", MOVING, {{HR_KEY_UP}}},
    [ACTION_LOOK_DOWN]  = {"look-down", "Look down", MOVING, {{HR_KEY_DOWN}}},
    [ACTION_TURN]       = {"turn", "Drag to turn", MOVING, {{HR_MOUSE_RIGHT, HR_MOUSE_MIDDLE}}},
    [ACTION_ZOOM_IN]    = {"zoom-in", "Zoom in", MOVING, {{HR_WHEEL_UP, PAGE_UP}}},
    [ACTION_ZOOM_OUT]   = {"zoom-out", "Zoom out", MOVING, {{HR_WHEEL_DOWN, PAGE_DOWN}}},
    [ACTION_VIEW]       = {"view", "On foot, or raised", MOVING, {{KEY('V'), HR_PAD_RIGHT_STICK}}},

    [ACTION_MORTAR]     = {"mortar", "Fire, or use the tool", GAME, {{HR_MOUSE_LEFT, KEY('F'), HR_PAD_RIGHT_TRIGGER}}},
    [ACTION_SQUAD]      = {"squad", "Footmen", GAME, {{DIGIT(1), KEY('Q'), HR_PAD_LEFT_TRIGGER}}},
    [ACTION_MUSKETEERS] = {"musketeers", "Musketeers", GAME, {{DIGIT(2)}}},
    [ACTION_BARRICADE]  = {"barricade", "Barricade", GAME, {{DIGIT(3)}}},
    [ACTION_CANNON_TOWER] = {"cannon-tower", "Cannon tower", GAME, {{DIGIT(4)}}},
    [ACTION_MORTAR_TOWER] = {"mortar-tower", "Mortar tower", GAME, {{DIGIT(5)}}},
    [ACTION_CART]       = {"cart", "Powder cart", GAME, {{DIGIT(6), KEY('E'), HR_PAD_LEFT_SHOULDER}}},
    [ACTION_BARRAGE]    = {"barrage", "Barrage", GAME, {{DIGIT(7), KEY('R'), HR_PAD_RIGHT_SHOULDER}}},
    [ACTION_UPGRADE]    = {"upgrade", "Upgrade", GAME, {{DIGIT(8), KEY('U')}}},
    [ACTION_PREVIOUS_TOOL] = {"previous-tool", "Previous tool", GAME, {{HR_KEY_LEFT_BRACKET, HR_PAD_LEFT}}},
    [ACTION_NEXT_TOOL]  = {"next-tool", "Next tool", GAME, {{HR_KEY_RIGHT_BRACKET, HR_PAD_RIGHT}}},
    [ACTION_NEXT_SQUAD] = {"next-squad", "Pick a squad", GAME, {{KEY('Z'), HR_PAD_X}}},
    [ACTION_NEXT_WAVE]  = {"next-wave", "Call the wave", GAME, {{KEY('N'), HR_PAD_Y}}},

    [ACTION_SPAWN_1]    = {"spawn-1", "One soldier", SANDBOX, {{DIGIT(1), HR_PAD_X}}},
    [ACTION_SPAWN_100]  = {"spawn-100", "100 soldiers", SANDBOX, {{DIGIT(2), HR_PAD_Y}}},
    [ACTION_SPAWN_1000] = {"spawn-1000", "1,000 soldiers", SANDBOX, {{DIGIT(3), HR_PAD_RIGHT_SHOULDER}}},
    [ACTION_TEAM]       = {"team", "Change side", SANDBOX, {{KEY('T'), HR_PAD_LEFT}}},
    [ACTION_KIND]       = {"kind", "Change kind", SANDBOX, {{KEY('K'), HR_PAD_RIGHT}}},
    [ACTION_EXPLODE]    = {"explode", "Explode", SANDBOX, {{KEY('Q'), HR_PAD_LEFT_TRIGGER}}},
    [ACTION_BIGGER]     = {"bigger", "Bigger blast", SANDBOX, {{HR_WHEEL_UP, HR_KEY_EQUALS, HR_PAD_UP}}},
    [ACTION_SMALLER]    = {"smaller", "Smaller blast", SANDBOX, {{HR_WHEEL_DOWN, HR_KEY_MINUS, HR_PAD_DOWN}}},
    [ACTION_START]      = {"start-battle", "Start the battle", SANDBOX, {{HR_KEY_ENTER, HR_PAD_A}}},
    [ACTION_RESET]      = {"reset-battle", "Reset the battle", SANDBOX, {{HR_KEY_BACKSPACE, HR_PAD_B}}},
    [ACTION_CLEAR]      = {"clear", "Clear the field", SANDBOX, {{KEY('X')}}},
    [ACTION_FREEZE]     = {"freeze", "Pause time", SANDBOX, {{KEY('P')}}},
    [ACTION_SLOW]       = {"slow", "Slow time", SANDBOX, {{KEY('O')}}},
    [ACTION_FLY]        = {"fly", "Fly or walk", SANDBOX, {{KEY('G')}}},
    [ACTION_RECORD]     = {"record", "Record a path", SANDBOX, {{F(9)}}},

    [ACTION_MENU]       = {"menu", "Menu", GENERAL, {{HR_KEY_ESCAPE, HR_PAD_START}}},
    [ACTION_HELP]       = {"help", "Help", GENERAL, {{F(1), KEY('H')}}},
    [ACTION_OVERLAY]    = {"overlay", "Frame graphs, switches", GENERAL, {{HR_KEY_TAB, F(3), HR_PAD_BACK}}},
    [ACTION_TOUR]       = {"tour", "Guided tour", GENERAL, {{F(4)}}},
    [ACTION_HIDE_HUD]   = {"hide-hud", "Hide the HUD", GENERAL, {{F(2)}}},
    [ACTION_ONE_TO_ONE] = {"one-to-one", "1:1 pixels", GENERAL, {{F(5)}}},
    [ACTION_SCREENSHOT] = {"screenshot", "Screenshot", GENERAL, {{F(12)}}},
};
// clang-format on

action action_find(const char *name) {
    int index = 0;
    while (index < ACTION_COUNT && !hr_same_name(action_table[index].name, name)) {
        index++;
    }
    return (action)index;
}

const char *const action_group_names[ACTION_GROUP_COUNT] = {"Moving", "Game", "Sandbox",
                                                            "Any time"};

bool binding_has(const binding *keys, hr_button button) {
    bool has = false;
    for (int i = 0; i < BINDING_BUTTONS; i++) {
        has |= keys->buttons[i] == button;
    }
    return has;
}

static bool is_for_game_alone(action which) {
    return action_table[which].group == GAME && which != ACTION_MORTAR && which != ACTION_CART;
}

bool action_takes_button(action taker, action other, hr_button button) {
    bool apart = (is_for_game_alone(taker) && action_table[other].group == SANDBOX) ||
                 (is_for_game_alone(other) && action_table[taker].group == SANDBOX);
    bool shared = binding_has(&action_table[taker].standard, button) &&
                  binding_has(&action_table[other].standard, button);
    return taker != other && !apart && !shared;
}

void binding_remove(binding *keys, hr_button button) {
    binding kept = {0};
    for (int i = 0, count = 0; i < BINDING_BUTTONS; i++) {
        if (keys->buttons[i] != button) {
            kept.buttons[count++] = keys->buttons[i];
        }
    }
    *keys = kept;
}

hr_button binding_first(const binding *keys, bool on_pad) {
    for (int i = 0; i < BINDING_BUTTONS && keys->buttons[i]; i++) {
        if (hr_button_is_pad(keys->buttons[i]) == on_pad) {
            return keys->buttons[i];
        }
    }
    return HR_BUTTON_NONE;
}

// Makes `button` the only one on its device.
static void binding_replace(binding *keys, hr_button button) {
    binding replaced = {{button}};
    for (int i = 0, count = 1; i < BINDING_BUTTONS && count < BINDING_BUTTONS; i++) {
        hr_button old = keys->buttons[i];
        if (old && hr_button_is_pad(old) != hr_button_is_pad(button)) {
            replaced.buttons[count++] = old;
        }
    }
    *keys = replaced;
}

static bool is_free_for(const binding keys[ACTION_COUNT], action taker, hr_button button) {
    bool taken = false;
    for (action other = 0; other < ACTION_COUNT; other++) {
        taken |= binding_has(&keys[other], button) && action_takes_button(taker, other, button);
    }
    return !taken;
}

void bindings_assign(binding keys[ACTION_COUNT], action taker, hr_button button) {
    bool on_pad = hr_button_is_pad(button);
    hr_button given_up = binding_first(&keys[taker], on_pad);
    binding_replace(&keys[taker], button);
    for (action other = 0; other < ACTION_COUNT; other++) {
        if (binding_has(&keys[other], button) && action_takes_button(taker, other, button)) {
            binding_remove(&keys[other], button);
            if (given_up && !binding_first(&keys[other], on_pad) &&
                is_free_for(keys, other, given_up)) {
                binding_replace(&keys[other], given_up);
            }
        }
    }
}

bool binding_parse(binding *keys, const char *text, hr_error *error) {
    binding parsed = {0};
    cli_text list;
    snprintf(list.text, sizeof list.text, "%s", hr_same_name(text, "none") ? "" : text);
    if (strcmp(text, ",") == 0) {
        list = (cli_text){"Comma"};
    }
    char *rest = NULL;
    int count = 0;
    for (char *name = strtok_r(list.text, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        name = text_trim(name);
        if (count == BINDING_BUTTONS) {
            return hr_fail(error, HR_ERROR_FORMAT, "more than the limit of %d keys",
                           BINDING_BUTTONS);
        }
        parsed.buttons[count] = hr_button_from_name(name);
        if (parsed.buttons[count++] == HR_BUTTON_NONE) {
            return hr_fail(error, HR_ERROR_FORMAT,
                           "'%.40s' is not a key or button, such as W, Left Shift, Mouse Left or "
                           "Pad A",
                           name);
        }
    }
    *keys = parsed;
    return true;
}

cli_text binding_text(const binding *keys) {
    cli_text result = {"none"};
    int used = 0;
    for (int i = 0; i < BINDING_BUTTONS && keys->buttons[i]; i++) {
        used += snprintf(result.text + used, sizeof result.text - used, "%s%s", i ? ", " : "",
                         hr_button_name(keys->buttons[i]));
    }
    return result;
}

const char *binding_name(const binding *keys, bool on_pad, const hr_input *input) {
    hr_button first = binding_first(keys, on_pad);
    return first ? hr_button_label(input, first) + (on_pad ? strlen("Pad ") : 0) : "";
}

bool binding_is_set(const binding *keys, const bool states[HR_BUTTON_COUNT]) {
    bool set = false;
    for (int i = 0; i < BINDING_BUTTONS && keys->buttons[i]; i++) {
        set |= states[keys->buttons[i]];
    }
    return set;
}
