// The real scene, from places where a camera should not be.
#include "engine/base/scalar.h"
#include "engine/render/renderer.h"
#include "game/sim/sim.h"
#include "game/view/view.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/scene.h"
#include "shaders_sw/tree.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 90 };

static struct {
    world *valley;
    view *scene;
    sim *battle;
    hr_jobs *jobs[2];
    hr_renderer *renderers[2]; // the best on two workers, and the baseline on five
    hr_draw_list list;
    hr_image image;
} all;

static int set_up(void **state) {
    (void)state;
    view_options options = {BAKED_FOLDER, TEXTURE_FOLDER, 2, hr_isa_best()};
    all.valley = world_load(BAKED_FOLDER, NULL);
    all.scene = all.valley ? view_create(all.valley, &options, NULL) : NULL;
    all.battle = all.scene ? sim_create(all.valley, 1, NULL) : NULL;
    for (int i = 0; i < 2; i++) {
        all.jobs[i] = hr_jobs_create(i ? 5 : 2, NULL);
        all.renderers[i] =
            hr_renderer_create(all.jobs[i], i ? HR_ISA_BASELINE : hr_isa_best(), NULL);
    }
    return !all.battle || !hr_image_create(&all.image, WIDTH, HEIGHT, NULL);
}

static int tear_down(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        hr_renderer_destroy(all.renderers[i]);
        hr_jobs_destroy(all.jobs[i]);
    }
    hr_draw_list_free(&all.list);
    hr_image_free(&all.image);
    sim_destroy(all.battle);
    view_destroy(all.scene);
    world_destroy(all.valley);
    return 0;
}

static uint64_t draw(view_camera camera, view_quality quality, int renderer) {
    view_frame frame = {.camera = camera,
                        .output_width = WIDTH,
                        .output_height = HEIGHT,
                        .seconds = 3,
                        .state = sim_get_state(all.battle),
                        .quality = quality};
    view_record(all.scene, &frame, &all.list);
    assert_true(hr_render_image(all.renderers[renderer], &all.list, &all.image, NULL, NULL));
    return hr_image_hash(&all.image);
}

TEST(the_land_has_no_cracks) {
    for (int i = 0; i < 12; i++) {
        float x = 311 * (float)(i - 5), z = 173 * (float)(i % 5 - 2);
        float y = hr_maxf(world_terrain_height(all.valley, x, z), 0) + 3 + 60 * (float)(i % 4);
        view_camera camera = {{{x, y, z}}, {{sinf((float)i), -0.9f, cosf((float)i)}}, 0.9f};
        draw(camera, (view_quality)(i % 3), 0);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            assert_int_equal(all.image.pixels[4 * pixel + 3], 255);
        }
    }
}

TEST(the_eye_may_sink_through_the_water_and_the_land) {
    uint64_t before = 0;
    for (int i = 4; i >= -4; i--) {
        float y = WORLD_WATER_LEVEL + 0.2f * (float)(i * i * i);
        uint64_t hash =
            draw((view_camera){{{60, y, -230}}, {{1, -0.1f, 0.2f}}, 0}, VIEW_QUALITY_LOW, 0);
        assert_true(hash != before);
        before = hash;
    }
}

TEST(a_poisoned_camera_does_no_lasting_harm) {
    static const float poisons[] = {NAN, INFINITY, -1e30f};
    view_camera sound = {{{0, 30, 100}}, {{0, -0.2f, -1}}, 0};
    uint64_t wanted = draw(sound, VIEW_QUALITY_LOW, 0);
    for (int i = 0; i < HR_COUNT(poisons); i++) {
        draw((view_camera){{{poisons[i], 30, 0}}, sound.look, 0}, VIEW_QUALITY_HIGH, 0);
        draw((view_camera){{{0, poisons[i], 0}}, {{poisons[i], 0, 0}}, poisons[i]},
             VIEW_QUALITY_LOW, 0);
    }
    assert_true(draw(sound, VIEW_QUALITY_LOW, 0) == wanted);
}

TEST(a_battle_looks_the_same_on_any_instruction_set) {
    sim_spawn(all.battle, &(sim_troop){.team = SIM_ATTACKERS, .count = 300, .place = {{0, -20}}});
    sim_explode(all.battle, (vec2s){{4, -15}}, 8);
    for (int i = 0; i < 20; i++) {
        sim_step(all.battle);
    }
    view_camera camera = {{{-6, 10, 6}}, {{0.3f, -0.15f, -1}}, 0};
    for (view_quality quality = VIEW_QUALITY_MEDIUM; quality < VIEW_QUALITY_COUNT; quality++) {
        static uint8_t best[4 * WIDTH * HEIGHT];
        draw(camera, quality, 0);
        memcpy(best, all.image.pixels, sizeof best);
        draw(camera, quality, 1);
        int apart = 0;
        for (int i = 0; i < HR_COUNT(best); i += 4) {
            const uint8_t *baseline = &all.image.pixels[i];
            assert_int_equal(baseline[3], best[i + 3]);
            apart += abs(baseline[0] - best[i]) > 2 || abs(baseline[1] - best[i + 1]) > 2 ||
                     abs(baseline[2] - best[i + 2]) > 2;
        }
        assert_in_range(apart, 0, WIDTH * HEIGHT / 1000);
    }
}

