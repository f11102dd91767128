#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/commands/replay/capture/capture.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

static capture frames;
static hr_error error;

static bool read_with(const char *text, capture_choice choice) {
    capture_free(&frames);
    static test_path path;
    path = scratch_file("capture.csv", text);
    return capture_read(&frames, path.text, &choice, &error);
}

static void assert_read(const char *text) {
    if (!read_with(text, (capture_choice){0})) {
        fail_msg("%s\n%s", error.message, text);
    }
}

TEST(every_dialect_gives_the_same_times) {
    static const char *const files[][2] = {
        {"MsGPUBusy", "MsBetweenPresents,MsGPUBusy\n20,10.5\n20,12\n"},
        {"GPUBusy", "\xef\xbb\xbfGPUBusy,FrameTime\r\n10.5,20\r\nNA,20\r\n12,20\r\n"},
        {"MSGPUACTIVE", "x,MSGPUACTIVE\n?!,10.5\n-1e999,12"},
        {"MsBetweenPresents", "//Game=a,b\n//x\nMsBetweenPresents,Dropped\n10.5,0\n12,0\n"},
        {"MsBetweenPresents", "A,MsBetweenPresents\na,10.5,\"CPU, 8 cores\",\"x\"\na,12\n"},
        {"frametime", "os,cpu,gpu\nLinux,A,B\nfps,frametime,cpu_load\n95,10.5,3\n83,12,4\n"},
        {"MsGPUBusy", "Application;MsGPUBusy\na.exe;10,5\na.exe;12\n;\n"},
        {"MsGPUBusy", "FrameType,MsGPUBusy\nApplication,10.5\nAMD AFMF,1\nApplication,12\n"},
        {"MsBetweenPresents", "MsGPUBusy,MsBetweenPresents\n0,10.5\nNA,12\n"},
        {"frametime", "v1\n0.6\nfps,frametime,elapsed\n95.2,10500,10500\n83.3,12000,22500\n"},
        {"GPUTime", "EVENTS,FrameTime\n,20\n,20,10.5\na;b,20,12,7\nEVENTS,FrameTime,GPUTime,X\n"
                    "[HasHeaderRowAtEnd],1,[commandline],\" -a=\"\"\n"},
        {"GPUBusy", "fps,FrameTime,GPUTime,GPUBusy\n50,20,19,10.5\n50,20,19,12\n"},
        {"Time (ms)", "Frame, Time (ms)\n1, 86400000.0\n2, 86400010.5\n3, 86400022.5\n"},
        {"Time (ms)", "Frame, Time (ms)\n1, 10.5\n2, 12\n"},
        {"TimeInSeconds", "TimeInSeconds\n0\n0.0105\n0.0225\n"},
        {"frame_time_us", "n,frame_time_us\n1,10500\n2,12000\n"},
        {"Cost [s]", "Cost [s]\n0.0105\n0.012\n"},
        {"A run of 60 s", "A run of 60 s\n10.5\n12\n"},
        {"MsGPUBusy", "Frame time, run 2\n\nApplication,MsGPUBusy\na,10.5\na,12\n"},
        {"MsGPUBusy", "2026\nMsGPUBusy\n10.5\n12\n"},
        {"MsGPUBusy", "```csv\nA,MsGPUBusy\na,10.5\na,12\n```\n"},
        {"", "10.500,\n12.000,\n"},
        {"MsBetweenPresents", "TimeInSeconds,MsBetweenPresents\n0,0.0105\n0.012,0.012\n"},
        {"MsBetweenPresents",
         "{\"Runs\": [{\"CaptureData\": {\"GpuActive\": [0], \"MsBetweenPresents\": [10.5]}},"
         "{\"CaptureData\": {\"GpuActive\": null, \"MsBetweenPresents\": [12, \"NaN\"]}}]}"},
        {"", "10.5\n12\n"},
        {"", "10,5\r\n\r\n12\r\n"},
    };
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        assert_read(files[i][1]);
        assert_string_equal(frames.column, files[i][0]);
        assert_int_equal(frames.count, 2);
        assert_float_equal(frames.ms[0], 10.5f, 1e-4f);
        assert_float_equal(frames.ms[1], 12, 1e-4f);
    }
}

