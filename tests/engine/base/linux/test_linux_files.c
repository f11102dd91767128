#include "engine/base/internal/cgroup.h"
#include "engine/base/output.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(a_kill_during_a_save_leaves_the_old_file_and_no_other) {
    test_path path = scratch_file("killed", "old");
    pid_t child = fork();
    hr_output output = {0};
    if (child == 0) {
        if (hr_output_open(&output, path.text, NULL)) {
            fputs("half", output.file);
            fflush(output.file);
        }
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    assert_file_holds(path.text, "old");

    int nameless = open(scratch_path(".").text, O_TMPFILE | O_WRONLY, 0600);
    if (nameless >= 0) {
        close(nameless);
        glob_t found;
        assert_int_equal(glob(scratch_path(".*.part").text, 0, NULL, &found), GLOB_NOMATCH);
    }
}

TEST(a_file_that_is_standard_output_is_added_to) {
    test_path path = scratch_file("log", "old ");
    fflush(stdout);
    int saved = dup(STDOUT_FILENO), appending = open(path.text, O_WRONLY | O_APPEND);
    dup2(appending, STDOUT_FILENO);
    hr_output output;
    bool written = hr_output_open(&output, "/dev/stdout", NULL) && fputs("new", output.file) >= 0 &&
                   hr_output_commit(&output, NULL);
    dup2(saved, STDOUT_FILENO);
    close(saved);
    close(appending);
    assert_true(written);
    assert_file_holds(path.text, "old new");
}

TEST(a_full_disk_is_reported_and_leaves_the_old_file) {
    test_path path = scratch_file("full", "old");
    hr_output output = {0};
    hr_error error;
    struct rlimit before;
    assert_true(hr_output_open(&output, path.text, NULL));
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, before.rlim_max});
    fputs("more than fits", output.file);
    bool committed = hr_output_commit(&output, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(committed);
    assert_int_equal(error.kind, HR_ERROR_FILE);
    assert_file_holds(path.text, "old");
}

TEST(processes_that_race_for_a_number_each_get_their_own) {
    enum { RACERS = 4, CLAIMS = 50 };
    test_path folder = scratch_path("race");
    assert_true(hr_make_folders(folder.text, NULL));
    scratch_file("race/shot-0041.png", "old");
    hr_path file;
    for (int racer = 0; racer < RACERS; racer++) {
        if (fork() == 0) {
            for (int i = 0; i < CLAIMS; i++) {
                hr_claim_numbered(&file, folder.text, "shot", 4, "png", NULL);
            }
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
    assert_true(hr_claim_numbered(&file, folder.text, "shot", 4, "png", NULL));
    assert_string_equal(hr_path_name(file.text), "shot-0242.png"); // 41 + RACERS * CLAIMS + 1
    hr_release_claim(&file);
    assert_int_equal(hr_file_kind_of(file.text), HR_FILE_MISSING);
    hr_path_format(&file, NULL, "%s/shot-0041.png", folder.text);
    hr_release_claim(&file);
    assert_file_holds(file.text, "old");
}

TEST(devices_and_pipes_are_read_up_to_the_limit) {
    hr_bytes bytes;
    hr_error error;
    assert_false(hr_read_file(&bytes, "/dev/zero", 100000, &error));
    assert_int_equal(error.kind, HR_ERROR_LIMIT);

    test_path path;
    static char sent[10000] = {[9999] = 'z'};
    int ends[2];
    assert_true(pipe(ends) == 0 && write(ends[1], sent, sizeof sent) == sizeof sent);
    close(ends[1]);
    snprintf(path.text, sizeof path.text, "/dev/fd/%d", ends[0]);
    assert_int_equal(hr_file_kind_of(path.text), HR_FILE_STREAM);
    assert_true(hr_read_file(&bytes, path.text, sizeof sent, &error) && bytes.size == sizeof sent);
    assert_memory_equal(bytes.data, sent, sizeof sent);
    free(bytes.data);
    close(ends[0]);
}

static int cgroup_limit(const char *membership) {
    return hr_cgroup_processor_limit(scratch_file("membership", membership).text,
                                     scratch_path("cgroup").text);
}

TEST(the_tightest_quota_of_a_cgroup_and_its_parents_holds) {
    assert_true(hr_make_folders(scratch_path("cgroup/outer/inner").text, NULL));
    scratch_file("cgroup/outer/inner/cpu.max", "max 100000\n");
    assert_int_equal(cgroup_limit("0::/outer/inner\n"), 0);
    scratch_file("cgroup/outer/cpu.max", "250000 100000\n");
    assert_int_equal(cgroup_limit("0::/outer/inner\n"), 3);
    scratch_file("cgroup/outer/inner/cpu.max", "50000 100000\n");
    assert_int_equal(cgroup_limit("0::/outer/inner\n"), 1);
}

TEST(a_cgroup_of_version_1_is_found_whatever_it_is_mounted_with) {
    assert_true(hr_make_folders(scratch_path("cgroup/cpu/job").text, NULL));
    scratch_file("cgroup/cpu/job/cpu.cfs_quota_us", "200000\n");
    scratch_file("cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cgroup_limit("5:cpuset:/\n4:cpu,cpuacct:/job\n"), 2);
    assert_int_equal(cgroup_limit("4:cpuacct,cpu:/job\n0::/\n"), 2);
    assert_int_equal(cgroup_limit("5:cpuacct:/\n4:cpu:/job\n"), 2);
    assert_int_equal(cgroup_limit("5:cpuset:/job\n4:cpuacct:/job\nnonsense\n"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kill_during_a_save_leaves_the_old_file_and_no_other),
        cmocka_unit_test(a_file_that_is_standard_output_is_added_to),
        cmocka_unit_test(a_full_disk_is_reported_and_leaves_the_old_file),
        cmocka_unit_test(processes_that_race_for_a_number_each_get_their_own),
        cmocka_unit_test(devices_and_pipes_are_read_up_to_the_limit),
        cmocka_unit_test(the_tightest_quota_of_a_cgroup_and_its_parents_holds),
        cmocka_unit_test(a_cgroup_of_version_1_is_found_whatever_it_is_mounted_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
