// What stands round the commands of the title, a new game, and a game's or a benchmark's result.
#include "game/commands/play/screens/screen.h"

#include "engine/base/scalar.h"
#include "game/hud/icons.h"
#include "game/hud/theme.h"

#include <inttypes.h>

const char *const difficulty_names[SIM_DIFFICULTY_COUNT] = {"Easy", "Normal", "Hard"};

void headings_draw_title(const app *game, hr_ui *ui, hr_ui_rect panel) {
    float x = panel.x + SCREEN_TEXT_INSET, y = panel.y + panel.height - 42;
    hr_ui_style name = theme_bold(84, THEME_TEXT);
    name.tracking = 0.06f;
    theme_panel(ui, panel);
    hr_ui_text(ui, x - 6, panel.y + 88, name, "HEADROOM");
    theme_bar(ui, (hr_ui_rect){x, panel.y + 140, panel.width - 100, 8}, 0.82f, THEME_ACCENT);
    hr_ui_text(ui, x, panel.y + 186, theme_text(THEME_BODY + 3, THEME_TEXT),
               "Hold the beacon against the clockwork army.");
    hr_ui_text(ui, x, panel.y + 222, theme_text(THEME_BODY - 2, THEME_MUTED),
               "Every pixel is drawn by your CPU.");
    int best = 0;
    for (int i = 0; i < 2 * SIM_DIFFICULTY_COUNT; i++) {
        best = hr_maxi(best, game->best.games[i % 2][i / 2].score);
    }
    if (best > 0) {
        x += hr_ui_text(ui, x, y + 2, theme_caption(), "BEST SCORE") + 12;
        hr_ui_text(ui, x, y, theme_bold(THEME_BODY, THEME_ACCENT), theme_number(best).text);
    } else {
        theme_hint(ui, x, y, game->input.on_pad ? "A" : "Enter", "Choose");
    }
}

// A table of the best scores, with the chosen game's marked.
void headings_draw_new_game(const app *game, hr_ui *ui, hr_ui_rect panel) {
    enum { ROW = 44, FIRST_COLUMN = 330, COLUMN = 230 };
    float x = panel.x + SCREEN_TEXT_INSET, top = panel.y + panel.height - 4 * ROW - 24;
    screen_draw_panel(ui, panel, "New game");
    hr_ui_box(ui, (hr_ui_rect){x, top - 36, panel.width - 2 * SCREEN_TEXT_INSET, 1}, 0, THEME_RULE);
    hr_ui_text(ui, x, top, theme_caption(), "BEST SCORES");
    for (int endless = 0; endless < 2; endless++) {
        float right = x + (float)(FIRST_COLUMN + endless * COLUMN);
        hr_ui_text(ui, right, top, theme_right(theme_caption()),
                   endless ? "ENDLESS" : "EIGHT WAVES");
        for (sim_difficulty level = 0; level < SIM_DIFFICULTY_COUNT; level++) {
            best_score best = game->best.games[endless][level];
            bool chosen =
                level == game->menus.rules.difficulty && endless == game->menus.rules.endless;
            float y = top + ROW * (float)(level + 1);
            if (!endless) {
                hr_ui_text(ui, x, y, theme_text(THEME_BODY, THEME_TEXT), difficulty_names[level]);
            }
            hr_ui_style style =
                theme_right(theme_bold(THEME_BODY, chosen ? THEME_ACCENT : THEME_MUTED));
            float left = right - hr_ui_text(ui, right, y, style, theme_number(best.score).text);
            if (best.waves >= SIM_WAVES) {
                icon_draw(ui, ICON_STAR, (hr_ui_point){left - 18, y - 1}, 20, style.colour);
            }
        }
    }
}

typedef struct tally {
    const char *caption;
    theme_digits figure;
} tally;

// Three across the panel, `down` from its top.
static void draw_tallies(hr_ui *ui, hr_ui_rect panel, float down, const tally row[3]) {
    for (int i = 0; i < 3; i++) {
        float x = hr_ui_middle(panel).x + 0.3f * panel.width * (float)(i - 1), y = panel.y + down;
        hr_ui_text(ui, x, y, theme_centred(theme_bold(THEME_LARGE, THEME_TEXT)),
                   row[i].figure.text);
        hr_ui_text(ui, x, y + 34, theme_centred(theme_caption()), row[i].caption);
    }
}

