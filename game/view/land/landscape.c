#include "game/view/land/landscape.h"

#include "game/view/land/buildings/structures.h"
#include "game/view/land/forest.h"
#include "game/view/land/grass.h"
#include "game/view/land/sky.h"
#include "game/view/land/terrain.h"
#include "game/view/land/water.h"
#include "game/view/ruin/scars.h"
#include "game/world/world.h"

#include <math.h>
#include <stdlib.h>

struct landscape {
    const world_data *data;
    sky weather;
    terrain ground;
    water lake;
    forest woods;
    grass turf;
    structures built;
    scars *painter;
};

// The parts load side by side, the slowest first.
enum { TERRAIN, FOREST, STRUCTURES, SKY, WATER, GRASS, PART_COUNT };

typedef struct loading {
    landscape *land;
    const world *valley;
    const view_options *options;
    bool loaded[PART_COUNT];
    hr_error errors[PART_COUNT];
} loading;

static bool load_part(const loading *work, int part, hr_error *error) {
    landscape *land = work->land;
    const char *textures = work->options->texture_folder;
    switch (part) {
    case TERRAIN:
        return terrain_load(&land->ground, work->valley, work->options->baked_folder, textures,
                            error);
    case FOREST:
        return forest_load(&land->woods, work->valley, textures, error);
    case STRUCTURES:
        return structures_load(&land->built, textures, error);
    case SKY:
        return sky_load(&land->weather, work->valley, textures, error);
    case WATER:
        return water_load(&land->lake, work->valley, textures, error);
    default:
        return grass_load(&land->turf, &land->ground.uniforms, textures, error);
    }
}

static void load_job(void *context, int part, int worker) {
    (void)worker;
    loading *work = context;
    work->loaded[part] = load_part(work, part, &work->errors[part]);
}

static bool load_parts(loading *work, hr_jobs *jobs, hr_error *error) {
    hr_jobs_for(jobs, "landscape", PART_COUNT, load_job, work);
    for (int part = 0; part < PART_COUNT; part++) {
        if (!work->loaded[part]) {
            return hr_fail(error, work->errors[part].kind, "%s", work->errors[part].message);
        }
    }
    return true;
}

landscape *landscape_create(const world *valley, const view_options *options, hr_jobs *jobs,
                            hr_error *error) {
    landscape *land = calloc(1, sizeof *land);
    if (!land) {
        hr_fail_memory(error);
        return NULL;
    }
    land->data = world_get_data(valley);
    if (load_parts(&(loading){land, valley, .options = options}, jobs, error)) {
        land->painter = scars_create(land->ground.maps, valley, error);
    }
    if (!land->painter) {
        landscape_destroy(land);
        return NULL;
    }
    return land;
}

void landscape_destroy(landscape *land) {
    if (land) {
        sky_free(&land->weather);
        terrain_free(&land->ground);
        water_free(&land->lake);
        forest_free(&land->woods);
        grass_free(&land->turf);
        structures_free(&land->built);
        scars_destroy(land->painter);
        free(land);
    }
}

scene_uniforms landscape_uniforms(const landscape *land, const view_frame *frame) {
    return (scene_uniforms){.eye = frame->camera.eye,
                            .seconds = (float)fmod(frame->seconds, SCENE_PERIOD_SECONDS),
                            .shade_heights = land->data->shade_heights,
                            .cloud_cells = land->weather.cloud_cells,
                            .cloud_drift = sky_cloud_drift(frame->seconds)};
}

// What the lake reflects, as well.
static void record_large_things(const landscape *land, const view_context *context,
                                view_counts *counts) {
    structures_record(&land->built, context);
    counts->terrain_patches = terrain_record(&land->ground, context);
    counts->trees = forest_record(&land->woods, context);
    sky_record(&land->weather, context);
}

void landscape_record_casters(const landscape *land, const view_context *context) {
    structures_record(&land->built, context);
    forest_record(&land->woods, context);
}

hr_draw_list *landscape_record(const landscape *land, const view_context *context,
                               view_counts *counts) {
    scars_record(land->painter, context);
    view_context mirrored = {0};
    if (water_record(&land->lake, &land->ground.uniforms, context, &mirrored)) {
        record_large_things(land, &mirrored, &(view_counts){0});
    }
    grass_record(&land->turf, context);
    record_large_things(land, context, counts);
    return mirrored.list;
}
