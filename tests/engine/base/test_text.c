#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

#include <string.h>

TEST(only_well_formed_utf8_is_decoded) {
    static const struct {
        const char *text;
        uint32_t code_point; // 0 if it is malformed
    } cases[] = {
        {"A", 'A'},
        {"\xc3\xa9", 0xe9},
        {"\xe2\x82\xac", 0x20ac},
        {"\xf4\x8f\xbf\xbf", 0x10ffff},
        {"\xa9", 0},             // no lead
        {"\xe9 a", 0},           // Latin-1
        {"\xe2\x82", 0},         // cut short
        {"\xc0\xaf", 0},         // longer than need be
        {"\xed\xa0\x80", 0},     // a surrogate
        {"\xf4\x90\x80\x80", 0}, // past the last
    };
    for (int i = 0; i < HR_COUNT(cases); i++) {
        uint32_t found = 0;
        size_t size = strlen(cases[i].text);
        assert_int_equal(hr_utf8_decode(cases[i].text, size, &found),
                         cases[i].code_point ? size : 0);
        assert_int_equal(found, cases[i].code_point);
    }
    assert_int_equal(hr_utf8_decode("\xc3\xa9", 1, NULL), 0);
}

TEST(utf16_of_either_order_becomes_utf8_unless_it_is_damaged) {
    static const char little[] = "\xff\xfe"
                                 "a\0\xe9\0\xea\x96\x3d\xd8\x00\xde";
    static const char big[] = "\xfe\xff\0a\0\xe9\x96\xea\xd8\x3d\xde\x00";
    char text[2][32] = {"", ""};
    assert_int_equal(hr_utf8_from_utf16(text[0], little, 12), 10);
    assert_int_equal(hr_utf8_from_utf16(text[1], big, 12), 10);
    assert_string_equal(text[0], "aé雪😀");
    assert_string_equal(text[1], "aé雪😀");
    assert_int_equal(hr_utf8_from_utf16(text[0], big, 5), SIZE_MAX);  // half a unit
    assert_int_equal(hr_utf8_from_utf16(text[0], big, 10), SIZE_MAX); // half a pair
    assert_int_equal(hr_utf8_from_utf16(text[0], "\xfe\xff\xde\x00", 4), SIZE_MAX);
    assert_int_equal(hr_utf8_from_utf16(text[0], "\xfe\xff\xd8\x3d\0a", 6), SIZE_MAX);
}

TEST(names_match_in_any_case_and_with_any_separator) {
    assert_true(hr_same_name("Catmull_Rom", "catmull-rom") && hr_same_name("a b", "A-B"));
    assert_false(hr_same_name("sinc", "sinc2") || hr_same_name("sinc2", "sinc"));
    assert_true(hr_name_contains("Frame Time (MS)", "ms") && hr_name_contains("", ""));
    assert_false(hr_name_contains("m", "ms"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_well_formed_utf8_is_decoded),
        cmocka_unit_test(utf16_of_either_order_becomes_utf8_unless_it_is_damaged),
        cmocka_unit_test(names_match_in_any_case_and_with_any_separator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
