#include "game/commands/play/field/sandbox.h"

#include "game/commands/play/messages.h"
#include "game/hud/theme.h"
#include "game/path/player.h"
#include "game/sim/plane.h"

#define SLOW_TIME 0.2f
#define SIZE_STEP 1.25f
#define SHELL_SECONDS 1.6f

void sandbox_start(sandbox *box, sim *battle, notices *messages, const char *captures) {
    *box = (sandbox){.battle = battle,
                     .messages = messages,
                     .captures = captures,
                     .troop = {.team = SIM_ATTACKERS, .count = 100},
                     .blast_size = 10};
}

float sandbox_time_scale(const sandbox *box) {
    if (box->frozen) {
        return 0;
    }
    return box->slow ? SLOW_TIME : 1;
}

void sandbox_stop_recording(sandbox *box) {
    hr_error fault;
    if (!box->recorder) {
        return;
    }
    if (path_recorder_finish(box->recorder, &fault)) {
        messages_saved(box->messages, box->recording.text);
    } else {
        messages_warn(box->messages, &fault, "the path was not saved");
    }
    hr_release_claim(&box->recording);
    box->recorder = NULL;
}

void sandbox_record_frame(sandbox *box, double seconds, const path_camera *shown) {
    if (box->recorder &&
        !path_recorder_frame(box->recorder, seconds, shown, sim_get_state(box->battle))) {
        sandbox_stop_recording(box);
    }
}

// Happens, and is recorded. The recorder finds carts and shells by itself.
static void cause(sandbox *box, path_event event) {
    path_apply_event(&event, box->battle);
    if (box->recorder && event.action != PATH_CART) {
        path_recorder_event(box->recorder, &event);
    }
}

static sim_order order_now(const sandbox *box) {
    if (box->stage == SANDBOX_STAGING) {
        return SIM_WAIT;
    }
    return box->unopposed ? SIM_ADVANCE : SIM_CHARGE;
}

// Puts up what was staged on an empty field, as a path can too.
static void set_stage(sandbox *box, sandbox_stage stage) {
    box->stage = stage;
    box->contested = false;
    box->messages->banner = (notice){0};
    cause(box, (path_event){.action = PATH_CLEAR});
    for (int i = 0; i < box->staged_count; i++) {
        box->staged[i].troop.order = order_now(box);
        cause(box, box->staged[i]);
    }
}

static void start_battle(sandbox *box) {
    box->tool = SANDBOX_SHELL;
    box->frozen = false;
    box->unopposed = true;
    for (const path_event *piece = box->staged; piece < box->staged + box->staged_count; piece++) {
        box->unopposed &= piece->action != PATH_SPAWN || piece->troop.team == SIM_ATTACKERS;
    }
    set_stage(box, SANDBOX_RUNNING);
}

static void start_recording(sandbox *box) {
    hr_error fault;
    if (hr_claim_numbered(&box->recording, box->captures, "flight", 4, "path", &fault)) {
        box->recorder = path_recorder_start(box->recording.text, &fault);
    }
    if (box->recorder) {
        set_stage(box, SANDBOX_STAGING); // a path begins on an empty field
    } else {
        hr_release_claim(&box->recording);
        messages_warn(box->messages, &fault, "nothing is recorded");
    }
}

// It faces the middle of the other side, and stands clear of everybody.
static sim_troop troop_at(const sandbox *box, vec2s place) {
    const sim_state *state = sim_get_state(box->battle);
    sim_troop troop = box->troop;
    troop.place = place;
    troop.order = order_now(box);
    for (int i = 0; i < state->soldier_count; i++) {
        if (state->soldiers[i].team != troop.team) {
            vec2s offset = glms_vec2_sub(place_of(state->soldiers[i].position), place);
            troop.facing = glms_vec2_add(troop.facing, offset);
        }
    }
    troop.facing = unit_or(troop.facing, (vec2s){{0, troop.team == SIM_ATTACKERS ? 1 : -1}});
    troop.place = sim_find_room(box->battle, &troop);
    return troop;
}

static void place_piece(sandbox *box, path_event event) {
    const sim_state *state = sim_get_state(box->battle);
    int before = state->soldier_count + state->cart_count;
    bool staging = box->stage == SANDBOX_STAGING;
    if (staging && box->staged_count == SANDBOX_MAX_STAGED) {
        notices_toast(box->messages, THEME_BAD, "A battle is staged from at most 1,024 pieces");
        return;
    }
    event.dropped = !box->frozen;
    cause(box, event);
    if (staging && state->soldier_count + state->cart_count > before) {
        event.dropped = false;
        box->staged[box->staged_count++] = event;
    }
}

