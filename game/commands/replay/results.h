// The scores of one replay, and their forms as tables and JSON.
#pragma once

#include "game/commands/replay/run.h"
#include "game/support/report/json_writer.h"
#include "game/support/report/table.h"

enum { REPLAY_MARGINS = 11 };

typedef struct replay_results {
    replay_course course;
    int first, end;   // the controllers that run
    bool has_margins; // ours also runs with each of a range of margins

    replay_score scores[REPLAY_CONTROLLERS], margin_scores[REPLAY_MARGINS];
    replay_score smallest; // of REPLAY_SMALLEST
} replay_results;

// Fills in the scores, on all processors. `csv` gets every frame of each controller, unless it is
// NULL.
bool results_score(replay_results *results, FILE *csv, hr_error *error);

// For one of those scores.
int results_avoidable_drops(const replay_results *results, const replay_score *score);

typedef struct results_text {
    char text[1024];
} results_text;

// Sentences: which times were used, how they became costs, what the controllers could choose,
// and which margin to take.
results_text results_describe_capture(const capture *frames);
results_text results_describe_model(const replay_results *results);
results_text results_describe_controller(const replay_course *course);
results_text results_advise_margin(const replay_results *results);

// The caller frees these.
table results_score_table(const replay_results *results);
table results_margin_table(const replay_results *results);
json_t *results_json(const replay_results *results);
