// The settings and the best score, as people edit them and as disks fail them.
#include "engine/base/scalar.h"
#include "game/commands/play/profile/ini_file.h"
#include "game/commands/play/profile/places.h"
#include "game/commands/play/profile/scores.h"
#include "game/commands/play/profile/settings.h"
#include "tests/support/support.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#define BLANKS "                                                  "

static hr_error error;

static bool holds(const char *path, const char *text) {
    text_file file;
    assert_true(text_file_read(&file, path, INI_FILE_BYTES_MAX, NULL));
    bool same = strcmp(file.text, text) == 0;
    text_file_free(&file);
    return same;
}

static player_settings loaded(const char *path) {
    player_settings settings = settings_defaults();
    if (!settings_load(&settings, path, &error)) {
        fail_msg("%s", error.message);
    }
    return settings;
}

static bool save_volume(const char *path, int percent) {
    player_settings before = settings_defaults(), after = before;
    after.volume_percent = percent;
    return settings_save(&before, &after, path, &error);
}

static void assert_same(const player_settings *a, const player_settings *b) {
    for (int i = 0; i < SETTINGS_SECTION_COUNT; i++) {
        for (const cli_option *option = settings_sections[i].table; option->name; option++) {
            assert_string_equal(cli_value_text(option, a).text, cli_value_text(option, b).text);
            assert_ptr_equal(settings_find(option->name), option);
            assert_int_equal(action_find(option->name), ACTION_COUNT);
        }
    }
    assert_memory_equal(a->keys, b->keys, sizeof a->keys);
}

TEST(a_new_file_holds_the_defaults_also_with_every_setting_uncommented) {
    test_path path = scratch_path("new/folder/settings.ini");
    player_settings defaults = settings_defaults();
    assert_true(settings_create(path.text, &error));
    text_file file;
    assert_true(ini_file_load(&file, path.text, &error));
    for (char *mark = file.text; (mark = strstr(mark, "\n; "));) {
        mark[1] = ' ';
    }
    player_settings uncommented = defaults, plain = loaded(path.text);
    memset(uncommented.keys, 0, sizeof uncommented.keys);
    assert_true(settings_parse(&uncommented, &file, "new", &error));
    assert_same(&plain, &defaults);
    assert_same(&uncommented, &defaults);
    text_file_free(&file);
}

TEST(files_work_as_people_save_them) {
    const char *const spellings[] = {
        "[game]\nvolume = 40\ninvert-look = on\n[display]\nrefresh = 74.5\n[keys]\nforward = I, Up",
        "\xef\xbb\xbf[Game]\r\nVolume=40%\r\nInvert_Look=TRUE\r\nrefresh=74,5\r\nFORWARD=i,up\r\n",
        ("[ game ] # mine\n  volume = 40 ; quiet\n\tinvert-look: yes # pilot\n\n  refresh = "
         "'74.5'\n"
         "  forward = \"I , Up\"\nquality = auto\nfov =\n"),
        "volume = 10\rvolume = 40\rinvert-look = 1\rrefresh = 74.50\rforward = I, Up,\r# caf\xe9\r",
    };
    player_settings expected = settings_defaults();
    expected.volume_percent = 40;
    expected.invert_look = true;
    expected.loop.refresh_hz = 74.5;
    expected.keys[ACTION_FORWARD] = (binding){{HR_KEY_LETTER('I'), HR_KEY_UP}};
    expected.keys[ACTION_LOOK_UP] = (binding){0}; // its default yields to the file
    for (int i = 0; i < HR_COUNT(spellings); i++) {
        player_settings settings = loaded(scratch_file("spelt.ini", spellings[i]).text);
        assert_same(&settings, &expected);
    }
}

TEST(keys_work_as_people_type_them) {
    for (hr_button button = 0; button < HR_BUTTON_COUNT; button++) {
        assert_null(strpbrk(hr_button_name(button), ",;#"));
    }
    player_settings typed = loaded(scratch_file("typed.ini", "left = ,\nright = ;\nback = J, ;\n"
                                                             "up = LeftShift, mouse_left\n"
                                                             "down = ; nothing\nvolume = ;\n"
                                                             "sprint = default\n")
                                       .text);
    player_settings spelt = loaded(scratch_file("spelt.ini", "left = Comma\nright = Semicolon\n"
                                                             "back = J, Semicolon\ndown = none\n"
                                                             "up = Left Shift, Mouse Left\n")
                                       .text);
    assert_same(&typed, &spelt);
}

