#include "engine/platform/internal/window_thread.h"

#include "engine/platform/window.h"

// Global, as the main thread is.
static struct {
    hr_lock lock;
    hr_condition changed;
    bool hosting;
    hr_thread_function *serve; // what the main thread is to run, until it has returned
    void *context;
    hr_thread stand_in; // if nothing is hosted
} host;

bool hr_window_thread_start(hr_thread_function *serve, void *context, hr_error *error) {
    hr_lock_take(&host.lock);
    bool hosting = host.hosting;
    if (hosting) {
        host.serve = serve;
        host.context = context;
        hr_condition_wake_all(&host.changed);
    }
    hr_lock_release(&host.lock);
    return hosting || hr_thread_start(&host.stand_in, serve, context, error);
}

void hr_window_thread_join(void) {
    hr_lock_take(&host.lock);
    bool hosting = host.hosting;
    while (host.serve) {
        hr_condition_wait(&host.changed, &host.lock);
    }
    hr_lock_release(&host.lock);
    if (!hosting) {
        hr_thread_join(&host.stand_in);
    }
}

typedef struct guest {
    hr_program_function *run;
    int argc;
    char **argv;
    hr_error *error;
    bool succeeded;
} guest;

static void run_guest(void *context) {
    guest *program = context;
    program->succeeded = program->run(program->argc, program->argv, program->error);
    hr_lock_take(&host.lock);
    host.hosting = false;
    hr_condition_wake_all(&host.changed);
    hr_lock_release(&host.lock);
}

bool hr_window_host(hr_program_function *run, int argc, char **argv, hr_error *error) {
    guest program = {.run = run, .argc = argc, .argv = argv, .error = error};
    hr_thread thread;
    hr_lock_take(&host.lock);
    bool started = host.hosting = hr_thread_start(&thread, run_guest, &program, error);
    while (host.hosting) {
        if (!host.serve) {
            hr_condition_wait(&host.changed, &host.lock);
            continue;
        }
        hr_lock_release(&host.lock);
        host.serve(host.context);
        hr_lock_take(&host.lock);
        host.serve = NULL;
        hr_condition_wake_all(&host.changed);
    }
    hr_lock_release(&host.lock);
    if (started) {
        hr_thread_join(&thread);
    }
    return program.succeeded;
}
