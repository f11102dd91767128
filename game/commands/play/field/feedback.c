#include "game/commands/play/field/feedback.h"

#include "game/hud/theme.h"
#include "game/sim/plane.h"

#include <stdio.h>
#include <string.h>

#define SHAKE_RADIANS 0.014f
#define SHAKE_FADE_SECONDS 0.8f
#define SHAKE_REACH 3.5f // blast radii within which the shake is at its strongest
#define ALARM_SECONDS 1.5f
#define POPUP_MERGING 25.0f // metres within which points join those still showing

void feedback_age(feedback *effects, float seconds) {
    effects->shake = hr_maxf(effects->shake - seconds / SHAKE_FADE_SECONDS, 0);
    effects->shake_seconds = effects->shake > 0 ? effects->shake_seconds + seconds : 0;
    effects->alarm_s = hr_maxf(effects->alarm_s - seconds, 0);
    for (popup *points = effects->popups; points < effects->popups + FEEDBACK_POPUPS; points++) {
        points->seconds_left = hr_maxf(points->seconds_left - seconds, 0);
    }
}

static void add_popup(feedback *effects, const sim_event *event) {
    for (popup *points = effects->popups; points < effects->popups + FEEDBACK_POPUPS; points++) {
        if (points->seconds_left > FEEDBACK_POPUP_SECONDS / 3 &&
            glms_vec3_distance(points->position, event->position) < POPUP_MERGING) {
            points->points += event->count;
            points->seconds_left =
                event->chain > points->chain ? FEEDBACK_POPUP_SECONDS : points->seconds_left;
            points->chain = hr_maxi(points->chain, event->chain);
            return;
        }
    }
    memmove(effects->popups + 1, effects->popups, (FEEDBACK_POPUPS - 1) * sizeof(popup));
    effects->popups[0] =
        (popup){event->position, event->count, event->chain, FEEDBACK_POPUP_SECONDS};
}

static void announce(const sim_event *event, const sim_status *status, notices *messages) {
    char text[128];
    switch (event->kind) {
    case SIM_EVENT_LIMIT:
        snprintf(text, sizeof text, "The field is full: its limit is %s %s",
                 theme_number((int)event->size).text,
                 (int)event->size == SIM_MAX_SOLDIERS ? "soldiers" : "carts, and as many shells");
        notices_toast(messages, THEME_BAD, text);
        break;
    case SIM_EVENT_WRECKED:
        if (event->count != SIM_SIEGE_GUN) {
            notices_toast(messages, THEME_BAD,
                          event->count == SIM_BARRICADE ? "A barricade is broken"
                                                        : "A tower has fallen");
        }
        break;
    case SIM_EVENT_SQUAD_LOST:
        notices_toast(messages, THEME_BAD, "A squad is lost");
        break;
    case SIM_EVENT_WAVE:
        snprintf(text, sizeof text, "Wave %d: %s", status->wave, status->wave_title);
        notices_banner(messages, THEME_ACCENT, text, "", 2.5f);
        break;
    case SIM_EVENT_WAVE_BEATEN:
        snprintf(text, sizeof text, "%s points. Towers are mended, and squads refilled.",
                 theme_number(event->count).text);
        notices_banner(messages, THEME_GOOD, "Wave beaten", text, 3);
        break;
    case SIM_EVENT_WON:
        notices_banner(messages, THEME_GOOD, "Victory", status->advice, 3);
        break;
    case SIM_EVENT_LOST:
        notices_banner(messages, THEME_BAD, "Defeat", status->advice, 3);
        break;
    default:
        break;
    }
}

float feedback_answer(feedback *effects, const sim_event *event, const sim_status *status,
                      vec3s eye, notices *messages) {
    float shake = 0;
    if (event->kind == SIM_EVENT_BLAST) {
        float distance = glms_vec3_distance(event->position, eye);
        shake = hr_minf(SHAKE_REACH * event->size / hr_maxf(distance, 1), 1);
        effects->shake = hr_maxf(effects->shake, shake);
    } else if (event->kind == SIM_EVENT_SCORE) {
        add_popup(effects, event);
    } else if (event->kind == SIM_EVENT_BEACON_HIT) {
        effects->alarm_s = ALARM_SECONDS;
    } else {
        announce(event, status, messages);
    }
    return shake;
}

vec3s feedback_shaken(const feedback *effects, vec3s look) {
    float size = SHAKE_RADIANS * effects->shake * effects->shake;
    float time = effects->shake_seconds;
    vec2s aside = glms_vec2_scale(right_of(place_of(look)), size * sinf(53 * time));
    return glms_vec3_add(look, point_at(aside, size * sinf(71 * time + 1)));
}
