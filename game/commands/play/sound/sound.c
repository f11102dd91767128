#include "game/commands/play/sound/sound.h"

#include "engine/base/random.h"
#include "game/sim/plane.h"

#include <stdlib.h>

#define BREEZE_GAIN 0.07f
#define SOUND_SPEED 1200.0f // metres a second: distance is heard, and a hit still answers at once
#define PITCH_SPREAD 0.08f

struct sound {
    hr_audio *device;
    hr_clip clips[SOUND_COUNT];
    hr_random random;
};

static const struct {
    sound_name name;
    float gain;
    float half_distance; // at which it is half as loud; 0 for a sound from no place
} event_sounds[] = {
    [SIM_EVENT_BLAST] = {SOUND_BLAST, 1, 90},
    [SIM_EVENT_LAUNCH] = {SOUND_LAUNCH, 0.6f, 70},
    [SIM_EVENT_FUSE] = {SOUND_FUSE, 0.25f, 50},
    [SIM_EVENT_CLASH] = {SOUND_CLASH, 0.25f, 35},
    [SIM_EVENT_SHOT] = {SOUND_LAUNCH, 0.25f, 60},
    [SIM_EVENT_BUILT] = {SOUND_THUD, 0.9f, 150},
    [SIM_EVENT_WRECKED] = {SOUND_THUD, 1, 200},
    [SIM_EVENT_THUD] = {SOUND_THUD, 0.4f, 22},
    [SIM_EVENT_BEACON_HIT] = {SOUND_BELL, 0.14f, 150},
    [SIM_EVENT_SQUAD_LOST] = {SOUND_REFUSAL, 0.3f, 0},
    [SIM_EVENT_SPAWN] = {SOUND_WIND_UP, 0.45f, 80},
    [SIM_EVENT_LIMIT] = {SOUND_REFUSAL, 0.3f, 0},
    [SIM_EVENT_SCORE] = {SOUND_CHIME, 0.22f, 0},
    [SIM_EVENT_WAVE] = {SOUND_HORN, 0.55f, 0},
    [SIM_EVENT_WAVE_BEATEN] = {SOUND_FANFARE, 0.4f, 0},
    [SIM_EVENT_WON] = {SOUND_BELL, 0.6f, 0},
    [SIM_EVENT_LOST] = {SOUND_LAMENT, 0.55f, 0},
};

sound *sound_open(hr_error *error) {
    sound *speaker = calloc(1, sizeof *speaker);
    if (!speaker) {
        (void)hr_fail_memory(error);
        return NULL;
    }
    speaker->device = hr_audio_open(error);
    bool ready = speaker->device != NULL;
    for (int i = 0; ready && i < SOUND_COUNT; i++) {
        speaker->clips[i] = synth_make((sound_name)i);
        ready = speaker->clips[i].samples || hr_fail_memory(error);
    }
    if (!ready) {
        sound_close(speaker);
        return NULL;
    }
    hr_audio_play(speaker->device,
                  (hr_sound){&speaker->clips[SOUND_BREEZE], BREEZE_GAIN, .pitch = 1, .loop = true});
    return speaker;
}

void sound_close(sound *speaker) {
    if (speaker) {
        hr_audio_close(speaker->device);
        for (int i = 0; i < SOUND_COUNT; i++) {
            free(speaker->clips[i].samples);
        }
        free(speaker);
    }
}

void sound_set_volume(sound *speaker, float volume) {
    if (speaker) {
        hr_audio_set_volume(speaker->device, volume);
    }
}

void sound_play(sound *speaker, sound_name name, float gain, float pitch) {
    if (speaker) {
        hr_audio_play(speaker->device, (hr_sound){&speaker->clips[name], gain, .pitch = pitch});
    }
}

// Big things sound deep, and each link of a chain rings a whole tone higher.
static float event_pitch(const sim_event *event) {
    switch (event->kind) {
    case SIM_EVENT_BLAST:
        return powf(6 / event->size, 0.4f);
    case SIM_EVENT_CLASH:
        return sqrtf(1.9f / event->size);
    case SIM_EVENT_SHOT:
        return 2.6f;
    case SIM_EVENT_WRECKED:
        return 0.5f;
    case SIM_EVENT_SCORE:
        return exp2f((float)hr_mini(event->chain - 1, 9) / 6);
    default:
        return 1;
    }
}

void sound_play_event(sound *speaker, const sim_event *event, vec3s eye, vec3s look) {
    if (!speaker) {
        return;
    }
    hr_sound heard = {&speaker->clips[event_sounds[event->kind].name],
                      event_sounds[event->kind].gain, .pitch = event_pitch(event)};
    float half_distance = event_sounds[event->kind].half_distance;
    if (half_distance > 0) {
        vec3s offset = glms_vec3_sub(event->position, eye);
        float distance = glms_vec3_norm(offset);
        vec2s right = right_of(unit_or(place_of(look), (vec2s){{0, -1}}));
        heard.gain *= half_distance / (half_distance + distance);
        heard.pan = 0.8f * glms_vec2_dot(place_of(offset), right) / (distance + 5);
        heard.pitch *= 1 + hr_random_range(&speaker->random, -PITCH_SPREAD, PITCH_SPREAD);
        heard.delay_s = distance / SOUND_SPEED;
    }
    hr_audio_play(speaker->device, heard);
}
