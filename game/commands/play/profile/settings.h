// A player's settings, and the INI file that keeps them (docs/settings.md has its format).
#pragma once

#include "game/commands/play/profile/actions.h"
#include "game/loop/settings.h"
#include "game/support/text/text_file.h"

typedef struct player_settings {
    loop_settings loop;
    bool fullscreen;
    int volume_percent;
    int look_speed_percent;
    bool invert_look;
    int fov_degrees;
    bool shake, flashes;
    bool meter;
    binding keys[ACTION_COUNT];
} player_settings;

enum { SETTINGS_FRESH_SEED = 0 }; // each game gets a seed of its own

player_settings settings_defaults(void);

// Options for a player_settings, beside the loop's and the keys.
extern const cli_option settings_game_options[];

// A section of the file other than [keys].
typedef struct settings_section {
    const char *name;
    const cli_option *table;
} settings_section;

enum { SETTINGS_SECTION_COUNT = 4 };
extern const settings_section settings_sections[SETTINGS_SECTION_COUNT];

// The row called `name` in any section, or NULL. Every row works on a whole player_settings.
const cli_option *settings_find(const char *name);

// Applies the file's sound lines to `settings`, and fails with the first that is not. A file that
// does not exist changes nothing.
bool settings_load(player_settings *settings, const char *path, hr_error *error);

// The same for a text in memory; `name` is for messages.
bool settings_parse(player_settings *settings, const text_file *file, const char *name,
                    hr_error *error);

// loop_check_settings, for what options have made of the settings `stored` at `path`. If a stored
// value has a part in the failure, the error names it and the file.
bool settings_check(const player_settings *settings, const player_settings *stored,
                    const char *path, hr_error *error);

// Fails with `cause`, a complaint of loop_check_settings, reworded for the file `name`.
bool settings_blame_file(const char *name, hr_error *cause, hr_error *error);

// Writes a file that lists and explains every setting, unless there is a file already.
bool settings_create(const char *path, hr_error *error);

// Stores the options and keys in which `after` differs from `before`. Every other line of the file
// stays as it is, comments included. A damaged file is left alone, and reported. So is a value that
// the file's other settings do not allow; the other changes are stored all the same.
bool settings_save(const player_settings *before, const player_settings *after, const char *path,
                   hr_error *error);
