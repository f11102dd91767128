// What each wave is made of. The seed picks its fronts, its timing and its exact numbers.
#include "game/sim/internal/battle.h"

#define VARIATION 0.15f       // of each kind's number, either way
#define LATE_GROWTH 0.1f      // of the attackers' toughness, with each wave of the second half
#define ENDLESS_GROWTH 0.2f   // besides, with each wave past the last
#define GIANT_TOUGHNESS 2.5f  // a game's giants take more than a path's
enum { ENDLESS_DESIGNS = 4 }; // the last ones come round again

typedef struct wave_design {
    const char *title, *advice;
    int fronts;
    float distance; // from the beacon, at which its companies land
    float seconds;  // over which they do
    int soldiers[SIM_KIND_COUNT];
    int carts, guns;
} wave_design;

// The numbers were tuned against the scripted players of tests/game/sim/test_balance.c.
// clang-format off
static const wave_design designs[SIM_WAVES] = {
    //                                      footmen runners giants musketeers
    {"The scouts", "Shell them as they come. Aim a little ahead.",
     1, 135, 22,                           {150,    0,      0,     0},   0, 0},
    {"The runners", "Runners outpace shells. Stop them with a squad, or a barricade in the gate.",
     2, 140, 28,                           {170,    44,     0,     0},   0, 0},
    {"The powder train", "Their carts wreck what they reach. Set them off among their escort.",
     3, 150, 32,                           {480,    60,     0,     0},   6, 0},
    {"The giants", "Giants shrug off shells. Cannon towers and carts bring them down.",
     2, 160, 34,                           {750,    80,     6,     0},   0, 0},
    {"The muskets", "Musketeers outrange footmen. Mortars outrange them.",
     3, 165, 38,                           {1100,   150,    3,     180}, 3, 0},
    {"The siege guns", "Their guns pound your towers and squads. Shell them first.",
     2, 175, 42,                           {1900,   250,    9,     180}, 4, 6},
    {"The stampede", "Let them crowd at the barricades, then call a barrage.",
     3, 180, 46,                           {2600,   900,    12,    150}, 3, 6},
    {"The grand army", "This is all that they have. Spend every cog.",
     3, 190, 52,                           {5400,   900,    30,    400}, 9, 15},
};
// clang-format on

const difficulty_traits difficulties[SIM_DIFFICULTY_COUNT] = {
    [SIM_EASY] = {.numbers = 0.7f, .toughness = 0.85f, .bounty = 1.45f, .cogs = 220},
    [SIM_NORMAL] = {.numbers = 1, .toughness = 1, .bounty = 1, .cogs = 160},
    [SIM_HARD] = {.numbers = 1.2f, .toughness = 1.2f, .bounty = 0.8f, .cogs = 130},
};

// Splits `count` soldiers into companies, which land at even times. Giants lead, and runners follow
// late so as to overtake.
static void add_companies(wave_plan *plan, hr_random *random, const wave_design *design, int front,
                          sim_kind kind, int count) {
    static const float delays[SIM_KIND_COUNT] = {[SIM_RUNNER] = 0.6f, [SIM_MUSKETEER] = 0.3f};
    int largest = kind == SIM_GIANT ? 4 : 50 + design->soldiers[SIM_FOOTMAN] / 9;
    int companies = hr_mini(hr_divide_up(count, largest), MAX_COMPANIES_OF_A_KIND);
    for (int i = 0; i < companies; i++) {
        float turn = (float)i + delays[kind];
        turn += plan->company_count > 0 ? hr_random_range(random, 0, 0.4f) : 0;
        plan->companies[plan->company_count++] =
            (company){.seconds = design->seconds * turn / (float)companies,
                      .front = front,
                      .kind = kind,
                      .count = (count + i) / companies};
    }
}

void wave_plan_make(wave_plan *plan, sim_rules rules, int wave) {
    hr_random random = {hr_hash64(rules.seed) + (uint64_t)wave * 0x10001};
    int beyond = hr_maxi(wave - SIM_WAVES, 0);
    const wave_design *design =
        &designs[beyond ? SIM_WAVES - 1 - hr_random_below(&random, ENDLESS_DESIGNS) : wave - 1];
    *plan = (wave_plan){.title = design->title,
                        .advice = design->advice,
                        .distance = design->distance,
                        .seconds = design->seconds};
    if (rules.endless && design == &designs[SIM_WAVES - 1]) {
        plan->advice = "More will follow, and tougher. Spend every cog.";
    }
    for (sim_kind kind = 0; kind < SIM_KIND_COUNT; kind++) {
        plan->toughness[kind] = (kind == SIM_GIANT ? GIANT_TOUGHNESS : 1) *
                                difficulties[rules.difficulty].toughness *
                                (1 + LATE_GROWTH * (float)hr_maxi(wave - SIM_WAVES / 2, 0) +
                                 ENDLESS_GROWTH * (float)beyond);
    }
    // Past the last wave, a smaller design is brought halfway up to its size.
    float last = (float)designs[SIM_WAVES - 1].soldiers[SIM_FOOTMAN];
    float numbers = difficulties[rules.difficulty].numbers *
                    (beyond ? (1 + last / (float)design->soldiers[SIM_FOOTMAN]) / 2 : 1);
    int first = wave == 1 ? 0 : hr_random_below(&random, SIM_FRONTS);
    for (int i = 0; i < design->fronts; i++) {
        int front = (first + i) % SIM_FRONTS, leader = plan->company_count, rearguard = leader;
        for (sim_kind kind = 0; kind < SIM_KIND_COUNT; kind++) {
            float share = numbers * hr_random_range(&random, 1 - VARIATION, 1 + VARIATION) /
                          (float)design->fronts;
            add_companies(plan, &random, design, front, kind,
                          (int)(share * (float)design->soldiers[kind] + 0.5f));
            rearguard = kind == SIM_FOOTMAN ? plan->company_count - 1 : rearguard;
        }
        plan->companies[leader].carts = (design->carts + i) / design->fronts;
        // Half of the guns come last, to fire at the battle's height.
        int guns = (design->guns + i) / design->fronts;
        plan->companies[leader].guns = guns / 2;
        plan->companies[rearguard].guns += guns - guns / 2;
    }
}
