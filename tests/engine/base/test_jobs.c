#include "engine/base/jobs.h"
#include "engine/base/thread.h"
#include "tests/support/support.h"

#include <stdatomic.h>

enum { COUNT = 500 };

static void add_one(void *context, int index, int worker) {
    (void)worker;
    ((int *)context)[index]++;
}

static void add_neighbour(void *context, int index, int worker) {
    (void)worker;
    int *values = context;
    values[COUNT + index] = values[index] + values[COUNT - 1 - index];
}

TEST(each_job_runs_once_and_stages_keep_their_order) {
    hr_jobs *jobs = hr_jobs_create(8, NULL);
    for (int round = 0; round < 50; round++) {
        int values[2 * COUNT] = {0};
        hr_stage stages[] = {{.run = add_one, .context = values, .count = COUNT},
                             {.run = add_one, .context = values, .count = 0},
                             {.run = add_neighbour, .context = values, .count = COUNT}};
        hr_jobs_run(jobs, HR_PRIORITY_NORMAL, stages, 3);
        for (int i = 0; i < COUNT; i++) {
            assert_int_equal(values[COUNT + i], 2);
        }
    }
    hr_jobs_destroy(jobs);
}

typedef struct race {
    hr_jobs *jobs;
    atomic_bool started, overtaken;
    atomic_int slow_jobs_before;
} race;

static void slow_job(void *context, int index, int worker) {
    (void)index;
    (void)worker;
    race *both = context;
    both->started = true;
    if (!both->overtaken) {
        both->slow_jobs_before++;
        hr_thread_yield();
    }
}

static void urgent_job(void *context, int index, int worker) {
    (void)index;
    (void)worker;
    ((race *)context)->overtaken = true;
}

static void submit_urgent(void *context) {
    race *both = context;
    while (!both->started) {
        hr_thread_yield();
    }
    hr_jobs_run(both->jobs, HR_PRIORITY_HIGH,
                &(hr_stage){.run = urgent_job, .context = both, .count = 1}, 1);
}

TEST(a_high_priority_stage_overtakes_a_running_one) {
    enum { SLOW_JOBS = 2000000 };
    race both = {.jobs = hr_jobs_create(1, NULL)};
    hr_thread other;
    assert_true(hr_thread_start(&other, submit_urgent, &both, NULL));
    hr_jobs_for(both.jobs, "slow", SLOW_JOBS, slow_job, &both);
    hr_thread_join(&other);
    assert_true(both.slow_jobs_before < SLOW_JOBS);
    hr_jobs_destroy(both.jobs);
}

TEST(too_many_workers_are_refused) {
    hr_error error;
    assert_null(hr_jobs_create(HR_WORKERS_MAX + 1, &error));
    assert_int_equal(error.kind, HR_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_and_stages_keep_their_order),
        cmocka_unit_test(a_high_priority_stage_overtakes_a_running_one),
        cmocka_unit_test(too_many_workers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