TEST(the_process_with_most_rows_is_taken_unless_one_is_named) {
    const char *text = "Application,ProcessID,GPUBusy\ndwm.exe,1,1\ng.exe,2,9\ng.exe,2,8\n";
    assert_read(text);
    assert_string_equal(frames.process, "g.exe (2)");
    assert_int_equal(frames.process_count, 2);
    assert_true(read_with(text, (capture_choice){.process = "DWM.exe"}));
    assert_int_equal(frames.count, 1);
    assert_false(read_with(text, (capture_choice){.process = "other"}));
    assert_non_null(strstr(error.message, "g.exe (2)"));
}

TEST(a_column_and_its_unit_can_be_named) {
    const char *text = "n,cost\n1,10500\n";
    assert_false(read_with(text, (capture_choice){.column = "cost"}));
    assert_non_null(strstr(error.message, "--unit us"));
    assert_true(read_with(text, (capture_choice){.column = "cost", .unit = CAPTURE_US}));
    assert_float_equal(frames.ms[0], 10.5f, 1e-5f);
}

TEST(an_unusable_file_gets_its_line_and_cause) {
    static const char *const files[][2] = {
        {"", "no frames"},
        {"GPUBusy,x\n", "no frames"},
        {"a,b\n1,2\n", "line 1"},
        {"GPUBusy,x\n1,0\nfast,0\n", "line 3: GPUBusy: 'fast' is not a number"},
        {"GPUBusy,x\n1,0\n-4,0\n", "line 3: GPUBusy: '-4' is a negative time"},
        {"x,GPUBusy\n0,1\n0,1,5\n0,1\n", "line 3: 3 cells where 2"},
        {"x,GPUBusy\n0,1\n\"0,1\n", "line 3: a quotation mark"},
        {"x;GPUBusy\n0;1,5\n0;1.5\n", "line 3"},
        {"GPUBusy,GPUBusy\n1,2\n", "two columns"},
        {"FrameType,GPUBusy\nAMD AFMF,2\n", "only generated frames"},
        {"GPUBusy\nabout 5\n6\n", "line 2"},
        {"5\n#DIV/0!\n6\n", "line 2"},
        {"FPS\n60\n", "frame rates"},
        {"0.016\n0.017\n", "--unit s"},
        {"frame,ms\n1,16\n2,17\n", "The line has: frame,ms"},
        {"x,GPUBusy\n-,ms\n0,1\n", "line 2: GPUBusy: 'ms' is not a number"},
        {"{\"format\": 1}", "a record of CapFrameX"},
        {"{\"Runs\":\n[", "line 2: not valid JSON"},
        {"// A note\n{\"Runs\": []}", "line 1: not valid JSON"},
        {"{\"Runs\": [{\"CaptureData\": {\"GpuActive\": [1, -2]}}]}", "frame 2: GpuActive"},
    };
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        assert_false(read_with(files[i][0], (capture_choice){0}));
        assert_int_equal(error.kind, HR_ERROR_FORMAT);
        if (!strstr(error.message, files[i][1])) {
            fail_msg("'%s' lacks '%s'", error.message, files[i][1]);
        }
    }
}

static FILE *start_file(const char *heading) {
    FILE *file = scratch_open();
    fprintf(file, "%s\n", heading);
    return file;
}

static bool read_file(FILE *file, capture_choice choice) {
    return read_with(scratch_close(file), choice);
}

static void assert_every_frame(int count, float ms) {
    assert_int_equal(frames.count, count);
    for (int i = 0; i < count; i++) {
        assert_float_equal(frames.ms[i], ms, 0.01f);
    }
}

