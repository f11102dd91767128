#include "engine/base/output.h"
#include "engine/base/windows/win32.h"
#include "tests/support/support.h"

#include <process.h>
#include <string.h>

static void refuse_litter(void *context, const char *name) {
    (void)context;
    assert_null(strstr(name, ".part"));
}

static bool save(const char *path, hr_error *error) {
    hr_output output;
    return hr_output_open(&output, path, error) && fputs("new", output.file) >= 0 &&
           hr_output_commit(&output, error);
}

static void die_while_saving(const char *path) {
    hr_output output;
    if (hr_output_open(&output, path, NULL) && fputs("half", output.file) >= 0 &&
        fflush(output.file) == 0) {
        TerminateProcess(GetCurrentProcess(), 9);
    }
}

TEST(a_kill_during_a_save_leaves_the_old_file_and_no_other) {
    test_path path = scratch_file("killed", "old");
    hr_path program;
    assert_true(hr_program_path(&program));
    assert_int_equal(_spawnl(_P_WAIT, program.text, "child", path.text, NULL), 9);
    assert_file_holds(path.text, "old");
    assert_true(hr_list_folder(scratch_path(".").text, refuse_litter, NULL));
}

// As a spreadsheet does with a CSV file that it shows.
TEST(a_file_that_another_program_holds_is_reported_and_kept) {
    test_path path = scratch_file("held", "old");
    HANDLE holder =
        CreateFileA(path.text, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, 0);
    hr_error error;
    assert_false(save(path.text, &error));
    assert_int_equal(error.kind, HR_ERROR_FILE);
    assert_file_holds(path.text, "old");
    assert_true(hr_list_folder(scratch_path(".").text, refuse_litter, NULL));
    CloseHandle(holder);
    assert_true(save(path.text, NULL));
    assert_file_holds(path.text, "new");
}

TEST(paths_may_have_a_drive_either_separator_and_any_case) {
    hr_path folder, file;
    assert_true(hr_real_path(&folder, scratch_path(".").text) && folder.text[1] == ':');
    hr_path_format(&file, NULL, "%s\\One/Two\\a.txt", folder.text);
    assert_string_equal(hr_path_name(file.text), "a.txt");
    assert_true(hr_make_folders(hr_path_folder(file.text).text, NULL) && save(file.text, NULL));
    assert_true(hr_same_file(file.text, scratch_path("one/two/A.TXT").text));
    assert_int_equal(hr_file_kind_of("NUL"), HR_FILE_STREAM);
    assert_true(save("NUL", NULL));
}

int main(int argc, char **argv) {
    if (argc > 1) {
        die_while_saving(argv[1]);
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kill_during_a_save_leaves_the_old_file_and_no_other),
        cmocka_unit_test(a_file_that_another_program_holds_is_reported_and_kept),
        cmocka_unit_test(paths_may_have_a_drive_either_separator_and_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