void sandbox_use(sandbox *box, sandbox_tool tool, vec2s place) {
    if (tool == SANDBOX_TROOP) {
        sim_troop troop = troop_at(box, place);
        place_piece(box, (path_event){.action = PATH_SPAWN, .place = troop.place, .troop = troop});
    } else if (tool == SANDBOX_CART) {
        place_piece(box, (path_event){.action = PATH_CART, .place = place});
    } else if (tool == SANDBOX_SHELL) {
        sim_fire_fort_gun(box->battle, place, box->blast_size, SHELL_SECONDS);
    } else {
        cause(box, (path_event){.action = PATH_EXPLODE, .place = place, .size = box->blast_size});
    }
}

static void resize_blast(sandbox *box, float factor) {
    float size = box->blast_size * factor;
    box->blast_size =
        hr_clampf(factor > 1 ? ceilf(size) : floorf(size), SIM_MIN_BLAST_SIZE, SIM_MAX_BLAST_SIZE);
}

// After the last comes the shell, which a gamepad has no button for.
static void pick_next_kind(sandbox *box) {
    bool last = box->tool == SANDBOX_TROOP && box->troop.kind == SIM_KIND_COUNT - 1;
    box->tool = last ? SANDBOX_SHELL : SANDBOX_TROOP;
    box->troop.kind = (sim_kind)((box->troop.kind + !last) % SIM_KIND_COUNT);
}

void sandbox_do(sandbox *box, action which) {
    switch (which) {
    case ACTION_TEAM:
        box->troop.team = (sim_team)((box->troop.team + 1) % SIM_TEAM_COUNT);
        box->tool = SANDBOX_TROOP;
        break;
    case ACTION_KIND:
        pick_next_kind(box);
        break;
    case ACTION_BIGGER:
    case ACTION_SMALLER:
        resize_blast(box, which == ACTION_BIGGER ? SIZE_STEP : 1 / SIZE_STEP);
        break;
    case ACTION_START:
        start_battle(box);
        break;
    case ACTION_CLEAR:
    case ACTION_RESET:
        box->staged_count = which == ACTION_CLEAR ? 0 : box->staged_count;
        box->tool = SANDBOX_TROOP;
        set_stage(box, SANDBOX_STAGING);
        break;
    case ACTION_FREEZE:
        box->frozen = !box->frozen;
        break;
    case ACTION_SLOW:
        box->slow = !box->slow;
        break;
    case ACTION_RECORD:
        (box->recorder ? sandbox_stop_recording : start_recording)(box);
        break;
    default:
        break;
    }
}

static void find_winner(sandbox *box) {
    const int *standing = sim_get_state(box->battle)->standing;
    if (box->stage == SANDBOX_STAGING) {
        return;
    }
    if (standing[SIM_DEFENDERS] > 0 && standing[SIM_ATTACKERS] > 0) {
        box->stage = SANDBOX_RUNNING;
        box->contested = true;
    } else if (box->contested && box->stage == SANDBOX_RUNNING) {
        int left = standing[SIM_DEFENDERS] + standing[SIM_ATTACKERS];
        bool defended = standing[SIM_DEFENDERS] > 0;
        const char *title = defended ? "The defenders win" : "The attackers win";
        char text[64];
        snprintf(text, sizeof text, "%s left standing", theme_number(left).text);
        notices_banner(box->messages, defended ? THEME_BLUE : THEME_ORANGE, left ? title : "A draw",
                       text, 8);
        box->stage = SANDBOX_DECIDED;
    }
}

// A block's key shows it while held, and places it when let go. The others repeat.
static void use_tools(sandbox *box, const controls *input, vec2s place, bool on_panel) {
    static const int counts[] = {1, 100, 1000};
    for (int i = 0; i < HR_COUNT(counts); i++) {
        action key = (action)(ACTION_SPAWN_1 + i);
        if (controls_down(input, key) || controls_released(input, key)) {
            box->troop.count = counts[i];
            box->shown_tool = SANDBOX_TROOP;
        }
        if (controls_released(input, key) && !on_panel) {
            sandbox_use(box, SANDBOX_TROOP, place);
        }
    }
    if (on_panel) {
        return;
    }
    if (controls_repeated(input, ACTION_MORTAR)) {
        sandbox_use(box, box->tool, place);
    }
    if (controls_repeated(input, ACTION_EXPLODE)) {
        sandbox_use(box, SANDBOX_BLAST, place);
    }
    if (controls_repeated(input, ACTION_CART)) {
        sandbox_use(box, SANDBOX_CART, place);
    }
}

void sandbox_update(sandbox *box, const controls *input, vec2s place, bool on_panel) {
    find_winner(box);
    box->previews = input && !on_panel;
    if (!input) {
        return;
    }
    for (action which = 0; which < ACTION_COUNT; which++) {
        bool repeats = which == ACTION_BIGGER || which == ACTION_SMALLER;
        if (repeats ? controls_repeated(input, which) : controls_pressed(input, which)) {
            sandbox_do(box, which);
        }
    }
    box->shown_tool = box->tool;
    use_tools(box, input, place, on_panel);
    if (box->previews && box->shown_tool == SANDBOX_TROOP) {
        box->shown_troop = troop_at(box, place);
    }
}
