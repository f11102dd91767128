// Whole games by seeded scripted players.
// To see more of them while tuning: test_sim_balance SEEDS [TESTS, such as '*hard']
#include "game/sim/plane.h"
#include "tests/game/sim/fixture.h"
#include "tests/game/sim/scripted_player.h"

#include <stdlib.h>

static int seeds = 1;

static const sim_status *start(sim_difficulty difficulty, int seed) {
    sim_start(battle, (sim_rules){.difficulty = difficulty, .seed = (uint64_t)seed});
    return sim_get_status(battle);
}

// Until the game is over, or `waves` are beaten.
static const sim_status *play(const char *name, scripted_player player, sim_difficulty difficulty,
                              int seed, int waves) {
    const sim_status *status = start(difficulty, seed);
    int most_soldiers = 0, most_shells = 0;
    float least_health = 1;
    while (!sim_is_over(status) && status->wave <= waves) {
        scripted_player_act(&player, battle);
        sim_play(battle);
        most_soldiers = hr_maxi(most_soldiers, now->soldier_count);
        most_shells = hr_maxi(most_shells, now->shell_count);
        least_health = hr_minf(least_health, now->beacon_health);
    }
    print_message("%s, seed %d: wave %d after %.0f s, beacon at least %.0f%%, %d points, %d cogs "
                  "left; at most %d soldiers and %d shells\n",
                  name, seed, status->wave, status->seconds, 100 * least_health, status->score,
                  status->cogs, most_soldiers, most_shells);
    assert_true(status->stage != SIM_STAGE_WON || (most_soldiers > 2500 && most_shells > 30));
    return status;
}

TEST(doing_nothing_loses_and_only_the_squads_own_work_is_counted) {
    for (int seed = 1; seed <= 2 + seeds; seed++) {
        const sim_status *status = start(SIM_NORMAL, seed);
        int felled = 0;
        while (!sim_is_over(status)) {
            felled = status->felled;
            sim_play(battle);
        }
        assert_int_equal(status->stage, SIM_STAGE_LOST);
        assert_in_range(status->wave, 1, 2);
        run_for(3); // the beacon's last blast fells many, and is not the player's
        assert_in_range(status->felled, felled, felled + 2);
        assert_int_equal(sim_use_tool(battle, SIM_TOOL_MORTAR, beacon_place()), SIM_GAME_OVER);
    }
}

TEST(holding_fire_at_one_spot_loses_by_wave_3) {
    const float spots[] = {-70, -40, -24, -12, -4, 6}; // south of the fort's middle
    for (int run = 0; run < HR_COUNT(spots) * seeds; run++) {
        const sim_status *status = start(SIM_NORMAL, run + 1);
        vec2s spot = {{WORLD_FORT_X, WORLD_FORT_Z + spots[run % HR_COUNT(spots)]}};
        while (!sim_is_over(status) && status->wave <= 3) {
            sim_use_tool(battle, SIM_TOOL_MORTAR, spot);
            sim_play(battle);
        }
        assert_int_equal(status->stage, SIM_STAGE_LOST);
    }
}

TEST(a_slow_and_inexact_player_wins_waves_1_and_2) {
    for (int seed = 1; seed <= 3 + seeds; seed++) {
        assert_int_equal(play("novice", novice, SIM_NORMAL, seed, 2)->wave, 3);
    }
}

TEST(towers_win_the_game) {
    for (int seed = 1; seed <= seeds; seed++) {
        const sim_status *status = play("builder", builder, SIM_NORMAL, seed, SIM_WAVES);
        assert_int_equal(status->stage, SIM_STAGE_WON);
        assert_int_equal(status->uses[SIM_TOOL_FOOTMEN] + status->uses[SIM_TOOL_MUSKETEERS], 0);
    }
}

TEST(squads_and_powder_win_the_game) {
    for (int seed = 1; seed <= seeds; seed++) {
        const sim_status *status = play("captain", captain, SIM_NORMAL, seed, SIM_WAVES);
        assert_int_equal(status->stage, SIM_STAGE_WON);
        assert_int_equal(status->uses[SIM_TOOL_CANNON_TOWER] + status->uses[SIM_TOOL_MORTAR_TOWER],
                         0);
    }
}

TEST(good_aim_without_spending_loses) {
    scripted_player miser = builder;
    miser.plan = novice.plan;
    for (int seed = 1; seed <= seeds; seed++) {
        assert_int_equal(play("miser", miser, SIM_NORMAL, seed, SIM_WAVES)->stage, SIM_STAGE_LOST);
    }
}

TEST(a_quick_player_who_uses_everything_wins_on_hard) {
    for (int seed = 1; seed <= seeds; seed++) {
        assert_int_equal(play("veteran", veteran, SIM_HARD, seed, SIM_WAVES)->stage, SIM_STAGE_WON);
    }
}

int main(int argc, char **argv) {
    seeds = argc > 1 ? atoi(argv[1]) : seeds;
    cmocka_set_test_filter(argc > 2 ? argv[2] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doing_nothing_loses_and_only_the_squads_own_work_is_counted),
        cmocka_unit_test(holding_fire_at_one_spot_loses_by_wave_3),
        cmocka_unit_test(a_slow_and_inexact_player_wins_waves_1_and_2),
        cmocka_unit_test(towers_win_the_game),
        cmocka_unit_test(squads_and_powder_win_the_game),
        cmocka_unit_test(good_aim_without_spending_loses),
        cmocka_unit_test(a_quick_player_who_uses_everything_wins_on_hard),
    };
    return cmocka_run_group_tests(tests, open_battlefield, close_battlefield);
}
