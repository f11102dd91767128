// Marching, keeping apart, fighting and limits.
#include "game/sim/plane.h"
#include "tests/game/sim/fixture.h"

static const vec2s fort = {{WORLD_FORT_X, WORLD_FORT_Z}};

static void assert_all_on_firm_ground(void) {
    for (int i = 0; i < now->soldier_count; i++) {
        vec3s feet = now->soldiers[i].position;
        if (!world_is_walkable(valley, feet.x, feet.z)) {
            fail_msg("soldier %d stands at %g %g", i, feet.x, feet.z);
        }
        assert_float_equal(feet.y, world_ground_height(valley, feet.x, feet.z), 1e-4);
    }
}

static void spawn(sim_team team, sim_kind kind, int count, vec2s place, sim_order order) {
    sim_troop troop = {.team = team, .kind = kind, .count = count, .place = place, .order = order};
    assert_int_equal(sim_spawn(battle, &troop), count);
}

TEST(attackers_find_the_beacon_from_every_entry_and_from_behind_the_fort) {
    sim_reset(battle, 1);
    for (int i = 0; i < WORLD_ENTRY_COUNT; i++) {
        vec2s entry = {{world_entries[i].x, world_entries[i].z}};
        spawn(SIM_ATTACKERS, SIM_RUNNER, 8, entry, SIM_ADVANCE);
    }
    spawn(SIM_ATTACKERS, SIM_GIANT, 2, (vec2s){{0, WORLD_FORT_Z + 35}}, SIM_ADVANCE);
    spawn(SIM_ATTACKERS, SIM_RUNNER, 8, (vec2s){{215, -150}}, SIM_ADVANCE); // in the village
    uint64_t cursor = cursor_at_end();
    for (int second = 0; second < 110; second++) {
        run_for(1);
        assert_all_on_firm_ground();
    }
    for (int i = 0; i < now->soldier_count; i++) {
        assert_true(glms_vec2_distance(place_of(now->soldiers[i].position), fort) < 18);
    }
    assert_non_null(next_event_of(&cursor, SIM_EVENT_BEACON_HIT));
}

TEST(defenders_hunt_attackers_across_the_river) {
    sim_reset(battle, 2);
    vec2s far_bank = {{world_entries[0].x, world_entries[0].z}};
    spawn(SIM_ATTACKERS, SIM_FOOTMAN, 3, far_bank, SIM_HOLD);
    spawn(SIM_DEFENDERS, SIM_RUNNER, 30, (vec2s){{-140, -100}}, SIM_ADVANCE);
    run_for(70);
    assert_int_equal(now->standing[SIM_ATTACKERS], 0);
    assert_true(now->standing[SIM_DEFENDERS] > 20);
}

TEST(a_heap_of_soldiers_spreads_out) {
    sim_reset(battle, 3);
    for (int i = 0; i < 150; i++) {
        spawn(SIM_ATTACKERS, SIM_FOOTMAN, 1, (vec2s){{10, 10}}, SIM_ADVANCE);
    }
    run_for(10);
    for (int i = 0; i < now->soldier_count; i++) {
        for (int j = 0; j < i; j++) {
            assert_true(glms_vec3_distance(now->soldiers[i].position, now->soldiers[j].position) >
                        0.8f);
        }
    }
}

TEST(ten_thousand_on_one_spot_stand_as_a_round_crowd_from_the_start) {
    sim_reset(battle, 3);
    for (int i = 0; i < SIM_MAX_SOLDIERS; i++) {
        spawn(SIM_ATTACKERS, SIM_FOOTMAN, 1, (vec2s){{0, 0}}, SIM_HOLD);
    }
    int near = 0, east = 0, south = 0;
    for (int i = 0; i < now->soldier_count; i++) {
        vec3s feet = now->soldiers[i].position;
        assert_true(hypotf(feet.x, feet.z) < 110);
        near += hypotf(feet.x, feet.z) < 10;
        east += feet.x > 40;
        south += feet.z > 40;
    }
    assert_in_range(near, 120, 180); // one to two square metres
    assert_in_range(east, 1500, 2500);
    assert_in_range(south, 1500, 2500);
}

TEST(a_second_thousand_finds_room_beside_the_first) {
    sim_reset(battle, 3);
    sim_troop troop = {.count = 1000, .facing = {{0.6f, -0.8f}}};
    sim_spawn(battle, &troop);
    troop.place = sim_find_room(battle, &troop);
    assert_in_range(glms_vec2_norm(troop.place), 35, 55);
    sim_spawn(battle, &troop);
    for (int i = 0; i < 1000 * 1000; i++) {
        assert_true(glms_vec3_distance(now->soldiers[i / 1000].position,
                                       now->soldiers[1000 + i % 1000].position) > 1);
    }
}

TEST(those_who_wait_stand_still_and_those_who_charge_meet) {
    for (sim_order order = SIM_CHARGE; order <= SIM_WAIT; order++) {
        sim_reset(battle, 4);
        float apart = order == SIM_WAIT ? 6 : 40;
        spawn(SIM_ATTACKERS, SIM_FOOTMAN, 50, (vec2s){{0, apart}}, order);
        spawn(SIM_DEFENDERS, SIM_FOOTMAN, 10, (vec2s){{0, -apart}}, order);
        run_for(30);
        assert_int_equal(now->standing[SIM_DEFENDERS], order == SIM_WAIT ? 10 : 0);
    }
}