TEST(a_heading_may_come_after_any_number_of_lines) {
    FILE *file = start_file("Log");
    for (int i = 0; i < 3000; i++) {
        fprintf(file, "loaded asset %d, 4 ms\n", i);
    }
    fputs("Frame,GPUBusy\n1,9\n", file);
    assert_true(read_file(file, (capture_choice){0}));
    assert_every_frame(1, 9);
}

// 200 rows of 10 ms, by a clock that advances `step` a row and `leap` more after the first 100.
static bool read_clocked(const char *heading, double step, double leap) {
    FILE *file = start_file(heading);
    for (int i = 0; i < 200; i++) {
        fprintf(file, "10,%.10g\n", i * step + (i < 100 ? 0 : leap));
    }
    return read_file(file, (capture_choice){0});
}

TEST(the_frames_must_add_up_to_the_clock) {
    const char *presentmon = "MsBetweenPresents,TimeInSeconds", *mangohud = "frametime,elapsed";
    assert_true(read_clocked(presentmon, 0.01, 0));
    assert_true(read_clocked(presentmon, 0.01, 60)); // a pause
    assert_true(read_clocked(presentmon, 0.01, -1)); // a second run
    assert_true(read_clocked(presentmon, 10, 0));    // milliseconds, in spite of the name
    assert_true(read_clocked(mangohud, 1e7, 0));
    assert_every_frame(200, 10);
    assert_false(read_clocked(presentmon, 0.02, 0));
    assert_non_null(
        strstr(error.message, "1.99 s while the file's clock, TimeInSeconds, advances 3.98 s"));
    assert_false(read_clocked(presentmon, 0.005, 0));
    assert_false(read_clocked(mangohud, 1e8, 0));
    assert_false(read_clocked(mangohud, 5e9, 0));
    assert_non_null(strstr(error.message, "log_interval=0"));
}

TEST(a_list_that_counts_up_is_refused_unless_it_could_be_a_rising_load) {
    for (int stamps = 0; stamps < 2; stamps++) {
        FILE *file = start_file("");
        for (int i = 0; i < 100; i++) {
            fprintf(file, "%g\n", stamps ? 16.0 * i : 8 + 0.2 * i);
        }
        assert_int_equal(read_file(file, (capture_choice){0}), !stamps);
    }
    assert_non_null(strstr(error.message, "TimeInMs"));
}

typedef enum evidence { LABELS, MULTIPLIER, BURSTS, SPACED_GPU, OPTION, EVIDENCE_KINDS } evidence;

// Frames of 18 ms, with `rows` rows each, of which the first `skipped` are cut off.
static FILE *generated_capture(evidence kind, int rows, int skipped, int frame_count) {
    static const char *const headings[] = {[LABELS] = "FrameType",
                                           [MULTIPLIER] = "Frame Gen Multiplier",
                                           [BURSTS] = "x",
                                           [SPACED_GPU] = "MsGPUBusy",
                                           [OPTION] = "x"};
    char heading[80];
    snprintf(heading, sizeof heading, "TimeInSeconds,MsBetweenPresents,%s", headings[kind]);
    FILE *file = start_file(heading);
    double clock_ms = 0;
    for (int i = skipped; i < rows * frame_count; i++) {
        double burst_ms = i % rows == 0 ? 18 - 0.25 * (rows - 1) : 0.25;
        double ms = kind == LABELS || kind == BURSTS ? burst_ms : 18.0 / rows;
        clock_ms += ms;
        fprintf(file, "%.6f,%.4f,", clock_ms / 1000, ms);
        if (kind == LABELS) {
            fputs(i % rows == rows - 1 ? "Application\n" : "Intel XeSS-FG\n", file);
        } else {
            fprintf(file, "%g\n", kind == SPACED_GPU ? burst_ms : rows);
        }
    }
    return file;
}

