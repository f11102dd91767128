#include "game/view/view.h"

#include "engine/base/scalar.h"
#include "game/view/context.h"
#include "game/view/crowd/crowd.h"
#include "game/view/defences/defences.h"
#include "game/view/effects/effects.h"
#include "game/view/land/landscape.h"
#include "game/view/ruin/shocks.h"
#include "game/view/sunlight.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/scene.h"

#include <cglm/struct.h>
#include <stdlib.h>

#define NEAR_PLANE 0.15f
#define FARTHEST_EYE 20000.0f
#define EXPOSURE 0.72f
#define BLOOM 0.42f

const char *const view_quality_names[VIEW_QUALITY_COUNT] = {"low", "medium", "high", "ultra"};

struct view {
    const world *valley;
    landscape *land;
    crowd *figures;
    particles *pool;
    defences *works;
    sunlight sun;
};

view *view_create(const world *valley, const view_options *options, hr_error *error) {
    view *scene = calloc(1, sizeof *scene);
    if (!scene) {
        hr_fail_memory(error);
        return NULL;
    }
    scene->valley = valley;
    hr_jobs *jobs = hr_jobs_create(options->threads, error);
    scene->land = jobs ? landscape_create(valley, options, jobs, error) : NULL;
    scene->figures = scene->land ? crowd_create(jobs, options->isa, error) : NULL;
    hr_jobs_destroy(jobs);
    scene->pool = scene->figures ? particles_create(options->texture_folder, error) : NULL;
    scene->works = scene->pool ? defences_create(error) : NULL;
    if (!scene->works) {
        view_destroy(scene);
        return NULL;
    }
    return scene;
}

void view_destroy(view *scene) {
    if (scene) {
        landscape_destroy(scene->land);
        crowd_destroy(scene->figures);
        particles_destroy(scene->pool);
        defences_destroy(scene->works);
        sunlight_free(&scene->sun);
        free(scene);
    }
}

static view_frame made_harmless(const view_frame *given) {
    static const sim_state empty = {.beacon_health = 1};
    view_frame frame = *given;
    view_camera *camera = &frame.camera;
    for (int i = 0; i < 3; i++) {
        camera->eye.raw[i] = hr_clampf(camera->eye.raw[i], -FARTHEST_EYE, FARTHEST_EYE);
    }
    float length = glms_vec3_norm(camera->look);
    camera->look = length > 1e-6f && length < 1e12f ? camera->look : (vec3s){{0, 0, -1}};
    camera->vertical_fov =
        camera->vertical_fov > 0 ? hr_clampf(camera->vertical_fov, 0.02f, 2.6f) : VIEW_DEFAULT_FOV;
    frame.output_width = hr_maxi(frame.output_width, 1);
    frame.output_height = hr_maxi(frame.output_height, 1);
    frame.seconds = frame.seconds > 0 && frame.seconds < 1e12 ? frame.seconds : 0;
    frame.state = frame.state ? frame.state : &empty;
    frame.step_share = hr_clampf(frame.step_share, 0, 1);
    frame.quality = (view_quality)hr_clampi((int)frame.quality, 0, VIEW_QUALITY_COUNT - 1);
    frame.shed = hr_clampi(frame.shed, 0, VIEW_SHED_MAX);
    return frame;
}

static hr_camera camera_of(const view_frame *frame) {
    return hr_camera_make(&(hr_camera_options){.eye = frame->camera.eye,
                                               .forward = frame->camera.look,
                                               .field_of_view = frame->camera.vertical_fov,
                                               .near = NEAR_PLANE,
                                               .output_width = frame->output_width,
                                               .output_height = frame->output_height});
}

