// The rules: tools, structures, squads, routes and waves.
#include "game/sim/plane.h"
#include "tests/game/sim/fixture.h"
#include "tests/game/sim/scripted_player.h"

static const sim_status *status;

static void start(uint64_t seed) {
    sim_start(battle, (sim_rules){.difficulty = SIM_EASY, .seed = seed});
    status = sim_get_status(battle);
}

static void play_for(float seconds) {
    for (int step = 0; step < steps_in(seconds); step++) {
        sim_play(battle);
    }
}

static vec2s outside_gate(int gate, float metres) {
    return moved(place_on_map(world_gates[gate].centre), place_on_map(world_gates[gate].outwards),
                 metres);
}

static float distance_from_route(int front, vec2s place) {
    const sim_front *traced = &status->fronts[front];
    float least = INFINITY;
    for (int i = 1; i < traced->route_length; i++) {
        least = hr_minf(least, distance_to_line(place, place_of(traced->route[i - 1]),
                                                place_of(traced->route[i])));
    }
    return least;
}

static void send(sim_kind kind, int count, vec2s place) {
    sim_spawn(battle,
              &(sim_troop){.team = SIM_ATTACKERS, .kind = kind, .count = count, .place = place});
}

static int attackers_of(sim_kind kind) {
    int count = 0;
    for (int i = 0; i < now->soldier_count; i++) {
        count += now->soldiers[i].team == SIM_ATTACKERS && now->soldiers[i].kind == kind;
    }
    return count;
}

TEST(one_shell_at_the_first_target_sets_off_a_chain_that_scores) {
    for (int seed = 1; seed <= 5; seed++) {
        start(seed);
        uint64_t cursor = cursor_at_end();
        assert_int_equal(sim_use_tool(battle, SIM_TOOL_MORTAR, sim_first_target()), SIM_ALLOWED);
        play_for(5);
        assert_int_equal(now->cart_count, 0);
        int points = 0;
        for (const sim_event *event; (event = next_event_of(&cursor, SIM_EVENT_SCORE));) {
            assert_int_equal(event->count % (10 * event->chain), 0);
            points += event->count;
        }
        assert_true(status->best_chain >= 3 && status->score == points);
        assert_true(points > 15 * status->felled);
    }
}

TEST(a_shell_leaves_a_fort_gun_and_flies_as_previewed) {
    start(1);
    vec2s place = {{20, 70}};
    sim_shell planned = sim_preview_tool(battle, SIM_TOOL_MORTAR, place).shell;
    sim_use_tool(battle, SIM_TOOL_MORTAR, place);
    assert_memory_equal(&planned, &now->shells[0], offsetof(sim_shell, seed));
    int guns = 0;
    for (int i = 0; i < SIM_FORT_GUNS; i++) {
        guns +=
            now->structures[i].rest == 0 && glms_vec3_eqv(now->structures[i].pivot, planned.from);
    }
    assert_int_equal(guns, 1);
}

TEST(friendly_fire_is_previewed) {
    start(1);
    play_for(4);
    vec2s flag = place_of(status->squads[0].flag);
    assert_int_equal(sim_preview_tool(battle, SIM_TOOL_MORTAR, sim_first_target()).friends, 0);
    assert_true(sim_preview_tool(battle, SIM_TOOL_MORTAR, flag).friends > 20);
    assert_false(sim_preview_tool(battle, SIM_TOOL_MORTAR, flag).harms_beacon);
    assert_true(sim_preview_tool(battle, SIM_TOOL_MORTAR, beacon_place()).harms_beacon);
    sim_use_tool(battle, SIM_TOOL_MORTAR, beacon_place());
    play_for(2);
    assert_true(now->beacon_health < 1);
}

TEST(tools_cost_shells_or_cogs_and_say_why_they_are_refused) {
    start(1);
    vec2s site = {{25, 130}}, lake = {{WORLD_LAKE_X, -400}};
    int cogs = status->cogs, cost = status->cost[SIM_TOOL_MORTAR_TOWER];
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_UPGRADE, site), SIM_NOTHING_TO_UPGRADE);
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_MORTAR_TOWER, lake), SIM_TOO_FAR);
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_MORTAR_TOWER, beacon_place()), SIM_NO_ROOM);
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_MORTAR_TOWER, site), SIM_ALLOWED);
    assert_int_equal(status->cogs, cogs - cost);
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_CANNON_TOWER, site), SIM_NO_ROOM);
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_UPGRADE, site), SIM_ALLOWED);
    assert_int_equal(now->structures[SIM_FORT_GUNS].level, 1);
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_BARRAGE, lake), SIM_TOO_DEAR);
    while (status->shells >= 1) {
        sim_use_tool(battle, SIM_TOOL_MORTAR, lake);
        play_for(0.3f);
    }
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_MORTAR, lake), SIM_RELOADING);
    play_for(8);
    assert_true(status->shells == SIM_RACK);
}

