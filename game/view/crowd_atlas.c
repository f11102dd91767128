#include "game/view/crowd_atlas.h"

#include "engine/base/scalar.h"
#include "engine/render/renderer.h"
#include "shaders_sw/figure.h"
#include "shaders_sw/impostor.h"
#include "shaders_sw/materials.h"

#include <assert.h>
#include <cglm/struct.h>

// A row holds two poses of one figure, each from every heading at both elevations.
enum {
    HEADINGS = 8,
    ELEVATIONS = 2,
    VIEWS = HEADINGS * ELEVATIONS,
    FRAMES = 16,
    KINDS = SIM_GIANT,
    FIGURE_CELLS = FRAMES * VIEWS,
    FIGURE_ROWS = FIGURE_CELLS / IMPOSTOR_CELLS,
    CELL_TEXELS = 32,
    OVERSAMPLING = 2,
    MIP_LEVELS = 3,
};

static_assert(KINDS * SIM_TEAM_COUNT * FIGURE_ROWS == IMPOSTOR_CELLS, "the figures fill the atlas");

static const float elevations[ELEVATIONS] = {0.2f, 0.7f}; // radians
#define STEEP_TANGENT 0.48f                               // halfway between them

// Each animation's frames follow those of the one before.
static const struct {
    int first, count;
} reels[SIM_ANIMATION_COUNT] = {
    [SIM_IDLE] = {0, 1},  [SIM_MARCH] = {1, 6},  [SIM_ATTACK] = {7, 4},
    [SIM_FALL] = {11, 2}, [SIM_FLAIL] = {13, 1}, [SIM_CHEER] = {14, 2},
};

// A frame shows the middle of its share of the animation; a fall ends flat.
static pose_moment moment_of(int frame) {
    sim_animation animation = SIM_IDLE;
    while (frame >= reels[animation].first + reels[animation].count) {
        animation++;
    }
    float place = (float)(frame - reels[animation].first) + (animation == SIM_FALL ? 1 : 0.5f);
    return (pose_moment){animation, place / (float)reels[animation].count};
}

// The nearest eighth of a turn from +z towards +x.
static int heading_of(float x, float z) {
    const float tangent = 0.4142f; // of a sixteenth
    int eighths = (fabsf(x) > tangent * fabsf(z)) + (tangent * fabsf(x) > fabsf(z));
    eighths = z < 0 ? HEADINGS / 2 - eighths : eighths;
    return (x < 0 ? HEADINGS - eighths : eighths) % HEADINGS;
}

int atlas_cell(sim_kind kind, sim_team team, pose_moment moment, vec3s towards_viewer) {
    vec3s v = towards_viewer;
    int count = reels[moment.animation].count;
    int frame =
        reels[moment.animation].first + hr_mini((int)(moment.phase * (float)count), count - 1);
    bool steep = v.y * fabsf(v.y) > STEEP_TANGENT * STEEP_TANGENT * (v.x * v.x + v.z * v.z);
    int figure = (kind == SIM_RUNNER ? SIM_TEAM_COUNT : 0) + (int)team;
    return figure * FIGURE_CELLS + frame * VIEWS + steep * HEADINGS + heading_of(v.x, v.z);
}

// The figure turned so that a camera which looks along -z sees it as `cell` should show it.
static figure_instance pose_for_cell(const pose_table *table, sim_kind kind, int cell) {
    mat3s turn = glms_mat4_pick3(
        glms_rotate_y(glms_rotate_x(GLMS_MAT4_IDENTITY, elevations[cell / HEADINGS % ELEVATIONS]),
                      -2 * HR_PI * (float)(cell % HEADINGS) / HEADINGS));
    int column = cell % IMPOSTOR_CELLS, row = cell / IMPOSTOR_CELLS;
    vec3s middle = {{(float)(2 * column + 1 - IMPOSTOR_CELLS) * IMPOSTOR_HALF_SIZE,
                     (float)(FIGURE_ROWS - 2 * row - 1) * IMPOSTOR_HALF_SIZE, 0}};
    return (figure_instance){.axes = {turn.col[0], turn.col[1], turn.col[2]},
                             .origin = glms_vec3_muladds(turn.col[1], -IMPOSTOR_MIDDLE, middle),
                             .scale = 1,
                             .bones = pose_table_find(table, kind, moment_of(cell / VIEWS))->bones};
}