// The effects are slow to record, so that is done once, and their draws are dealt out.
static void record_casters(view *scene, const view_context *context, int list_count) {
    view_context casting = sunlight_casters(&scene->sun, context, list_count - 1);
    hr_draw_list effects = {.view = casting.list->view, .owner = context->list}, *smoke = NULL;
    casting.list = &effects;
    effects_record(scene->pool, &casting);
    for (int i = 0; i < effects.draw_count; i++) {
        if (effects.draws[i].material == &material_puff_shadow) {
            smoke = smoke ? smoke : sunlight_smoke(&scene->sun, context);
            if (smoke) {
                hr_draw_list_add(smoke, &effects.draws[i]);
            }
        }
    }
    for (int index = 0; index < list_count; index++) {
        casting = sunlight_casters(&scene->sun, context, index);
        crowd_record(scene->figures, &casting);
        defences_record(scene->works, &casting);
        landscape_record_casters(scene->land, &casting);
        for (int i = 0; i < effects.draw_count; i++) {
            hr_draw_list_add(casting.list, &effects.draws[i]);
        }
    }
}

static void record_reflected_battle(view *scene, const view_context *context, hr_draw_list *list) {
    view_context mirrored = view_context_for(context, list);
    mirrored.mirrored = true;
    crowd_record(scene->figures, &mirrored);
    defences_record(scene->works, &mirrored);
    effects_record(scene->pool, &mirrored);
}

view_counts view_record(view *scene, const view_frame *frame, hr_draw_list *list) {
    static const float details[VIEW_QUALITY_COUNT] = {0.6f, 1, 1.1f, 2.2f};
    view_frame safe = made_harmless(frame);
    hr_camera camera = camera_of(&safe);
    hr_draw_list_begin(
        list, &(hr_view){.camera = camera,
                         .tone = HR_TONE_FILMIC,
                         .exposure = EXPOSURE,
                         .bloom = BLOOM,
                         .seconds = safe.seconds,
                         .smooth_edges = true,
                         // The deepest shadow and scorch count; fire light and glow add up.
                         .decal_sums = {false, false, true, true}});
    view_counts counts = {0};
    scene_uniforms *uniforms = hr_draw_list_allocate(list, sizeof *uniforms);
    if (!uniforms) {
        return counts;
    }
    *uniforms = landscape_uniforms(scene->land, &safe);
    shocks_describe(uniforms, &safe, list);
    list->view.globals = uniforms;
    view_context context = {
        .frame = &safe,
        .valley = scene->valley,
        .detail = details[safe.quality] * (1 - (float)safe.shed / (2 * VIEW_SHED_MAX)),
    };
    context = view_context_for(&context, list);
    int caster_lists = sunlight_begin(&scene->sun, &context, uniforms);
    if (caster_lists) {
        record_casters(scene, &context, caster_lists);
    }
    // Nearer things come first: what they hide is then never drawn.
    counts.soldiers = crowd_record(scene->figures, &context);
    defences_record(scene->works, &context);
    hr_draw_list *reflection = landscape_record(scene->land, &context, &counts);
    if (reflection && safe.quality >= VIEW_QUALITY_HIGH) {
        record_reflected_battle(scene, &context, reflection);
    }
    counts.particles = effects_record(scene->pool, &context);
    counts.blended_screens = particles_screens(scene->pool);
    return counts;
}

vec3s view_ray(const view_frame *frame, vec2s pixel) {
    view_frame safe = made_harmless(frame);
    hr_camera camera = camera_of(&safe);
    vec3s ray = glms_vec3_scale(camera.forward, camera.pixels_per_unit);
    ray = glms_vec3_muladds(camera.right, pixel.x - (float)safe.output_width / 2, ray);
    ray = glms_vec3_muladds(camera.up, (float)safe.output_height / 2 - pixel.y, ray);
    return glms_vec3_normalize(ray);
}

bool view_project(const view_frame *frame, vec3s point, vec2s *pixel) {
    view_frame safe = made_harmless(frame);
    vec4s clip = glms_mat4_mulv(camera_of(&safe).view_projection, glms_vec4(point, 1));
    if (!(clip.w > NEAR_PLANE)) {
        return false;
    }
    *pixel = (vec2s){{(0.5f + 0.5f * clip.x / clip.w) * (float)safe.output_width,
                      (0.5f - 0.5f * clip.y / clip.w) * (float)safe.output_height}};
    return true;
}