TEST(generated_frames_are_joined_wherever_a_capture_starts) {
    for (evidence kind = 0; kind < EVIDENCE_KINDS; kind++) {
        for (int rows = 2; rows <= 6; rows++) {
            for (int skipped = 0; skipped < rows; skipped++) {
                capture_choice choice = {.multiplier = kind == OPTION ? rows : 0};
                assert_true(read_file(generated_capture(kind, rows, skipped, 100), choice));
                assert_every_frame(skipped ? 99 : 100, 18);
                assert_int_equal(frames.generation_inferred, kind == BURSTS || kind == SPACED_GPU);
            }
        }
    }
    assert_true(read_file(generated_capture(BURSTS, 2, 0, 100), (capture_choice){.multiplier = 1}));
    assert_int_equal(frames.count, 200);
}

TEST(labelled_rows_give_the_frame_whichever_of_them_holds_it) {
    static const char *const rows[] = {
        "AMD AFMF,1,9,12,11.5\nApplication,1,9,12,11.5\nAMD "
        "AFMF,2,21,12,11.5\nApplication,2,21,12,11.5\n",
        "Intel XeSS-FG,1,9,11.8,11.5\nApplication,1,9.2,0.2,0.25\nIntel "
        "XeSS-FG,1,21,11.8,11.5\nApplication,1,21.2,0.2,0.25\n",
        "Application,1,0,12,11.5\nIntel XeSS-FG,1,0,0,NA\nApplication,1,12,12,11.5\nIntel "
        "XeSS-FG,1,12,0,NA\n",
    };
    for (int i = 0; i < 2 * HR_COUNT(rows); i++) {
        FILE *file = start_file("FrameType,x,TimeInMs,MsBetweenPresents,MsGPUBusy");
        fputs(rows[i / 2], file);
        assert_true(
            read_file(file, (capture_choice){.column = i % 2 ? "MsBetweenPresents" : NULL}));
        assert_every_frame(2, i % 2 ? 12 : 11.5f);
    }
}

TEST(generation_may_be_on_for_a_part_of_a_capture) {
    FILE *file = start_file("MsBetweenPresents");
    for (int i = 0; i < 1000; i++) {
        fputs(i >= 410 && i < 530 ? "15.2\n2.5\n0.3\n" : "18\n", file);
    }
    assert_true(read_file(file, (capture_choice){0}));
    assert_every_frame(1000, 18);
}

TEST(hitches_and_fast_menus_are_not_frame_generation) {
    FILE *file = start_file("MsBetweenPresents");
    for (int i = 0; i < 1000; i++) {
        bool menu = i / 100 % 2;
        fputs(menu ? "0.5\n"
                   : (const char *[]){"90\n", "0.4\n", "0.6\n", "12\n"}[hr_mini(i % 10, 3)],
              file);
    }
    assert_true(read_file(file, (capture_choice){0}));
    assert_int_equal(frames.count, 1000);
}

TEST(the_game_is_the_window_that_keeps_the_gpu_busy) {
    const char *text = "Application,SwapChainAddress,GPUBusy\ng,0xB,0.3\ng,0xB,0.3\ng,0xA,18\n";
    assert_read(text);
    assert_every_frame(1, 18);
    assert_true(read_with(text, (capture_choice){.process = "0xb"}));
    assert_every_frame(2, 0.3f);
}

TEST(times_are_converted_to_the_full_size) {
    capture_choice choice = {.size = {1920, 1080}, .fixed_share = 0.2};
    assert_true(read_with("msGPUActive,SceneWidth,SceneHeight,Reason\n10,1920,1080,largest\n"
                          "6,960,1.080,load\n4,960,540,fixed\n",
                          choice));
    assert_every_frame(3, 10);
    assert_int_equal(frames.resized_count, 2);
    assert_true(read_with("msGPUActive,SceneWidth,SceneHeight,Reason\n10,640,360,largest\n"
                          "6,320,360,load\n",
                          choice));
    assert_every_frame(2, 10);
    assert_true(read_with("msGPUActive,SceneWidth,SceneHeight,DisplayWidth,DisplayHeight\n"
                          "10,1280,800,1280,800\n4,640,400,1280,800\n",
                          choice));
    assert_every_frame(2, 10);
}

