// --antiring and --linear, which `scale` and `compare` share.
#pragma once

#include "game/cli/option.h"

// For an hr_scale_style.
extern const cli_option scale_style_options[];

// Lets --antiring stand without a number, for full strength. Call it before cli_parse.
void scale_complete_antiring(int argc, char **argv);
