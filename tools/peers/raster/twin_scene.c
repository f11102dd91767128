#include "tools/peers/raster/twins.h"

#include <stdlib.h>

twin_batch *twin_scene_batch(twin_scene *scene, twin_material material, const hr_texture *texture) {
    twin_batch *batch = &scene->batches[scene->batch_count];
    if (scene->batch_count && batch[-1].material == material && batch[-1].texture == texture) {
        return batch - 1;
    }
    if (scene->batch_count == TWIN_MAX_BATCHES) {
        return NULL;
    }
    scene->batch_count++;
    *batch = (twin_batch){.material = material, .texture = texture};
    if (material != TWIN_LIT) {
        batch->cards = calloc(TWIN_MAX_ITEMS, sizeof *batch->cards);
        return batch->cards ? batch : NULL;
    }
    batch->vertices = calloc(TWIN_MAX_ITEMS, sizeof *batch->vertices);
    batch->indices = calloc(TWIN_MAX_ITEMS, sizeof *batch->indices);
    return batch->vertices && batch->indices ? batch : NULL;
}

void twin_scene_free(twin_scene *scene) {
    for (int i = 0; i < scene->batch_count; i++) {
        free(scene->batches[i].vertices);
        free(scene->batches[i].indices);
        free(scene->batches[i].cards);
    }
    scene->batch_count = 0;
}
