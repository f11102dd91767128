// Commanding a game and staging a battle, by pointer, keys and gamepad.
#include "game/commands/play/field/ramparts.h"
#include "game/commands/play/panels/panels.h"
#include "game/sim/plane.h"
#include "game/world/world.h"
#include "tests/game/commands/play/fixture.h"

#include <string.h>

#define KEY HR_KEY_LETTER

static const sim_state *now;
static const sim_status *status;

static void enter(match_mode mode) {
    open_game(false);
    app_enter(game, mode, false);
    now = sim_get_state(game->field.battle);
    status = sim_get_status(game->field.battle);
}

static void click_button(const char *name) {
    hr_font *font = hr_font_create(NULL);
    hr_ui *ui = hr_ui_create(font, SMALL_WIDTH, SMALL_HEIGHT, NULL);
    button_list list = {0};
    hud_frame frame = {&game->field, .floor = HR_UI_MIN_HEIGHT - 32};
    (game->field.mode == MODE_GAME ? game_panels_list : sandbox_panels_list)(&frame, ui, &list);
    hr_ui_destroy(ui);
    hr_font_destroy(font);
    int index = 0;
    while (strcmp(list.items[index].name, name) != 0) {
        assert_true(++index < list.count);
    }
    point(hr_ui_middle(list.items[index].rect), HR_MOUSE_LEFT);
}

static lesson lesson_now(void) {
    return lessons_current(game->field.battle, game->field.has_looked_round);
}

static int marks_of(view_tint tint) {
    int count = 0;
    for (int i = 0; i < game->field.guides.mark_count; i++) {
        count += game->field.guides.marks[i].tint == tint;
    }
    return count;
}

TEST(the_fort_is_in_view_and_each_hint_works_when_followed) {
    enter(MODE_GAME);
    const hr_ui_rect clear_of_panels = {400, 250, 1120, 650};
    assert_true(hr_ui_contains(clear_of_panels, shown_place(beacon_place())));
    for (int i = 0; i < WORLD_GATE_COUNT; i++) {
        vec2s gate = place_on_map(world_gates[i].centre);
        vec2s approach = moved(gate, place_on_map(world_gates[i].outwards), 15);
        assert_true(hr_ui_contains(clear_of_panels, shown_place(approach)));
    }
    assert_int_equal(lesson_now(), LESSON_FIRE);
    tap(KEY('F')); // at the starting crosshair
    let_pass(4);

    vec2s place;
    assert_int_equal(lesson_now(), LESSON_BUILD);
    assert_true(lessons_place(game->field.battle, &place));
    click_button("Mortar tower");
    point(shown_place(place), HR_MOUSE_LEFT);
    assert_true(sim_is_tower(&now->structures[SIM_FORT_GUNS]));
    assert_int_equal(status->uses[SIM_TOOL_MORTAR], 1); // neither click fired

    assert_int_equal(lesson_now(), LESSON_SQUAD);
    point(shown_at(glms_vec3_add(status->squads[0].flag, (vec3s){{0, 5, 0}})), HR_MOUSE_LEFT);
    assert_true(lessons_place(game->field.battle, &place));
    point(shown_place(place), HR_MOUSE_LEFT);
    assert_true(glms_vec2_distance(place_of(status->squads[0].flag), place) < 2);

    assert_int_equal(lesson_now(), LESSON_LOOK);
    assert_non_null(strstr(lessons_text(LESSON_LOOK, &game->input).text, "zoom with the wheel"));
    tap(HR_WHEEL_UP);
    assert_int_equal(lesson_now(), LESSON_CALL);
    tap(KEY('N'));
    assert_true(status->stage == SIM_STAGE_WAVE && status->uses[SIM_TOOL_MORTAR] == 1);
}

TEST(a_key_shows_its_tool_and_escape_puts_it_down) {
    enter(MODE_GAME);
    let_pass(3);
    point(shown_place(place_of(status->squads[0].flag)), HR_BUTTON_NONE);
    assert_true(marks_of(VIEW_TINT_WARNING) > 0 && game->field.player.preview.friends > 0);
    point((hr_ui_point){1200, 540}, HR_BUTTON_NONE);
    tap(HR_KEY_1 + 2);
    assert_true(game->field.guides.plan.health > 0 && marks_of(VIEW_TINT_WARNING) == 0);
    tap(HR_KEY_ESCAPE);
    assert_true(game->menus.screen == SCREEN_HUD && game->field.guides.plan.health == 0);
    tap(HR_KEY_1 + 2);
    assert_int_equal(status->uses[SIM_TOOL_BARRICADE], 0);
    tap(HR_MOUSE_LEFT);
    assert_true(status->uses[SIM_TOOL_BARRICADE] == 1 && status->uses[SIM_TOOL_MORTAR] == 0);
    click_button("Barrage");
    assert_int_equal(game->field.player.tool, SIM_TOOL_BARRAGE);
    tap(HR_MOUSE_RIGHT);
    assert_int_equal(game->field.player.tool, SIM_TOOL_MORTAR);

    tap(KEY('V')); // at the crosshair, a key aims while it is held
    hr_input holding = {.held[KEY('E')] = true, .pressed[KEY('E')] = true};
    play_frame(holding);
    assert_true(game->field.player.shown_tool == SIM_TOOL_CART && status->uses[SIM_TOOL_CART] == 0);
    play_frame((hr_input){0});
    assert_int_equal(status->uses[SIM_TOOL_CART], 1);
}

