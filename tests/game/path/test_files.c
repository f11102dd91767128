// Reading, writing and recording path files.
#include "engine/base/scalar.h"
#include "game/path/recorder.h"
#include "tests/support/support.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

#define START "format 1\n0 camera at 0 ~9 0 look 1 9 1\n"

// The path as path_write gives it; the caller frees it.
static char *rewritten(const char *text) {
    path flight;
    hr_error error;
    if (!path_read(&flight, scratch_file("a.path", text).text, &error)) {
        fail_msg("%s", error.message);
    }
    FILE *stream = scratch_open();
    path_write(&flight, stream);
    path_free(&flight);
    return strdup(scratch_close(stream));
}

static void assert_same_path(const char *a, const char *b) {
    char *first = rewritten(a), *second = rewritten(b);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

TEST(what_is_written_reads_back) {
    const char *text =
        START "title A test\n4 camera fov 30 at 5 6 7 look 8 ~9 10\n"
              "-2 spawn 30 attackers giant at 1 2 facing 0 1 columns 3 hold dropped\n"
              "2 shell from 0 150 at 0 -25 flight 1.5 size 9\n"
              "1 cart at 5 -15 dropped\n3 explode at 1 1\n9 clear\n";
    char *written = rewritten(text);
    assert_non_null(strstr(written, "duration 10\n"));
    assert_true(strstr(written, "cart") < strstr(written, "shell"));
    assert_same_path(text, written);
    free(written);
}

TEST(every_order_is_read_and_written) {
    for (int order = SIM_HOLD; order < SIM_ORDER_COUNT; order++) {
        char text[256];
        snprintf(text, sizeof text, START "0 spawn 1 attackers giant at 0 0 %s",
                 sim_order_names[order]);
        char *written = rewritten(text);
        assert_non_null(strstr(written, sim_order_names[order]));
        free(written);
    }
}

TEST(it_is_read_as_people_type_and_save_it) {
    assert_same_path(
        START "1 explode at -3 4\n",
        "\xef\xbb\xbf# mine\r\nFORMAT 1\r\n\r\n\t0\tCamera at 0, ~9, 0 look 1 9.0 +1  \r\n"
        "1\u00a0explode at \u22123 4 # boom");
}

TEST(a_title_keeps_a_number_sign_and_loses_a_comment) {
    static const char *const cases[][2] = {
        {START "title Level #2", "title Level #2\n"},
        {START "title #1 in C#  # a comment", "title #1 in C#\n"},
        {START "# title No\ntitle Yes #", "title Yes\n"},
    };
    for (int i = 0; i < HR_COUNT(cases); i++) {
        char *written = rewritten(cases[i][0]);
        assert_non_null(strstr(written, cases[i][1]));
        free(written);
    }
}

TEST(without_a_duration_the_last_burst_is_shown) {
    const char *text = START "1 shell from 0 9 at 0 0 flight 8\n3 explode at 0 0";
    char *written = rewritten(text);
    assert_non_null(strstr(written, "duration 10\n"));
    free(written);
}

TEST(repeats_stay_within_their_spread) {
    path flight;
    test_path file =
        scratch_file("a.path", START "1 explode at 10 20 repeat 50 every 0.5 spread 4");
    assert_true(path_read(&flight, file.text, NULL));
    assert_int_equal(flight.event_count, 50);
    for (int i = 0; i < flight.event_count; i++) {
        assert_true(flight.events[i].seconds == 1 + 0.5f * (float)i);
        assert_true(glms_vec2_distance(flight.events[i].place, (vec2s){{10, 20}}) <= 4);
        assert_true(i == 0 || flight.events[i].place.x != flight.events[i - 1].place.x);
    }
    path_free(&flight);
}

TEST(a_mistake_gets_its_file_line_and_cause) {
    static const char *const cases[][2] = {
        {"# nothing", "a.path: is empty"},
        {"0 clear", "a.path:1: a path must start with the line 'format 1'"},
        {"format 2", "a.path:1: format 2 needs a newer version"},
        {"format 1", "a.path: has no camera key"},
        {START "1 dance", "a.path:3: 'dance' is not something that a path can do"},
        {START "\n1,5 clear", "a.path:4: '1,5' has a comma"},
        {START "1 explode", "'explode' needs 'at X Z'"},
        {START "1 explode at 0", "the line ends where a coordinate"},
        {START "1 explode at 0 nan", "must be from -20000 to 20000"},
        {START "1 explode at 0 0 size 41", "must be from 1 to 40"},
        {START "1 explode at 0 0 at 1 1", "'at' is given twice"},
        {START "1 spawn 10001 attackers giant at 0 0", "whole number from 1 to 10000"},
        {START "1 spawn 1 attackers giant at 0 0 hold wait", "take one order"},
        {START "1 camera at 1 2 3 look 1 2 3", "looks at the point where it is"},
        {START "1 cart at 0 0 repeat 9 every 600", "after the limit of 3600 s"},
        {START "1 cart at 0 0 repeat 100000\n1 clear", "a.path:4: "},
    };
    for (int i = 0; i < HR_COUNT(cases); i++) {
        path flight;
        hr_error error;
        assert_false(path_read(&flight, scratch_file("a.path", cases[i][0]).text, &error));
        if (!strstr(error.message, cases[i][1])) {
            fail_msg("wanted \"%s\", got \"%s\"", cases[i][1], error.message);
        }
    }
}

TEST(a_recording_is_a_path) {
    static sim_state battlefield;
    test_path file = scratch_path("recorded.path");
    path_recorder *recorder = path_recorder_start(file.text, NULL);
    for (int i = 0; i <= 120; i++) {
        battlefield.shell_count = i >= 60;
        battlefield.shells[0] = (sim_shell){.to = {{7, 0, 8}}, .flight = 2, .size = 6, .seed = 5};
        path_camera camera = {{{(float)i, 20, 0}}, {{0, 0, -50}}, 50};
        assert_true(path_recorder_frame(recorder, 100 + i / 60.0, &camera, &battlefield));
    }
    assert_true(path_recorder_finish(recorder, NULL));
    path flight;
    assert_true(path_read(&flight, file.text, NULL));
    assert_true(flight.seconds == 2 && flight.keys[flight.key_count - 1].camera.eye.x == 120);
    assert_int_equal(flight.event_count, 1);
    assert_true(flight.events[0].action == PATH_SHELL && flight.events[0].seconds == 1);
    path_free(&flight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(every_order_is_read_and_written),
        cmocka_unit_test(it_is_read_as_people_type_and_save_it),
        cmocka_unit_test(a_title_keeps_a_number_sign_and_loses_a_comment),
        cmocka_unit_test(without_a_duration_the_last_burst_is_shown),
        cmocka_unit_test(repeats_stay_within_their_spread),
        cmocka_unit_test(a_mistake_gets_its_file_line_and_cause),
        cmocka_unit_test(a_recording_is_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