TEST(no_place_harms_a_tool) {
    const float values[] = {0, 180, -1e30f, 479.9f, INFINITY, NAN};
    for (int i = 0; i < HR_COUNT(values) * HR_COUNT(values); i++) {
        vec2s place = {{values[i % HR_COUNT(values)], values[i / HR_COUNT(values)]}};
        start(1);
        for (int tool = 0; tool < SIM_TOOL_COUNT; tool++) {
            sim_tool turn = (sim_tool)((tool + i) % SIM_TOOL_COUNT);
            assert_true(isfinite(glms_vec3_norm(sim_preview_tool(battle, turn, place).place)));
            sim_use_tool(battle, turn, place);
        }
        sim_move_squad(battle, 0, place);
        play_for(0.1f);
        assert_true(status->cogs >= 0);
    }
}

TEST(each_front_leads_through_its_own_gate_and_round_a_barricade) {
    start(1);
    for (int front = 0; front < SIM_FRONTS; front++) {
        assert_true(distance_from_route(front, outside_gate(front, 0)) < WORLD_GATE_HALF_WIDTH);
    }
    const sim_front *north = &status->fronts[0];
    vec2s on_route = place_of(north->route[north->route_length - 18]);
    assert_int_equal(sim_use_tool(battle, SIM_TOOL_BARRICADE, on_route), SIM_ALLOWED);
    play_for(4);
    assert_true(distance_from_route(0, on_route) > SIM_BARRICADE_LENGTH / 3);
}

TEST(barricades_in_the_gates_hold_runners_until_they_break_one) {
    start(1);
    for (int gate = 0; gate < SIM_FRONTS; gate++) {
        assert_int_equal(sim_use_tool(battle, SIM_TOOL_BARRICADE, outside_gate(gate, 3)),
                         SIM_ALLOWED);
    }
    uint64_t cursor = cursor_at_end();
    send(SIM_RUNNER, 30, outside_gate(1, 20));
    play_for(10);
    assert_true(now->beacon_health == 1);
    play_for(35);
    assert_int_equal(next_event_of(&cursor, SIM_EVENT_WRECKED)->count, SIM_BARRICADE);
    assert_true(now->beacon_health < 1);
}

TEST(a_cannon_picks_the_giant_out_of_a_crowd) {
    start(1);
    sim_use_tool(battle, SIM_TOOL_CANNON_TOWER, outside_gate(2, 8));
    send(SIM_FOOTMAN, 60, outside_gate(2, 35));
    send(SIM_GIANT, 1, outside_gate(2, 52));
    play_for(15);
    assert_int_equal(attackers_of(SIM_GIANT), 0);
}

TEST(a_squad_finds_its_way_round_the_walls_and_is_refilled_after_a_wave) {
    start(1);
    vec2s behind = {{WORLD_FORT_X, WORLD_FORT_Z + WORLD_FORT_HALF_SIZE + 10}};
    play_for(3);
    int strength = status->squads[0].count;
    assert_int_equal(sim_move_squad(battle, 0, behind), SIM_ALLOWED);
    play_for(35);
    for (int i = 0; i < now->soldier_count; i++) {
        assert_true(now->soldiers[i].team == SIM_ATTACKERS ||
                    glms_vec2_distance(place_of(now->soldiers[i].position), behind) < 16);
    }
    sim_explode(battle, behind, 5);
    scripted_player player = builder;
    for (sim_play(battle); status->wave == 1; sim_play(battle)) {
        assert_in_range(status->squads[0].count, 1, strength - 1);
        scripted_player_act(&player, battle);
    }
    assert_int_equal(status->squads[0].count, strength);
}

TEST(a_wave_is_shown_and_forecast_and_pays_for_being_called_early) {
    start(1);
    play_for(1);
    vec3s eye = {{0, 50, 200}}, look = {{0, 0, -1}};
    assert_int_equal(sim_forecast_load(battle, eye, look, 0.5f).soldiers, 0);
    int first = sim_forecast_load(battle, eye, look, status->seconds_to_wave + 0.2f).soldiers;
    int cogs = status->cogs + status->cogs_for_calling, pickets = now->standing[SIM_ATTACKERS];
    int shown = status->fronts[0].soldiers[SIM_FOOTMAN];
    sim_call_wave(battle);
    play_for(0.1f);
    assert_int_equal(status->cogs, cogs);
    assert_true(first > 0 && now->standing[SIM_ATTACKERS] == pickets + first);
    assert_int_equal(status->attackers_left, pickets + shown);
}

static uint64_t hash_of_game(uint64_t seed, bool previews) {
    scripted_player player = captain;
    start(seed);
    sim_call_wave(battle);
    for (int step = 0; step < steps_in(25); step++) {
        scripted_player_act(&player, battle);
        sim_play(battle);
        if (previews) {
            sim_preview_tool(battle, (sim_tool)(step % SIM_TOOL_COUNT), outside_gate(0, 30));
        }
    }
    return sim_hash(battle);
}

TEST(the_seed_and_the_orders_alone_decide_a_game) {
    uint64_t hash = hash_of_game(5, false);
    print_message("hash %llx\n", (unsigned long long)hash); // systems are compared by it
    assert_int_not_equal(hash_of_game(6, false), hash);
    assert_int_equal(hash_of_game(5, true), hash);
}

