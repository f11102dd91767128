#include "game/commands/play/field/match.h"

#include "game/sim/plane.h"

// Of the view at the start. A game's has all three gates above the tools.
#define GAME_DISTANCE 180.0f
#define SANDBOX_DISTANCE 135.0f

// When a game ends, the view goes to the beacon and circles it.
#define END_PAN_RATE 2.0f
#define END_TURN_RATE 0.08f
#define END_DISTANCE 110.0f

// As the raised view draws back between these distances, soldiers grow until their ranks close.
#define ENLARGEMENT 0.55f
#define ENLARGED_FROM 35.0f
#define ENLARGED_BY 130.0f
enum { RUMBLE_MS = 180 };

bool match_open(match *field, const match_setup *setup, hr_error *error) {
    field->setup = *setup;
    field->battle = sim_create(setup->land, 0, error);
    return field->battle && path_load(&field->vista, "vista", error);
}

void match_close(match *field) {
    path_free(&field->vista);
    sim_destroy(field->battle);
}

void match_start(match *field, match_mode mode, sim_rules rules) {
    const vec2s meadow = {{0, 40}};
    const match_setup *setup = &field->setup;
    field->mode = mode;
    if (mode == MODE_VISTA) {
        field->flight = path_player_start(&field->vista, setup->land, field->battle, rules.seed);
    } else if (mode == MODE_GAME) {
        sim_start(field->battle, rules);
    } else {
        sim_reset(field->battle, rules.seed);
    }
    while (sim_next_event(field->battle, &field->event_cursor)) {
    }
    field->seconds = field->step_share = field->seconds_since_end = 0;
    field->view = mode == MODE_GAME
                      ? camera_start(setup->land, field->battle, sim_first_target(), GAME_DISTANCE)
                      : camera_start(setup->land, field->battle, meadow, SANDBOX_DISTANCE);
    field->has_looked_round = field->on_panel = false;
    field->player = (commander){0};
    field->effects = (feedback){0};
    field->guides.mark_count = 0;
    field->guides.plan.health = 0;
    setup->messages->banner = (notice){0};
    sandbox_start(&field->box, field->battle, setup->messages, setup->captures);
}

bool match_has_pointer(const match *field) {
    return field->view.mode == CAMERA_RAISED && field->setup.input->has_pointer;
}

void match_do(match *field, action which) {
    camera_mode now = field->view.mode;
    if (which == ACTION_VIEW) {
        camera_set_mode(&field->view, now == CAMERA_RAISED ? CAMERA_WALKING : CAMERA_RAISED);
    } else if (which == ACTION_FLY && field->mode == MODE_SANDBOX) {
        camera_set_mode(&field->view, now == CAMERA_FLYING ? CAMERA_WALKING : CAMERA_FLYING);
    } else if (field->mode == MODE_SANDBOX) {
        sandbox_do(&field->box, which);
    }
    if (now == CAMERA_RAISED && field->view.mode != now) {
        field->box.tool = SANDBOX_SHELL; // there is no pointer down there to pick it with
    }
}

static view_frame steady_view(const match *field) {
    const player_settings *settings = field->setup.settings;
    return (view_frame){.camera = {camera_eye(&field->view), camera_look(&field->view),
                                   glm_rad((float)settings->fov_degrees)},
                        .output_width = settings->loop.size.width,
                        .output_height = settings->loop.size.height,
                        .seconds = field->seconds,
                        .state = sim_get_state(field->battle),
                        .step_share = field->step_share,
                        .guides = &field->guides};
}

static void steer(match *field, controls *input, float seconds) {
    bool raised = field->view.mode == CAMERA_RAISED;
    steering wish = input ? controls_steering(input, raised) : (steering){0};
    field->has_looked_round |= wish.forward != 0 || wish.right != 0 || wish.zoom != 0;
    camera_update(&field->view, &wish, field->pointed_at, seconds);
    view_frame shown = steady_view(field);
    const hr_input *now = &field->setup.input->now;
    vec3s ray = match_has_pointer(field)
                    ? view_ray(&shown, (vec2s){{now->pointer_x, now->pointer_y}})
                    : shown.camera.look;
    field->pointed_at = sim_point_at(field->battle, shown.camera.eye, ray);
    if (!input) {
        return;
    }
    // The camera comes first where it shares a button with the sandbox, as the wheel.
    controls_consume(input, raised ? ACTION_ZOOM_IN : ACTION_UP);
    controls_consume(input, raised ? ACTION_ZOOM_OUT : ACTION_DOWN);
    if (controls_pressed(input, ACTION_VIEW)) {
        match_do(field, ACTION_VIEW);
    } else if (controls_pressed(input, ACTION_FLY)) {
        match_do(field, ACTION_FLY);
    }
}

