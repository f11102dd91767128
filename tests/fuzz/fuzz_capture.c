// Reads any bytes as a capture, and replays what is accepted.
// Links: game_replay
#include "game/commands/replay/run.h"
#include "tests/fuzz/driver.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text_file text;
    capture frames;
    hr_error error = {0};
    replay_settings settings = replay_defaults();
    capture_choice choice = {.column = size % 5 ? NULL : "FrameTime",
                             .size = settings.size,
                             .fixed_share = settings.fixed_share};
    if (!text_file_decode(&text, data, size, "input", &error) ||
        !capture_parse(&frames, &text, "input", &choice, &error)) {
        if (error.kind == HR_OK) {
            abort();
        }
        return 0;
    }
    settings.load = size % 2 ? 1.1 : 0;
    replay_course course = replay_course_for(&frames, &settings);
    replay_score score;
    if (replay_run(&course, (int)(size % REPLAY_CONTROLLERS), &(replay_log){0}, &score) &&
        !(score.mean_width >= course.smallest.width && score.mean_width <= course.largest.width)) {
        abort();
    }
    capture_free(&frames);
    return 0;
}