// The flight passes over a hedge and under a birch's top, where a card beside the eye could streak
// the whole screen.
TEST(nothing_pops_on_a_slow_flight) {
    static uint8_t before[4 * WIDTH * HEIGHT];
    for (int step = 0; step < 120; step++) {
        float along = 0.1f * (float)step;
        draw((view_camera){{{-47 + 0.3f * along, 34, 168 - along}}, {{0.6f, 0, -1}}, 0},
             VIEW_QUALITY_LOW, 0);
        int changed = 0;
        for (int i = 0; i < HR_COUNT(before); i += 4) {
            changed += abs(all.image.pixels[i + 1] - before[i + 1]) > 40;
        }
        assert_in_range(step ? changed : 0, 0, WIDTH * HEIGHT / 25);
        memcpy(before, all.image.pixels, sizeof before);
    }
}

// Blasts come faster than their waves end, so each wave in turn loses its place.
TEST(a_wave_has_ended_before_it_is_dropped) {
    static sim_state barrage = {.blast_count = 2 * SCENE_MAX_SHOCKS};
    for (int i = 0; i < barrage.blast_count; i++) {
        barrage.blasts[i] = (sim_blast){.size = 5, .age = 0.2f * (float)(barrage.blast_count - i)};
    }
    view_frame frame = {.camera = {{{0, 30, 60}}, {{0, -0.5f, -1}}, 0},
                        .output_width = WIDTH,
                        .output_height = HEIGHT,
                        .state = &barrage,
                        .step_share = 1};
    view_record(all.scene, &frame, &all.list);
    const scene_shocks *waves = &((const scene_uniforms *)all.list.view.globals)->in_grass;
    assert_int_equal(waves->count, SCENE_MAX_SHOCKS);
    assert_true(fabsf(waves->list[0].share - 0.2f / SIM_BLAST_SECONDS) < 1e-4f);
    assert_true(waves->list[SCENE_MAX_SHOCKS - 1].share > 0.95f);
}

TEST(a_heap_of_soldiers_costs_a_bounded_number_of_triangles) {
    static sim_state heap = {.soldier_count = SIM_MAX_SOLDIERS};
    vec3s place = {{0, world_ground_height(all.valley, 0, 0), 0}};
    for (int i = 0; i < heap.soldier_count; i++) {
        heap.soldiers[i] = (sim_soldier){.position = place, .facing = {{0, 1}}, .blend = 1};
    }
    view_frame frame = {.camera = {{{0, place.y + 1, 3}}, {{0, 0, -1}}, 0},
                        .output_width = 1920,
                        .output_height = 1080,
                        .state = &heap,
                        .quality = VIEW_QUALITY_MEDIUM};
    assert_int_equal(view_record(all.scene, &frame, &all.list).soldiers, SIM_MAX_SOLDIERS);
    long triangles = 0;
    for (const hr_draw *at = all.list.draws; at < all.list.draws + all.list.draw_count; at++) {
        triangles += at->mesh ? (long)at->mesh->triangle_count * at->instance_count : 0;
    }
    assert_in_range(triangles, 1, 8000000);
}

TEST(a_whole_wood_can_burn_at_once) {
    for (int i = 0; i < 36; i++) {
        int column = i % 6, row = i / 6;
        sim_explode(all.battle, (vec2s){{-250 - 40 * (float)column, 60 + 60 * (float)row}}, 40);
    }
    sim_step(all.battle);
    sim_step(all.battle);
    draw((view_camera){{{-350, 900, 210}}, {{0, -1, -0.01f}}, 0}, VIEW_QUALITY_MEDIUM, 0);
    int struck = 0;
    for (const hr_draw *at = all.list.draws; at < all.list.draws + all.list.draw_count; at++) {
        const tree_uniforms *uniforms = at->uniforms;
        if (at->material == &material_tree && uniforms->struck && uniforms->layer == TREE_SIDE) {
            struck += at->instance_count;
        }
    }
    const sim_ruins *ruins = &sim_get_state(all.battle)->ruins;
    int trees = 0;
    for (int i = 0; i < ruins->wreck_count; i++) {
        trees += ruins->wrecks[i].thing >= SIM_FIRST_FEATURE;
    }
    assert_in_range(trees, 600, 8192);
    assert_int_equal(struck, trees);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_land_has_no_cracks),
        cmocka_unit_test(the_eye_may_sink_through_the_water_and_the_land),
        cmocka_unit_test(a_poisoned_camera_does_no_lasting_harm),
        cmocka_unit_test(nothing_pops_on_a_slow_flight),
        cmocka_unit_test(a_wave_has_ended_before_it_is_dropped),
        cmocka_unit_test(a_heap_of_soldiers_costs_a_bounded_number_of_triangles),
        cmocka_unit_test(a_battle_looks_the_same_on_any_instruction_set),
        cmocka_unit_test(a_whole_wood_can_burn_at_once),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