TEST(a_damaged_file_is_reported_by_line_and_never_overwritten) {
    const struct {
        const char *text, *cause;
    } cases[] = {
        {"fov = 60\nvolume = loud\n", ":2: volume: 'loud' is not a whole number from 0 to 100"},
        {"fov = 60\n\nvolumn = 3\n", ":3: 'volumn' is not a setting"},
        {"[game\nfov = 60\nvolume = 900\n", ":1: expected 'key = value'"},
        {"fov = 60\nleft = Banana\n", ":2: left: 'Banana' is not a key"},
        {"fov = 60\nleft = A, B, C, D, E\n", "limit of 4 keys"},
        {"fov = 60\nformat = 2\nfov = 70\n", ":2: format '2'"},
        {"fov = 60\nmin-scale = 100\nmax-scale = 60\n", ".ini: min-scale"},
        {"fov = 60\nleft = A," BLANKS BLANKS BLANKS BLANKS "B\n", ":2: the line is too long"},
    };
    for (int i = 0; i < HR_COUNT(cases); i++) {
        test_path path = scratch_file("damaged.ini", cases[i].text);
        player_settings settings = settings_defaults(), expected = settings;
        expected.fov_degrees = 60;
        assert_false(settings_load(&settings, path.text, &error));
        assert_non_null(strstr(error.message, path.text));
        assert_non_null(strstr(error.message, cases[i].cause));
        assert_same(&settings, &expected);
        assert_true(settings_create(path.text, &error));
        assert_false(save_volume(path.text, 20));
        assert_true(holds(path.text, cases[i].text));
    }
}

TEST(saving_changes_only_the_lines_concerned) {
    test_path path = scratch_file("kept.ini", "# mine\n[game]\nVolume = 40 # at night\nfov=60\n"
                                              "[picture]\n; filter = lanczos2\n");
    player_settings before = loaded(path.text);
    before.loop.gpu_speed_percent = 50; // as from the command line
    player_settings after = before;
    after.volume_percent = 20;
    after.shake = false;
    assert_true(cli_set_value(settings_find("filter"), &after, "mitchell", &error));
    assert_true(settings_save(&before, &after, path.text, &error));
    assert_true(holds(path.text,
                      "# mine\n[game]\nvolume = 20 # at night\nfov=60\n[picture]\n"
                      "; filter = lanczos2\nfilter = mitchell\n\n[game]\nshake = off\n"));
}

TEST(a_save_never_makes_the_file_unreadable) {
    test_path path = scratch_file("small.ini", "size = 640x360\n");
    player_settings before = settings_defaults(), after = before; // as with --size 1920x1080
    after.loop.scene_width = 1600;
    after.volume_percent = 20;
    assert_false(settings_save(&before, &after, path.text, &error));
    assert_true(holds(path.text, "size = 640x360\n\n[game]\nvolume = 20\n"));
}

TEST(a_stored_value_is_not_blamed_on_an_option) {
    player_settings stored = loaded(scratch_file("wide.ini", "scene-width = 1600\n").text);
    player_settings typed = stored;
    typed.loop.size = (hr_size){640, 360};
    assert_false(settings_check(&typed, &stored, "wide.ini", &error));
    assert_non_null(strstr(error.message, "wide.ini sets scene-width = 1600"));
    assert_null(strstr(error.message, "--"));
    typed.loop.scene_width = 1500;
    assert_false(settings_check(&typed, &stored, "wide.ini", &error));
    assert_non_null(strstr(error.message, "--scene-width"));
}

static const sim_rules normal = {.difficulty = SIM_NORMAL};

TEST(only_a_better_score_is_saved_and_a_damaged_file_is_kept) {
    test_path path = scratch_path("data/scores.ini");
    best_scores best;
    assert_true(scores_load(&best, path.text, &error) && scores_for(&best, normal).score == 0);
    assert_true(scores_offer((best_score){1200, 2, 3}, normal, path.text, &error));
    assert_true(scores_offer((best_score){900, 5, 9}, normal, path.text, &error));
    assert_true(scores_load(&best, path.text, &error));
    assert_memory_equal(&best.games[0][SIM_NORMAL], (&(best_score){1200, 2, 3}),
                        sizeof(best_score));
    path = scratch_file("older.ini", "format = 1\n\n[best]\nscore = 960\nwaves = 0\nchain = 1\n");
    for (int i = 0; i < 2 * SIM_DIFFICULTY_COUNT; i++) {
        sim_rules rules = {(sim_difficulty)(i / 2), .endless = i % 2};
        assert_true(scores_offer((best_score){.score = 10 + i}, rules, path.text, &error));
    }
    assert_true(scores_load(&best, path.text, &error));
    for (int i = 0; i < 2 * SIM_DIFFICULTY_COUNT; i++) {
        assert_int_equal(best.games[i % 2][i / 2].score, i == 2 * SIM_NORMAL ? 960 : 10 + i);
    }
    path = scratch_file("scores.ini", "score = 12x00\n");
    assert_false(scores_offer((best_score){5000, 2, 3}, normal, path.text, &error));
    assert_true(holds(path.text, "score = 12x00\n"));
}

