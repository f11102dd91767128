#include "engine/base/jobs.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "engine/base/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

// While a run is under way, an idle worker looks for its next stage this long before it sleeps:
// waking a thread costs about as much.
enum { LINGER_NS = 100000 };

// One call of hr_jobs_run. It lives on the caller's stack; all but `next_index` is under the lock.
typedef struct run {
    struct run *next;
    hr_priority priority;
    hr_stage *stage, *end;
    atomic_int next_index;
    int workers_inside;
    int64_t stage_start_ns; // 0 until a worker enters
    hr_condition finished;
} run;

typedef struct worker {
    hr_jobs *jobs;
    hr_thread thread;
    int team_size;
} worker;

struct hr_jobs {
    hr_lock lock;
    hr_condition work_offered;
    run *runs;          // by priority, then by age
    atomic_uint offers; // counts the stages opened, so that workers can notice one without the lock
    hr_job_observer *observer;
    void *observer_context;
    bool stopping;
    int worker_count;
    worker workers[];
};

static void announce(hr_jobs *jobs) {
    atomic_fetch_add(&jobs->offers, 1);
    hr_condition_wake_all(&jobs->work_offered);
}

// Opens the first stage with jobs from `current->stage` on, or ends the run.
static void open_stage(hr_jobs *jobs, run *current) {
    while (current->stage < current->end && current->stage->count <= 0) {
        current->stage++->elapsed_ns = 0;
    }
    if (current->stage < current->end) {
        current->stage_start_ns = 0;
        atomic_store(&current->next_index, 0);
        announce(jobs);
        return;
    }
    run **link = &jobs->runs;
    while (*link != current) {
        link = &(*link)->next;
    }
    *link = current->next;
    hr_condition_wake_one(&current->finished);
}

static bool has_unclaimed_jobs(run *candidate) {
    return atomic_load(&candidate->next_index) < candidate->stage->count;
}

// Runs jobs of the open stage until none is left or another stage opens. The lock is held on entry
// and on return, and not in between.
static void work_on(hr_jobs *jobs, run *current, int worker_index) {
    const hr_stage stage = *current->stage;
    hr_job_observer *observer = jobs->observer;
    void *observer_context = jobs->observer_context;
    unsigned offers = atomic_load(&jobs->offers);
    current->workers_inside++;
    if (!current->stage_start_ns) {
        current->stage_start_ns = hr_now_ns();
    }
    hr_lock_release(&jobs->lock);

    do {
        int index = atomic_fetch_add_explicit(&current->next_index, 1, memory_order_relaxed);
        if (index >= stage.count) {
            break;
        }
        int64_t start_ns = observer ? hr_now_ns() : 0;
        stage.run(stage.context, index, worker_index);
        if (observer) {
            observer(observer_context,
                     &(hr_job_record){stage.name, index, worker_index, start_ns, hr_now_ns()});
        }
    } while (atomic_load_explicit(&jobs->offers, memory_order_relaxed) == offers);

    hr_lock_take(&jobs->lock);
    if (--current->workers_inside == 0 && !has_unclaimed_jobs(current)) {
        current->stage++->elapsed_ns = hr_now_ns() - current->stage_start_ns;
        open_stage(jobs, current);
    }
}

static void wait_for_offer(hr_jobs *jobs) {
    unsigned offers = atomic_load(&jobs->offers);
    if (jobs->runs && jobs->runs->stage + 1 < jobs->runs->end) {
        hr_lock_release(&jobs->lock);
        int64_t until_ns = hr_now_ns() + LINGER_NS;
        while (atomic_load(&jobs->offers) == offers && hr_now_ns() < until_ns) {
            hr_thread_yield();
        }
        hr_lock_take(&jobs->lock);
    }
    while (atomic_load(&jobs->offers) == offers) {
        hr_condition_wait(&jobs->work_offered, &jobs->lock);
    }
}

static void worker_main(void *argument) {
    worker *self = argument;
    hr_jobs *jobs = self->jobs;
    // Left to itself, Linux at times wakes two workers on one processor while another idles, and
    // takes 10 ms to notice.
    hr_take_own_processor((int)(self - jobs->workers), self->team_size);
    hr_lock_take(&jobs->lock);
    while (!jobs->stopping) {
        run *current = jobs->runs;
        while (current && !has_unclaimed_jobs(current)) {
            current = current->next;
        }
        if (current) {
            work_on(jobs, current, (int)(self - jobs->workers));
        } else {
            wait_for_offer(jobs);
        }
    }
    hr_lock_release(&jobs->lock);
}

hr_jobs *hr_jobs_create(int worker_count, hr_error *error) {
    if (worker_count < 0 || worker_count > HR_WORKERS_MAX) {
        hr_error_set(error, HR_ERROR_LIMIT, "%d worker threads: the limit is %d", worker_count,
                     HR_WORKERS_MAX);
        return NULL;
    }
    if (worker_count == 0) {
        worker_count = hr_mini(hr_processor_count(), HR_WORKERS_MAX);
    }
    hr_jobs *jobs = calloc(1, sizeof *jobs + worker_count * sizeof(worker));
    if (!jobs) {
        hr_fail_memory(error);
        return NULL;
    }
    for (; jobs->worker_count < worker_count; jobs->worker_count++) {
        worker *added = &jobs->workers[jobs->worker_count];
        *added = (worker){.jobs = jobs, .team_size = worker_count};
        if (!hr_thread_start(&added->thread, worker_main, added, error)) {
            hr_jobs_destroy(jobs);
            return NULL;
        }
    }
    return jobs;
}

void hr_jobs_destroy(hr_jobs *jobs) {
    if (!jobs) {
        return;
    }
    hr_lock_take(&jobs->lock);
    jobs->stopping = true;
    announce(jobs);
    hr_lock_release(&jobs->lock);
    for (int i = 0; i < jobs->worker_count; i++) {
        hr_thread_join(&jobs->workers[i].thread);
    }
    free(jobs);
}

int hr_jobs_worker_count(const hr_jobs *jobs) {
    return jobs->worker_count;
}

void hr_jobs_run(hr_jobs *jobs, hr_priority priority, hr_stage *stages, int stage_count) {
    run current = {.priority = priority, .stage = stages, .end = stages + stage_count};
    hr_lock_take(&jobs->lock);
    run **link = &jobs->runs;
    while (*link && (*link)->priority >= priority) {
        link = &(*link)->next;
    }
    current.next = *link;
    *link = &current;
    open_stage(jobs, &current);
    while (current.stage < current.end) {
        hr_condition_wait(&current.finished, &jobs->lock);
    }
    hr_lock_release(&jobs->lock);
}

void hr_jobs_for(hr_jobs *jobs, const char *name, int count, hr_job_function *run_job,
                 void *context) {
    hr_stage stage = {.name = name, .run = run_job, .context = context, .count = count};
    hr_jobs_run(jobs, HR_PRIORITY_NORMAL, &stage, 1);
}

void hr_jobs_observe(hr_jobs *jobs, hr_job_observer *observer, void *context) {
    hr_lock_take(&jobs->lock);
    jobs->observer = observer;
    jobs->observer_context = context;
    hr_lock_release(&jobs->lock);
}
