// What the loop knows about a frame once it has flipped.
#pragma once

#include "engine/base/rect.h"
#include "engine/pacing/controller.h"
#include "engine/pacing/pacer.h"
#include "game/view/view.h"

// docs/architecture.md says what each does.
typedef enum loop_stage {
    LOOP_STAGE_PREPARE,
    LOOP_STAGE_OFFSCREEN,
    LOOP_STAGE_GEOMETRY,
    LOOP_STAGE_TILES,
    LOOP_STAGE_POST,
    LOOP_STAGE_UI,
    LOOP_STAGE_SCALE,
    LOOP_STAGE_COUNT
} loop_stage;

typedef struct loop_record {
    uint64_t number; // loop_frame.number
    // With the scene at half rate, the UI's frames and the scene's are separate records.
    bool has_scene, has_ui;
    bool dropped, torn;
    bool after_pause; // the first after a stopped process, loop_finish or a new start: not judged

    hr_frame_statistics statistics; // CPU ticks; hr_ticks_to_ms converts them
    hr_derived_statistics derived;
    double render_ms; // the title's GPU time: rendering, scaling and compositing
    double system_ms; // the system's slices within the frame
    double cpu_ms;    // the game thread from origin to present: input, simulation, recording
    double record_ms; // the part of that which went on the draw list

    // For frames with a scene.
    double frame_ms; // from the flip of the scene before
    int width, height;
    hr_size display_size;
    bool automatic;       // the controller chose the size
    hr_decision decision; // its reason, detail shed and so on; for a fixed size only the budget
    view_quality quality;
    view_counts counts;
    int soldiers;                                 // in the simulation, drawn or not
    int64_t triangles_submitted, triangles_drawn; // before and after culling
    double stage_ms[LOOP_STAGE_COUNT]; // from the start of its first job to the end of its last
    uint64_t picture_hash;             // of the scene plane, if loop_options.hash_pictures
} loop_record;