// Averages each 2x2 pixels, whose empty ones are black. A texel that has no cover takes the colour
// of one before it, so that filtering does not darken the outline.
static void shrink(const hr_image *to, const hr_image *from) {
    static_assert(OVERSAMPLING == 2, "four samples to a texel");
    const uint32_t neutral = 0x00605868, even = 0x00ff00ff;
    for (int y = 0; y < to->height; y++) {
        const uint32_t *upper = (const uint32_t *)hr_image_row(from, 2 * y);
        const uint32_t *lower = (const uint32_t *)hr_image_row(from, 2 * y + 1);
        uint32_t *texel = (uint32_t *)hr_image_row(to, y), colour = neutral;
        for (int x = 0; x < to->width; x++, upper += 2, lower += 2) {
            const uint32_t samples[] = {upper[0], upper[1], lower[0], lower[1]};
            uint32_t red_blue = 0, green = 0, count = 0;
            for (int i = 0; i < HR_COUNT(samples); i++) {
                if (samples[i] >> 24) {
                    red_blue += samples[i] & even;
                    green += samples[i] >> 8 & 255;
                    count++;
                }
            }
            if (count) {
                colour = (red_blue & 0xffff) / count | green / count << 8 |
                         (red_blue >> 16) / count << 16;
            }
            texel[x] = colour | count * 255 / 4 << 24;
        }
    }
}

// Draws one figure's rows. From this far away there is no perspective to speak of.
static bool draw_figure(hr_renderer *renderer, const hr_mesh *mesh, const pose_table *table,
                        sim_kind kind, const hr_image *target, hr_error *error) {
    const float distance = 3000;
    hr_camera camera = hr_camera_make(&(hr_camera_options){
        .eye = {{0, 0, distance}},
        .forward = {{0, 0, -1}},
        .field_of_view = 2 * atanf(FIGURE_ROWS * IMPOSTOR_HALF_SIZE / distance),
        .near = distance / 2,
        .output_width = target->width,
        .output_height = target->height});
    figure_instance instances[FIGURE_CELLS];
    for (int cell = 0; cell < FIGURE_CELLS; cell++) {
        instances[cell] = pose_for_cell(table, kind, cell);
    }
    hr_draw_list list = {0};
    hr_draw_list_begin(&list, &(hr_view){.camera = camera, .tone = HR_TONE_SQRT});
    hr_draw_list_add(&list, &(hr_draw){.material = &material_figure_paint,
                                       .mesh = mesh,
                                       .instances = instances,
                                       .instance_size = sizeof *instances,
                                       .instance_count = FIGURE_CELLS});
    bool drawn = hr_render_image(renderer, &list, target, NULL, error);
    hr_draw_list_free(&list);
    return drawn;
}

static bool draw_atlas(hr_renderer *renderer, const figure_meshes *figures, const pose_table *table,
                       const hr_image *atlas, hr_error *error) {
    const int height = FIGURE_ROWS * CELL_TEXELS;
    hr_image large = {0};
    bool drawn = hr_image_create(&large, OVERSAMPLING * atlas->width, OVERSAMPLING * height, error);
    for (int figure = 0; drawn && figure < KINDS * SIM_TEAM_COUNT; figure++) {
        sim_kind kind = figure / SIM_TEAM_COUNT;
        drawn = draw_figure(renderer, figures->meshes[kind][figure % SIM_TEAM_COUNT], table, kind,
                            &large, error);
        hr_image rows = hr_image_view(atlas, (hr_rect){0, figure * height, atlas->width, height});
        shrink(&rows, &large);
    }
    hr_image_free(&large);
    return drawn;
}

hr_texture *atlas_bake(const figure_meshes *figures, const pose_table *table, hr_error *error) {
    const int side = IMPOSTOR_CELLS * CELL_TEXELS;
    hr_jobs *jobs = hr_jobs_create(0, error);
    hr_renderer *renderer = jobs ? hr_renderer_create(jobs, hr_isa_best(), error) : NULL;
    hr_image atlas = {0};
    hr_texture *texture = NULL;
    if (renderer && hr_image_create(&atlas, side, side, error) &&
        draw_atlas(renderer, figures, table, &atlas, error)) {
        hr_texture_options options = {
            .clamp = true, .levels = MIP_LEVELS, .alpha = HR_ALPHA_CUTOUT};
        texture = hr_texture_create(&atlas, &options, error);
    }
    hr_image_free(&atlas);
    hr_renderer_destroy(renderer);
    hr_jobs_destroy(jobs);
    return texture;
}
