// The pieces that result files are made of.
#include "game/report/csv_writer.h"
#include "game/report/html.h"
#include "game/report/json_writer.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>

static char written[256];

static FILE *start_writing(void) {
    return fmemopen(written, sizeof written, "w");
}

static void assert_written(FILE *file, const char *text) {
    fclose(file);
    assert_string_equal(written, text);
}

TEST(text_stays_text_in_a_spreadsheet) {
    csv_writer csv = {.file = start_writing()};
    csv_put_text(&csv, "=1+1");
    csv_put_text(&csv, "a,\"b\"");
    csv_put_number(&csv, -0.0625, 3);
    csv_put_number(&csv, NAN, 3);
    csv_end_row(&csv);
    assert_written(csv.file, "'=1+1,\"a,\"\"b\"\"\",-0.063,NA\n");
}

TEST(text_stays_text_in_a_page) {
    FILE *file = start_writing();
    html_text(file, "<b a=\"\xff\">&");
    assert_written(file, "&lt;b a=&quot;\xef\xbf\xbd&quot;&gt;&amp;");
}

TEST(data_urls_are_padded_as_rfc_4648_says) {
    FILE *file = start_writing();
    for (size_t size = 4; size <= 6; size++) {
        html_data_url(file, "", "foobar", size);
    }
    assert_written(file, "data:;base64,Zm9vYg==data:;base64,Zm9vYmE=data:;base64,Zm9vYmFy");
}

static bool commit_number(const char *path, int number, hr_error *error) {
    hr_output output;
    return hr_output_open(&output, path, error) &&
           json_commit(json_pack("[i]", number), &output, error);
}

TEST(a_result_that_memory_ran_out_for_does_not_replace_the_old_one) {
    test_path path = scratch_path("result.json");
    hr_error error = {0};
    assert_true(commit_number(path.text, 1, &error));
    json_malloc_t allocate;
    json_get_alloc_funcs(&allocate, NULL);
    assert_null(allocate(PTRDIFF_MAX));
    assert_false(commit_number(path.text, 2, &error));
    assert_int_equal(error.kind, HR_ERROR_MEMORY);
    json_t *kept = json_load_file(path.text, 0, NULL);
    assert_int_equal(json_integer_value(json_array_get(kept, 0)), 1);
    json_decref(kept);
}

// Without this, AddressSanitizer ends the program at an allocation that cannot succeed.
const char *__asan_default_options(void);  // NOLINT
const char *__asan_default_options(void) { // NOLINT
    return "allocator_may_return_null=1";
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text_in_a_spreadsheet),
        cmocka_unit_test(text_stays_text_in_a_page),
        cmocka_unit_test(data_urls_are_padded_as_rfc_4648_says),
        cmocka_unit_test(a_result_that_memory_ran_out_for_does_not_replace_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