static void take_steps(match *field, void (*step)(sim *), float seconds) {
    field->seconds += seconds;
    field->step_share += seconds / SIM_STEP_SECONDS;
    int steps = (int)field->step_share;
    field->step_share -= (float)steps;
    for (; steps > 0; steps--) {
        step(field->battle);
    }
}

static void advance_game(match *field, controls *input, float seconds) {
    field->player.previews = false;
    if (sim_is_over(sim_get_status(field->battle))) {
        field->seconds_since_end += seconds;
        if (field->view.mode != CAMERA_RAISED) {
            camera_set_mode(&field->view, CAMERA_RAISED);
        }
        field->view.wanted_distance = END_DISTANCE;
        field->view.yaw += END_TURN_RATE * seconds;
        camera_approach(&field->view, beacon_place(), hr_minf(END_PAN_RATE * seconds, 1));
    } else if (input) {
        commander_update(&field->player, field->battle, input, place_of(field->pointed_at),
                         match_has_pointer(field), field->on_panel);
        if (field->player.refused) {
            sound_play(field->setup.speaker, SOUND_REFUSAL, 0.3f, 1);
        }
    }
    take_steps(field, sim_play, seconds);
}

static void advance_sandbox(match *field, const controls *input, float seconds) {
    take_steps(field, sim_step, seconds * sandbox_time_scale(&field->box));
    vec3s eye = camera_eye(&field->view);
    path_camera shown = {eye, glms_vec3_muladds(camera_look(&field->view), 100, eye),
                         (float)field->setup.settings->fov_degrees};
    sandbox_record_frame(&field->box, field->seconds, &shown);
    sandbox_update(&field->box, input, place_of(field->pointed_at), field->on_panel);
    sandbox_record_frame(&field->box, field->seconds, &shown); // for one that has just begun
}

static void answer_events(match *field, float seconds) {
    const match_setup *setup = &field->setup;
    vec3s eye = camera_eye(&field->view), look = camera_look(&field->view);
    feedback_age(&field->effects, seconds);
    for (const sim_event *event; (event = sim_next_event(field->battle, &field->event_cursor));) {
        sound_play_event(setup->speaker, event, eye, look);
        float shake = feedback_answer(&field->effects, event, sim_get_status(field->battle), eye,
                                      setup->messages);
        if (shake > 0.3f && setup->settings->shake && setup->window && setup->input->on_pad) {
            hr_window_rumble(setup->window, shake, RUMBLE_MS);
        }
    }
}

static void lay_out_guides(match *field) {
    field->guides.mark_count = 0;
    field->guides.plan.health = 0;
    field->guides.enlargement =
        ENLARGEMENT *
        hr_smoothstepf(ENLARGED_FROM, ENLARGED_BY,
                       glms_vec3_distance(camera_eye(&field->view), field->view.focus)) *
        (field->view.mode == CAMERA_RAISED ? 1 - field->view.glide : 0);
    guide_layout layout = {&field->guides, field->battle, camera_eye(&field->view), field->seconds,
                           field->step_share};
    if (field->mode == MODE_GAME) {
        guides_for_game(&layout, &field->player);
    } else {
        guides_for_sandbox(&layout, &field->box, field->pointed_at);
    }
}

void match_advance(match *field, controls *input, float seconds) {
    if (field->mode == MODE_VISTA) {
        field->seconds = fmod(field->seconds + seconds, hr_maxf(field->vista.seconds, 1));
        path_player_seek(&field->flight, field->seconds);
        return;
    }
    steer(field, input, seconds);
    if (field->mode == MODE_GAME) {
        advance_game(field, input, seconds);
    } else {
        advance_sandbox(field, input, seconds);
    }
    lay_out_guides(field);
    answer_events(field, seconds);
}

loop_scene match_scene(const match *field) {
    loop_scene scene = {.battle = field->battle};
    scene.view = field->mode == MODE_VISTA ? path_player_view(&field->flight) : steady_view(field);
    if (field->setup.settings->shake) {
        scene.view.camera.look = feedback_shaken(&field->effects, scene.view.camera.look);
    }
    return scene;
}