#ifdef __linux__
TEST(a_link_to_a_file_yet_to_be_made_stays_a_link) {
    test_path link = scratch_path("linked.ini");
    assert_int_equal(symlink("dotfiles/headroom.ini", link.text), 0);
    assert_true(save_volume(link.text, 20));
    struct stat status;
    assert_true(lstat(link.text, &status) == 0 && S_ISLNK(status.st_mode));
    assert_int_equal(loaded(scratch_path("dotfiles/headroom.ini").text).volume_percent, 20);
}

// Runs both saves in a process that `hinder` has hindered. Returns its wait status.
static int save_in_child(void (*hinder)(void), const char *cause) {
    test_path settings = scratch_file("old.ini", "# precious\nvolume = 40\n");
    test_path scores = scratch_file("old-scores.ini", "score = 7\n");
    if (fork() == 0) {
        hinder();
        bool told = !save_volume(settings.text, 20) && strstr(error.message, cause) &&
                    !scores_offer((best_score){.score = 9}, normal, scores.text, &error) &&
                    strstr(error.message, cause);
        _exit(!told);
    }
    int status = 0;
    wait(&status);
    chmod(scratch_path("").text, 0700);
    assert_true(holds(settings.text, "# precious\nvolume = 40\n"));
    assert_true(holds(scores.text, "score = 7\n"));
    return status;
}

static void die_in_mid_write(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, 8});
}

static void fill_the_disk(void) {
    die_in_mid_write();
    signal(SIGXFSZ, SIG_IGN);
}

static void lock_the_home(void) {
    enum { NOBODY = 65534 };
    chmod(scratch_path("").text, 0555);
    if (geteuid() == 0 && setuid(NOBODY) != 0) { // nothing is read-only to root
        _exit(TEST_SKIPPED);
    }
}

TEST(a_full_disk_or_a_kill_in_mid_save_loses_nothing) {
    assert_int_equal(save_in_child(fill_the_disk, "cannot write"), 0);
    assert_true(WIFSIGNALED(save_in_child(die_in_mid_write, "")));
}

TEST(a_read_only_home_is_named_as_the_cause) {
    int status = save_in_child(lock_the_home, "Permission denied");
    if (WIFEXITED(status) && WEXITSTATUS(status) == TEST_SKIPPED) {
        skip();
    }
    assert_int_equal(status, 0);
}

TEST(files_lie_where_the_xdg_rules_say) {
    setenv("HOME", "/home/ada", true);
    setenv("XDG_CONFIG_HOME", "relative", true);
    setenv("XDG_DATA_HOME", "/data", true);
    assert_string_equal(place_for_config("a.ini").text, "/home/ada/.config/headroom/a.ini");
    assert_string_equal(place_for_data("b.ini").text, "/data/headroom/b.ini");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_holds_the_defaults_also_with_every_setting_uncommented),
        cmocka_unit_test(files_work_as_people_save_them),
        cmocka_unit_test(keys_work_as_people_type_them),
        cmocka_unit_test(a_damaged_file_is_reported_by_line_and_never_overwritten),
        cmocka_unit_test(saving_changes_only_the_lines_concerned),
        cmocka_unit_test(a_save_never_makes_the_file_unreadable),
        cmocka_unit_test(a_stored_value_is_not_blamed_on_an_option),
        cmocka_unit_test(only_a_better_score_is_saved_and_a_damaged_file_is_kept),
#ifdef __linux__
        cmocka_unit_test(a_link_to_a_file_yet_to_be_made_stays_a_link),
        cmocka_unit_test(a_full_disk_or_a_kill_in_mid_save_loses_nothing),
        cmocka_unit_test(a_read_only_home_is_named_as_the_cause),
        cmocka_unit_test(files_lie_where_the_xdg_rules_say),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