TEST(musketeers_beat_as_many_footmen_and_lose_to_twice_as_many_runners) {
    for (sim_kind foe = SIM_FOOTMAN; foe <= SIM_RUNNER; foe++) {
        sim_reset(battle, 4);
        spawn(SIM_DEFENDERS, SIM_MUSKETEER, 30, (vec2s){{0, 30}}, SIM_HOLD);
        spawn(SIM_ATTACKERS, foe, foe == SIM_RUNNER ? 60 : 30, (vec2s){{0, -30}}, SIM_CHARGE);
        run_for(50);
        assert_int_equal(now->standing[foe == SIM_RUNNER ? SIM_DEFENDERS : SIM_ATTACKERS], 0);
    }
}

TEST(the_larger_army_wins_and_the_fallen_vanish) {
    sim_reset(battle, 4);
    spawn(SIM_ATTACKERS, SIM_FOOTMAN, 40, (vec2s){{0, -20}}, SIM_ADVANCE);
    spawn(SIM_DEFENDERS, SIM_FOOTMAN, 100, (vec2s){{0, 20}}, SIM_ADVANCE);
    run_for(45);
    assert_int_equal(now->standing[SIM_ATTACKERS], 0);
    assert_in_range(now->standing[SIM_DEFENDERS], 50, 99);
    assert_int_equal(now->soldier_count, now->standing[SIM_DEFENDERS]);
}

TEST(a_giant_beats_a_dozen_footmen) {
    sim_reset(battle, 5);
    spawn(SIM_ATTACKERS, SIM_GIANT, 1, (vec2s){{0, -10}}, SIM_HOLD);
    spawn(SIM_DEFENDERS, SIM_FOOTMAN, 12, (vec2s){{0, 10}}, SIM_ADVANCE);
    run_for(60);
    assert_int_equal(now->standing[SIM_ATTACKERS], 1);
    assert_int_equal(now->standing[SIM_DEFENDERS], 0);
}

TEST(spawns_in_bad_places_go_to_firm_ground) {
    const vec2s places[] = {{{WORLD_LAKE_X, -400}},
                            {{0, WORLD_FORT_Z + 6}},
                            {{470, 470}},
                            {{-1e30f, 5e9f}},
                            {{NAN, INFINITY}}};
    sim_reset(battle, 6);
    for (int i = 0; i < HR_COUNT(places); i++) {
        spawn(SIM_ATTACKERS, SIM_FOOTMAN, 200, places[i], SIM_ADVANCE);
    }
    assert_all_on_firm_ground();
    run_for(2);
    assert_all_on_firm_ground();
}

TEST(spawning_past_the_limit_is_reported_and_harmless) {
    sim_reset(battle, 7);
    spawn(SIM_ATTACKERS, SIM_FOOTMAN, SIM_MAX_SOLDIERS - 10, (vec2s){{0, 0}}, SIM_ADVANCE);
    uint64_t cursor = cursor_at_end();
    assert_int_equal(sim_spawn(battle, &(sim_troop){.count = 1000}), 10);
    assert_int_equal(next_event_of(&cursor, SIM_EVENT_LIMIT)->count, 990);
    assert_int_equal(sim_spawn(battle, &(sim_troop){.count = INT32_MAX}), 0);
    assert_int_equal(sim_spawn(battle, &(sim_troop){.count = -5}), 0);
    run_for(0.5f);
    assert_int_equal(now->soldier_count, SIM_MAX_SOLDIERS);
    sim_clear(battle);
    spawn(SIM_DEFENDERS, SIM_GIANT, 5, (vec2s){{0, 0}}, SIM_HOLD);
    assert_int_equal(now->standing[SIM_ATTACKERS], 0);
}

static uint64_t hash_of_skirmish(sim *field, uint64_t seed) {
    sim_reset(field, seed);
    for (int kind = 0; kind < SIM_KIND_COUNT; kind++) {
        for (int team = 0; team < SIM_TEAM_COUNT; team++) {
            sim_spawn(field, &(sim_troop){.team = team,
                                          .kind = kind,
                                          .count = kind == SIM_GIANT ? 2 : 60,
                                          .place = {{(float)kind * 20, team ? -15.0f : 15.0f}}});
        }
    }
    sim_place_cart(field, (vec2s){{5, 0}}, true);
    sim_lob(field, fort, (vec2s){{0, 0}}, 6, 4);
    for (int step = 0; step < steps_in(10); step++) {
        sim_step(field);
    }
    return sim_hash(field);
}

TEST(a_seed_gives_one_course_on_a_new_or_a_used_battlefield) {
    sim *fresh = sim_create(valley, 0, NULL);
    uint64_t hash = hash_of_skirmish(fresh, 8);
    sim_destroy(fresh);
    print_message("hash %llx\n", (unsigned long long)hash); // systems are compared by it
    assert_int_not_equal(hash_of_skirmish(battle, 9), hash);
    assert_int_equal(hash_of_skirmish(battle, 8), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attackers_find_the_beacon_from_every_entry_and_from_behind_the_fort),
        cmocka_unit_test(defenders_hunt_attackers_across_the_river),
        cmocka_unit_test(a_heap_of_soldiers_spreads_out),
        cmocka_unit_test(ten_thousand_on_one_spot_stand_as_a_round_crowd_from_the_start),
        cmocka_unit_test(a_second_thousand_finds_room_beside_the_first),
        cmocka_unit_test(those_who_wait_stand_still_and_those_who_charge_meet),
        cmocka_unit_test(musketeers_beat_as_many_footmen_and_lose_to_twice_as_many_runners),
        cmocka_unit_test(the_larger_army_wins_and_the_fallen_vanish),
        cmocka_unit_test(a_giant_beats_a_dozen_footmen),
        cmocka_unit_test(spawns_in_bad_places_go_to_firm_ground),
        cmocka_unit_test(spawning_past_the_limit_is_reported_and_harmless),
        cmocka_unit_test(a_seed_gives_one_course_on_a_new_or_a_used_battlefield),
    };
    return cmocka_run_group_tests(tests, open_battlefield, close_battlefield);
}
