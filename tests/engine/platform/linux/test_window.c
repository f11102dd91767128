// A window on an X server of the test's own, which is given another keyboard, stalled and killed.
#include "engine/base/thread.h"
#include "engine/image/image.h"
#include "engine/platform/window.h"
#include "tests/support/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_NS = 10000000, PATIENCE_TICKS = 6000 };

static pid_t server;
static hr_window *window;
static hr_image picture;
static hr_input input;

static bool start_server(void) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    server = fork();
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDOUT_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "320x240x24", NULL);
        _exit(1);
    }
    close(ends[1]);
    char name[16] = ":";
    for (char *end = name + 1; end < name + 8 && read(ends[0], end, 1) == 1 && *end != '\n';) {
        end++;
    }
    name[strcspn(name, "\n")] = '\0';
    return name[1] && setenv("DISPLAY", name, true) == 0;
}

static bool set_layout(const char *layout) {
    pid_t child = fork();
    if (child == 0) {
        execlp("setxkbmap", "setxkbmap", layout, NULL);
        _exit(1);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}

static void tick(void) {
    hr_window_show(window, &picture);
    hr_sleep_ns(TICK_NS);
    hr_window_read_input(window, &input);
}

TEST(keys_are_labelled_by_the_layout_and_stored_by_their_place) {
    hr_window_read_input(window, &input);
    assert_string_equal(hr_button_label(&input, HR_KEY_LETTER('W')), "Z");
    assert_string_equal(hr_button_label(&input, HR_KEY_LETTER('A')), "Q");
    assert_string_equal(hr_button_label(&input, HR_KEY_1), "1");
    assert_string_equal(hr_button_label(&input, HR_KEY_SPACE), "Space");
    assert_string_equal(hr_button_label(&input, HR_PAD_A), "Pad A");
    assert_string_equal(hr_button_name(HR_KEY_LETTER('W')), "W");
}

TEST(pictures_that_a_stalled_desktop_misses_are_counted) {
    enum { PICTURES = 20, ON_THEIR_WAY = 2 };
    int64_t before = 0;
    for (int i = 0; i < PATIENCE_TICKS; i++) { // until one gets through
        before = hr_window_missed_pictures(window);
        tick();
        if (hr_window_missed_pictures(window) == before) {
            break;
        }
    }
    assert_int_equal(hr_window_missed_pictures(window), before);
    kill(server, SIGSTOP);
    waitpid(server, NULL, WUNTRACED);
    for (int i = 0; i < PICTURES; i++) {
        tick();
    }
    kill(server, SIGCONT);
    assert_in_range(hr_window_missed_pictures(window) - before, PICTURES - ON_THEIR_WAY, PICTURES);
}

TEST(the_loss_of_the_server_is_a_request_to_quit) {
    assert_false(input.quit);
    kill(server, SIGTERM);
    for (int i = 0; i < PATIENCE_TICKS && !input.quit; i++) {
        tick();
    }
    assert_true(input.quit);
    tick(); // and the window can still be used
}

static bool test_window(int argc, char **argv, hr_error *error) {
    (void)argc, (void)argv;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_labelled_by_the_layout_and_stored_by_their_place),
        cmocka_unit_test(pictures_that_a_stalled_desktop_misses_are_counted),
        cmocka_unit_test(the_loss_of_the_server_is_a_request_to_quit),
    };
    window = hr_window_open(&(hr_window_options){"test", 160, 90, .isa = hr_isa_best()}, error);
    bool passed = window && hr_image_create(&picture, 160, 90, error) &&
                  cmocka_run_group_tests(tests, NULL, NULL) == 0;
    hr_window_close(window);
    hr_image_free(&picture);
    return passed;
}

int main(int argc, char **argv) {
    if (!start_server() || !set_layout("fr")) {
        return TEST_SKIPPED;
    }
    unsetenv("SDL_VIDEODRIVER");
    hr_error error = {0};
    bool passed = hr_window_host(test_window, argc, argv, &error);
    puts(error.message);
    return !passed;
}
