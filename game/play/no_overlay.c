// Stands in for game/overlay until that exists.
#include "game/overlay/overlay.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
overlay *overlay_create(hr_error *error) {
    return (overlay *)error;
}
void overlay_destroy(overlay *panel) {
}
overlay_page overlay_get_page(const overlay *panel) {
    return OVERLAY_HIDDEN;
}
void overlay_set_page(overlay *panel, overlay_page page) {
}
void overlay_update(overlay *panel, const loop *frames, const loop_frame *frame,
                    const overlay_input *input, loop_settings *settings) {
}
void overlay_draw(const overlay *panel, const loop *frames, hr_ui *ui) {
}
bool overlay_start_tour(overlay *panel, const loop *frames, const loop_settings *settings,
                        hr_error *error) {
    return hr_fail(error, HR_ERROR_SYSTEM, "the overlay is not built");
}
void overlay_stop_tour(overlay *panel, loop_settings *settings) {
}
const loop_scene *overlay_tour_scene(const overlay *panel) {
    return NULL;
}
