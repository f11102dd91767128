// Plays clips of sound that the caller has made, several at once. One thread at a time.
#pragma once

#include "engine/base/error.h"

enum { HR_AUDIO_RATE = 44100, HR_AUDIO_VOICES = 32 };

// Mono samples within -1 to 1, at HR_AUDIO_RATE. They must outlive the device.
typedef struct hr_clip {
    float *samples;
    int count;
} hr_clip;

typedef struct hr_sound {
    const hr_clip *clip;
    float gain;    // 0 to 1
    float pan;     // -1 (left) to 1 (right)
    float pitch;   // speed of playing, 0.25 to 4
    float delay_s; // before it starts
    bool loop;     // until the device is closed
} hr_sound;

typedef struct hr_audio hr_audio;

// Fails with HR_ERROR_SYSTEM where there is no sound device. The functions below accept NULL and
// then do nothing, so a caller can warn and carry on in silence.
hr_audio *hr_audio_open(hr_error *error);
void hr_audio_close(hr_audio *audio);

// When all voices are busy, the sound replaces the faintest one, unless it is fainter still.
void hr_audio_play(hr_audio *audio, hr_sound sound);

// 0 to 1. At 0 the device rests.
void hr_audio_set_volume(hr_audio *audio, float volume);
