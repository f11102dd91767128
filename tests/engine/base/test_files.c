#include "engine/base/output.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

TEST(a_file_changes_only_when_committed) {
    test_path path = scratch_file("kept", "old");
    hr_output output = {0};
    for (int commit = 0; commit < 2; commit++) {
        assert_true(hr_output_open(&output, path.text, NULL));
        fputs("new", output.file);
        fflush(output.file);
        assert_file_holds(path.text, "old");
        assert_true(!commit || hr_output_commit(&output, NULL));
        hr_output_discard(&output);
    }
    assert_file_holds(path.text, "new");
}

TEST(files_are_read_up_to_the_limit) {
    hr_bytes bytes;
    hr_error error;
    test_path path = scratch_file("five", "12345");
    assert_true(hr_read_file(&bytes, path.text, 5, &error) && bytes.size == 5);
    assert_string_equal(bytes.data, "12345");
    free(bytes.data);
    assert_false(hr_read_file(&bytes, path.text, 4, &error));
    assert_int_equal(error.kind, HR_ERROR_LIMIT);
    assert_false(hr_read_file(&bytes, scratch_path(".").text, 5, &error));
    assert_int_equal(error.kind, HR_ERROR_FILE);
}

TEST(folders_and_files_may_be_named_in_any_script) {
    test_path folder = scratch_path("два слова/雪 😀");
    assert_true(hr_make_folders(folder.text, NULL));
    scratch_file("два слова/雪 😀/صورة-7.png", "old");
    hr_path file, real;
    assert_true(hr_claim_numbered(&file, folder.text, "صورة", 1, "png", NULL));
    assert_true(hr_real_path(&real, file.text) && hr_same_file(real.text, file.text));
    assert_string_equal(hr_path_name(real.text), "صورة-8.png");
    assert_false(hr_same_file(folder.text, file.text));

    hr_error error;
    assert_false(hr_make_folders(file.text, &error));
    assert_non_null(strstr(error.message, "Not a directory"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_changes_only_when_committed),
        cmocka_unit_test(files_are_read_up_to_the_limit),
        cmocka_unit_test(folders_and_files_may_be_named_in_any_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