// Each frame is up to 0.5 ms off 60 Hz. Under a lock the next one makes that up; a load drifts.
static bool looks_locked(const char *heading, bool locked, uint64_t seed) {
    FILE *file = start_file(heading);
    double error_ms = 0, drift_ms = 0;
    for (int i = 0; i < 1000; i++) {
        double last_ms = error_ms;
        error_ms = (double)(hr_hash64(seed * 1000 + i) % 1001) / 2000 - 0.25;
        drift_ms = 0.9 * drift_ms + 0.5 * error_ms;
        fprintf(file, "%.3f,99\n",
                16.683 + (locked ? error_ms - last_ms : drift_ms) + (i % 97 ? 0 : 16.683));
    }
    assert_true(read_file(file, (capture_choice){0}));
    assert_int_equal(frames.warning_count, frames.vsync_locked);
    return frames.vsync_locked && strstr(frames.warnings[0], "vsync at 60 Hz");
}

TEST(intervals_locked_to_vsync_are_told_from_a_steady_load) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        assert_true(looks_locked("MsBetweenPresents,x", true, seed));
        assert_false(looks_locked("MsBetweenPresents,x", false, seed));
    }
    assert_false(looks_locked("MsGPUBusy,x", true, 1));
    assert_false(looks_locked("MsBetweenPresents,GPU0Util(%)", true, 1));
}

TEST(real_captures_give_their_best_column) {
    static const char *const files[][2] = {
        {"captures/presentmon_2x_default.csv", "MsGPUBusy"},
        {"captures/presentmon_v2_metrics.csv", "GPUBusy"},
        {"captures/presentmon_v1_metrics.csv", "msGPUActive"},
        {"captures/presentmon_old_short.csv", "MsBetweenPresents"},
        {"captures/ocat_metro_exodus.csv", "MsBetweenPresents"},
        {"captures/capframex_re2.csv", "MsBetweenPresents"},
    };
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        test_path path = sample_path(files[i][0]);
        capture_free(&frames);
        assert_true(capture_read(&frames, path.text, &(capture_choice){0}, &error));
        assert_string_equal(frames.column, files[i][1]);
    }
    assert_int_equal(frames.count, 7285);
}

TEST(real_uncapped_captures_are_taken_as_they_are) {
    static const char *const games[] = {"alan_wake_2", "aveum",     "control",
                                        "outpost",     "remnant_2", "starfield"};
    for (int i = 0; i < HR_COUNT(games); i++) {
        char name[64];
        snprintf(name, sizeof name, "uncapped/%s.csv", games[i]);
        test_path path = sample_path(name);
        capture_free(&frames);
        assert_true(capture_read(&frames, path.text, &(capture_choice){0}, &error));
        assert_int_equal(frames.warning_count + frames.generated_count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_times),
        cmocka_unit_test(the_process_with_most_rows_is_taken_unless_one_is_named),
        cmocka_unit_test(a_column_and_its_unit_can_be_named),
        cmocka_unit_test(an_unusable_file_gets_its_line_and_cause),
        cmocka_unit_test(a_heading_may_come_after_any_number_of_lines),
        cmocka_unit_test(the_frames_must_add_up_to_the_clock),
        cmocka_unit_test(a_list_that_counts_up_is_refused_unless_it_could_be_a_rising_load),
        cmocka_unit_test(generated_frames_are_joined_wherever_a_capture_starts),
        cmocka_unit_test(labelled_rows_give_the_frame_whichever_of_them_holds_it),
        cmocka_unit_test(generation_may_be_on_for_a_part_of_a_capture),
        cmocka_unit_test(hitches_and_fast_menus_are_not_frame_generation),
        cmocka_unit_test(the_game_is_the_window_that_keeps_the_gpu_busy),
        cmocka_unit_test(times_are_converted_to_the_full_size),
        cmocka_unit_test(intervals_locked_to_vsync_are_told_from_a_steady_load),
        cmocka_unit_test(real_captures_give_their_best_column),
        cmocka_unit_test(real_uncapped_captures_are_taken_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
