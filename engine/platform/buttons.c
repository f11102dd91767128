// The names of keys and buttons.
#include "engine/platform/input.h"

#include <SDL.h>
#include <string.h>

// SDL names the other keys. Those that are punctuation in a settings file are spelt out.
static const char *const names[HR_BUTTON_COUNT] = {
    [HR_KEY_ENTER] = "Enter",
    [HR_KEY_ESCAPE] = "Esc",
    [SDL_SCANCODE_RETURN2] = "Second Return",
    [SDL_SCANCODE_COMMA] = "Comma",
    [SDL_SCANCODE_SEMICOLON] = "Semicolon",
    [SDL_SCANCODE_KP_COMMA] = "Keypad Comma",
    [SDL_SCANCODE_NONUSHASH] = "Hash",
    [SDL_SCANCODE_KP_HASH] = "Keypad Hash",
    [HR_MOUSE_LEFT] = "Mouse Left",
    [HR_MOUSE_MIDDLE] = "Mouse Middle",
    [HR_MOUSE_RIGHT] = "Mouse Right",
    [HR_MOUSE_BACK] = "Mouse Back",
    [HR_MOUSE_FORWARD] = "Mouse Forward",
    [HR_WHEEL_UP] = "Wheel Up",
    [HR_WHEEL_DOWN] = "Wheel Down",
    [HR_PAD_A] = "Pad A",
    [HR_PAD_B] = "Pad B",
    [HR_PAD_X] = "Pad X",
    [HR_PAD_Y] = "Pad Y",
    [HR_PAD_BACK] = "Pad Back",
    [HR_PAD_GUIDE] = "Pad Guide",
    [HR_PAD_START] = "Pad Start",
    [HR_PAD_LEFT_STICK] = "Pad LS",
    [HR_PAD_RIGHT_STICK] = "Pad RS",
    [HR_PAD_LEFT_SHOULDER] = "Pad LB",
    [HR_PAD_RIGHT_SHOULDER] = "Pad RB",
    [HR_PAD_UP] = "Pad Up",
    [HR_PAD_DOWN] = "Pad Down",
    [HR_PAD_LEFT] = "Pad Left",
    [HR_PAD_RIGHT] = "Pad Right",
    [HR_PAD_LEFT_TRIGGER] = "Pad LT",
    [HR_PAD_RIGHT_TRIGGER] = "Pad RT",
};

const char *hr_button_name(hr_button button) {
    if (button <= HR_BUTTON_NONE || button >= HR_BUTTON_COUNT) {
        return "";
    }
    return names[button] ? names[button] : SDL_GetScancodeName((SDL_Scancode)button);
}

const char *hr_button_label(const hr_input *input, hr_button button) {
    bool has_cap = button <= HR_KEY_BESIDE_SHIFT && input->key_caps[button][0];
    return has_cap ? input->key_caps[button] : hr_button_name(button);
}

// Whether `typed` is `name` but for case, spaces and underscores.
static bool spells(const char *typed, const char *name) {
    for (;; typed++, name++) {
        typed += strspn(typed, " _");
        name += strspn(name, " ");
        if (!*typed || SDL_tolower((unsigned char)*typed) != SDL_tolower((unsigned char)*name)) {
            return !*typed && !*name;
        }
    }
}

hr_button hr_button_from_name(const char *name) {
    for (int button = HR_BUTTON_NONE + 1; button < HR_BUTTON_COUNT; button++) {
        const char *known = hr_button_name((hr_button)button);
        if (known[0] && spells(name, known)) {
            return (hr_button)button;
        }
    }
    return (hr_button)SDL_GetScancodeFromName(name);
}
