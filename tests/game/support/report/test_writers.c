// The pieces that result files are made of.
#include "game/support/report/csv_writer.h"
#include "game/support/report/html.h"
#include "game/support/report/json_writer.h"
#include "game/support/report/table.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>

static void assert_written(FILE *file, const char *text) {
    const char *written = scratch_close(file);
    assert_string_equal(written, text);
}

TEST(text_stays_text_in_a_spreadsheet) {
    csv_writer csv = {.file = scratch_open()};
    csv_put_text(&csv, "=1+1");
    csv_put_text(&csv, "a,\"b\"");
    csv_put_number(&csv, -0.0626, 3);
    csv_put_number(&csv, NAN, 3);
    csv_end_row(&csv);
    assert_written(csv.file, "'=1+1,\"a,\"\"b\"\"\",-0.063,NA\n");
}

TEST(text_stays_text_in_a_page) {
    FILE *file = scratch_open();
    html_text(file, "<b a=\"\xff\">&");
    assert_written(file, "&lt;b a=&quot;\xef\xbf\xbd&quot;&gt;&amp;");
}

TEST(data_urls_are_padded_as_rfc_4648_says) {
    FILE *file = scratch_open();
    for (size_t size = 4; size <= 6; size++) {
        html_data_url(file, "", "foobar", size);
    }
    assert_written(file, "data:;base64,Zm9vYg==data:;base64,Zm9vYmE=data:;base64,Zm9vYmFy");
}

static int allocations_before_failure;

static void *allocate_or_fail_once(size_t size) {
    return allocations_before_failure-- == 0 ? NULL : malloc(size);
}

static json_t *nested_result(void) {
    json_t *list = json_array();
    for (int i = 0; i < 10; i++) {
        list = json_followed_by(list, json_pack("{ss so}", "a", "b", "ms", json_rounded(i, 1)));
    }
    return json_with(json_pack("{so}", "list", list), "name", json_text("x"));
}

TEST(whichever_allocation_fails_a_result_is_whole_or_not_written) {
    test_path path = scratch_file("result.json", "[]");
    json_t *expected[] = {json_array(), nested_result()};
    bool written_whole = false;
    for (int failing = 0; !written_whole; failing++) {
        hr_output output;
        hr_error error = {0};
        assert_true(hr_output_open(&output, path.text, &error));
        allocations_before_failure = failing;
        json_set_alloc_funcs(allocate_or_fail_once, free);
        written_whole = json_commit(nested_result(), &output, &error);
        json_set_alloc_funcs(malloc, free);
        assert_int_equal(written_whole, allocations_before_failure >= 0);
        assert_int_equal(error.kind, written_whole ? HR_OK : HR_ERROR_MEMORY);
        json_t *found = json_load_file(path.text, 0, NULL);
        assert_true(json_equal(found, expected[written_whole]));
        json_decref(found);
    }
    json_decref(expected[0]);
    json_decref(expected[1]);
}

TEST(a_table_that_lacks_rows_says_so) {
    FILE *file = scratch_open();
    assert_true(table_write_html(&(table){0}, file));
    assert_false(table_write_html(&(table){.incomplete = true}, file));
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text_in_a_spreadsheet),
        cmocka_unit_test(text_stays_text_in_a_page),
        cmocka_unit_test(data_urls_are_padded_as_rfc_4648_says),
        cmocka_unit_test(whichever_allocation_fails_a_result_is_whole_or_not_written),
        cmocka_unit_test(a_table_that_lacks_rows_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
