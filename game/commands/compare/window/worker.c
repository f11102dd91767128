#include "game/commands/compare/window/worker.h"

#include "engine/base/thread.h"

#include <stdlib.h>

struct compare_worker {
    hr_thread thread;
    hr_lock lock;
    hr_condition changed;

    // Under the lock.
    worker_order order;
    int edition; // counts the orders that call for new scores
    bool stopping;
    worker_news news;
    compare_sample delivered;

    // The thread's own.
    compare_subject *subject;
    compare_scoring *scoring;
    compare_sample working;
    int scored_edition;
};

static bool lacks_sample(const compare_worker *worker, worker_order order) {
    return !sample_same_key(worker->working.key, order.key) ||
           !sample_has(&worker->working, order.parts) ||
           (order.measure && !worker->working.has.reference);
}

static bool has_work(const compare_worker *worker) {
    return lacks_sample(worker, worker->order) ||
           (worker->order.measure &&
            (worker->scored_edition != worker->edition || !scoring_done(worker->scoring)));
}

// Both of these are entered and left with the lock held, and work without it.

static void take_sample(compare_worker *worker, hr_error *error) {
    worker_order order = worker->order;
    // Where only the scores need the reference, the small picture goes out first.
    order.parts.reference |= order.measure && sample_same_key(worker->working.key, order.key);
    hr_lock_release(&worker->lock);
    bool done = subject_take(worker->subject, &worker->working, order.key, order.parts, error);
    hr_lock_take(&worker->lock);
    if (done) {
        sample_copy(&worker->delivered, &worker->working);
        worker->news.frame = order.key.frame;
        worker->news.samples++;
    }
}

static void measure_some(compare_worker *worker, hr_error *error) {
    int edition = worker->edition;
    hr_scale_style style = worker->order.style;
    hr_lock_release(&worker->lock);
    if (worker->scored_edition != edition) {
        choice_list offered = plan_offered(worker->subject->plan, worker->working.key.chart);
        scoring_begin(worker->scoring, &worker->working, style, &offered);
        worker->scored_edition = edition;
    }
    scoring_step(worker->scoring, error);
    hr_lock_take(&worker->lock);
    if (edition == worker->edition) {
        worker->news.results = *scoring_results(worker->scoring);
        worker->news.progress = scoring_progress(worker->scoring);
    }
}

static void work(void *context) {
    compare_worker *worker = context;
    hr_error error = {0};
    hr_lock_take(&worker->lock);
    while (!worker->stopping && error.kind == HR_OK) {
        if (!has_work(worker)) {
            hr_condition_wait(&worker->changed, &worker->lock);
            continue;
        }
        if (lacks_sample(worker, worker->order)) {
            take_sample(worker, &error);
        } else {
            measure_some(worker, &error);
        }
        worker->news.revision++;
    }
    worker->news.error = error;
    hr_lock_release(&worker->lock);
}

static void release(compare_worker *worker) {
    scoring_destroy(worker->scoring);
    sample_free(&worker->working);
    sample_free(&worker->delivered);
    free(worker);
}

compare_worker *worker_start(compare_subject *subject, worker_order first, hr_error *error) {
    compare_worker *worker = malloc(sizeof *worker);
    if (!worker) {
        hr_fail_memory(error);
        return NULL;
    }
    *worker = (compare_worker){.order = first,
                               .edition = 1,
                               .news.results = scores_unknown(),
                               .subject = subject,
                               .scoring = scoring_create(subject, error)};
    if (worker->scoring && sample_create(&worker->working, subject, error) &&
        sample_create(&worker->delivered, subject, error) &&
        hr_thread_start(&worker->thread, work, worker, error)) {
        return worker;
    }
    release(worker);
    return NULL;
}

void worker_stop(compare_worker *worker) {
    if (!worker) {
        return;
    }
    hr_lock_take(&worker->lock);
    worker->stopping = true;
    hr_condition_wake_one(&worker->changed);
    hr_lock_release(&worker->lock);
    hr_thread_join(&worker->thread);
    release(worker);
}

void worker_place_order(compare_worker *worker, worker_order order) {
    hr_lock_take(&worker->lock);
    worker_order old = worker->order;
    if (!sample_same_key(old.key, order.key) || !same_style(old.style, order.style)) {
        worker->edition++;
        worker->news.results = scores_unknown();
        worker->news.progress = 0;
        worker->news.revision++;
    }
    worker->order = order;
    hr_condition_wake_one(&worker->changed);
    hr_lock_release(&worker->lock);
}

void worker_collect(compare_worker *worker, worker_news *news, compare_sample *sample) {
    hr_lock_take(&worker->lock);
    if (news->samples != worker->news.samples) {
        sample_copy(sample, &worker->delivered);
    }
    *news = worker->news;
    hr_lock_release(&worker->lock);
}