void headings_draw_result(const app *game, hr_ui *ui, hr_ui_rect panel) {
    const sim_status *status = sim_get_status(game->field.battle);
    bool won = status->stage == SIM_STAGE_WON;
    float x = hr_ui_middle(panel).x;
    hr_ui_style small = theme_centred(theme_text(THEME_BODY - 2, THEME_MUTED));
    theme_panel(ui, panel);
    hr_ui_text(ui, x, panel.y + 60,
               theme_centred(theme_bold(THEME_HEADING, won ? THEME_GOOD : THEME_BAD)),
               won ? "Victory" : "Defeat");
    hr_ui_style body = theme_centred(theme_text(THEME_BODY, THEME_TEXT));
    if (!won && status->cogs >= status->cost[SIM_TOOL_MORTAR_TOWER]) {
        hr_ui_textf(ui, x, panel.y + 108, body, "The beacon is out, with %s cogs unspent.",
                    theme_number(status->cogs).text);
    } else {
        hr_ui_text(ui, x, panel.y + 108, body, status->advice);
    }
    hr_ui_text(ui, x, panel.y + 176, theme_centred(theme_bold(64, THEME_ACCENT)),
               theme_number(status->score).text);
    hr_ui_textf(ui, x, panel.y + 228, small,
                game->new_best ? "A new best score" : "Your best is %s",
                theme_number(scores_for(&game->best, status->rules).score).text);
    draw_tallies(ui, panel, 284,
                 (tally[]){{"WAVES BEATEN", theme_number(status->wave - !won)},
                           {"FELLED", theme_number(status->felled)},
                           {"BEST CHAIN", theme_number(status->best_chain)}});
    hr_ui_textf(ui, x, panel.y + 364, small, "%s%s, seed %" PRIu64,
                difficulty_names[status->rules.difficulty],
                status->rules.endless ? ", endless" : "", status->rules.seed);
}

static tally tally_figure(const app *game, const char *caption, figure_id id) {
    tally shown = {.caption = caption};
    snprintf(shown.figure.text, sizeof shown.figure.text, "%.*f", figure_table[id].decimals,
             game->menus.benchmark.found.value[id]);
    return shown;
}

void headings_draw_bench(const app *game, hr_ui *ui, hr_ui_rect panel) {
    const app_benchmark *result = &game->menus.benchmark;
    screen_draw_panel(ui, panel, result->whole ? "Benchmark" : "Benchmark, unfinished");
    hr_ui_textf(ui, panel.x + SCREEN_TEXT_INSET, panel.y + 112,
                theme_text(THEME_BODY - 2, THEME_MUTED),
                "%s frames at medium quality. Wider is better.",
                theme_number((int)result->found.value[FIG_FRAMES]).text);
    draw_tallies(ui, panel, 190,
                 (tally[]){tally_figure(game, "FRAMES A SECOND", FIG_FPS),
                           tally_figure(game, "1% LOW", FIG_LOW_1),
                           tally_figure(game, "DROPPED", FIG_DROPPED)});
    draw_tallies(ui, panel, 300,
                 (tally[]){tally_figure(game, "MEAN WIDTH", FIG_WIDTH_MEAN),
                           tally_figure(game, "LEAST WIDTH", FIG_WIDTH_MIN),
                           tally_figure(game, "MS TO RENDER", FIG_RENDER_P50)});
    hr_ui_rect foot = {panel.x + SCREEN_TEXT_INSET, panel.y + panel.height - 96,
                       panel.width - 2 * SCREEN_TEXT_INSET, 0};
    if (result->report.text[0]) {
        hr_ui_text(ui, foot.x, foot.y - 12, theme_caption(), "THE FULL REPORT");
        hr_ui_paragraph(ui, foot, theme_text(THEME_SMALL, THEME_TEXT), result->report.text);
    }
}