// Beats the wave with the largest blasts.
static void wipe_out_wave(void) {
    int wave = status->wave;
    sim_call_wave(battle);
    while (status->wave == wave && !sim_is_over(status)) {
        play_for(0.5f);
        for (int i = 0; i < now->soldier_count; i += now->soldier_count / 30 + 1) {
            if (now->soldiers[i].team == SIM_ATTACKERS && now->soldiers[i].animation == SIM_MARCH) {
                sim_explode(battle, place_of(now->soldiers[i].position), SIM_MAX_BLAST_SIZE);
            }
        }
    }
}

TEST(an_attackers_cart_wrecks_the_barricade_that_it_reaches) {
    start(1);
    wipe_out_wave();
    wipe_out_wave();
    for (int gate = 0; gate < SIM_FRONTS; gate++) {
        sim_use_tool(battle, SIM_TOOL_BARRICADE, outside_gate(gate, 0));
    }
    sim_call_wave(battle);
    uint64_t cursor = cursor_at_end();
    while (!next_event_of(&cursor, SIM_EVENT_WRECKED)) {
        assert_false(sim_is_over(status));
        sim_play(battle);
    }
    const sim_event *next = sim_next_event(battle, &cursor);
    assert_true(next && next->kind == SIM_EVENT_BLAST && next->size == 10);
}

TEST(a_felled_wood_opens_a_short_cut_and_a_blown_bridge_makes_the_north_late) {
    const vec2s wood = {{-80, 128}}, bridge = {{WORLD_BRIDGE_X, WORLD_BRIDGE_Z}};
    start(1);
    float before = distance_from_route(1, wood);
    assert_true(distance_from_route(0, bridge) < 5 && status->fronts[0].delay == 0);
    sim_explode(battle, wood, 30);
    sim_explode(battle, bridge, 30);
    play_for(10);
    assert_true(distance_from_route(1, wood) < before - 5);
    assert_true(distance_from_route(0, bridge) > 50 && status->fronts[0].delay > 10);
    int pickets = now->standing[SIM_ATTACKERS];
    sim_call_wave(battle);
    play_for(10);
    assert_true(now->standing[SIM_ATTACKERS] <= pickets);
    play_for((float)status->fronts[0].delay - 9);
    assert_true(now->standing[SIM_ATTACKERS] > pickets);
}

TEST(difficulty_and_seed_change_the_waves_and_endless_goes_on) {
    int sizes[SIM_DIFFICULTY_COUNT], layouts = 0;
    for (sim_difficulty difficulty = 0; difficulty < SIM_DIFFICULTY_COUNT; difficulty++) {
        sim_start(battle, (sim_rules){.difficulty = difficulty, .seed = 1});
        sizes[difficulty] = status->attackers_left;
    }
    assert_true(sizes[SIM_EASY] < sizes[SIM_NORMAL] && sizes[SIM_NORMAL] < sizes[SIM_HARD]);
    for (int seed = 1; seed <= 6; seed++) {
        start(seed);
        wipe_out_wave();
        for (int front = 0; front < SIM_FRONTS; front++) {
            layouts |= (status->fronts[front].total == 0) << front;
        }
    }
    assert_true(layouts & (layouts - 1)); // wave 2 did not always spare the same front
    sim_start(battle, (sim_rules){.endless = true, .seed = 1});
    for (int wave = 1; wave <= SIM_WAVES; wave++) {
        wipe_out_wave();
    }
    assert_int_equal(status->stage, SIM_STAGE_RESPITE);
    assert_true(status->wave == SIM_WAVES + 1 && status->attackers_left > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_shell_at_the_first_target_sets_off_a_chain_that_scores),
        cmocka_unit_test(a_shell_leaves_a_fort_gun_and_flies_as_previewed),
        cmocka_unit_test(friendly_fire_is_previewed),
        cmocka_unit_test(tools_cost_shells_or_cogs_and_say_why_they_are_refused),
        cmocka_unit_test(no_place_harms_a_tool),
        cmocka_unit_test(each_front_leads_through_its_own_gate_and_round_a_barricade),
        cmocka_unit_test(barricades_in_the_gates_hold_runners_until_they_break_one),
        cmocka_unit_test(a_cannon_picks_the_giant_out_of_a_crowd),
        cmocka_unit_test(a_squad_finds_its_way_round_the_walls_and_is_refilled_after_a_wave),
        cmocka_unit_test(a_wave_is_shown_and_forecast_and_pays_for_being_called_early),
        cmocka_unit_test(the_seed_and_the_orders_alone_decide_a_game),
        cmocka_unit_test(an_attackers_cart_wrecks_the_barricade_that_it_reaches),
        cmocka_unit_test(a_felled_wood_opens_a_short_cut_and_a_blown_bridge_makes_the_north_late),
        cmocka_unit_test(difficulty_and_seed_change_the_waves_and_endless_goes_on),
    };
    return cmocka_run_group_tests(tests, open_battlefield, close_battlefield);
}
