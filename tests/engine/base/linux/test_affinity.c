#include "engine/base/jobs.h"
#include "tests/support/support.h"

#include <pthread.h>
#include <sched.h>

typedef struct roll_call {
    pthread_barrier_t all_here;
    cpu_set_t allowed[HR_WORKERS_MAX];
} roll_call;

static void report_processors(void *context, int index, int worker) {
    (void)index;
    roll_call *call = context;
    sched_getaffinity(0, sizeof(cpu_set_t), &call->allowed[worker]);
    pthread_barrier_wait(&call->all_here);
}

TEST(workers_keep_to_their_own_processors_only_if_there_is_one_for_each) {
    static roll_call call;
    cpu_set_t all;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    for (int extra = 0; extra <= 1 && CPU_COUNT(&all) + extra <= HR_WORKERS_MAX; extra++) {
        int workers = CPU_COUNT(&all) + extra;
        hr_jobs *jobs = hr_jobs_create(workers, NULL);
        pthread_barrier_init(&call.all_here, NULL, workers);
        hr_jobs_for(jobs, "roll call", workers, report_processors, &call);
        cpu_set_t used = {0};
        for (int i = 0; i < workers; i++) {
            assert_int_equal(CPU_COUNT(&call.allowed[i]), extra ? CPU_COUNT(&all) : 1);
            CPU_OR(&used, &used, &call.allowed[i]);
        }
        assert_true(CPU_EQUAL(&used, &all));
        pthread_barrier_destroy(&call.all_here);
        hr_jobs_destroy(jobs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_keep_to_their_own_processors_only_if_there_is_one_for_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