static void push(hr_button pushed) {
    hr_input input = {.pad_connected = true};
    input.pressed[pushed] = true;
    play_frame(input);
    play_frame((hr_input){.pad_connected = true});
}

TEST(a_gamepad_builds_upgrades_and_gives_orders) {
    enter(MODE_GAME);
    play_frame((hr_input){.pad_connected = true, .left_stick = {1, 0}});
    let_pass(0.3f);
    assert_true(game->field.view.focus.x > sim_first_target().x + 10);
    for (int i = 0; i < SIM_TOOL_CANNON_TOWER; i++) {
        push(HR_PAD_RIGHT);
    }
    let_pass(1);
    camera_approach(&game->field.view, (vec2s){{40, 110}}, 1); // the pan depended on frame times
    push(HR_PAD_RIGHT_TRIGGER);
    push(HR_PAD_LEFT);
    push(HR_PAD_RIGHT_TRIGGER);
    assert_int_equal(now->structures[SIM_FORT_GUNS].level, 1);
    push(HR_PAD_X);
    push(HR_PAD_RIGHT_TRIGGER);
    assert_true(status->moves == 1 && status->uses[SIM_TOOL_MORTAR] == 0);
    push(HR_PAD_RIGHT_STICK);
    assert_int_equal(game->field.view.mode, CAMERA_WALKING);
}

TEST(no_steering_leaves_the_eye_under_the_ground_or_a_walker_in_a_wall) {
    enter(MODE_SANDBOX);
    hr_random random = {11};
    camera *seen = &game->field.view;
    float nearest = INFINITY, farthest = 0;
    for (int burst = 0; burst < 400; burst++) {
        camera_set_mode(seen, (camera_mode)hr_random_below(&random, CAMERA_FLYING + 1));
        steering wish = {.sprint = burst % 4 != 0};
        float *values[] = {&wish.forward, &wish.right, &wish.up,
                           &wish.turn,    &wish.tilt,  &wish.zoom};
        for (int i = 0; i < HR_COUNT(values); i++) {
            *values[i] = hr_random_range(&random, -1, 1) * (i == 3 || i == 4 ? 0.03f : 1);
        }
        for (int frames = hr_random_below(&random, 100); frames >= 0; frames--) {
            camera_update(seen, &wish, seen->focus, hr_random_range(&random, 0, 0.1f));
            vec3s eye = camera_eye(seen);
            assert_true(eye.y > world_ground_height(seen->land, eye.x, eye.z) + 1 && eye.y > 1);
            assert_float_equal(glms_vec3_norm(camera_look(seen)), 1, 1e-3);
            assert_true(seen->mode != CAMERA_WALKING ||
                        sim_is_walkable(seen->battle, place_of(seen->eye)) ||
                        (ramparts_are_near(place_of(seen->eye)) &&
                         seen->eye.y > ramparts_height(place_of(seen->eye)) + 1));
            nearest = hr_minf(nearest, seen->distance);
            farthest = hr_maxf(farthest, seen->distance);
        }
    }
    assert_true(nearest < 3 && farthest > 400);
}

// Returns the height of the eye afterwards.
static float walk_for(float seconds, float yaw) {
    camera *seen = &game->field.view;
    seen->yaw = yaw;
    camera_update(seen, &(steering){.forward = 1}, seen->focus, seconds);
    camera_update(seen, &(steering){0}, seen->focus, 1.5f);
    return seen->eye.y;
}

static float drop_at(float x, float z) {
    camera *seen = &game->field.view;
    camera_set_mode(seen, CAMERA_RAISED);
    camera_approach(seen, (vec2s){{x, z}}, 1);
    camera_set_mode(seen, CAMERA_WALKING);
    return seen->eye.y;
}

