#include "game/loop/scenery.h"

#include "engine/scale/filter.h"
#include "game/loop/assets.h"
#include "game/world/world.h"

bool scenery_load(scenery *loaded, const loop_settings *settings, hr_error *error) {
    hr_path baked, textures;
    if (!assets_find("baked", &baked, error) || !assets_find("assets/textures", &textures, error)) {
        return false;
    }
    loaded->valley = world_load(baked.text, error);
    if (loaded->valley) {
        loaded->scene = view_create(
            loaded->valley,
            &(view_options){baked.text, textures.text, settings->threads, settings->isa}, error);
    }
    return loaded->scene != NULL;
}

void scenery_free(scenery *loaded) {
    if (loaded->scene) {
        view_destroy(loaded->scene);
    }
    if (loaded->valley) {
        world_destroy(loaded->valley);
    }
    *loaded = (scenery){0};
}

view_counts scenery_record(const scenery *loaded, const loop_settings *settings, view_frame frame,
                           hr_draw_list *list) {
    frame.output_width = settings->size.width;
    frame.output_height = settings->size.height;
    frame.quality = settings->quality;
    frame.with_movers |= loop_filter(settings)->kind == HR_FILTER_TEMPORAL;
    return view_record(loaded->scene, &frame, list);
}
