#include "game/view/landscape.h"

#include "game/view/sky.h"
#include "game/view/terrain.h"
#include "game/world/world.h"

#include <math.h>
#include <stdlib.h>

struct landscape {
    const world_data *data;
    sky heaven;
    terrain ground;
};

landscape *landscape_create(const world *valley, const char *baked_folder,
                            const char *texture_folder, hr_error *error) {
    landscape *land = calloc(1, sizeof *land);
    if (!land) {
        hr_fail_memory(error);
        return NULL;
    }
    land->data = world_get_data(valley);
    if (!sky_load(&land->heaven, texture_folder, error) ||
        !terrain_load(&land->ground, valley, baked_folder, texture_folder, error)) {
        landscape_destroy(land);
        return NULL;
    }
    return land;
}

void landscape_destroy(landscape *land) {
    if (land) {
        sky_free(&land->heaven);
        terrain_free(&land->ground);
        free(land);
    }
}

scene_uniforms landscape_uniforms(const landscape *land, const view_frame *frame) {
    return (scene_uniforms){.eye = frame->camera.eye,
                            .seconds = (float)fmod(frame->seconds, SCENE_PERIOD_SECONDS),
                            .shade_heights = land->data->shade_heights[0],
                            .cloud_cells = land->heaven.cloud_cells,
                            .cloud_drift = sky_cloud_drift(frame->seconds)};
}

void landscape_record(const landscape *land, const view_context *context, view_counts *counts) {
    counts->terrain_patches = terrain_record(&land->ground, context);
    sky_record(&land->heaven, context);
}