TEST(a_walker_climbs_to_the_wall_walk_and_is_stopped_by_a_hedge) {
    const float north = 0, east = HR_PI / 2, south = HR_PI, west = -HR_PI / 2;
    enter(MODE_SANDBOX);
    float in_yard = drop_at(WORLD_FORT_X - 16, WORLD_FORT_Z - 17);
    float on_wall = in_yard + WORLD_WALL_WALK;
    assert_float_equal(walk_for(1, north), in_yard, 0.1); // the stairs' side is too high
    walk_for(1, west);
    walk_for(0.15f, north);
    assert_float_equal(walk_for(2, east), on_wall, 0.1);
    assert_float_equal(walk_for(2, north), on_wall, 0.1); // the battlement holds
    assert_float_equal(walk_for(1, south), in_yard, 0.1);
    assert_float_equal(drop_at(WORLD_FORT_X, WORLD_FORT_Z + WORLD_FORT_HALF_SIZE), on_wall, 0.1);

    drop_at(-50, 140);
    walk_for(2, north);
    assert_true(game->field.view.eye.z > 133);
}

TEST(points_cover_no_others) {
    hr_random random = {3};
    for (int round = 0; round < 200; round++) {
        hr_ui_rect boxes[FEEDBACK_POPUPS];
        for (int i = 0; i < FEEDBACK_POPUPS; i++) {
            boxes[i] =
                (hr_ui_rect){hr_random_range(&random, 0, 200), hr_random_range(&random, 0, 60),
                             hr_random_range(&random, 40, 220), i % 2 ? 26 : 34};
        }
        markers_spread(boxes, FEEDBACK_POPUPS);
        for (int pair = 0; pair < FEEDBACK_POPUPS * FEEDBACK_POPUPS; pair++) {
            hr_ui_rect a = boxes[pair / FEEDBACK_POPUPS], b = boxes[pair % FEEDBACK_POPUPS];
            assert_true(pair / FEEDBACK_POPUPS == pair % FEEDBACK_POPUPS || a.x >= b.x + b.width ||
                        b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height);
        }
    }
}

TEST(a_staged_battle_waits_has_a_winner_and_is_reset) {
    enter(MODE_SANDBOX);
    point(shown_place((vec2s){{0, 10}}), HR_BUTTON_NONE);
    assert_true(marks_of(VIEW_TINT_ATTACKERS) >= 100);
    tap(HR_MOUSE_LEFT);
    click_button("Defenders");
    click_button("Musketeers");
    click_button("One");
    point(shown_place((vec2s){{0, 40}}), HR_MOUSE_LEFT);
    let_pass(15);
    assert_true(now->standing[SIM_ATTACKERS] == 100 && now->standing[SIM_DEFENDERS] == 1);
    click_button("Start");
    let_pass(20);
    assert_int_equal(game->field.box.stage, SANDBOX_DECIDED);
    assert_string_equal(game->messages.banner.title, "The attackers win");
    click_button("Reset");
    push(HR_PAD_RIGHT); // past the last kind
    assert_int_equal(game->field.box.tool, SANDBOX_SHELL);
    assert_true(now->standing[SIM_ATTACKERS] == 100 && now->standing[SIM_DEFENDERS] == 1);
}

TEST(spawning_past_the_limit_says_so) {
    enter(MODE_SANDBOX);
    tap(KEY('P'));
    for (int i = 0; i < SIM_MAX_SOLDIERS / 1000; i++) {
        tap(HR_KEY_1 + 2);
    }
    assert_string_equal(game->messages.toasts[0].text, "");
    tap(HR_KEY_1);
    assert_int_equal(now->soldier_count, SIM_MAX_SOLDIERS);
    assert_non_null(strstr(game->messages.toasts[0].text, "10,000 soldiers"));
    tap(KEY('X'));
    assert_int_equal(now->soldier_count, 0);
}

TEST(the_player_flies_on_while_the_sandbox_is_paused) {
    enter(MODE_SANDBOX);
    tap(KEY('G'));
    tap(KEY('P'));
    uint64_t steps = now->steps;
    float start_z = game->field.view.eye.z;
    play_frame((hr_input){.held[KEY('W')] = true});
    let_pass(1);
    assert_true(game->field.view.eye.z < start_z - 10);
    assert_int_equal(now->steps, steps);
    tap(KEY('O'));
    tap(KEY('P'));
    steps = now->steps;
    let_pass(1);
    assert_in_range(now->steps - steps, 11, 13);
}

#define GAME_TEST(name) cmocka_unit_test_teardown(name, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_fort_is_in_view_and_each_hint_works_when_followed),
        GAME_TEST(a_key_shows_its_tool_and_escape_puts_it_down),
        GAME_TEST(a_gamepad_builds_upgrades_and_gives_orders),
        GAME_TEST(no_steering_leaves_the_eye_under_the_ground_or_a_walker_in_a_wall),
        GAME_TEST(a_walker_climbs_to_the_wall_walk_and_is_stopped_by_a_hedge),
        GAME_TEST(points_cover_no_others),
        GAME_TEST(a_staged_battle_waits_has_a_winner_and_is_reset),
        GAME_TEST(spawning_past_the_limit_says_so),
        GAME_TEST(the_player_flies_on_while_the_sandbox_is_paused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
